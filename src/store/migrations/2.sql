-- A released migration never changes. Accuracy is in millionths.

ALTER TABLE server ADD ssh_host_key TEXT;
-- The addresses that the server last offered to classmates, for printing on slips.
ALTER TABLE server ADD ways_in TEXT;
-- The system that the class list came from, which is the one that takes the marks back.
ALTER TABLE server ADD class_list_layout TEXT;
-- Set along with a delete, and cleared once the file has been rewritten without what was deleted.
ALTER TABLE server ADD needs_scrub INTEGER NOT NULL DEFAULT 0;
-- Earlier deletes left their bytes behind.
UPDATE server SET needs_scrub = (SELECT count(*) FROM accounts)
    < (SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'accounts');

ALTER TABLE accounts ADD extra_time_percent INTEGER NOT NULL DEFAULT 0;
-- Only an account that came from a class list can exist without a login.
ALTER TABLE accounts ADD has_logged_in INTEGER NOT NULL DEFAULT 1;

-- The sum of the accuracies, and how many games it is over. Earlier games were not measured.
ALTER TABLE records ADD guess_accuracy INTEGER NOT NULL DEFAULT 0;
ALTER TABLE records ADD guess_measured INTEGER NOT NULL DEFAULT 0;
ALTER TABLE records ADD highlow_accuracy INTEGER NOT NULL DEFAULT 0;
ALTER TABLE records ADD highlow_measured INTEGER NOT NULL DEFAULT 0;
ALTER TABLE records ADD pairs_accuracy INTEGER NOT NULL DEFAULT 0;
ALTER TABLE records ADD pairs_measured INTEGER NOT NULL DEFAULT 0;
ALTER TABLE records ADD chance_accuracy INTEGER NOT NULL DEFAULT 0;
ALTER TABLE records ADD chance_measured INTEGER NOT NULL DEFAULT 0;

CREATE TABLE browser_logins (
    account INTEGER PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    token_hash BLOB NOT NULL,
    issued INTEGER NOT NULL,
    last_seen INTEGER NOT NULL
) STRICT;

-- The class list. What is not known of a student is empty.
CREATE TABLE students (
    id INTEGER PRIMARY KEY,
    account INTEGER UNIQUE REFERENCES accounts ON DELETE CASCADE,
    full_name TEXT NOT NULL,
    first_name TEXT NOT NULL,
    last_name TEXT NOT NULL,
    student_id TEXT NOT NULL,
    user_name TEXT NOT NULL,
    email TEXT NOT NULL,
    section TEXT NOT NULL,
    -- A JSON object: the cells that the list's own system wants back with the marks.
    source_cells TEXT NOT NULL
) STRICT;

-- The season in which it started or, until then, was created.
ALTER TABLE tournaments ADD season INTEGER NOT NULL DEFAULT 1;
-- If it started with no class list, it counts for the accounts up to this id.
ALTER TABLE tournaments ADD last_account INTEGER;
-- These are null until it is over. `outcome` is 'finished' or 'cancelled'.
ALTER TABLE tournaments ADD outcome TEXT;
ALTER TABLE tournaments ADD final_options TEXT;
ALTER TABLE tournaments ADD rounds_closed INTEGER;
ALTER TABLE tournaments ADD entrants INTEGER;
CREATE INDEX unfinished_tournaments ON tournaments (id) WHERE outcome IS NULL;

-- An entrant's section, or a tournament's changed options.
ALTER TABLE tournament_entries ADD detail TEXT;
CREATE INDEX entries_with_names ON tournament_entries (account) WHERE name IS NOT NULL;

UPDATE tournaments SET
    season = coalesce((SELECT max(id) FROM seasons WHERE started <= tournaments.created), 1),
    last_account = max(
        coalesce((SELECT max(id) FROM accounts WHERE created <= tournaments.created), 0),
        coalesce((SELECT max(account) FROM tournament_entries WHERE tournament = tournaments.id), 0)
    );

-- The final standings. They are written once, and no later change of the rules moves them.
CREATE TABLE tournament_results (
    tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    -- Not a foreign key: the result outlives a deleted account.
    account INTEGER NOT NULL,
    place INTEGER NOT NULL,
    removed INTEGER NOT NULL,
    rounds INTEGER NOT NULL,
    rounds_played INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    given_away INTEGER NOT NULL,
    millis INTEGER NOT NULL,
    moves INTEGER NOT NULL,
    accuracy INTEGER NOT NULL,
    measured INTEGER NOT NULL,
    chips INTEGER,
    out_in_round INTEGER,
    -- In a knockout, the position in the draw, from 0.
    slot INTEGER,
    erased INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (tournament, account)
) STRICT, WITHOUT ROWID;
CREATE INDEX results_by_account ON tournament_results (account);

-- Who was on the class list, and could enter, when a tournament started.
CREATE TABLE expected_students (
    tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    student INTEGER NOT NULL REFERENCES students ON DELETE CASCADE,
    PRIMARY KEY (tournament, student)
) STRICT, WITHOUT ROWID;

CREATE TABLE excuses (
    tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    PRIMARY KEY (tournament, account)
) STRICT, WITHOUT ROWID;
