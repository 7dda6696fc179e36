//! Public names for new accounts.

use std::collections::{HashMap, HashSet};

use rand::Rng;
use rand::seq::IteratorRandom;
use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthChar;

use super::NameStyle;
use crate::model::{Name, Student, caseless};
use crate::roster::real_name::{from_whole, is_placeholder, is_suffix};

/// Leaves room in a name's 20 characters for a dot, an initial and a number of five digits.
const MAX_FIRST_NAME_CHARS: usize = 13;
/// After this many numbered names are refused, it is the stem that is unwelcome.
const MAX_TRIES: usize = 1000;

// No word is about anyone's looks or wits, and no animal is an insult.
const ADJECTIVES: &str = "Amber Arctic Astral Azure Bold Brave Breezy Brisk Calm Cedar Coastal \
    Cobalt Copper Coral Cosmic Crimson Dapper Daring Eager Forest Frosty Gentle Golden Indigo Jade \
    Jolly Keen Lively Lucky Lunar Maple Merry Misty Nimble Noble Polar Rapid Ruby Silver Solar";
const ANIMALS: &str = "Badger Bison Condor Crane Dolphin Eagle Egret Falcon Ferret Finch Gazelle \
    Gecko Hawk Heron Ibex Ibis Jaguar Kestrel Koala Lark Lemur Lion Llama Lynx Marten Ocelot Orca \
    Osprey Otter Owl Panda Pelican Penguin Puffin Puma Raven Robin Swift Tiger Wren";

/// Makes names that are valid, free, and unlike each other.
pub(super) struct NameMaker<'a> {
    style: NameStyle,
    is_free: &'a dyn Fn(&Name) -> bool,
    looks_given: HashSet<String>,
    /// The last number tried with each stem, so that a hundred Anas do not each start from 1.
    last_numbers: HashMap<String, usize>,
}

impl<'a> NameMaker<'a> {
    pub(super) fn new(style: NameStyle, is_free: &'a dyn Fn(&Name) -> bool) -> Self {
        Self { style, is_free, looks_given: HashSet::new(), last_numbers: HashMap::new() }
    }

    /// A student whose real name gives no usable name gets a neutral one.
    pub(super) fn make(
        &mut self,
        student: &Student,
        preferred_name: &str,
        rng: &mut impl Rng,
    ) -> Option<Name> {
        if self.style == NameStyle::Real
            && let Some(stem) = real_stem(student, preferred_name)
            && let Some(name) = self.first_free(&stem)
        {
            return Some(name);
        }
        let adjective = ADJECTIVES.split(' ').choose(rng)?;
        let animal = ANIMALS.split(' ').choose(rng)?;
        self.first_free(&format!("{adjective}{animal}"))
    }

    /// Tries `Ana.A`, `Ana.A2` and so on. More of the last name would give more of it away.
    fn first_free(&mut self, stem: &str) -> Option<Name> {
        let number = self.last_numbers.entry(caseless(stem)).or_default();
        for _ in 0..MAX_TRIES {
            *number += 1;
            let text = if *number == 1 { stem.to_owned() } else { format!("{stem}{number}") };
            let name = match Name::parse(&text) {
                Ok(name) => name,
                // A number mends a stem that is too short or is reserved, and no other fault.
                Err(_) if *number == 1 => continue,
                Err(_) => return None,
            };
            // Accents can be left out at a login, so they must not be all that tells two apart.
            let plain = name.without_accents().unwrap_or(name.clone());
            let looks = [name.looks(), plain.looks()].concat();
            if !looks.iter().any(|look| self.looks_given.contains(look)) && (self.is_free)(&name) {
                self.looks_given.extend(looks);
                return Some(name);
            }
        }
        None
    }
}

/// The first word of the preferred or first name, a dot, and the initial of any last name.
fn real_stem(student: &Student, preferred_name: &str) -> Option<String> {
    // Some systems show a login in place of a name that they lack.
    let secrets = [student.id().map(|id| id.reveal()), student.user_name()];
    let full_name = caseless(student.full_name());
    if secrets.into_iter().flatten().any(|secret| caseless(secret) == full_name) {
        return None;
    }
    let first;
    let last;
    if student.first_name().is_some() || student.last_name().is_some() {
        first = student.first_name().and_then(|first_name| name_words(first_name).next());
        last = student.last_name().and_then(|last_name| name_words(last_name).next());
    } else {
        let mut words = name_words(student.full_name());
        first = words.next();
        last = words.filter(|word| !is_suffix(word)).last();
        if last.is_none() && may_be_a_whole_name(first?) {
            return None;
        }
    }
    let preferred = from_whole(preferred_name);
    let preferred = name_words(&preferred.full_name).next().filter(|word| is_a_chosen_name(word));
    let first = preferred.or(first).filter(|word| !is_placeholder(word))?;
    let last = last.filter(|word| !is_placeholder(word));

    let is_kept = |c: &char| c.is_alphabetic() || is_combining_mark(*c) || *c == '-';
    let first: String = first.chars().filter(is_kept).take(MAX_FIRST_NAME_CHARS).collect();
    let first = first.trim_matches('-');
    let initial = last.and_then(|last| last.chars().find(|c| c.is_alphabetic()));
    match initial.and_then(|initial| initial.to_uppercase().next()) {
        Some(initial) => Some(format!("{first}.{initial}")),
        None => Some(first.to_owned()),
    }
}

/// Chinese, Japanese and Korean names are often written as one word, which is the whole real name.
/// Those scripts are the ones whose letters are two columns wide.
fn may_be_a_whole_name(word: &str) -> bool {
    word.chars().any(|c| c.width() == Some(2))
}

/// Whether the first word of a preferred name can stand for the student in public.
fn is_a_chosen_name(word: &str) -> bool {
    // Case matters here: Na is a name.
    let is_blank = ["NA", "None", "none", "NONE", "NULL", "null"].contains(&word);
    // As in "N/A", or where a letter was lost in saving.
    let is_garbled = word.contains(['/', '?', char::REPLACEMENT_CHARACTER]);
    let is_a_title = word.ends_with('.');
    !(is_blank || is_garbled || is_a_title || is_placeholder(word) || may_be_a_whole_name(word))
}

/// Leaves out any word that could be an ID or an email.
fn name_words(name: &str) -> impl Iterator<Item = &str> {
    name.split(' ').filter(|word| {
        word.contains(char::is_alphabetic) && !word.contains(|c: char| c.is_numeric() || c == '@')
    })
}
