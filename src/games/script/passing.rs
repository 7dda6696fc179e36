//! Hands a position and a move to a script.
//!
//! Filling a Lua table from Rust is slow, since mlua guards each item against running out of memory.
//! So a position crosses as plain arguments, to a function that is written for the game's fields.
//! For `exact`'s outcomes, that is in effect:
//!
//! ```lua
//! function(move, field0, field1, ...)
//!   return (outcomes({ ["owed"] = field0, ["coins"] = { ... } }, move))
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
    function: Function,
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
        "local call = ... return function({parameters}) return (call({{ {entries} }}, move)) end"
    );
    lua.load(source).set_name("=library").call(function)
}

/// The list `{ 7, 8 }` and then the number 5 are the position `2 7 8 5`, and the arguments `2 5 7 8`.
/// It does not use `position::values`, which would allocate each list for every call of a solve.
pub(super) fn arguments(fields: &[Field], position: &[i32]) -> Variadic<i32> {
    let mut arguments = Vec::with_capacity(position.len());
    arguments.resize(fields.len(), 0);
    let mut numbers = position.iter().copied();
    for (index, field) in fields.iter().enumerate() {
        let first = numbers.next().unwrap_or_default();
        arguments[index] = first;
        if field.shape != Shape::Number {
            arguments.extend(numbers.by_ref().take(first as usize));
        }
    }
    arguments.into()
}

/// Moves as Lua holds them. Making a word there is slow too, so each is made once.
#[derive(Default)]
pub(super) struct LuaMoves(RefCell<HashMap<Move, Value>>);

impl LuaMoves {
    pub(super) fn get(&self, lua: &Lua, made: Move) -> mlua::Result<Value> {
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
