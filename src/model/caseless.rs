//! Text that is compared without regard to case, spacing or Unicode normal form.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use unicode_normalization::UnicodeNormalization;

use super::PlainText;

/// A form of the text that is the same whatever its case, spacing and Unicode normal form.
pub(crate) fn caseless(text: &str) -> String {
    // Upper case first, so that `ß` meets `SS`.
    let folded = text.nfkc().collect::<String>().to_uppercase().to_lowercase();
    let words: Vec<&str> = folded.split_whitespace().collect();
    words.join(" ").nfc().collect()
}

/// Text that is shown as it was written and compared by its `caseless` form. It is never empty.
#[derive(Clone, Debug)]
pub(super) struct Caseless {
    pub shown: PlainText,
    pub key: String,
}

impl Caseless {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let shown = PlainText::new(text);
        let key = caseless(shown.as_str());
        if key.is_empty() { None } else { Some(Self { shown, key }) }
    }
}

impl PartialEq for Caseless {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Caseless {}

impl Ord for Caseless {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }
}

impl PartialOrd for Caseless {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Caseless {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}
