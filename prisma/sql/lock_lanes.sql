-- Makes workers write to `lanes` one at a time. A row that is still locked after this is being erased by a host's
-- transaction, which may stay open for long, so callers skip it.
CREATE OR REPLACE FUNCTION docsfra.lock_lanes() RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('docsfra lanes'), 0);
    RETURN true;
END $$;
