-- Writes `deliveries.exhausted` for each lane that has exhaustions to tell of, and has told of none for an hour.
CREATE OR REPLACE FUNCTION docsfra.alert_exhausted() RETURNS void LANGUAGE plpgsql AS $$
BEGIN
    PERFORM docsfra.lock_lanes();
    WITH due AS (
        SELECT * FROM docsfra.lanes
        WHERE exhausted_since IS NOT NULL AND coalesce(exhausted_alert_at <= now() - interval '1 hour', true)
        FOR NO KEY UPDATE SKIP LOCKED
    ),
    told AS (
        UPDATE docsfra.lanes l
        SET exhausted_count = 0, exhausted_ids = '{}', exhausted_since = NULL, exhausted_alert_at = now()
        FROM due WHERE (l.tenant_id, l.origin) = (due.tenant_id, due.origin)
    )
    INSERT INTO docsfra.alerts (type, tenant_id, origin, since, status_code, error, count, subject_ids, created_at)
    SELECT 'deliveries.exhausted', tenant_id, origin, exhausted_since, status_code, error, exhausted_count,
        exhausted_ids, clock_timestamp()
    FROM due;
END $$;
