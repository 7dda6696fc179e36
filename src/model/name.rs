//! Player names: what is allowed, and when two are the same or look the same.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_security::general_security_profile::IdentifierType;
use unicode_security::{GeneralSecurityProfile, skeleton};

use super::{PlayerId, without_accents};

const ERASED_PREFIX: &str = "(erased-";
const GUEST_PREFIX: &str = "guest-";
const PRACTICE_PREFIX: &str = "practice-";
/// The commands that the name prompt reads. No word may be added, since an account may have it.
const LOGIN_WORDS: [&str; 7] = ["create", "connect", "join", "mode", "help", "quit", "exit"];

/// Shown as first typed; compared and sorted without regard to case or Unicode normal form.
#[derive(Clone)]
pub(crate) struct Name(Arc<Forms>);

struct Forms {
    shown: Box<str>,
    key: Box<str>,
}

/// Why a name cannot be had.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum NameFault {
    Length,
    NotUtf8,
    Space,
    Character,
    Start,
    NoLetter,
    Reserved,
    LooksLike(Name),
}

impl Name {
    pub(crate) const LENGTH: RangeInclusive<usize> = 2..=20;

    /// Checks a name that someone wants for a new account.
    pub(crate) fn parse(typed: &str) -> Result<Self, NameFault> {
        if typed.contains(char::REPLACEMENT_CHARACTER) {
            return Err(NameFault::NotUtf8);
        }
        if typed.trim().contains(char::is_whitespace) {
            return Err(NameFault::Space);
        }
        let name = Self::unchecked(&typed.trim().nfc().collect::<String>());
        let shown = name.as_str();
        if !shown.chars().all(is_allowed) {
            Err(NameFault::Character)
        } else if !Self::LENGTH.contains(&shown.chars().count()) {
            Err(NameFault::Length)
        } else if !shown.starts_with(|c: char| c.is_alphanumeric() && !is_combining_mark(c)) {
            Err(NameFault::Start)
        } else if !shown.chars().any(char::is_alphabetic) {
            Err(NameFault::NoLetter)
        } else if name.poses_as_admin_or_guest() {
            Err(NameFault::Reserved)
        } else {
            Ok(name)
        }
    }

    /// As [`Name::parse`], and it must also be one that can log in.
    pub(crate) fn choose(typed: &str) -> Result<Self, NameFault> {
        let name = Self::parse(typed)?;
        if name.is_login_word() { Err(NameFault::Reserved) } else { Ok(name) }
    }

    /// A stored name, which must open even if the rules have tightened since, or one to search for.
    pub(crate) fn unchecked(shown: &str) -> Self {
        // Upper case first, so that `ß` meets `SS` and `ς` meets `σ`.
        let folded = shown.nfkc().collect::<String>().to_uppercase().to_lowercase();
        let key = folded.nfc().collect();
        Self(Arc::new(Forms { shown: shown.into(), key }))
    }

    pub(crate) fn guest(number: u64) -> Self {
        Self::unchecked(&format!("{GUEST_PREFIX}{number}"))
    }

    /// Such as `practice-3f2a-12`, for the twelfth player of one run of `gamehall bots`.
    pub(crate) fn practice_player(run: u16, number: u32) -> Self {
        Self::unchecked(&format!("{PRACTICE_PREFIX}{run:04x}-{number}"))
    }

    pub(crate) fn is_a_practice_players(&self) -> bool {
        let rebuilt = || {
            let (run, number) = self.as_str().strip_prefix(PRACTICE_PREFIX)?.split_once('-')?;
            Some(Self::practice_player(u16::from_str_radix(run, 16).ok()?, number.parse().ok()?))
        };
        rebuilt().as_ref() == Some(self)
    }

    /// What stands in old tournaments for someone who asked to be forgotten. No account can have it.
    pub(crate) fn erased(player: PlayerId) -> Self {
        Self::unchecked(&format!("{ERASED_PREFIX}{})", player.0))
    }

    pub(crate) fn is_erased(&self) -> bool {
        let number =
            self.as_str().strip_prefix(ERASED_PREFIX).and_then(|rest| rest.strip_suffix(')'));
        number.is_some_and(|number| number.parse::<u64>().is_ok())
    }

