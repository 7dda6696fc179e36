//! Each refusal in words: the cause and, where there is one, what to do instead.

use super::games::title;
use super::words::{count, default_options, list, time};
use crate::model::{
    AtStake, DeadlineFault, ExtraTime, GameKind, MAX_ANSWER_CHARS, MAX_CHAT_CHARS, MAX_LINE_BYTES,
    MoneyFault, Name, NameFault, Namesake, OptionFault, Password, PasswordFault, PlainText,
    Refusal, Source, Title, WagerFault,
};

const NOT_UTF8: &str = "has a character that is not UTF-8.\n\
    Type it again without Backspace, or set your terminal to UTF-8.";

pub(crate) fn message(refusal: &Refusal) -> String {
    use Refusal as R;
    match refusal {
        R::LineTooLong => {
            format!("That line is longer than {MAX_LINE_BYTES} bytes, so it was ignored.")
        }
        R::UnknownCommand { nearest: Some(nearest) } => {
            format!("Unknown command. Did you mean \"{nearest}\"?")
        }
        R::UnknownCommand { nearest: None } => "Unknown command. Try \"help\".".into(),
        R::Usage { usage } => format!("Usage: {usage}"),
        R::AdminOnly => "That command is for admins only.".into(),
        R::ExportRefused(reason) => {
            format!("Nothing was exported: {}", PlainText::new(reason.as_str()))
        }
        R::UnknownHomework => "There is no homework of that name. \"homework\" lists it.".into(),
        R::HomeworkClosed(due) => format!("That homework was due {due}."),
        R::NoAttemptsLeft => "You have used all of your attempts.".into(),
        R::SourceNeeded => "This homework must be run from your source file, such as:\n\
            gamehall run --server HOST:PORT --name ACCOUNT --attempt NAME bot.cpp".into(),
        R::SourceTooLarge => format!("A source file has at most {} KiB.", Source::MOST_BYTES / 1024),
        R::TooManySources => format!(
            "This attempt has kept {} files already. Go on with the last of them, or begin another with --fresh.",
            Source::MOST_IN_AN_ATTEMPT
        ),
        R::NoSource => "No file was handed in with the attempt that counts.".into(),
        R::NoAttempt => "You have no attempt under way.".into(),
        R::HomeworkOpen(title) => format!(
            "Homework {title} is still open, for the class or by an extension: see \
             \"homework {title}\". Wait for its last deadline, or move that first."
        ),
        R::NothingToRepeat => "There is nothing to repeat yet.".into(),
        R::NotForStaff => "Staff cannot do that, or anything else that changes a settled mark. It takes the admin key.".into(),
        R::NotEncrypted { ssh_command } => format!(
            "Staff passwords and the admin key must not cross the network in clear. Connect \
             with:\n{ssh_command}"
        ),
        R::RightsSuspended => "That staff password has crossed the network in clear, so the \
            account has no rights until the teacher gives it a new one: reset-password NAME"
            .into(),
        R::NotOnTheList => "That is marked work, and this account is not on the class list, or has \
            withdrawn, so it would get no mark. Use the name on your slip, or ask the teacher to link this account."
            .into(),
        R::AlreadySat(item) => format!("You have sat {item} already. Only an admin can let you sit it again."),
        R::WouldRetake(names) => format!(
            "These have sat its item already, or have nothing to make up: {}.\n\
             Use \"tournament remove\" or \"tournament admit\" on each, and start it again.",
            list(names)
        ),
        R::NotMarked(name) => format!("{name} is practice, so there is nothing to be excused from."),
        R::GetsNoMark => "That account gets no mark: it is staff's, or not on the class list.".into(),
        R::MarksArePrivate => {
            "That tournament is marked, so each student sees only their own row.".into()
        }
        R::AccountNeeded => "That needs an account. Type: create NAME PASSWORD".into(),
        R::PlayersOnly => "That command is for players who have logged in.".into(),
        R::BadPage { pages: 1 } => "There is only one page.".into(),
        R::BadPage { pages } => format!("There is no such page. Pages run from 1 to {pages}."),
        R::UnknownPlayer => "No player has that name.".into(),
        R::NotSaved => {
            "The server cannot save just now, so nothing was changed. Try again soon.".into()
        }
        R::SaveUncertain => "The server's disk failed while saving that. It does not count for \
            now, but might after a restart."
            .into(),
        R::Failed => "That went wrong in the server. Its log says why.".into(),
        R::Closing => "This connection is closing.".into(),

        R::AlreadyLoggedIn => {
            "You are logged in already. To be someone else, quit and connect again.".into()
        }
        R::BadName(fault) => bad_name(fault),
        R::NameTaken => {
            "That name is taken, and that is not its password. If it is yours, your teacher can \
             reset it."
                .into()
        }
        R::NewNameTaken => "Another account has that name.".into(),
        R::BadPassword(PasswordFault::Length) => {
            format!(
                "A password has {} to {} characters.",
                Password::LENGTH.start(),
                Password::LENGTH.end()
            )
        }
        R::BadPassword(PasswordFault::NotUtf8) => format!("That password {NOT_UTF8}"),
        R::BadPassword(PasswordFault::Published) => {
            "That password is no secret. Choose another.".into()
        }
        R::PasswordsDiffer => "The two passwords differ.".into(),
        R::WrongPassword => "Wrong password. If it is forgotten, your teacher can reset it.".into(),
        R::WrongCode => "Wrong sign-up code. Your teacher has it.".into(),
        R::WrongKey => "Wrong key. Enter goes back.".into(),
        R::BadAnswer => {
            format!("An answer has at most {MAX_ANSWER_CHARS} characters, in UTF-8.")
        }
        R::TooManyTries => {
            "Too many tries at that name at once. This one was not checked: try again.".into()
        }
        R::LoginExpired => "That login has ended. Log in again.".into(),
        R::SignupsClosed => "No account has that name, and this server's accounts are made by \
            the teacher. Check the name on your slip, or play as a guest."
            .into(),
        R::Banned => "That account is banned.".into(),
        R::TooManySignups { wait } => {
            format!("Too many sign-ups from your address. Try again in {}.", time(*wait))
        }

        R::NotOnMenu => "Enter an item on the Menu.".into(),
        R::BadGuess { highest } => format!("Enter a number from 1 to {highest}."),
        R::BadCall => "Enter H or L.".into(),
        R::BadPoint => "A point is a whole number from 1 to 6.".into(),
        R::BadWager(fault) => bad_wager(*fault),
        R::NoGame => "You are not in a game.".into(),
        R::InGame => "You are in a game. Finish it, or type \"forfeit\", first.".into(),
        R::GameNotCounted => "The server cannot save just now, so that game did not count.".into(),
        R::BankNotEmpty => "Only a bank at $0.00 can be refilled.".into(),
        R::NothingToReview => "There is no game to review. Finish one first.".into(),
        R::UnknownBoard => format!("No such board. {}", super::reports::board_words()),
        R::UnknownGame { known } => format!("No such game. Games: {}", list(known)),
        R::NoScript(game) => format!("{game} is part of Gamehall itself."),
        R::BadMove(legal) => format!("That is no legal move. These are: {legal}"),
        R::BadScript(fault) => format!("The script was not added: {fault}"),
        R::ScriptFailed => "This game's script has a fault, which has cost you nothing. Please tell the teacher.".into(),
        R::SolverBusy => "Too many games are being dealt just now. Please try again.".into(),

        R::ChatOff => "Chat is switched off.".into(),
        R::Muted => "You are muted.".into(),
        R::ChatTooLong => format!("Not sent: a message has at most {MAX_CHAT_CHARS} characters."),
        R::ChatTooFast { wait } => format!("Not sent: too many messages. Wait {}.", time(*wait)),
        R::PlayerOffline(name) => format!("{name} is not online."),
        R::PlayerQuiet(name) => format!("Not sent: {name} has hidden chat."),

        R::Unconfirmed { command, target, at_stake } => {
            let target = PlainText::new(target.as_str());
            format!("{}To go ahead: {command} {target} confirm", warning(at_stake))
        }
        R::BadExtraTime => {
            format!("Extra time is like 50%, up to {}%, or \"off\".", ExtraTime::PERCENT.end())
        }
        R::UnknownSection { known } if known.is_empty() => {
            "There are no sections. They come with a class list: gamehall roster import FILE".into()
        }
        R::UnknownSection { known } => {
            format!("That is not the name of just one section. Sections: {}", list(known))
        }
        R::WhichPlayer(name, namesakes) => which_player(name, namesakes),
        R::UnknownStudent => "Nobody on the class list has that ID. \"find\" looks them up.".into(),
        R::ClassListChanged => {
            "The accounts changed in the meantime, so nothing was done. Run it again.".into()
        }
        R::StillEntered(title) => format!(
            "Nothing was erased: they are listed in tournament {title}, which is running. Do it \
             again when that is over."
        ),
        R::BetweenRounds => "No round is open just now.".into(),
        R::NotRemoved => "That player has not been removed from that tournament.".into(),
        R::MatchDecided => "Too late: their match has been decided since.".into(),
        R::BadTitle => {
            format!("That name must be 1 to {} letters (a-z), digits and \"-\".", Title::MAX_LENGTH)
        }
        R::TitleTaken => {
            "That name has been used already, in this season or another. Choose another.".into()
        }
        R::UnknownSeason { known } => format!("No such season. Seasons: {known}"),
        R::ExportFailed => "The export failed. The server's log says why.".into(),
        R::BadOption(fault) => bad_option(fault),

        R::UnknownTournament => "No tournament has that name. \"tournament\" lists them.".into(),
        R::NoTournament => "There is no tournament just now.".into(),
        R::WhichTournament(titles) => {
            format!("Several are open: {}. Type \"join NAME\".", list(titles))
        }
        R::NotStarted => "That tournament has not started.".into(),
        R::AlreadyStarted => "That tournament has started already.".into(),
        R::TournamentOver => "That tournament is over.".into(),
        R::TooFewEntrants { needed } => format!("Too few have joined: it needs at least {needed}."),
        R::EntryClosed => "That knockout has started, and takes no late entries.".into(),
        R::OtherSection(section) => format!("That is for section {section} only."),
        R::NameInUse => "Someone else entered that tournament under this name. Ask your teacher \
            to rename you."
            .into(),
        R::NoSections => "That tournament has entrants from fewer than two sections.".into(),
        R::TooManyJoins => "You have left and joined that tournament too many times.".into(),
        R::Eliminated => {
            "That tournament has no rounds left for you. \"standings\" shows it.".into()
        }
        R::Removed => "You were removed from that tournament, and cannot join it again.".into(),
        R::RestoreFirst => {
            "That player was removed. To let them back in: tournament restore NAME PLAYER".into()
        }
        R::NotEntered => "You are not in a tournament or duel.".into(),
        R::NotAnEntrant => "No entrant of that tournament has that name.".into(),
        R::AlreadyEntered(title) => format!("You are in tournament {title}. \"leave\" it first."),
        R::InTournament => "You have rounds still to play. To give them up, type \"leave\".".into(),
        R::AwaitingResults => {
            "Others are still playing the last round. Wait here for the final standings.".into()
        }
        R::Paused => "The tournament is paused, so that was not taken as a move.".into(),
        R::NotYourTurn => "It is not your turn, so that was not taken as a move.".into(),
        R::NothingToWatch(name) => format!("{name} is not in a game for two. \"watch\" lists those who are."),
        R::NoRound => "No round is open for you, so that was not taken as a move.".into(),
        R::PlayerBusy(name) => {
            format!("{name} is busy with a tournament, a duel or another challenge.")
        }
        R::PlayerIsGuest(name) => format!("{name} needs an account to duel."),
        R::SelfChallenge => "You cannot challenge yourself.".into(),
        R::NoChallenge => "No such challenge is waiting for you.".into(),
    }
}

