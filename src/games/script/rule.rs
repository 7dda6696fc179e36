//! Calls one of a script's functions so that it can keep nothing for the next call.
//!
//! The sure way is to run the whole script afresh before each call. That takes longer than most
//! calls do, and most functions do not need it, since they use nothing that could be changed. So a
//! function is first tried in a *sealed* copy of the script, which has been run once. That copy has
//! no tables, and no functions that use the file's locals, and no global in it can be assigned. A
//! call that needs any of those fails there, having changed nothing, and is made the sure way.

use std::cell::Cell;

use mlua::{Function, Value};

pub(super) struct Rule {
    afresh: Function,
    sealed: Option<Function>,
    /// Then it is not tried again, since it would most likely fail again.
    has_failed_sealed: Cell<bool>,
}

impl Rule {
    pub(super) fn new(afresh: Function, sealed: Option<Function>) -> Self {
        Self { afresh, sealed, has_failed_sealed: Cell::new(false) }
    }

    pub(super) fn call(
        &self,
        make_the_call: impl Fn(&Function) -> mlua::Result<Value>,
    ) -> mlua::Result<Value> {
        if let Some(sealed) = &self.sealed
            && !self.has_failed_sealed.get()
        {
            match make_the_call(sealed) {
                Ok(returned) => return Ok(returned),
                Err(_) => self.has_failed_sealed.set(true),
            }
        }
        make_the_call(&self.afresh)
    }

    pub(super) fn forget_earlier_calls(&self) {
        self.has_failed_sealed.set(false);
    }
}

/// Functions reach the globals through a hidden local. A script that names it could change it.
pub(super) fn can_be_sealed(source: &str) -> bool {
    !source.contains("_ENV")
}

/// Whether a global of the script belongs in the sealed copy.
pub(super) fn cannot_change(value: &Value) -> bool {
    match value {
        Value::Table(_) => false,
        // An upvalue is a local from outside the function. Only that hidden one is safe.
        Value::Function(function) => {
            let uses_globals = function.environment().is_some();
            function.info().num_upvalues == u8::from(uses_globals)
        }
        _ => true,
    }
}
