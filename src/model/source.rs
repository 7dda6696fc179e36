//! A student's program, as the text that they wrote.

use std::fmt;

use strum::{EnumString, IntoStaticStr, VariantArray};

/// Each word is a file's extension, and is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(ascii_case_insensitive)]
pub(crate) enum Language {
    #[strum(to_string = "cpp", serialize = "c++", serialize = "cc", serialize = "cxx")]
    Cpp,
    #[strum(to_string = "c")]
    C,
    #[strum(to_string = "py", serialize = "python")]
    Python,
    #[strum(to_string = "java")]
    Java,
}

/// The server keeps it, and never runs it.
#[derive(Clone, PartialEq)]
pub(crate) struct Source {
    pub language: Language,
    pub bytes: Vec<u8>,
}

impl Language {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Cpp => "C++",
            Self::C => "C",
            Self::Python => "Python",
            Self::Java => "Java",
        }
    }

    /// What a starter is called, and a file that has been handed in.
    pub(crate) fn file_name(self) -> &'static str {
        match self {
            Self::Cpp => "bot.cpp",
            Self::C => "bot.c",
            Self::Python => "bot.py",
            Self::Java => "Bot.java",
        }
    }
}

impl Source {
    pub(crate) const MOST_BYTES: usize = 64 * 1024;
    pub(crate) const MOST_IN_AN_ATTEMPT: usize = 10;
}

/// It must never reach a log.
impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Source(..)")
    }
}