fn warning(at_stake: &AtStake) -> String {
    const FOR_GOOD: &str = "This cannot be undone. ";
    match at_stake {
        AtStake::Games(names) => {
            format!("In the middle of a game, which would be lost: {}.\n{FOR_GOOD}", list(names))
        }
        AtStake::Copies(files) if !files.is_empty() => {
            let files: String = files.iter().map(|file| format!("{}\n", file.display())).collect();
            format!("These copies of the database would be deleted too:\n{files}{FOR_GOOD}")
        }
        AtStake::Results => format!(
            "The rounds that have closed would be lost. \"tournament end\" would keep them.\n{FOR_GOOD}"
        ),
        AtStake::Privacy => "It is marked, so it is private. As practice, it would show every \
            name and score to anyone.\n"
            .into(),
        AtStake::Attempts(number) => format!(
            "That deadline has passed, so it would end {} under way.\n{FOR_GOOD}",
            count(*number, "attempt")
        ),
        AtStake::Copies(_) | AtStake::ItsTarget => FOR_GOOD.into(),
    }
}

fn which_player(name: &Name, namesakes: &[Namesake]) -> String {
    let mut text =
        "Several accounts have had that name. Type one of these in its place:".to_owned();
    for namesake in namesakes {
        let which = match namesake {
            Namesake::Current(_) => "has it now".to_owned(),
            Namesake::Deleted(_, tournaments) => {
                format!("was deleted, and was in {}", list(tournaments))
            }
        };
        text += &format!("\n{name}:{} {which}", namesake.id().0);
    }
    text
}

