-- A released migration never changes.

-- Differs with each run of the server, to tell whose the write-ahead log is.
ALTER TABLE server ADD run_id TEXT;
