-- A deferred trigger that wakes the scheduler. Transactions that NOTIFY commit one at a time, each with its own disk
-- flush. So only one notifies at a time, and only one in each tick of 8 ms. The scheduler finds the others' rows by
-- querying again shortly after it was woken. The last tick is kept in a sequence, which all sessions see at once.
CREATE OR REPLACE FUNCTION docsfra.wake_scheduler() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    _tick bigint := date_part('epoch', clock_timestamp()) / 0.008;
BEGIN
    IF _tick = pg_sequence_last_value('docsfra.wake_tick') THEN RETURN NULL; END IF;
    IF pg_try_advisory_xact_lock(hashtext('docsfra wake'), hashtext('docsfra_webhooks')) THEN
        PERFORM setval('docsfra.wake_tick', _tick), pg_notify('docsfra_webhooks', '');
    END IF;
    RETURN NULL;
END $$;
