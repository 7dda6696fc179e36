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
    /// The solver has made this same call. It must not fail now because ticks or garbage fall
    /// differently, or because the machine is busy.
    Proven,
}

impl Trust {
    /// What the limits on a call's instructions and memory are multiplied by.
    pub(super) fn slack(self) -> u8 {
        if self == Self::Proven { 2 } else { 1 }
    }
}

#[derive(Default)]
pub(super) struct Meter {
    total: Cell<u64>,
    /// The `total` at which this call has done too much.
    stops_at: Cell<u64>,
    is_timed: Cell<bool>,
    /// Most calls end before their first tick, and so never read the clock.
    first_tick: Cell<Option<Instant>>,
}

impl Meter {
    pub(super) fn attach(lua: &Lua) -> mlua::Result<Rc<Self>> {
        let meter = Rc::new(Self::default());
        meter.tick_every(INSTRUCTIONS_IN_A_TICK, lua)?;
        Ok(meter)
    }

    /// Counts some work to the instruction, which makes it many times slower.
    pub(super) fn count_exactly<T>(
        self: &Rc<Self>,
        lua: &Lua,
        work: impl FnOnce() -> T,
    ) -> mlua::Result<(T, u64)> {
        let used_before = self.instructions_used();
        self.tick_every(1, lua)?;
        let done = work();
        self.tick_every(INSTRUCTIONS_IN_A_TICK, lua)?;
        Ok((done, self.instructions_used() - used_before))
    }

    pub(super) fn instructions_used(&self) -> u64 {
        self.total.get()
    }

    pub(super) fn go_back_to(&self, instructions_used: u64) {
        self.total.set(instructions_used);
    }

    pub(super) fn charge(&self, instructions: u64) {
        self.total.set(self.instructions_used() + instructions);
    }

    pub(super) fn start_a_call(&self, trust: Trust) {
        let allowed = limits::INSTRUCTIONS_IN_A_CALL * u64::from(trust.slack());
        self.stops_at.set(self.instructions_used() + allowed);
        self.is_timed.set(trust == Trust::New);
        self.first_tick.set(None);
    }

    fn tick_every(self: &Rc<Self>, instructions: u32, lua: &Lua) -> mlua::Result<()> {
        let (meter, when) = (self.clone(), HookTriggers::new().every_nth_instruction(instructions));
        lua.set_global_hook(when, move |_, _| meter.tick(instructions))
    }

    fn tick(&self, instructions: u32) -> mlua::Result<VmState> {
        self.charge(instructions.into());
        let began = self.first_tick.get().unwrap_or_else(Instant::now);
        self.first_tick.set(Some(began));
        if self.instructions_used() > self.stops_at.get() {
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
