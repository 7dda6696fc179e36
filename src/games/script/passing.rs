//! Hands a position and a move to a script.
//!
//! Under a limit on memory, each item that Rust puts in a Lua table costs a protected call. So a
//! position crosses as plain arguments, to a function that is written for the game's fields. For
//! `exact` that is:
//!
//! ```lua
//! function(move, field0, field1, ...)
//!   return (rule({ ["owed"] = field0, ["coins"] = { ... } }, move))
//! end
//! ```
//!
//! A list's own argument is its length, and the items of all the lists come last. Each call gets
//! tables of its own, which it is free to change.

use std::cell::RefCell;

use foldhash::HashMap;
use mlua::{Function, IntoLua, Lua, Value, Variadic};

use super::limits;
use crate::games::Move;
use crate::model::{Field, Shape};

/// Turns a function of a position and a move into one that takes a move and then [`arguments`].
pub(super) fn taking_arguments(
    lua: &Lua,
    fields: &[Field],
    rule: Function,
) -> mlua::Result<Function> {
    let lists = fields.iter().filter(|field| field.shape != Shape::Number).count();
    let mut parameters = vec!["move".to_owned()];
    let mut entries = Vec::new();
    let mut items_before = "0".to_owned();
    for (index, field) in fields.iter().enumerate() {
        let parameter = format!("field{index}");
        let value = match field.shape {
            Shape::Number => parameter.clone(),
            _ if lists == 1 => "{ ... }".to_owned(),
            _ => {
                let first = format!("{items_before} + 1");
                items_before = format!("{items_before} + {parameter}");
                format!("{{ table.unpack({{ ... }}, {first}, {items_before}) }}")
            }
        };
        // A field's name has only letters, digits and _, so it cannot end the quotes.
        entries.push(format!("[\"{}\"] = {value}", field.name));
        parameters.push(parameter);
    }
    if lists > 0 {
        parameters.push("...".to_owned());
    }
    let (parameters, entries) = (parameters.join(", "), entries.join(", "));
    let source = format!(
        "local rule = ... return function({parameters}) return (rule({{ {entries} }}, move)) end"
    );
    lua.load(source).set_name("=library").call(rule)
}

pub(super) fn arguments(fields: &[Field], position: &[i32]) -> Variadic<i32> {
    let mut arguments = position.to_vec();
    let mut next = 0;
    for (index, field) in fields.iter().enumerate() {
        // Brings the field's first number forward, past the items of the lists before it.
        arguments[index..=next].rotate_right(1);
        next += 1 + if field.shape == Shape::Number { 0 } else { arguments[index] as usize };
    }
    arguments.into()
}

/// Words as Lua holds them. Making one costs a protected call too, so each is made once.
#[derive(Default)]
pub(super) struct Words(RefCell<HashMap<Move, Value>>);

impl Words {
    pub(super) fn for_lua(&self, lua: &Lua, made: Move) -> mlua::Result<Value> {
        let mut known = self.0.borrow_mut();
        if let Some(value) = known.get(&made) {
            return Ok(value.clone());
        }
        // A script can go on making up words for ever.
        if known.len() == limits::LIST_LENGTH {
            known.clear();
        }
        let value = match made.whole_number() {
            Some(number) => number.into_lua(lua)?,
            None => made.to_string().into_lua(lua)?,
        };
        known.insert(made, value.clone());
        Ok(value)
    }
}
