//! Collect Pairs, in the worksheet's words. It asks no questions.

use super::Texts;

pub(super) const TEXTS: Texts = Texts {
    title: "Collect Pairs",
    summary: "Roll all six pairs in 100 throws.",
    banner: "Rolling a pair of dice 100 times for pairs!",
    for_programs: "",
    rules: "Collect the Pairs Game:\n\
        Roll two dice 100 times. If in the 100 times you roll a pair\n\
        of each type (1's, 2's, 3's, 4's, 5's, 6's) at least once, then YOU WIN!\n",
};
