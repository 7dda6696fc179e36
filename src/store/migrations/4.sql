-- A released migration never changes.

-- Differs with each run of the server, to tell whose the write-ahead log is.
ALTER TABLE server ADD run_id TEXT;

-- Whether the password has crossed the network in clear. Staff then have no rights.
ALTER TABLE accounts ADD password_was_exposed INTEGER NOT NULL DEFAULT 0;
-- Whether it was made by `gamehall bots`. `practice_players.rs` finds those that are stored.
ALTER TABLE accounts ADD is_practice INTEGER NOT NULL DEFAULT 0;
