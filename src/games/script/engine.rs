//! One script in one Lua state: calling its functions, within the limits.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Instant;

use mlua::chunk::ChunkMode;
use mlua::{Function, HookTriggers, IntoLuaMulti, Lua, LuaOptions, StdLib, Table, Value, VmState};

use super::position::{Numbers, describe, values};
use super::reading::{self, Branch, Layout};
use super::{Fault, limits};
use crate::games::{self, Draws, Move};
use crate::model::{Field, Script};

const INSTRUCTIONS_IN_A_TICK: u32 = 1000;
/// What is charged for each call, and for each number that passes in or out, beside the script's own work.
const COST_OF_A_CALL: u64 = 50;
const COST_OF_A_NUMBER: u64 = 5;
const ENGINES_ON_A_THREAD: usize = 8;
const SCRIPT: &str = "script:";

pub(super) struct Engine {
    lua: Lua,
    definitions: Function,
    call_by_name: Function,
    call_moves: Function,
    call_outcomes: Function,
    meter: Rc<Meter>,
    layout: Layout,
}

/// How strictly a call is limited.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trust {
    New,
    /// The solver has made this same call. It must not fail now because ticks fall differently, or
    /// because the machine is busy.
    Proven,
}

#[derive(Default)]
struct Meter {
    in_all: Cell<u64>,
    /// The reading of `in_all` at which this call has done too much.
    stops_at: Cell<u64>,
    is_timed: Cell<bool>,
    /// Most calls end before their first tick, and so never read the clock.
    first_tick: Cell<Option<Instant>>,
}

