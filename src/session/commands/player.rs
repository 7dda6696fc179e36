//! The commands that need no admin key.

use super::{Action as A, Command, Right};

const fn command(usage: &'static str, right: Right, action: A, summary: &'static str) -> Command {
    Command { usage, aliases: &[], summary, right, action }
}

impl Command {
    const fn or(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }
}

#[rustfmt::skip]
pub(super) const PLAYER_COMMANDS: &[Command] = {
    use Right::*;
    &[
    command("create NAME PASSWORD", Newcomer, A::Create, "Make an account"),
    command("connect NAME PASSWORD", Newcomer, A::Connect, "Log in"),
    command("leaderboard [BOARD] [PAGE]", Reader, A::Leaderboard, "See a board; page \"me\" is around you")
        .or(&["top"]),
    command("stats [NAME]", Reader, A::Stats, "See a record, ranks and bank"),
    command("who [PAGE]", Reader, A::Who, "See who is online"),
    command("say TEXT", Account, A::Say, "Talk to everyone; admins can read it back"),
    command("tell NAME TEXT", Account, A::Tell, "Talk to one player; admins can read it too"),
    command("quiet on|off", Player, A::Quiet, "Hide or show chat and news"),
            command("play GAME...", Player, A::Play, "Start any game or puzzle"),
        command("again", Player, A::Again, "Play your last game again"),
        command("puzzles", Reader, A::Puzzles, "List the puzzles, with your standing"),
        command("forfeit", Player, A::Forfeit, "Give up the game as a loss"),
    command("refill", Player, A::Refill, "Restore an empty bank"),
    command("review [NAME] [ROUND] [PLAYER]", Reader, A::Review, "Check your last game, or a tournament's"),
        command("marks [PLAYER]", Reader, A::Marks, "See your score in each marked item"),
    command("homework [NAME]", Reader, A::Homework, "See what is due, and your best score"),
        command("attempt NAME [end]", Account, A::Attempt, "Begin, continue or end an attempt"),
        command("odds", Reader, A::Odds, "See each game's chance of a win"),
    command("tournament", Reader, A::Tournaments, "List the tournaments")
        .or(&["tournaments", "tournament list"]),
    command("join [NAME]", Account, A::Join, "Enter a tournament")
        .or(&["tournament join"]),
    command("leave", Account, A::Leave, "Leave your tournament or duel")
        .or(&["tournament leave"]),
    command("standings [NAME] [PAGE]", Reader, A::Standings, "See places; page \"sections\" ranks sections")
        .or(&["tournament standings"]),
    command("challenge PLAYER [GAME]", Account, A::Challenge, "Ask for a three-round duel"),
    command("rematch", Account, A::Rematch, "Challenge your last opponent"),
        command("accept [PLAYER]", Account, A::Accept, "Take up a challenge"),
    command("decline [PLAYER]", Account, A::Decline, "Turn down a challenge"),
    command("password", Account, A::Password, "Change your password"),
    command("color on|off", Player, A::Color, "Use colour or not")
        .or(&["colour"]),
    command("mode json|text", Anyone, A::Mode, "Switch output for bots or people"),
    command("menu [short|full]", Player, A::Menu, "Show the menu, or choose its length"),
    command("rules [GAME...]", Reader, A::Rules, "Read the rules of the games, or of one"),
    command("admin", Player, A::BecomeAdmin, "Give the teacher's key"),
    command("help [COMMAND...]", Anyone, A::Help, "List the commands, or explain one")
        .or(&["?"]),
    command("quit", Anyone, A::Quit, "Disconnect")
        .or(&["exit"]),
    ]
};
