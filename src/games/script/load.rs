//! From a script's text to a game.

use mlua::{Table, Value};

use super::meter::Trust;
use super::names::PARTS_OF_THE_PROMPT;
use super::reading::{self, wrong};
use super::sandbox::Sandbox;
use super::{Fault, limits};
use crate::games::FormulaDraws;
use crate::model::{Field, GameName, Name, PlainText, Script, Shape, ShortWord};

/// It deals one position, to learn which fields are lists, and solves nothing.
pub(crate) fn load(name: GameName, source: &str) -> Result<&'static Script, Fault> {
    // So that saving a file on another system makes no new version.
    let source = source.replace("\r\n", "\n");
    if source.len() > limits::SOURCE_BYTES {
        return Err(Fault::new(format!(
            "a script has at most {} KiB",
            limits::SOURCE_BYTES / 1024
        )));
    }
    let sandbox = Sandbox::new(&source)?;
    let defined = sandbox.definitions()?;
    for function in ["deal", "moves", "outcomes", "show"] {
        let value: Value = defined.raw_get(function)?;
        if !(value.is_function() || function == "show" && value.is_nil()) {
            return Err(wrong(function, &value, "a function, and not a local one"));
        }
    }
    let title = PlainText::new(reading::text(&defined.raw_get("title")?, "title")?);
    if !(1..=limits::TITLE_CHARS).contains(&title.as_str().chars().count()) {
        return Err(Fault::new(format!(
            "title must have from 1 to {} characters",
            limits::TITLE_CHARS
        )));
    }
    let players = defined.raw_get("players")?;
    let is_for_two = match reading::whole_number(&players) {
        Some(count @ (1 | 2)) => count == 2,
        _ => return Err(wrong("players", &players, "1 or 2")),
    };
    let script = Script {
        name,
        version: Script::version_of(&source),
        title,
        rules: reading::text(&defined.raw_get("rules")?, "rules")?,
        is_for_two,
        fields: fields(&sandbox, &defined)?,
        has_a_picture: defined.contains_key("show")?,
        source,
    };
    Ok(script.keep())
}

fn fields(sandbox: &Sandbox, defined: &Table) -> Result<Vec<Field>, Fault> {
    let names = reading::list(&defined.raw_get("fields")?, "fields")?;
    if !(1..=limits::FIELDS).contains(&names.len()) {
        return Err(Fault::new(format!("fields must have from 1 to {} names", limits::FIELDS)));
    }
    let example = sandbox
        .deal(&mut FormulaDraws::new("example", 1, &Name::unchecked("example")), Trust::New)?;
    let example =
        example.as_table().ok_or_else(|| wrong("what deal returns", &example, "a position"))?;
    let mut fields: Vec<Field> = Vec::new();
    for value in &names {
        let name = field_name(value).ok_or_else(|| {
            wrong(
                "a field",
                value,
                "a name in quotes: a letter, then up to 14 letters, digits and _",
            )
        })?;
        if PARTS_OF_THE_PROMPT.contains(&name.as_str()) {
            return Err(Fault::new(format!(
                "the JSON prompt has \"{name}\" already, so that field needs another name"
            )));
        } else if fields.iter().any(|field| field.name == name) {
            return Err(Fault::new(format!("the field \"{name}\" is listed twice")));
        }
        let is_a_list = example.raw_get::<Value>(name.as_str())?.is_table();
        fields.push(Field::new(name.as_str(), if is_a_list { Shape::List } else { Shape::Number }));
    }
    Ok(fields)
}

/// It becomes the name of a parameter in each starter.
fn field_name(value: &Value) -> Option<ShortWord> {
    let name = value.as_string()?.to_string_lossy();
    let is_an_identifier = name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    ShortWord::parse(&name).filter(|_| is_an_identifier)
}
