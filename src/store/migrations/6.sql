-- A released migration never changes.

-- A puzzle's record is a row like any other game's. `recent` is a JSON array of the latest 20
-- accuracies, the newest last, and is null for a game that is no puzzle.
ALTER TABLE game_records ADD recent TEXT;
ALTER TABLE game_records ADD perfect_run INTEGER NOT NULL DEFAULT 0;
ALTER TABLE game_records ADD solved INTEGER NOT NULL DEFAULT 0;
INSERT INTO game_records (account, season, game, wins, losses, ranked_wins, ranked_losses, accuracy,
    measured, games_that_day, recent, perfect_run, solved)
SELECT account, season, game, wins, losses, 0, 0, 0, 0, 0, recent, perfect_run, solved FROM puzzle_records;
DROP TABLE puzzle_records;

-- It is the first line of `sections`.
ALTER TABLE students DROP section;

-- `version` is the start of the hash of `source`. Tournaments and homework name one as NAME@VERSION.
CREATE TABLE scripts (
    name TEXT NOT NULL,
    version TEXT NOT NULL,
    source TEXT NOT NULL,
    -- Whether this is the version that its name now means.
    is_listed INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (name, version)
) STRICT;
ALTER TABLE game_records ADD draws INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournament_results ADD draws INTEGER NOT NULL DEFAULT 0;

-- Glicko-2, for each game for two.
CREATE TABLE ratings (
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    season INTEGER NOT NULL REFERENCES seasons,
    game TEXT NOT NULL,
    rating REAL NOT NULL,
    deviation REAL NOT NULL,
    volatility REAL NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (account, season, game)
) STRICT, WITHOUT ROWID;

ALTER TABLE homework ADD scoring TEXT NOT NULL DEFAULT 'accuracy';
ALTER TABLE homework ADD needs_source INTEGER NOT NULL DEFAULT 0;
ALTER TABLE attempts ADD accuracy INTEGER NOT NULL DEFAULT 0;
UPDATE attempts SET accuracy = score;
-- 0 by hand, 1 by a program, 2 from a file that is kept. Of several ways in one attempt, the lowest.
ALTER TABLE attempts ADD method INTEGER;

-- The files that an attempt was run from, in the order of their rows.
CREATE TABLE attempt_sources (
    homework INTEGER NOT NULL,
    account INTEGER NOT NULL,
    number INTEGER NOT NULL,
    language TEXT NOT NULL,
    source BLOB NOT NULL,
    FOREIGN KEY (homework, account, number) REFERENCES attempts (homework, account, number) ON DELETE CASCADE
) STRICT;
CREATE INDEX sources_by_attempt ON attempt_sources (homework, account, number);