fn bad_name(fault: &NameFault) -> String {
    match fault {
        NameFault::Length => {
            format!("A name has {} to {} characters.", Name::LENGTH.start(), Name::LENGTH.end())
        }
        NameFault::NotUtf8 => format!("That name {NOT_UTF8}"),
        // The words are never shown back, since the second may be a password.
        NameFault::Space => {
            "A name has no spaces; join its words with _. Any password is asked for next.".into()
        }
        NameFault::Character => "A name has only letters, digits and _ - .".into(),
        NameFault::Start => "A name starts with a letter or a digit.".into(),
        NameFault::NoLetter => "A name needs at least one letter.".into(),
        NameFault::Reserved => "That name is reserved. Choose another.".into(),
        NameFault::LooksLike(taken) => {
            format!("That name looks too much like {taken}. Choose another.")
        }
    }
}

fn bad_wager(fault: WagerFault) -> String {
    match fault {
        WagerFault::Unreadable(MoneyFault::NotAnAmount) => {
            "That is not an amount. Type one like 10 or 10.50, or \"all\".".into()
        }
        WagerFault::Unreadable(MoneyFault::Negative) => "A wager cannot be negative.".into(),
        WagerFault::Unreadable(MoneyFault::FractionOfCent) => {
            "A wager has no fractions of a cent: at most two decimal places.".into()
        }
        WagerFault::Unreadable(MoneyFault::TooLarge) => "That is more than your balance.".into(),
        WagerFault::NotWholeChips { most } => format!("Wager a whole number from 1 to {most}."),
        WagerFault::AboveBalance(balance) => {
            format!("That is more than your balance of {balance}.")
        }
        WagerFault::BelowMinimum(minimum) => {
            format!(
                "In this tournament you must wager at least {minimum}. To stop, type \"leave\"."
            )
        }
    }
}

