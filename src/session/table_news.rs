//! What a player is told about their game for two: the difference between two views of it.

use super::{Event, Info};
use crate::games::Step;
use crate::tournament::{TableView, View};

/// `before` is the view that the player was last told of, if there was one.
pub(super) fn table_news(before: Option<&View>, now: &View, is_duel: bool) -> Vec<Event> {
    let mut news = Vec::new();
    // Someone who has just come back needs only the table that they are at.
    let unheard = if before.is_some() { 0 } else { now.tables.len().saturating_sub(1) };
    for table in &now.tables[unheard..] {
        let earlier = before
            .and_then(|before| before.tables.iter().find(|earlier| earlier.round == table.round));
        match earlier {
            Some(earlier) if earlier.result.is_some() => continue,
            Some(earlier) => news.extend(changes(earlier, table)),
            None if is_duel && !table.has_begun[0] => {
                news.push(Event::Paired(Box::new(table.clone()), now.progress.round_length))
            }
            None => {}
        }
        news.extend(table.result.map(|result| Event::TableOver {
            table: Box::new(table.clone()),
            result,
            is_duel,
        }));
    }
    let was_warned =
        before.is_some_and(|before| before.progress.closing_soon && before.part == now.part);
    if now.progress.closing_soon
        && now.progress.is_taking_moves()
        && !was_warned
        && !now.progress.remaining.is_zero()
    {
        news.push(Event::MoveWarning(now.progress.remaining));
    }
    news
}

fn changes(earlier: &TableView, table: &TableView) -> Vec<Event> {
    let new_moves = table.game.plies().iter().skip(earlier.game.plies().len());
    let mut news: Vec<Event> =
        new_moves.map(|ply| Event::Step(Step::of_a_script(ply, table.game.side()))).collect();
    let opponent = table.names[1].clone();
    match (earlier.has_opponent_dropped, table.has_opponent_dropped) {
        (false, true) => news.push(Info::OpponentDropped(opponent).into()),
        (true, false) if table.result.is_none() => news.push(Info::OpponentBack(opponent).into()),
        _ => {}
    }
    news
}