    /// A name that the name prompt would take for a command could never log in.
    pub(crate) fn is_login_word(&self) -> bool {
        LOGIN_WORDS.contains(&&*self.0.key)
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0.shown
    }

    /// Without regard to case or accents, since people search for `zoe` to find Zoë.
    pub(crate) fn contains(&self, part: &Self) -> bool {
        let has_no_accents = self.0.key.is_ascii() && part.0.key.is_ascii();
        self.0.key.contains(&*part.0.key)
            || !has_no_accents
                && super::without_accents(&self.0.key)
                    .contains(&super::without_accents(&part.0.key))
    }

    /// As it is typed on a keyboard that has no accents. `None` if it has none to lose.
    pub(crate) fn without_accents(&self) -> Option<Self> {
        if self.as_str().is_ascii() {
            return None;
        }
        let plain = Self::unchecked(&without_accents(self.as_str()));
        if plain == *self { None } else { Some(plain) }
    }

    /// Names that share either of these can be mistaken for each other.
    ///
    /// Unicode's skeleton depends on case (`I` looks like `l`, `i` does not), so it is taken both
    /// before and after folding. It also changes between Unicode versions, so it is never stored.
    pub(crate) fn looks(&self) -> [String; 2] {
        let as_shown = skeleton(&self.0.shown).collect::<String>().to_lowercase();
        // Turkish `İ` folds to an `i` with a second dot, which is drawn on top of the first.
        let folded = self.0.key.replace("i\u{307}", "i");
        [skeleton(&as_shown).collect(), skeleton(&folded).collect::<String>().to_lowercase()]
    }

    fn poses_as_admin_or_guest(&self) -> bool {
        let admin: String = skeleton("admin").collect();
        self.looks().iter().any(|look| *look == admin || look.starts_with(GUEST_PREFIX))
    }
}

fn is_allowed(c: char) -> bool {
    // Some "letters", such as the Hangul filler, print as nothing.
    let invisible = c.identifier_type() == Some(IdentifierType::Default_Ignorable);
    !invisible && (c.is_alphanumeric() || is_combining_mark(c) || "_-.".contains(c))
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.0.key == other.0.key
    }
}

impl Eq for Name {}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.key.cmp(&other.0.key)
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.key.hash(state);
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn look_alike(a: &str, b: &str) -> bool {
        let b = Name::unchecked(b).looks();
        Name::unchecked(a).looks().iter().any(|look| b.contains(look))
    }

    #[test]
    fn takes_letters_of_any_script() {
        for name in ["zoë", "李雷", "Ann_Lee", "o.k-9", "9lives", "प्रिया", "محمد", "Ψυχή"]
        {
            assert_eq!(Name::parse(name).unwrap().as_str(), name);
        }
    }

    #[test]
    fn ignores_case_and_normal_form() {
        for (a, b) in [("ZOË", "zoe\u{308}"), ("STRASSE", "straße"), ("ΟΔΟΣ", "οδος")] {
            assert_eq!(Name::parse(a), Ok(Name::unchecked(b)));
        }
        assert_ne!(Name::unchecked("zoe"), Name::unchecked("zoë"));
    }

    #[test]
    fn names_the_cause_of_a_refusal() {
        for (typed, fault) in [
            ("a", NameFault::Length),
            ("abcdefghijklmnopqrstu", NameFault::Length),
            ("zo\u{fffd}", NameFault::NotUtf8),
            ("Ann Lee", NameFault::Space),
            ("a!b", NameFault::Character),
            ("ab\u{3164}", NameFault::Character),
            ("ab\u{fe0f}", NameFault::Character),
            ("_ab", NameFault::Start),
            ("123", NameFault::NoLetter),
            ("ADMIN", NameFault::Reserved),
            ("\u{430}dmin", NameFault::Reserved),
            ("Guest-7", NameFault::Reserved),
        ] {
            assert_eq!(Name::parse(typed), Err(fault), "{typed}");
        }
    }

    #[test]
    fn spots_look_alikes_in_any_case() {
        for fake in ["aIice", "AIice", "a1ice", "\u{430}lice", "\u{410}LICE"] {
            assert!(look_alike(fake, "alice"), "{fake}");
        }
        assert!(look_alike("İpek", "ipek") && look_alike("ALİ", "Ali"));
        assert!(!look_alike("alicia", "alice"));
        assert!(!look_alike("bot10", "bot01"));
    }
}