fn bad_option(fault: &OptionFault) -> String {
    match fault {
        OptionFault::Unknown => format!(
            "Unknown option. The name is one word. The options, with their defaults:\n{}",
            default_options()
        ),
        OptionFault::BadValue { key, expected } => format!("{key} must be {expected}"),
        OptionFault::FormatHasNoSkill(format) => {
            format!("A {format} cannot be ranked by skill: no decision changes its odds.")
        }
        OptionFault::GameHasNoSkill(game) => format!(
            "{} has no decision, so it cannot be ranked by skill. Choose a puzzle, or from: {}",
            title(*game),
            list(GameKind::OF_SKILL)
        ),
        OptionFault::FixedAtTheStart { free } => {
            format!("Once it has started, only these can be changed: {}", list(free))
        }
        OptionFault::MatchLengthIsFixed => {
            "A knockout keeps its rounds once it has started.".into()
        }
        OptionFault::RoundsAlreadyPlayed(round) => format!(
            "It has reached round {round}, so rounds cannot be fewer. \"tournament end\" \
             finishes it now."
        ),
        OptionFault::Extension => {
            "Add a time like 30s or 2m, from 1 second to 1 hour. A round lasts at most 2 hours."
                .into()
        }
        OptionFault::CountsAndMakeUp => "Give counts or makeup, not both.".into(),
        OptionFault::NothingToMark => {
            "Those games are all luck, so they cannot make a mark.".into()
        }
        OptionFault::MarkedButForTwo => "A game for two cannot be marked, since the opponent shapes the score. Set it as homework.".into(),
        OptionFault::MarkedButNotPoints => {
            "Only format=points can be marked: a bracket shows everyone who beat whom.".into()
        }
        OptionFault::NoSuchItem(item) => format!(
            "No other tournament of this season counts as {item}, so there is nothing to make up."
        ),
        OptionFault::ItemOfOtherKind(item) => {
            format!("An item is homework or tournaments, never both, and {item} is the other kind.")
        }
        OptionFault::NotItsOwnItem(item) => format!(
            "{item} is practice, or a sitting of another item. Choose another name for the item."
        ),
        OptionFault::NotForHomework(options) => {
            format!("Unknown option. It takes: {}", options.join(", "))
        }
        OptionFault::Missing(option) => format!("It needs {option}."),
        OptionFault::FixedOnceBegun => {
            "Someone has begun it, so its games, rounds and score cannot change.".into()
        }
        OptionFault::BadDeadline(fault) => {
            let cause = match fault {
                DeadlineFault::Unreadable => "That is no deadline.",
                DeadlineFault::AmbiguousDate => {
                    "That date is ambiguous: the day and the month could be either way round."
                }
                DeadlineFault::AmbiguousTime => {
                    "The clocks change then, so that time is ambiguous."
                }
                DeadlineFault::Past => "That deadline has passed.",
            };
            format!("{cause} Write 2027-01-20, 2027-01-20T17:00, or a span such as 7d.")
        }
        OptionFault::EarlierSeason => "Homework of an earlier season cannot be reopened.".into(),
        OptionFault::ChangesNothing { is_closed: true } => {
            "That would change nothing: the homework would still be closed to them. Give a due=."
                .into()
        }
        OptionFault::ChangesNothing { is_closed: false } => {
            "That would change nothing: they have those terms already, or better ones.".into()
        }
        OptionFault::SettledAtTheDeadline => {
            "Who owes it was settled at its deadline. Reopen it to change the section.".into()
        }
        OptionFault::Repeated => "An option is given twice.".into(),
        OptionFault::FormatHasOneGame(format, game) => {
            format!("A {format} is all {}, so leave out games.", title(*game))
        }
    }
}
