-- A released migration never changes. The times here are microseconds since 1970.
--
-- `to_version_5.rs` runs this, after it has filled the temporary table `old_sittings`, and has
-- stored the roll of each closed piece of homework that had none.

ALTER TABLE accounts RENAME COLUMN created TO created_micros;
UPDATE accounts SET created_micros = created_micros * 1000000;

-- A JSON array, oldest first, of [since, sections]. The sections are null after a withdrawal.
ALTER TABLE students ADD history TEXT NOT NULL DEFAULT '[]';
UPDATE students SET history = json_array(json_array(0, sections));

CREATE TABLE items (
    id INTEGER PRIMARY KEY,
    season INTEGER NOT NULL REFERENCES seasons,
    name TEXT NOT NULL COLLATE NOCASE,
    UNIQUE (season, name)
) STRICT;

-- A tournament that has not started is always in the current season.
UPDATE old_sittings SET season = (SELECT max(id) FROM seasons) WHERE is_waiting;
UPDATE item_excuses SET season = (SELECT max(id) FROM seasons)
WHERE (season, item) IN (SELECT t.season, item FROM old_sittings JOIN tournaments t USING (id) WHERE is_waiting)
    AND (season, item) NOT IN (SELECT season, item FROM old_sittings);

-- Practice had its excuses under its own name, so it gets an item of that name if it has any.
INSERT OR IGNORE INTO items (season, name)
SELECT season, item FROM old_sittings
WHERE purpose <> 'practice' OR id IN (SELECT tournament FROM excuses)
    OR (season, item) IN (SELECT season, item FROM item_excuses)
ORDER BY NOT has_counted, id;
INSERT OR IGNORE INTO items (season, name) SELECT season, item FROM item_excuses;
ALTER TABLE old_sittings ADD item_id INTEGER;
UPDATE old_sittings
SET item_id = (SELECT id FROM items WHERE items.season = old_sittings.season AND name = item);

-- `purpose` is 'practice', 'ordinary' or 'make_up'. Practice keeps the item that it last had.
-- These two columns overrule any `counts` or `makeup` in the text of the options.
ALTER TABLE tournaments ADD item INTEGER REFERENCES items;
ALTER TABLE tournaments ADD purpose TEXT NOT NULL DEFAULT 'practice';
ALTER TABLE tournaments ADD has_started INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD began INTEGER;
ALTER TABLE tournaments RENAME COLUMN final_options TO latest_options;
UPDATE tournaments SET (item, purpose, season, has_started, latest_options)
    = (item_id, old.purpose, old.season, NOT is_waiting, old.options)
FROM old_sittings AS old WHERE old.id = tournaments.id;

CREATE TABLE new_homework (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    season INTEGER NOT NULL REFERENCES seasons,
    item INTEGER REFERENCES items,
    purpose TEXT NOT NULL,
    section TEXT,
    -- Their words, with commas between.
    games TEXT NOT NULL,
    rounds INTEGER NOT NULL,
    attempts INTEGER NOT NULL,
    due INTEGER NOT NULL,
    -- Null if `debts` says who owes it.
    falls_due INTEGER
) STRICT;

-- A deadline that is still to come now includes the minute that it shows.
UPDATE homework SET due = due - due % 60000 + 59999 WHERE due > unixepoch('subsec') * 1000;
UPDATE extensions SET due = due - due % 60000 + 59999 WHERE due > unixepoch('subsec') * 1000;
INSERT INTO new_homework
SELECT id, name, old.season, item_id, old.purpose, section, games, rounds, attempts, due * 1000,
    iif(has_roll, NULL, due * 1000)
FROM homework JOIN tournaments USING (id) JOIN old_sittings AS old USING (id);

CREATE TABLE new_attempts (
    homework INTEGER NOT NULL REFERENCES new_homework ON DELETE CASCADE,
    account INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    number INTEGER NOT NULL,
    -- With games that are not over counted as 0, so that a deadline has nothing to work out.
    score INTEGER NOT NULL DEFAULT 0,
    is_ended INTEGER NOT NULL DEFAULT 0,
    began INTEGER,
    ended INTEGER,
    seed TEXT NOT NULL,
    -- Each move as a word, in order: a number, h, l, or x for a forfeit.
    journal TEXT NOT NULL DEFAULT '',
    UNIQUE (homework, account, number)
) STRICT;
INSERT INTO new_attempts (homework, account, number, score, is_ended, seed, journal)
SELECT homework, account, number, score, is_over, seed, journal FROM attempts ORDER BY rowid;

