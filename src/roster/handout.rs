//! What students are handed: a password, as a row of CSV or on a printed slip.

use std::collections::HashMap;

use askama::Template;
use qrcode::render::svg;
use qrcode::{EcLevel, QrCode};
use rand::{CryptoRng, RngExt};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::model::{Name, Password, Section, Student, caseless};

/// A published format: columns are added at the end, and never changed.
pub(crate) const LOGIN_COLUMNS: [&str; 6] =
    ["name", "password", "full_name", "student_id", "email", "section"];

// No `l`, which reads as `1` or `I`, and few of the letters that rude words need.
const CONSONANTS: &[u8] = b"bdfhjkmnrstvw";
const VOWELS: &[u8] = b"aeiou";
const SYLLABLES: usize = 6;

/// Like `dakorimuvesa`: it can be said aloud, and typed without leaving a phone's first keyboard.
///
/// There are 65 to the power of 6, or 75 billion. The login throttle allows an address one guess
/// a second, so a hundred addresses would need about twelve years for an even chance.
pub(crate) fn random_password(rng: &mut impl CryptoRng) -> Password {
    let mut text = String::new();
    for _ in 0..SYLLABLES {
        for letters in [CONSONANTS, VOWELS] {
            text.push(char::from(letters[rng.random_range(0..letters.len())]));
        }
    }
    Password::typed(&text)
}

/// An account whose password has just been set.
#[derive(Clone, Debug)]
pub(crate) struct Login {
    pub name: Name,
    pub password: Password,
    pub student: Student,
}

impl Login {
    /// The cells under `LOGIN_COLUMNS`. The student's details go through `defuse`; a name or a
    /// password that was made here cannot start a formula.
    pub(crate) fn cells(&self, defuse: impl Fn(&str) -> String) -> Vec<String> {
        let student = self.student.reveal();
        vec![
            self.name.to_string(),
            self.password.reveal().to_owned(),
            defuse(&student.full_name),
            defuse(&student.id),
            defuse(&student.email),
            defuse(&student.section),
        ]
    }
}

/// One way to connect, such as `Terminal` and `nc 192.0.2.7 4000`.
pub(crate) struct AddressLine {
    pub label: String,
    pub text: String,
}

/// What is the same on every slip.
pub(crate) struct SlipDetails {
    pub server_name: String,
    pub addresses: Vec<AddressLine>,
    /// With none, or one too long to encode, the slips have no QR code.
    pub qr_url: Option<String>,
}

#[derive(Template)]
#[template(path = "slips.html")]
struct Slips<'a> {
    logins: Vec<&'a Login>,
    details: &'a SlipDetails,
    qr: Option<QrImage>,
}

struct QrImage {
    svg: String,
    side: usize,
}

/// One HTML file that needs no other. Slips get left on desks, so they show no ID or email.
pub(crate) fn slips_page(
    logins: &[Login],
    class: &[&Student],
    details: &SlipDetails,
) -> askama::Result<String> {
    let qr = details.qr_url.as_deref().and_then(qr_image);
    Slips { logins: in_handing_out_order(logins, class), details, qr }.render()
}

/// Slips are handed out in labs and not in lectures, so each goes with its smallest section.
fn in_handing_out_order<'a>(logins: &'a [Login], class: &[&Student]) -> Vec<&'a Login> {
    let mut sizes: HashMap<&Section, usize> = HashMap::new();
    for section in class.iter().flat_map(|student| student.sections().each()) {
        *sizes.entry(section).or_default() += 1;
    }
    let mut sorted: Vec<&Login> = logins.iter().collect();
    sorted.sort_by_cached_key(|login| {
        let student = &login.student;
        let smallest = student.sections().each().iter().min_by_key(|section| sizes.get(section));
        // Those with no section come last. The name is compared as it is printed, without accents.
        (
            smallest.is_none(),
            smallest,
            caseless(student.full_name())
                .nfd()
                .filter(|&c| !is_combining_mark(c))
                .collect::<String>(),
        )
    });
    sorted
}

fn qr_image(url: &str) -> Option<QrImage> {
    const QUIET_ZONE: usize = 4;
    let code = QrCode::with_error_correction_level(url, EcLevel::M).ok()?;
    let file = code.render::<svg::Color>().module_dimensions(1, 1).build();
    // The XML declaration in front has no place inside HTML.
    let start = file.find("<svg")?;
    Some(QrImage { svg: file[start..].to_owned(), side: code.width() + 2 * QUIET_ZONE })
}
