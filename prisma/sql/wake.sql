-- A deferred trigger that wakes the worker on the channel in its argument. Transactions that NOTIFY commit one
-- at a time, each through its own disk flush. So only one notifies at a time, and those that commit beside it
-- stay silent. The worker finds their rows by looking again shortly after it was woken.
CREATE OR REPLACE FUNCTION docsfra.wake() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF pg_try_advisory_xact_lock(hashtext('docsfra wake'), hashtext(TG_ARGV[0])) THEN
        PERFORM pg_notify(TG_ARGV[0], '');
    END IF;
    RETURN NULL;
END $$;
