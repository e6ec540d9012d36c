-- Writes `deliveries.exhausted` for each lane that has unreported exhausted deliveries, and has had no such alert for
-- an hour. A tenant gets three alerts an hour. The third covers all its other due lanes, and later ones wait for the
-- next hour.
CREATE OR REPLACE FUNCTION docsfra.alert_exhausted() RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    _limit CONSTANT int := 3;
    _hour CONSTANT interval := '1 hour';
    _due record;
    _window docsfra.alert_windows;
    _left int;
BEGIN
    PERFORM docsfra.lock_lanes();
    FOR _due IN
        SELECT tenant_id, array_agg(lane) AS lanes FROM (
            SELECT tenant_id, lane FROM docsfra.lanes
            WHERE exhausted_since IS NOT NULL AND coalesce(exhausted_alert_at <= now() - _hour, true)
            FOR NO KEY UPDATE SKIP LOCKED) due
        GROUP BY tenant_id
    LOOP
        _window := docsfra.count_alerts(_due.tenant_id, 'deliveries.exhausted', cardinality(_due.lanes), _hour);
        _left := _limit - (_window.count - cardinality(_due.lanes));
        IF _left <= 0 THEN
            -- This makes the lanes due again at the moment that the window ends.
            UPDATE docsfra.lanes SET exhausted_alert_at = _window.ends_at - _hour
            WHERE tenant_id = _due.tenant_id AND lane = ANY (_due.lanes);
            CONTINUE;
        END IF;

        WITH ranked AS (
            SELECT *, row_number() OVER (ORDER BY exhausted_count DESC, lane) AS place
            FROM docsfra.lanes WHERE tenant_id = _due.tenant_id AND lane = ANY (_due.lanes)
        )
        INSERT INTO docsfra.alerts (type, tenant_id, lane, origin, other_origins, since, status_code, error, count, subjects, created_at)
        SELECT 'deliveries.exhausted', named.tenant_id, named.lane, named.origin, covered.lanes - 1, covered.since, named.status_code,
            named.error, covered.count, named.exhausted_ids, clock_timestamp()
        FROM (
            SELECT min(place) AS place, count(*) AS lanes, min(exhausted_since) AS since, sum(exhausted_count) AS count
            FROM ranked GROUP BY least(place, _left)) covered
        JOIN ranked named USING (place);

        UPDATE docsfra.lanes
        SET exhausted_count = 0, exhausted_ids = '{}', exhausted_since = NULL, exhausted_alert_at = now()
        WHERE tenant_id = _due.tenant_id AND lane = ANY (_due.lanes);
    END LOOP;
END $$;
