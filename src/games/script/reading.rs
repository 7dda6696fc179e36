//! Reads what a script's functions return, and says what is wrong with anything else.

use std::sync::Arc;

use mlua::{Lua, LuaString, Table, Value};

use super::names::is_a_command;
use super::position::Numbers;
use super::{Fault, limits};
use crate::games::Move;
use crate::model::{Field, Outcome, PlainText, Script, Shape, ShortWord};

/// A game's fields, and the names that are looked for in its tables, as Lua holds them.
pub(super) struct Layout {
    pub fields: Vec<Field>,
    pub field_keys: Vec<LuaString>,
    to: LuaString,
    weight: LuaString,
    say: LuaString,
    again: LuaString,
}

impl Layout {
    pub(super) fn new(lua: &Lua, fields: &[Field]) -> mlua::Result<Self> {
        let field_keys = fields.iter().map(|field| lua.create_string(field.name.as_str()));
        Ok(Self {
            fields: fields.to_vec(),
            field_keys: field_keys.collect::<Result<_, _>>()?,
            to: lua.create_string("to")?,
            weight: lua.create_string("weight")?,
            say: lua.create_string("say")?,
            again: lua.create_string("again")?,
        })
    }
}

/// One way in which a move can turn out.
pub(super) struct Branch {
    pub weight: u64,
    pub to: Destination,
    plays_again: bool,
    pub say: Option<Arc<PlainText>>,
}

pub(super) enum Destination {
    Position(Numbers),
    /// For whoever has moved.
    End(Outcome),
}

impl Branch {
    pub(super) fn passes_the_turn(&self, script: &Script) -> bool {
        script.is_for_two && !self.plays_again
    }

    pub(super) fn bytes(&self) -> usize {
        let sentence = self.say.as_ref().map_or(0, |say| say.as_str().len());
        size_of::<Self>() + self.size() * size_of::<i32>() + sentence
    }

    /// In numbers, or what costs as much to read.
    pub(super) fn size(&self) -> usize {
        4 + if let Destination::Position(numbers) = &self.to { numbers.len() } else { 0 }
    }
}

/// `8 / 2` and `2 ^ 2` are fractions to Lua, but whole to anyone else.
pub(super) fn whole_number(value: &Value) -> Option<i64> {
    match *value {
        Value::Integer(number) => Some(number),
        Value::Number(number) if number.fract() == 0.0 && number.abs() < 1e15 => {
            Some(number as i64)
        }
        _ => None,
    }
}

pub(super) fn wrong(subject: &str, value: &Value, wanted: &str) -> Fault {
    let found = match value {
        Value::Nil => "missing".to_owned(),
        Value::Integer(number) => number.to_string(),
        Value::Number(number) => number.to_string(),
        Value::String(text) => {
            format!("\"{}\"", text.to_string_lossy().chars().take(40).collect::<String>())
        }
        other => format!("a {}", other.type_name()),
    };
    Fault::new(format!("{subject} is {found}, and must be {wanted}"))
}

/// A table that must have nothing but the keys 1, 2, 3 and so on.
struct List<'a> {
    table: &'a Table,
    length: usize,
    subject: &'a str,
}

impl<'a> List<'a> {
    fn of(value: &'a Value, subject: &'a str) -> Result<Self, Fault> {
        let table =
            value.as_table().ok_or_else(|| wrong(subject, value, "a list, such as { 1, 2, 3 }"))?;
        let length = table.raw_len();
        if length > limits::LIST_LENGTH {
            return Err(Fault::new(format!(
                "{subject} has more than {} items",
                limits::LIST_LENGTH
            )));
        }
        Ok(Self { table, length, subject })
    }

    /// Gives each item with its index from 0, in any order.
    fn for_each(&self, mut take: impl FnMut(usize, Value)) -> Result<(), Fault> {
        let (mut items, mut has_other_keys) = (0, false);
        self.table.for_each(|key: Value, item: Value| {
            match key.as_usize() {
                Some(key) if (1..=self.length).contains(&key) => {
                    items += 1;
                    take(key - 1, item);
                }
                _ => has_other_keys = true,
            }
            Ok(())
        })?;
        if has_other_keys {
            return Err(Fault::new(format!(
                "{} must be a list, with no names in it and no gaps. One item needs braces around it too",
                self.subject
            )));
        } else if items < self.length {
            return Err(Fault::new(format!("an item of {} is missing", self.subject)));
        }
        Ok(())
    }
}

