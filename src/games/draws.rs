//! Where a deal's numbers come from.

use std::ops::RangeInclusive;

use rand::RngExt;
use sha2::{Digest, Sha256};

use crate::model::Name;

pub(super) const FACES: RangeInclusive<u8> = 1..=6;

/// A source of random numbers. A game does not know whether they can be predicted.
pub(crate) trait Draws {
    /// The next value, from 0 to `among - 1`.
    fn draw(&mut self, among: u64) -> u64;

    fn die(&mut self) -> u8 {
        1 + self.draw(6) as u8
    }

    fn two_dice(&mut self) -> (u8, u8) {
        (self.die(), self.die())
    }

    /// One draw, from a range that includes both ends.
    fn between(&mut self, range: RangeInclusive<u16>) -> u16 {
        range.start() + self.draw(range.len() as u64) as u16
    }
}

/// Unpredictable draws. Nothing stored may depend on them: `rand` may change between releases.
pub(crate) struct RandomDraws<R> {
    rng: R,
    /// Dice not yet handed out, as the digits of a number in base 6. Collect Pairs needs 200.
    dice: u64,
    dice_left: u32,
}

impl<R> RandomDraws<R> {
    const DICE_PER_DRAW: u32 = 20;

    pub(crate) fn new(rng: R) -> Self {
        Self { rng, dice: 0, dice_left: 0 }
    }
}

impl<R: rand::Rng> Draws for RandomDraws<R> {
    fn draw(&mut self, among: u64) -> u64 {
        self.rng.random_range(0..among)
    }

    fn die(&mut self) -> u8 {
        if self.dice_left == 0 {
            self.dice = self.draw(6_u64.pow(Self::DICE_PER_DRAW));
            self.dice_left = Self::DICE_PER_DRAW;
        }
        let face = 1 + (self.dice % 6) as u8;
        self.dice /= 6;
        self.dice_left -= 1;
        face
    }
}

/// Draws that anyone can repeat with `sha256sum`: draw `K` is the first six bytes of the hash of
/// `SEED:ROUND:NAME:K`, big-endian, modulo the number of values. This formula is a promise.
#[derive(Clone, Debug)]
pub(crate) struct FormulaDraws {
    prefix: Sha256,
    pub(super) drawn: u32,
}

impl FormulaDraws {
    pub(crate) fn new(seed: &str, round: u64, name: &Name) -> Self {
        Self { prefix: Sha256::new_with_prefix(format!("{seed}:{round}:{name}:")), drawn: 0 }
    }

    /// Other draws, which follow from how far these have got and use none of them up.
    pub(super) fn aside(&self) -> Self {
        Self {
            prefix: self.prefix.clone().chain_update(format!("aside:{}:", self.drawn)),
            drawn: 0,
        }
    }
}

impl Draws for FormulaDraws {
    fn draw(&mut self, among: u64) -> u64 {
        let hash = self.prefix.clone().chain_update(self.drawn.to_string()).finalize();
        self.drawn += 1;
        let mut first_six = [0; 8];
        first_six[2..].copy_from_slice(&hash[..6]);
        u64::from_be_bytes(first_six) % among
    }
}