-- Admins' decisions about students, in the order of `id`. Each is about a student or an account,
-- and about one of an item, a piece of homework and a tournament.
CREATE TABLE rulings (
    id INTEGER PRIMARY KEY,
    -- 'excused', 'excuse_ended', 'extended', 'admitted', 'removed' or 'restored'.
    kind TEXT NOT NULL,
    student INTEGER REFERENCES students ON DELETE CASCADE,
    account INTEGER REFERENCES accounts ON DELETE CASCADE,
    item INTEGER REFERENCES items,
    homework INTEGER REFERENCES new_homework ON DELETE CASCADE,
    tournament INTEGER REFERENCES tournaments ON DELETE CASCADE,
    -- The terms of an extension.
    due INTEGER,
    attempts INTEGER,
    -- Not a foreign key: the ruling outlives the account that gave it.
    given_by INTEGER,
    given_at INTEGER
) STRICT;
CREATE INDEX rulings_by_student ON rulings (student);
CREATE INDEX rulings_by_account ON rulings (account);

INSERT INTO rulings (kind, student, account, item)
SELECT 'excused', student, account, items.id
FROM item_excuses e JOIN items ON items.season = e.season AND name = item
UNION SELECT 'excused', NULL, account, item_id FROM excuses JOIN old_sittings ON id = tournament;
INSERT INTO rulings (kind, account, homework, due, attempts)
SELECT 'extended', account, homework, due * 1000, attempts FROM extensions;
INSERT INTO rulings (kind, account, tournament)
SELECT kind, account, tournament FROM tournament_entries
WHERE kind IN ('admitted', 'removed', 'restored') AND account IN (SELECT id FROM accounts) ORDER BY id;

-- Who owes a sitting whatever the class list's history says. Each row has a student or an account,
-- and a tournament or a piece of homework.
CREATE TABLE debts (
    student INTEGER REFERENCES students ON DELETE CASCADE,
    account INTEGER REFERENCES accounts ON DELETE CASCADE,
    tournament INTEGER REFERENCES tournaments ON DELETE CASCADE,
    homework INTEGER REFERENCES new_homework ON DELETE CASCADE
) STRICT;
CREATE INDEX debts_by_student ON debts (student);
CREATE INDEX debts_by_account ON debts (account);

-- No history was kept, so who owes each sitting that has begun or closed is recorded, by the rule
-- that gave the marks so far: they were on the roll of every sitting of the item, and this one was
-- open to them. With no class list, the accounts up to `last_account` were the roll.
CREATE TEMP TABLE people AS
SELECT id AS student, account FROM students
UNION ALL SELECT NULL, id FROM accounts WHERE id NOT IN (SELECT account FROM students WHERE account NOT NULL);

CREATE TEMP TABLE rolls AS
SELECT old.id AS sitting, people.student, people.account,
    iif(last_account IS NULL, expected.student NOT NULL, coalesce(people.account <= last_account, 0)
        OR EXISTS (SELECT 1 FROM tournament_results WHERE tournament = old.id AND account = people.account)
        OR EXISTS (SELECT 1 FROM attempts WHERE homework = old.id AND account = people.account)) AS is_listed,
    last_account NOT NULL OR coalesce(was_invited, 0)
        OR EXISTS (SELECT 1 FROM rulings WHERE kind = 'admitted' AND tournament = old.id AND account = people.account)
        AS is_invited
FROM old_sittings AS old JOIN tournaments USING (id) JOIN people
LEFT JOIN expected_students AS expected ON expected.tournament = old.id AND expected.student = people.student
WHERE NOT is_waiting AND (NOT is_homework OR old.id IN (SELECT id FROM homework WHERE has_roll));

CREATE TEMP TABLE latecomers AS
SELECT DISTINCT item_id, coalesce(student, -account) AS person FROM rolls JOIN old_sittings ON id = sitting
WHERE purpose = 'ordinary' AND has_counted AND NOT is_listed;

INSERT INTO debts
SELECT student, iif(student IS NULL, account, NULL), iif(is_homework, NULL, id), iif(is_homework, id, NULL)
FROM rolls JOIN old_sittings ON id = sitting
WHERE is_listed AND is_invited
    AND (purpose = 'practice' OR (item_id, coalesce(student, -account)) NOT IN latecomers);

-- An extension or an admission that is still to be used makes the work owed, as a new one would.
INSERT INTO debts (account, homework)
SELECT account, homework FROM extensions JOIN homework ON id = homework
WHERE NOT has_roll OR extensions.due > unixepoch('subsec') * 1000;
INSERT INTO debts (account, tournament)
SELECT account, tournament FROM rulings JOIN old_sittings AS old ON old.id = tournament
WHERE kind = 'admitted' AND is_waiting;

DROP TABLE people;
DROP TABLE rolls;
DROP TABLE latecomers;
DROP TABLE old_sittings;
DROP TABLE attempts;
DROP TABLE extensions;
DROP TABLE homework;
DROP TABLE excuses;
DROP TABLE item_excuses;
DROP TABLE expected_students;
DROP INDEX admissions;
DELETE FROM tournaments WHERE outcome = 'homework';
ALTER TABLE tournaments DROP last_account;
ALTER TABLE new_homework RENAME TO homework;
ALTER TABLE new_attempts RENAME TO attempts;
CREATE INDEX attempts_by_account ON attempts (account);
