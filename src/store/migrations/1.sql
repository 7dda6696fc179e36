-- A released migration never changes. Times are seconds since 1970 in UTC; money is in cents.

PRAGMA application_id = 0x47484C4C; -- "GHLL"

-- One row.
CREATE TABLE server (
    chat_is_on INTEGER NOT NULL,
    -- Counted up to find out whether a disk that failed takes writes again.
    probes INTEGER NOT NULL
) STRICT;
INSERT INTO server VALUES (1, 0);

-- The highest id is the current season.
CREATE TABLE seasons (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE COLLATE NOCASE,
    started INTEGER NOT NULL
) STRICT;
INSERT INTO seasons VALUES (1, 'first', unixepoch());

-- AUTOINCREMENT remembers the ids of deleted accounts, which tournament entries still hold.
CREATE TABLE accounts (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    -- As first typed. Case and look-alike keys change with Unicode, so they are derived at load.
    name TEXT NOT NULL UNIQUE,
    password_hash TEXT NOT NULL,
    signup_answer TEXT NOT NULL,
    created INTEGER NOT NULL,
    color INTEGER NOT NULL,
    quiet INTEGER NOT NULL,
    muted INTEGER NOT NULL,
    banned INTEGER NOT NULL
) STRICT;

-- Every account has a row for each season since it was made.
CREATE TABLE records (
    season INTEGER NOT NULL REFERENCES seasons,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    bank INTEGER NOT NULL,
    granted INTEGER NOT NULL,
    last_played INTEGER,
    games_that_day INTEGER NOT NULL DEFAULT 0,
    statistics_wins INTEGER NOT NULL DEFAULT 0,
    statistics_losses INTEGER NOT NULL DEFAULT 0,
    guess_wins INTEGER NOT NULL DEFAULT 0,
    guess_losses INTEGER NOT NULL DEFAULT 0,
    guess_ranked_wins INTEGER NOT NULL DEFAULT 0,
    guess_ranked_losses INTEGER NOT NULL DEFAULT 0,
    highlow_wins INTEGER NOT NULL DEFAULT 0,
    highlow_losses INTEGER NOT NULL DEFAULT 0,
    highlow_ranked_wins INTEGER NOT NULL DEFAULT 0,
    highlow_ranked_losses INTEGER NOT NULL DEFAULT 0,
    pairs_wins INTEGER NOT NULL DEFAULT 0,
    pairs_losses INTEGER NOT NULL DEFAULT 0,
    pairs_ranked_wins INTEGER NOT NULL DEFAULT 0,
    pairs_ranked_losses INTEGER NOT NULL DEFAULT 0,
    chance_wins INTEGER NOT NULL DEFAULT 0,
    chance_losses INTEGER NOT NULL DEFAULT 0,
    chance_ranked_wins INTEGER NOT NULL DEFAULT 0,
    chance_ranked_losses INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (account, season)
) STRICT, WITHOUT ROWID;

CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    -- Every option, as `tournament create` takes them.
    options TEXT NOT NULL,
    seed TEXT NOT NULL,
    created INTEGER NOT NULL
) STRICT;

-- A tournament's journal, in the order of `id`. Standings are computed from it.
CREATE TABLE tournament_entries (
    id INTEGER PRIMARY KEY,
    tournament INTEGER NOT NULL REFERENCES tournaments,
    kind TEXT NOT NULL,
    -- Not a foreign key: the entry outlives a deleted account.
    account INTEGER,
    name TEXT,
    round INTEGER,
    -- The number guessed, the point, or the wager.
    value INTEGER,
    millis INTEGER,
    by_bot INTEGER
) STRICT;
CREATE INDEX entries_by_tournament ON tournament_entries (tournament);
