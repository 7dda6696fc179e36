//! Counts the work that a script does, and stops a call that does too much.

use std::cell::Cell;
use std::rc::Rc;
use std::time::Instant;

use mlua::{HookTriggers, Lua, VmState};

use super::limits;

const INSTRUCTIONS_IN_A_TICK: u32 = 1000;

/// How strictly a call is limited.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trust {
    New,
    /// The solver has made this same call. It must not fail now because ticks fall differently,
    /// because the script has to be run afresh first, or because the machine is busy.
    Proven,
}

#[derive(Default)]
pub(super) struct Meter {
    in_all: Cell<u64>,
    /// The reading of `in_all` at which this call has done too much.
    stops_at: Cell<u64>,
    is_timed: Cell<bool>,
    /// Most calls end before their first tick, and so never read the clock.
    first_tick: Cell<Option<Instant>>,
}

impl Meter {
    pub(super) fn fitted_to(lua: &Lua) -> mlua::Result<Rc<Self>> {
        let meter = Rc::new(Self::default());
        let ticking = meter.clone();
        lua.set_global_hook(
            HookTriggers::new().every_nth_instruction(INSTRUCTIONS_IN_A_TICK),
            move |_, _| ticking.tick(),
        )?;
        Ok(meter)
    }

    /// In instructions, since it was fitted.
    pub(super) fn reading(&self) -> u64 {
        self.in_all.get()
    }

    pub(super) fn charge(&self, instructions: u64) {
        self.in_all.set(self.reading() + instructions);
    }

    pub(super) fn start_a_call(&self, trust: Trust) {
        let allowed = limits::INSTRUCTIONS_IN_A_CALL * if trust == Trust::Proven { 3 } else { 1 };
        self.stops_at.set(self.reading() + allowed);
        self.is_timed.set(trust == Trust::New);
        self.first_tick.set(None);
    }

    fn tick(&self) -> mlua::Result<VmState> {
        self.charge(INSTRUCTIONS_IN_A_TICK.into());
        let began = self.first_tick.get().unwrap_or_else(Instant::now);
        self.first_tick.set(Some(began));
        if self.reading() > self.stops_at.get() {
            let most = limits::INSTRUCTIONS_IN_A_CALL;
            Err(mlua::Error::runtime(format!(
                "one call takes more than {most} instructions. Does a loop never end?"
            )))
        } else if self.is_timed.get() && began.elapsed() > limits::TIME_FOR_A_CALL {
            Err(mlua::Error::runtime("one call takes too long. Does it copy very long strings?"))
        } else {
            Ok(VmState::Continue)
        }
    }
}
