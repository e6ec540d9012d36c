-- A deferred trigger that wakes the document processor. Only one transaction notifies at a time: see wake_scheduler.
CREATE OR REPLACE FUNCTION docsfra.wake_processor() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF pg_try_advisory_xact_lock(hashtext('docsfra wake'), hashtext('docsfra_processor')) THEN
        NOTIFY docsfra_processor;
    END IF;
    RETURN NULL;
END $$;
