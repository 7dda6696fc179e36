//! One script in a Lua state of its own, with only the library in `sandbox.lua`, under the limits.

use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::state::{GcGenParams, GcMode};
use mlua::{Function, Lua, LuaOptions, StdLib, Table, Value};

use super::meter::{Meter, Trust};
use super::{Fault, limits, reading};
use crate::games::Draws;

const SCRIPT: &str = "script:";
/// Lua does not always collect garbage before it gives up on memory, so little may be left for a call.
const MOST_BYTES_BETWEEN_CALLS: usize = 1024 * 1024;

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
        let meter = Meter::attach(&lua)?;
        Ok(Self { lua, meter, definitions, afresh, sealed })
    }

    pub(super) fn start_a_call(&self, trust: Trust) -> Result<(), Fault> {
        if self.lua.used_memory() > MOST_BYTES_BETWEEN_CALLS {
            self.lua.gc_collect()?;
        }
        self.lua.set_memory_limit(limits::LUA_MEMORY_BYTES * usize::from(trust.slack()))?;
        self.meter.start_a_call(trust);
        Ok(())
    }

    /// The script's globals.
    pub(super) fn definitions(&self) -> Result<Table, Fault> {
        self.start_a_call(Trust::New)?;
        self.definitions.call(()).map_err(explain)
    }

    /// The instructions that running the script takes, and the bytes that its definitions hold.
    pub(super) fn measure_a_run(&self) -> Result<(u64, usize), Fault> {
        self.lua.gc_collect()?;
        let bytes_before = self.lua.used_memory();
        self.start_a_call(Trust::Proven)?;
        let (globals, instructions) =
            self.meter.count_exactly(&self.lua, || self.definitions.call::<Table>(()))?;
        let _held_until_measured = globals.map_err(explain)?;
        self.lua.gc_collect()?;
        Ok((instructions, self.lua.used_memory().saturating_sub(bytes_before)))
    }

    /// Those of the script's globals that are to be kept. Its functions fail if they use any other,
    /// or assign to one.
    pub(super) fn sealed_definitions(&self, is_kept: fn(&Value) -> bool) -> Result<Table, Fault> {
        self.start_a_call(Trust::Proven)?;
        let is_kept = self.lua.create_function(move |_, value: Value| Ok(is_kept(&value)))?;
        self.sealed.call(is_kept).map_err(explain)
    }

    /// One of the script's functions. The script is run afresh each time that it is called.
    pub(super) fn afresh(&self, name: &str) -> Result<Function, Fault> {
        self.start_a_call(Trust::Proven)?;
        Ok(self.afresh.call(name)?)
    }

    /// What `deal` returns, before its shape is checked.
    pub(super) fn deal(&self, draws: &mut dyn Draws, trust: Trust) -> Result<Value, Fault> {
        let deal = self.afresh("deal")?;
        self.start_a_call(trust)?;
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
