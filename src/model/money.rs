//! Whole cents, and the ways that people write them.

use std::fmt;
use std::ops::{Add, Sub};
use std::str::FromStr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Money(i64);

/// Why some text is not an amount.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum MoneyFault {
    NotAnAmount,
    Negative,
    FractionOfCent,
    TooLarge,
}

impl Money {
    pub(crate) const ZERO: Self = Self(0);

    pub(crate) const fn from_cents(cents: i64) -> Self {
        Self(cents)
    }

    pub(crate) const fn cents(self) -> i64 {
        self.0
    }

    /// The amount as a spreadsheet reads it: `-1234.50`.
    pub(crate) fn decimal(self) -> String {
        let sign = if self.0 < 0 { "-" } else { "" };
        let cents = self.0.unsigned_abs();
        format!("{sign}{}.{:02}", cents / 100, cents % 100)
    }
}

impl Add for Money {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Money {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let cents = self.0.unsigned_abs();
        write!(f, "{sign}${}.{:02}", cents / 100, cents % 100)
    }
}

impl FromStr for Money {
    type Err = MoneyFault;

    fn from_str(text: &str) -> Result<Self, MoneyFault> {
        let text = text.trim();
        let amount = text.trim_start_matches(['$', '+', '-', '\u{2212}', ' ']);
        let prefix = &text[..text.len() - amount.len()];
        let (dollars, fraction) = split_amount(amount).ok_or(MoneyFault::NotAnAmount)?;
        if prefix.contains(['-', '\u{2212}']) {
            return Err(MoneyFault::Negative);
        }
        // `1.000` is a thousand to some and one to others, so trailing zeros earn no exception.
        if fraction.len() > 2 {
            return Err(MoneyFault::FractionOfCent);
        }
        let cents = format!("{dollars}{fraction:0<2}").parse();
        cents.map(Self).map_err(|_| MoneyFault::TooLarge)
    }
}

/// The digits before and after the decimal mark, without thousands separators.
fn split_amount(amount: &str) -> Option<(String, &str)> {
    // A comma is a decimal mark in `10,50`, and a thousands separator in `1,000`.
    let (whole, fraction) = amount
        .split_once('.')
        .or_else(|| amount.split_once(',').filter(|(_, rest)| rest.len() <= 2))
        .unwrap_or((amount, ""));
    if let Some((first, rest)) = whole.split_once(',') {
        let grouped = (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && rest.split(',').all(|group| group.len() == 3);
        if !grouped {
            return None;
        }
    }
    let dollars = whole.replace(',', "");
    let digits = format!("{dollars}{fraction}");
    let valid = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    valid.then_some((dollars, fraction))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_amounts_as_people_write_them() {
        for (text, cents) in [
            ("10", 1000),
            ("10.5", 1050),
            ("10.", 1000),
            (".50", 50),
            ("$10.50", 1050),
            ("$ 10", 1000),
            ("10,50", 1050),
            ("10,5", 1050),
            ("1,000", 100_000),
            ("1,234,567.89", 123_456_789),
            ("0.00", 0),
        ] {
            assert_eq!(text.parse(), Ok(Money(cents)), "{text}");
        }
    }

    #[test]
    fn names_the_cause_of_a_refusal() {
        use MoneyFault::*;
        for (text, fault) in [
            ("-5", Negative),
            ("-$5", Negative),
            ("$-5", Negative),
            ("0.001", FractionOfCent),
            ("1.000", FractionOfCent),
            ("99999999999999999999", TooLarge),
            ("1e2", NotAnAmount),
            ("NaN", NotAnAmount),
            ("", NotAnAmount),
            (".", NotAnAmount),
            ("0,500", NotAnAmount),
            ("1,00,0", NotAnAmount),
            ("1.000,50", NotAnAmount),
            ("1 0", NotAnAmount),
        ] {
            assert_eq!(text.parse::<Money>(), Err(fault), "{text}");
        }
    }

    #[test]
    fn shows_cents_and_sign() {
        assert_eq!(Money(5).to_string(), "$0.05");
        assert_eq!(Money(-1050).to_string(), "-$10.50");
        assert_eq!(Money(-5).decimal(), "-0.05");
    }
}
