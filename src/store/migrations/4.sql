-- A released migration never changes.

-- Differs with each run of the server, to tell whose the write-ahead log is.
ALTER TABLE server ADD run_id TEXT;

-- Whether the password has crossed the network in clear. Staff then have no rights.
ALTER TABLE accounts ADD password_was_exposed INTEGER NOT NULL DEFAULT 0;
-- Whether it was made by `gamehall bots`. `to_version_4.rs` finds those that are stored.
ALTER TABLE accounts ADD is_practice INTEGER NOT NULL DEFAULT 0;

-- Work used to count by itself if it had format=points and rank=skill, as all homework has. Now
-- only `counts` or `makeup` makes it count, so the options of that work get `counts`.
CREATE TEMP TABLE stored_options AS
SELECT id AS tournament, 'first' AS kind, id AS row, options AS text FROM tournaments
UNION ALL SELECT id, 'final', id, final_options FROM tournaments WHERE final_options NOT NULL
UNION ALL SELECT tournament, 'set', id, detail FROM tournament_entries WHERE kind = 'set';

-- A section's name runs to the end and may hold anything, so only what comes before it is looked at.
CREATE TEMP TABLE marked_options AS
SELECT kind, row,
    -- In lower case, these five names would be read as the option's own words.
    'counts=' || iif(lower(name) IN ('no', 'off', 'yes', 'on', 'auto'), upper(name), name)
        || ' ' || text AS text
FROM (
    SELECT *, ' ' || substr(text, 1, instr(text || ' section=', ' section=')) AS words
    FROM stored_options JOIN tournaments ON id = tournament
)
WHERE words GLOB '* format=points *' AND (words || ' ') GLOB '* rank=skill *'
    AND words NOT GLOB '* counts=*' AND words NOT GLOB '* makeup=*';

UPDATE tournaments SET options = text FROM marked_options WHERE kind = 'first' AND row = id;
UPDATE tournaments SET final_options = text FROM marked_options WHERE kind = 'final' AND row = id;
UPDATE tournament_entries SET detail = text FROM marked_options AS marked
WHERE marked.kind = 'set' AND row = id;
DROP TABLE stored_options;
DROP TABLE marked_options;
