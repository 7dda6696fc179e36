//! Calls one of a script's functions so that it can keep nothing for the next call.
//!
//! The sure way is to run the whole script afresh before each call. That takes longer than most
//! calls do, and most functions do not need it, since they use nothing that could be changed. So a
//! function is first tried in a *sealed* copy of the script, which has been run once. That copy
//! leaves out the script's global tables, and its functions that use the file's locals, and no
//! global in it can be assigned. A call that needs any of those fails there, having changed nothing,
//! and is made the sure way.
//!
//! Both ways give the same answer, and count as the same work.

use std::cell::Cell;

use mlua::{Function, IntoLuaMulti, Table, Value};

use super::meter::Trust;
use super::sandbox::{Sandbox, explain};
use super::{Fault, passing};
use crate::model::Script;

/// A sealed call has this much more memory to spare than a fresh one, at most.
const MOST_BYTES_OF_DEFINITIONS: usize = 256 * 1024;

pub(super) struct SealedCopy {
    globals: Table,
    /// The instructions that a fresh run would take.
    cost_of_a_run: u64,
}

impl SealedCopy {
    /// `None` if the script must always be run afresh.
    pub(super) fn of(script: &Script, sandbox: &Sandbox) -> Result<Option<Self>, Fault> {
        // Functions reach the globals through this hidden local. A script that names it could change it.
        if script.source.contains("_ENV") {
            return Ok(None);
        }
        let (cost_of_a_run, bytes) = sandbox.measure_a_run()?;
        if bytes > MOST_BYTES_OF_DEFINITIONS {
            return Ok(None);
        }
        Ok(Some(Self { globals: sandbox.sealed_definitions(cannot_change)?, cost_of_a_run }))
    }
}

fn cannot_change(value: &Value) -> bool {
    match value {
        Value::Table(_) => false,
        // An upvalue is a local from outside the function. Only `_ENV` is safe.
        Value::Function(function) => {
            let safe_upvalues = if function.environment().is_some() { 1 } else { 0 };
            function.info().num_upvalues == safe_upvalues
        }
        _ => true,
    }
}

/// It takes a move and a position, as [`passing`] describes.
pub(super) struct ScriptFunction {
    afresh: Function,
    sealed: Option<Function>,
    cost_of_a_run: u64,
    /// Once one call has needed a fresh run, most others will too, so the sealed copy is passed over.
    needs_fresh_runs: Cell<bool>,
}

impl ScriptFunction {
    pub(super) fn named(
        name: &str,
        script: &Script,
        sandbox: &Sandbox,
        copy: Option<&SealedCopy>,
    ) -> Result<Self, Fault> {
        let adapt = |function| passing::taking_arguments(&sandbox.lua, &script.fields, function);
        let (sealed, cost_of_a_run): (Option<Function>, u64) = match copy {
            Some(copy) => (copy.globals.raw_get(name)?, copy.cost_of_a_run),
            None => (None, 0),
        };
        Ok(Self {
            afresh: adapt(sandbox.afresh(name)?)?,
            sealed: sealed.map(adapt).transpose()?,
            cost_of_a_run,
            needs_fresh_runs: Cell::new(false),
        })
    }

    pub(super) fn call<Arguments: IntoLuaMulti>(
        &self,
        sandbox: &Sandbox,
        trust: Trust,
        arguments: impl Fn() -> Arguments,
    ) -> Result<Value, Fault> {
        if let Some(sealed) = &self.sealed
            && !self.needs_fresh_runs.get()
        {
            let used_before = sandbox.meter.instructions_used();
            sandbox.start_a_call(trust)?;
            sandbox.meter.charge(self.cost_of_a_run);
            match sealed.call(arguments()) {
                Ok(returned) => return Ok(returned),
                Err(_) => sandbox.meter.go_back_to(used_before),
            }
        }
        sandbox.start_a_call(trust)?;
        let returned = self.afresh.call(arguments()).map_err(explain)?;
        self.needs_fresh_runs.set(true);
        Ok(returned)
    }
}
