-- Workers take turns at writing lanes. A lane that is locked even so is being erased by a host's transaction,
-- which may stay open for long, and is skipped.
CREATE OR REPLACE FUNCTION docsfra.lock_lanes() RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('docsfra lanes'), 0);
    RETURN true;
END $$;
