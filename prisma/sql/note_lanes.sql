-- Keeps each lane's health, and writes the alerts that a change in it causes. It is called by the statement that
-- records attempts, so an alert commits with its attempt. For each lane it gets the subjects that succeeded, those
-- exhausted, those that have now failed three times since `thrice_since`, and the last failure if there was one.
CREATE OR REPLACE FUNCTION docsfra.note_lanes(_news json) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    _new record;
    _lane docsfra.lanes;
    _exhausted boolean := false;
BEGIN
    PERFORM docsfra.lock_lanes();
    FOR _new IN SELECT * FROM json_to_recordset(_news) AS (tenant_id uuid, origin text, succeeded uuid[],
        exhausted uuid[], thrice uuid[], thrice_since timestamptz, status_code int, error docsfra.attempt_error)
    LOOP
        INSERT INTO docsfra.lanes (tenant_id, origin) SELECT _new.tenant_id, _new.origin
        WHERE NOT EXISTS (SELECT FROM docsfra.lanes WHERE tenant_id = _new.tenant_id AND origin = _new.origin)
        ON CONFLICT DO NOTHING;
        SELECT * INTO _lane FROM docsfra.lanes WHERE tenant_id = _new.tenant_id AND origin = _new.origin
        FOR NO KEY UPDATE SKIP LOCKED;
        CONTINUE WHEN NOT FOUND;

        IF _new.error IS NOT NULL THEN
            _lane.failing_since := coalesce(_lane.failing_since, now());
            _lane.failed_at := now();
            _lane.status_code := _new.status_code;
            _lane.error := _new.error;
        END IF;

        IF _new.succeeded IS NOT NULL THEN
            IF _lane.alerted THEN
                INSERT INTO docsfra.alerts (type, tenant_id, origin, since, status_code, error, count, subject_ids, created_at)
                VALUES ('endpoint.recovered', _lane.tenant_id, _lane.origin, _lane.failing_since, _lane.status_code,
                    _lane.error, cardinality(_new.succeeded), _new.succeeded[:10], clock_timestamp());
            END IF;
            IF _lane.failing_since IS NOT NULL THEN
                _lane.recovered_at := now();
            END IF;
            _lane.succeeded_at := now();
            _lane.failing_since := NULL;
            _lane.alerted := false;
        ELSIF _new.thrice_since > coalesce(_lane.recovered_at, '-infinity') AND NOT _lane.alerted THEN
            -- A tenant gets five of these in six hours, however many origins it has and however often they fail.
            -- A lane that gets none owes no `endpoint.recovered`, and asks again at its next failure.
            _lane.alerted := (docsfra.count_alerts(_lane.tenant_id, 'endpoint.failing', 1, '6 hours')).count <= 5;
            IF _lane.alerted THEN
                INSERT INTO docsfra.alerts (type, tenant_id, origin, since, status_code, error, count, subject_ids, created_at)
                VALUES ('endpoint.failing', _lane.tenant_id, _lane.origin, _lane.failing_since, _lane.status_code,
                    _lane.error, cardinality(_new.thrice), _new.thrice[:10], clock_timestamp());
            END IF;
        END IF;

        IF _new.exhausted IS NOT NULL THEN
            _lane.exhausted_count := _lane.exhausted_count + cardinality(_new.exhausted);
            _lane.exhausted_ids := (_lane.exhausted_ids || _new.exhausted)[:10];
            _lane.exhausted_since := coalesce(_lane.exhausted_since, now());
            _exhausted := true;
        END IF;

        UPDATE docsfra.lanes
        SET succeeded_at = _lane.succeeded_at, failing_since = _lane.failing_since, failed_at = _lane.failed_at,
            status_code = _lane.status_code, error = _lane.error, recovered_at = _lane.recovered_at,
            alerted = _lane.alerted, exhausted_count = _lane.exhausted_count, exhausted_ids = _lane.exhausted_ids,
            exhausted_since = _lane.exhausted_since
        WHERE tenant_id = _lane.tenant_id AND origin = _lane.origin;
    END LOOP;

    IF _exhausted THEN
        PERFORM docsfra.alert_exhausted();
    END IF;
END $$;