impl Meter {
    fn tick(&self) -> mlua::Result<VmState> {
        self.in_all.set(self.in_all.get() + u64::from(INSTRUCTIONS_IN_A_TICK));
        let began = self.first_tick.get().unwrap_or_else(Instant::now);
        self.first_tick.set(Some(began));
        if self.in_all.get() > self.stops_at.get() {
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

impl Engine {
    /// Lends this thread's engine for the script. A Lua state cannot pass between threads.
    pub(super) fn with<T>(
        script: &'static Script,
        work: impl FnOnce(&Self) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        thread_local! {
            /// The latest to be made is last.
            static ENGINES: RefCell<Vec<(&'static Script, Rc<Engine>)>> = RefCell::default();
        }
        let engine = ENGINES.with_borrow_mut(|engines| {
            if let Some((_, engine)) =
                engines.iter().find(|(known, _)| std::ptr::eq(*known, script))
            {
                return Ok::<_, Fault>(engine.clone());
            }
            let engine = Rc::new(Self::new(&script.source)?.with_fields(&script.fields)?);
            engines.drain(..(engines.len() + 1).saturating_sub(ENGINES_ON_A_THREAD));
            engines.push((script, engine.clone()));
            Ok(engine)
        })?;
        work(&engine)
    }

    pub(super) fn new(source: &str) -> Result<Self, Fault> {
        let lua = Lua::new_with(StdLib::MATH | StdLib::STRING | StdLib::TABLE, LuaOptions::new())?;
        lua.set_memory_limit(limits::LUA_MEMORY_BYTES)?;
        // The script's globals become an argument. This adds no line, so messages keep their numbers.
        let script = lua
            .load(format!("local _ENV = ...; {source}"))
            .set_name("=script")
            .set_mode(ChunkMode::Text)
            .set_environment(lua.create_table()?)
            .into_function()
            .map_err(explain)?;
        let (definitions, call_by_name, call_moves, call_outcomes) =
            lua.load(include_str!("sandbox.lua")).set_name("=library").call(script)?;
        let meter = Rc::new(Meter::default());
        let ticking = meter.clone();
        lua.set_global_hook(
            HookTriggers::new().every_nth_instruction(INSTRUCTIONS_IN_A_TICK),
            move |_, _| ticking.tick(),
        )?;
        let layout = Layout::new(&lua, &[])?;
        Ok(Self { lua, definitions, call_by_name, call_moves, call_outcomes, meter, layout })
    }

    pub(super) fn with_fields(mut self, fields: &[Field]) -> Result<Self, Fault> {
        self.layout = Layout::new(&self.lua, fields)?;
        Ok(self)
    }

    /// In instructions, since the engine was made.
    pub(super) fn work_done(&self) -> u64 {
        self.meter.in_all.get()
    }

    /// The script's globals.
    pub(super) fn definitions(&self) -> Result<Table, Fault> {
        self.start_the_meter(Trust::New);
        self.definitions.call(()).map_err(explain)
    }

    /// What `deal` returns, before its shape is checked.
    pub(super) fn deal_anything(
        &self,
        draws: &mut dyn Draws,
        trust: Trust,
    ) -> Result<Value, Fault> {
        self.start_the_meter(trust);
        let dealt = self.lua.scope(|scope| {
            let draw = scope.create_function_mut(|_, most: Value| {
                let most = reading::whole_number(&most)
                    .filter(|most| (1..=i32::MAX.into()).contains(most));
                let most = most.ok_or_else(|| {
                    mlua::Error::runtime("draw needs a whole number, from 1 to 2147483647")
                })?;
                Ok(1 + draws.draw(most.unsigned_abs()))
            })?;
            self.call_by_name.call(("deal", draw))
        });
        dealt.map_err(|error| explain(error).during(|| "in deal".into()))
    }

    pub(super) fn deal(&self, draws: &mut dyn Draws, trust: Trust) -> Result<Numbers, Fault> {
        let dealt = self.deal_anything(draws, trust)?;
        reading::position(&dealt, &self.layout)
            .map_err(|fault| fault.during(|| "in what deal returns".into()))
    }

    pub(super) fn moves(&self, position: &[i32], trust: Trust) -> Result<Vec<Move>, Fault> {
        let moves = self
            .table(position)
            .and_then(|at| reading::moves(&self.call(&self.call_moves, at, trust)?));
        moves.map_err(|fault| self.place(fault, position, None))
    }

    /// Without those whose weight is 0. Only a proven move is being played, so only it gets its sentences.
    pub(super) fn outcomes(
        &self,
        position: &[i32],
        made: Move,
        trust: Trust,
    ) -> Result<Vec<Branch>, Fault> {
        let read = || {
            let at = self.table(position)?;
            let returned = match (made.whole_number(), made) {
                (None, Move::Word(word)) => {
                    self.call(&self.call_outcomes, (at, word.as_str()), trust)?
                }
                (number, _) => self.call(&self.call_outcomes, (at, number), trust)?,
            };
            let branches = reading::outcomes(&returned, &self.layout, trust == Trust::Proven)?;
            self.charge(COST_OF_A_NUMBER * branches.iter().map(Branch::size).sum::<usize>() as u64);
            Ok(branches)
        };
        read().map_err(|fault| self.place(fault, position, Some(made)))
    }

    pub(super) fn show(&self, position: &[i32]) -> Result<String, Fault> {
        let shown = self.table(position).and_then(|at| {
            reading::text(
                &self.call(&self.call_by_name, ("show", at), Trust::New)?,
                "what show returns",
            )
        });
        shown.map_err(|fault| self.place(fault, position, None))
    }

    pub(super) fn place(&self, fault: Fault, position: &[i32], made: Option<Move>) -> Fault {
        fault.at(|| describe(&self.layout.fields, position), made)
    }

    /// Each call gets a table of its own, which it is free to change.
    fn table(&self, position: &[i32]) -> Result<Table, Fault> {
        self.charge(COST_OF_A_CALL + COST_OF_A_NUMBER * position.len() as u64);
        let table = self.lua.create_table_with_capacity(0, self.layout.fields.len())?;
        for (key, value) in self.layout.field_keys.iter().zip(values(&self.layout.fields, position))
        {
            match value {
                games::Value::Number(number) => table.raw_set(key, number)?,
                games::Value::List(numbers) => {
                    table.raw_set(key, self.lua.create_sequence_from(numbers)?)?
                }
            }
        }
        Ok(table)
    }

    fn call(
        &self,
        function: &Function,
        arguments: impl IntoLuaMulti,
        trust: Trust,
    ) -> Result<Value, Fault> {
        self.start_the_meter(trust);
        function.call(arguments).map_err(explain)
    }

    fn charge(&self, instructions: u64) {
        self.meter.in_all.set(self.work_done() + instructions);
    }

    fn start_the_meter(&self, trust: Trust) {
        let allowed = limits::INSTRUCTIONS_IN_A_CALL * if trust == Trust::Proven { 2 } else { 1 };
        self.meter.stops_at.set(self.work_done() + allowed);
        self.meter.is_timed.set(trust == Trust::New);
        self.meter.first_tick.set(None);
    }
}

/// Keeps Lua's own sentence, and the innermost line of the script from its message or its traceback.
fn explain(error: mlua::Error) -> Fault {
    let whole = error.to_string();
    let line_in = |text: &str| text.split_once(':')?.0.parse().ok();
    let line = whole.split(SCRIPT).skip(1).find_map(line_in);
    let mut cause = &error;
    while let mlua::Error::CallbackError { cause: inner, .. } = cause {
        cause = inner;
    }
    let (mlua::Error::RuntimeError(message) | mlua::Error::SyntaxError { message, .. }) = cause
    else {
        return Fault::from(cause.clone()).on_line(line);
    };
    let sentence = message.lines().next().unwrap_or_default();
    let after_its_place = sentence
        .split_once(": ")
        .filter(|(place, _)| place.starts_with(SCRIPT) || place.starts_with("library:"));
    Fault::new(after_its_place.map_or(sentence, |(_, rest)| rest)).on_line(line)
}
