//! Sets what a file claims beside what its replay gives, and names the first difference.

use serde_json::Value;

use super::fault::Fault;
use super::tournament::{Document, EntrantRow};
use crate::tournament::{Field, Standing, Standings};

/// A file of the first edition may lack these. Where it has them, they are checked like the rest.
const LATER_FIELDS: [&str; 6] =
    ["accuracy", "time_per_move_ms", "deal_name", "slot", "erased", "left"];
/// No replay can know the first, and the second is compared round by round.
const OTHER_FIELDS: [&str; 2] = ["signup_answer", "rounds"];

/// `file` is the document as it was written, in which a missing field is not the same as null.
pub(super) fn compare(document: &Document, file: &Value, field: &Field) -> Result<(), Fault> {
    let standings = Standings::compute(field);
    let places = Places::new(document, field, &standings);
    let may_lack: &[&str] = if document.rules.unwrap_or(1) == 1 { &LATER_FIELDS } else { &[] };
    // Games are compared before totals and places: one changed game can move everyone's place.
    let mut first_wrong_total = Ok(());
    for (index, (claimed, entrant)) in document.entrants.iter().zip(&field.entrants).enumerate() {
        let Some(standing) = standings.of(entrant.player).filter(|_| !claimed.erased) else {
            continue;
        };
        let at = format!("{:?}", claimed.name);
        if claimed.rounds.len() != standing.run.rounds.len() {
            let [claimed, replayed] = [claimed.rounds.len(), standing.run.rounds.len()]
                .map(|count| format!("a list of {count}"));
            let fault = Fault::Differs { at: format!("{at}: rounds"), claimed, replayed };
            first_wrong_total = first_wrong_total.and(Err(fault));
            continue;
        }
        let mut replayed = EntrantRow::new(field, entrant, standing);
        replayed.place = places.of(standing, claimed.place);
        let written = &file["entrants"][index];
        for (index, round) in replayed.rounds.iter().enumerate() {
            let at = format!("{at}, round {}", round.round);
            same_fields(&at, &written["rounds"][index], &serde_json::to_value(round)?, may_lack)?;
        }
        let totals = same_fields(&at, written, &serde_json::to_value(replayed)?, may_lack);
        first_wrong_total = first_wrong_total.and(totals);
    }
    first_wrong_total
}

/// The replay cannot place an erased entrant, so the file says which of those are ahead.
struct Places {
    replayed: Vec<usize>,
    given: Vec<usize>,
}

impl Places {
    fn new(document: &Document, field: &Field, standings: &Standings) -> Self {
        let mut places = Self { replayed: Vec::new(), given: Vec::new() };
        for (claimed, entrant) in document.entrants.iter().zip(&field.entrants) {
            match standings.of(entrant.player) {
                Some(standing) if !claimed.erased => places.replayed.push(standing.place),
                _ => places.given.push(claimed.place),
            }
        }
        places.replayed.sort_unstable();
        places.given.sort_unstable();
        places
    }

    /// One more than the number of entrants who are ahead.
    fn of(&self, standing: &Standing, claimed_place: usize) -> usize {
        let replayed_ahead = self.replayed.partition_point(|&place| place < standing.place);
        let erased_ahead = self.given.partition_point(|&place| place < claimed_place);
        1 + replayed_ahead + erased_ahead
    }
}

fn same_fields(
    at: &str,
    written: &Value,
    replayed: &Value,
    may_lack: &[&str],
) -> Result<(), Fault> {
    for (name, value) in replayed.as_object().into_iter().flatten() {
        let is_excused = written.get(name).is_none() && may_lack.contains(&name.as_str());
        if written[name] != *value && !is_excused && !OTHER_FIELDS.contains(&name.as_str()) {
            let [claimed, replayed] = [&written[name], value].map(shown_safely);
            return Err(Fault::Differs { at: format!("{at}: {name}"), claimed, replayed });
        }
    }
    Ok(())
}

fn shown_safely(value: &Value) -> String {
    match value {
        Value::String(text) => format!("{text:?}"),
        other => other.to_string(),
    }
}
