//! One script in a Lua state of its own, with only the library in `sandbox.lua`, under the limits.

use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::state::{GcGenParams, GcMode};
use mlua::{Function, Lua, LuaOptions, StdLib, Table, Value};

use super::meter::{Meter, Trust};
use super::{Fault, limits, reading, rule};
use crate::games::Draws;

const SCRIPT: &str = "script:";

pub(super) struct Sandbox {
    pub lua: Lua,
    pub meter: Rc<Meter>,
    definitions: Function,
    afresh: Function,
    sealed: Function,
}

impl Sandbox {
    pub(super) fn new(source: &str) -> Result<Self, Fault> {
        let lua = Lua::new_with(StdLib::MATH | StdLib::STRING | StdLib::TABLE, LuaOptions::new())?;
        lua.set_memory_limit(limits::LUA_MEMORY_BYTES)?;
        // Nearly all that a call makes is garbage by the next one.
        lua.gc_set_mode(GcMode::Generational(GcGenParams::default()));
        // The script's globals become an argument. This adds no line, so messages keep their numbers.
        let script = lua
            .load(format!("local _ENV = ...; {source}"))
            .set_name("=script")
            .set_mode(ChunkMode::Text)
            .set_environment(lua.create_table()?)
            .into_function()
            .map_err(explain)?;
        let (definitions, afresh, sealed) =
            lua.load(include_str!("sandbox.lua")).set_name("=library").call(script)?;
        let meter = Meter::fitted_to(&lua)?;
        Ok(Self { lua, meter, definitions, afresh, sealed })
    }

    /// The script's globals.
    pub(super) fn definitions(&self) -> Result<Table, Fault> {
        self.meter.start_a_call(Trust::New);
        self.definitions.call(()).map_err(explain)
    }

    /// The globals of a sealed copy of the script, as [`rule`] describes it.
    pub(super) fn sealed_definitions(&self) -> Result<Table, Fault> {
        let cannot_change =
            self.lua.create_function(|_, value: Value| Ok(rule::cannot_change(&value)))?;
        self.meter.start_a_call(Trust::Proven);
        self.sealed.call(cannot_change).map_err(explain)
    }

    /// One of the script's functions. The script is run afresh each time that it is called.
    pub(super) fn afresh(&self, name: &str) -> Result<Function, Fault> {
        self.meter.start_a_call(Trust::Proven);
        Ok(self.afresh.call(name)?)
    }

    /// What `deal` returns, before its shape is checked.
    pub(super) fn deal(&self, draws: &mut dyn Draws, trust: Trust) -> Result<Value, Fault> {
        let deal = self.afresh("deal")?;
        self.meter.start_a_call(trust);
        let dealt = self.lua.scope(|scope| {
            let draw = scope.create_function_mut(|_, most: Value| {
                let most = reading::whole_number(&most)
                    .filter(|most| (1..=i32::MAX.into()).contains(most));
                let most = most.ok_or_else(|| {
                    mlua::Error::runtime("draw needs a whole number, from 1 to 2147483647")
                })?;
                Ok(1 + draws.draw(most.unsigned_abs()))
            })?;
            deal.call(draw)
        });
        dealt.map_err(|error| explain(error).during(|| "in deal".into()))
    }
}

/// Keeps Lua's own sentence, and the innermost line of the script from its message or its traceback.
pub(super) fn explain(error: mlua::Error) -> Fault {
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