pub(super) fn list(value: &Value, subject: &str) -> Result<Vec<Value>, Fault> {
    let list = List::of(value, subject)?;
    let mut items: Vec<Value> = (0..list.length).map(|_| Value::Nil).collect();
    list.for_each(|index, item| items[index] = item)?;
    Ok(items)
}

/// Lines that are safe for a terminal. Their indents stay, since they may make a picture.
pub(super) fn text(value: &Value, subject: &str) -> Result<String, Fault> {
    let text = value.as_string().filter(|text| text.as_bytes().len() <= limits::TEXT_BYTES);
    let text = text.ok_or_else(|| {
        wrong(subject, value, &format!("text, of up to {} bytes", limits::TEXT_BYTES))
    })?;
    let lines: Vec<String> =
        text.to_string_lossy().trim_end().lines().map(PlainText::with_its_indent).collect();
    Ok(lines.join("\n"))
}

pub(super) fn position(value: &Value, layout: &Layout) -> Result<Numbers, Fault> {
    let table = value
        .as_table()
        .ok_or_else(|| wrong("the position", value, "a table with the fields in it"))?;
    let mut numbers = Vec::with_capacity(limits::NUMBERS_IN_A_POSITION);
    for (field, key) in layout.fields.iter().zip(&layout.field_keys) {
        let (name, value) = (&field.name, table.raw_get(key)?);
        if field.shape == Shape::Number {
            numbers.push(
                small_number(&value).ok_or_else(|| not_a_small_number(name.as_str(), &value))?,
            );
        } else {
            append_list(&List::of(&value, name.as_str())?, &mut numbers)?;
        }
    }
    if numbers.len() > limits::NUMBERS_IN_A_POSITION {
        return Err(Fault::new(format!(
            "a position has more than {} numbers",
            limits::NUMBERS_IN_A_POSITION
        )));
    }
    Ok(numbers.as_slice().into())
}

/// Its length comes first.
fn append_list(list: &List<'_>, numbers: &mut Vec<i32>) -> Result<(), Fault> {
    numbers.push(list.length as i32);
    let start = numbers.len();
    numbers.resize(start + list.length, 0);
    let mut wrong_item = None;
    list.for_each(|index, item| match small_number(&item) {
        Some(number) => numbers[start + index] = number,
        None if wrong_item.is_none() => wrong_item = Some(item),
        None => {}
    })?;
    match wrong_item {
        Some(item) => Err(not_a_small_number(&format!("an item of {}", list.subject), &item)),
        None => Ok(()),
    }
}

/// One that fits the `int` of a student's program.
fn small_number(value: &Value) -> Option<i32> {
    whole_number(value)?.try_into().ok()
}

fn not_a_small_number(subject: &str, value: &Value) -> Fault {
    wrong(subject, value, "a whole number of up to nine digits. To divide, use //")
}

pub(super) fn moves(value: &Value) -> Result<Vec<Move>, Fault> {
    let items = list(value, "what moves returns")?;
    let mut moves = Vec::with_capacity(items.len());
    for item in &items {
        let made = one_move(item)?;
        if moves.contains(&made) {
            return Err(Fault::new(format!("the move {made} is listed twice")));
        }
        moves.push(made);
    }
    if moves.is_empty() {
        return Err(Fault::new(
            "there is no legal move. The move that leads here must end the game",
        ));
    }
    Ok(moves)
}

fn one_move(value: &Value) -> Result<Move, Fault> {
    if let Some(number) = small_number(value) {
        return Ok(Move::of_number(number));
    }
    let bytes = value.as_string().map(LuaString::as_bytes);
    let word = bytes
        .as_deref()
        .filter(|word| word.iter().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit()));
    // Typed, "12" would be the number, and the script would be handed something that it had not listed.
    let word = word.filter(|word| word.iter().any(u8::is_ascii_lowercase));
    let word = word.and_then(|word| str::from_utf8(word).ok()).unwrap_or_default();
    if is_a_command(word) {
        return Err(Fault::new(format!("\"{word}\" is a command, so it cannot be a move")));
    }
    ShortWord::parse(word).map(Move::Word).ok_or_else(|| {
        wrong(
            "a move",
            value,
            "a whole number, or a word of up to 15 lower-case letters and digits",
        )
    })
}

