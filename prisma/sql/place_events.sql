-- Moves up to `_count` of a tenant's committed events from the queue to the end of its feed, and returns how many.
-- The lock lasts until the commit, so positions become visible in their order. No caller of write_event takes it.
-- For the planner's setting, see finish_job.
CREATE OR REPLACE FUNCTION docsfra.place_events(_tenant uuid, _count int) RETURNS int
LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    _placed int;
BEGIN
    PERFORM FROM docsfra.feed_queue WHERE tenant_id = _tenant ORDER BY seq LIMIT 1;
    IF NOT FOUND THEN RETURN 0; END IF;

    -- Behind a pooler the commit is a message of its own. A process that froze before it would keep the lock.
    PERFORM set_config('idle_in_transaction_session_timeout', '5s', true);
    PERFORM pg_advisory_xact_lock(hashtext('docsfra feed'), hashtext(_tenant::text));

    -- This statement begins after the lock was granted, and so sees what the last holder placed.
    WITH taken AS (
        DELETE FROM docsfra.feed_queue WHERE ctid = ANY (ARRAY(
            SELECT ctid FROM docsfra.feed_queue WHERE tenant_id = _tenant ORDER BY seq LIMIT _count))
        RETURNING seq, event_id, created_at
    )
    INSERT INTO docsfra.feed (tenant_id, position, event_id, created_at)
    SELECT _tenant,
        coalesce((SELECT position FROM docsfra.feed WHERE tenant_id = _tenant ORDER BY position DESC LIMIT 1), 0)
            + row_number() OVER (ORDER BY seq),
        event_id, created_at
    FROM taken;
    GET DIAGNOSTICS _placed = ROW_COUNT;
    RETURN _placed;
END $$;
