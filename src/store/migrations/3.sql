-- A released migration never changes.

-- A row for each game that an account has played in a season. Finishing a game rewrites this one
-- row, and touches `records` only if there was a wager.
CREATE TABLE game_records (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    season INTEGER NOT NULL REFERENCES seasons,
    game TEXT NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    ranked_wins INTEGER NOT NULL,
    ranked_losses INTEGER NOT NULL,
    -- The sum of the accuracies, and how many games it is over.
    accuracy INTEGER NOT NULL,
    measured INTEGER NOT NULL,
    -- When the row was written, and how many games of any kind that day had had by then.
    last_played INTEGER,
    games_that_day INTEGER NOT NULL,
    PRIMARY KEY (account, season, game)
) STRICT, WITHOUT ROWID;

INSERT INTO game_records
SELECT account, season, 'guess', guess_wins, guess_losses, guess_ranked_wins, guess_ranked_losses,
    guess_accuracy, guess_measured, last_played, games_that_day
FROM records WHERE guess_wins + guess_losses > 0
UNION ALL
SELECT account, season, 'highlow', highlow_wins, highlow_losses, highlow_ranked_wins,
    highlow_ranked_losses, highlow_accuracy, highlow_measured, last_played, games_that_day
FROM records WHERE highlow_wins + highlow_losses > 0
UNION ALL
SELECT account, season, 'pairs', pairs_wins, pairs_losses, pairs_ranked_wins, pairs_ranked_losses,
    pairs_accuracy, pairs_measured, last_played, games_that_day
FROM records WHERE pairs_wins + pairs_losses > 0
UNION ALL
SELECT account, season, 'chance', chance_wins, chance_losses, chance_ranked_wins,
    chance_ranked_losses, chance_accuracy, chance_measured, last_played, games_that_day
FROM records WHERE chance_wins + chance_losses > 0;

-- Every account has a row for each season since it was made.
CREATE TABLE new_records (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    season INTEGER NOT NULL REFERENCES seasons,
    bank INTEGER NOT NULL,
    granted INTEGER NOT NULL,
    -- The season's wins and losses when the player last reset their statistics.
    wins_at_reset INTEGER NOT NULL DEFAULT 0,
    losses_at_reset INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (account, season)
) STRICT, WITHOUT ROWID;

INSERT INTO new_records
SELECT account, season, bank, granted,
    guess_wins + highlow_wins + pairs_wins + chance_wins - statistics_wins,
    guess_losses + highlow_losses + pairs_losses + chance_losses - statistics_losses
FROM records;
DROP TABLE records;
ALTER TABLE new_records RENAME TO records;

-- A row for each puzzle that an account has played casually in a season.
CREATE TABLE puzzle_records (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    season INTEGER NOT NULL REFERENCES seasons,
    game TEXT NOT NULL,
    wins INTEGER NOT NULL,
    losses INTEGER NOT NULL,
    -- A JSON array of the latest 20 accuracies, the newest last.
    recent TEXT NOT NULL,
    perfect_run INTEGER NOT NULL,
    solved INTEGER NOT NULL,
    PRIMARY KEY (account, season, game)
) STRICT, WITHOUT ROWID;


-- The `section` cell, and then a line for each section that it names. An entrant's `detail` takes
-- the same form. `sections.rs` fills in both.
ALTER TABLE students ADD sections TEXT NOT NULL DEFAULT '';


ALTER TABLE accounts ADD is_staff INTEGER NOT NULL DEFAULT 0;
ALTER TABLE accounts ADD short_menu INTEGER NOT NULL DEFAULT 0;

-- A roll now has everyone who was on the list, in the tournament's section or not. Version 2 did
-- not keep the others, so today's list stands in for them.
ALTER TABLE expected_students ADD was_invited INTEGER NOT NULL DEFAULT 1;
INSERT OR IGNORE INTO expected_students (tournament, student, was_invited)
SELECT tournaments.id, students.id, 0 FROM tournaments, students
WHERE last_account IS NULL AND coalesce(final_options, options) LIKE '% section=%';

CREATE INDEX admissions ON tournament_entries (tournament, account) WHERE kind = 'admitted';

-- Unlike a row of `excuses`, this outlasts any one sitting. It has a student if they are on the
-- list, so that it does not pass on with their account, and otherwise an account.
CREATE TABLE item_excuses (
    season INTEGER NOT NULL REFERENCES seasons,
    item TEXT NOT NULL COLLATE NOCASE,
    student INTEGER REFERENCES students ON DELETE CASCADE,
    account INTEGER REFERENCES accounts ON DELETE CASCADE
) STRICT;


-- Homework is a row of `tournaments` whose outcome is 'homework', so that it has the same names,
-- options, rolls and excuses. This is the rest of it. Deadlines are in milliseconds since 1970.
CREATE TABLE homework (
    id INTEGER PRIMARY KEY REFERENCES tournaments ON DELETE CASCADE,
    due INTEGER NOT NULL,
    attempts INTEGER NOT NULL,
    -- Whether its roll is stored. Until the class list changes, the list itself is the roll.
    has_roll INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE extensions (
    homework INTEGER NOT NULL REFERENCES homework ON DELETE CASCADE,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    due INTEGER,
    attempts INTEGER,
    PRIMARY KEY (homework, account)
) STRICT, WITHOUT ROWID;

CREATE TABLE attempts (
    homework INTEGER NOT NULL REFERENCES homework ON DELETE CASCADE,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    number INTEGER NOT NULL,
    -- With games that are not over counted as 0, so that a deadline has nothing to work out.
    score INTEGER NOT NULL DEFAULT 0,
    is_over INTEGER NOT NULL DEFAULT 0,
    seed TEXT NOT NULL,
    -- Each move as a word, in order: a number, h, l, or x for a forfeit.
    journal TEXT NOT NULL DEFAULT '',
    UNIQUE (homework, account, number)
) STRICT;
CREATE INDEX attempts_by_account ON attempts (account);