/// Their sentences are always checked, but copied only if they are to be said.
pub(super) fn outcomes(
    value: &Value,
    layout: &Layout,
    with_sentences: bool,
) -> Result<Vec<Branch>, Fault> {
    let items = list(value, "what outcomes returns")?;
    let mut branches = Vec::with_capacity(items.len());
    for item in &items {
        let table = item
            .as_table()
            .ok_or_else(|| wrong("an outcome", item, "a table, such as { to = \"win\" }"))?;
        branches.extend(Parts::of(table, layout)?.branch(layout, with_sentences)?);
    }
    match branches.iter().map(|branch| branch.weight).sum() {
        1..=limits::WEIGHT => Ok(branches),
        total => Err(Fault::new(format!(
            "the weights add up to {total}, and must be from 1 to {}",
            limits::WEIGHT
        ))),
    }
}

/// An outcome as the script wrote it.
struct Parts {
    to: Value,
    weight: Value,
    say: Value,
    again: Value,
}

impl Parts {
    /// A misspelt `weight` would otherwise be 1, and the game another than its writer meant.
    fn of(table: &Table, layout: &Layout) -> Result<Self, Fault> {
        let mut keys_unread = 0;
        // Any key can be read as a `bool`, which costs least.
        table.for_each(|_: bool, _: bool| {
            keys_unread += 1;
            Ok(())
        })?;
        let mut read = |key: &LuaString| {
            let value = if keys_unread == 0 { Value::Nil } else { table.raw_get(key)? };
            keys_unread -= usize::from(!value.is_nil());
            Ok::<Value, Fault>(value)
        };
        let parts = Self {
            to: read(&layout.to)?,
            weight: read(&layout.weight)?,
            say: read(&layout.say)?,
            again: read(&layout.again)?,
        };
        if keys_unread > 0 {
            return Err(Fault::new("an outcome can hold only to, weight, say and again"));
        }
        Ok(parts)
    }

    /// `None` if it cannot happen. Where it would lead is then not looked at.
    fn branch(self, layout: &Layout, with_its_sentence: bool) -> Result<Option<Branch>, Fault> {
        let weight = if self.weight.is_nil() { Some(1) } else { whole_number(&self.weight) };
        let weight = weight
            .and_then(|weight| u64::try_from(weight).ok())
            .filter(|&weight| weight <= limits::WEIGHT);
        let weight =
            weight.ok_or_else(|| wrong("a weight", &self.weight, "a whole number, 0 or more"))?;
        if weight == 0 {
            return Ok(None);
        }
        let to = match self.to.as_string().map(LuaString::as_bytes).as_deref() {
            Some(b"win") => Destination::End(Outcome::Won),
            Some(b"loss") => Destination::End(Outcome::Lost),
            Some(b"draw") => Destination::End(Outcome::Drawn),
            _ if self.to.is_table() => Destination::Position(position(&self.to, layout)?),
            _ => return Err(wrong("to", &self.to, "a position, \"win\", \"loss\" or \"draw\"")),
        };
        let say = match self.say {
            Value::Nil => None,
            Value::String(text) if text.as_bytes().len() <= limits::SENTENCE_BYTES => {
                with_its_sentence.then(|| Arc::new(PlainText::new(text.to_string_lossy())))
            }
            other => {
                return Err(wrong(
                    "say",
                    &other,
                    &format!("a sentence, of up to {} bytes", limits::SENTENCE_BYTES),
                ));
            }
        };
        let plays_again = match self.again {
            Value::Nil => false,
            Value::Boolean(again) => again,
            other => return Err(wrong("again", &other, "true or false")),
        };
        Ok(Some(Branch { weight, to, plays_again, say }))
    }
}
