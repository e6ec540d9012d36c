-- The id of the current transaction. Stamped on a row, it lets the scheduler find what was committed since its last
-- query. A timestamp would not do, because a transaction may commit long after it has read the clock.
CREATE OR REPLACE FUNCTION docsfra.this_xact() RETURNS bigint LANGUAGE sql
    RETURN pg_current_xact_id()::text::bigint;
