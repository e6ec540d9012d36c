-- Updates each lane's health, and writes the alerts that a change in it causes. The statement that records attempts
-- calls it, so an alert commits with its attempt. For each lane, `_news` has the last failure, if any, and three lists
-- of subjects (jobs, or else published events): those that succeeded, those that are exhausted, and those that have
-- failed three times since `thrice_since`.
CREATE OR REPLACE FUNCTION docsfra.note_lanes(_news json) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    _new record;
    _lane docsfra.lanes;
    _exhausted boolean := false;
BEGIN
    PERFORM docsfra.lock_lanes();
    FOR _new IN SELECT * FROM json_to_recordset(_news) AS (tenant_id uuid, lane text, origin text, succeeded uuid[],
        exhausted uuid[], thrice uuid[], thrice_since timestamptz, status_code int, error docsfra.attempt_error)
    LOOP
        INSERT INTO docsfra.lanes (tenant_id, lane, origin) SELECT _new.tenant_id, _new.lane, _new.origin
        WHERE NOT EXISTS (SELECT FROM docsfra.lanes WHERE tenant_id = _new.tenant_id AND lane = _new.lane)
        ON CONFLICT DO NOTHING;
        SELECT * INTO _lane FROM docsfra.lanes WHERE tenant_id = _new.tenant_id AND lane = _new.lane
        FOR NO KEY UPDATE SKIP LOCKED;
        CONTINUE WHEN NOT FOUND;

        -- The lane's URL has moved, and its last success says nothing about the new server.
        IF _lane.origin <> _new.origin THEN
            _lane.origin := _new.origin;
            _lane.succeeded_at := NULL;
        END IF;

        IF _new.error IS NOT NULL THEN
            _lane.failing_since := coalesce(_lane.failing_since, now());
            _lane.failed_at := now();
            _lane.status_code := _new.status_code;
            _lane.error := _new.error;
        END IF;

        IF _new.succeeded IS NOT NULL THEN
            -- A disabled endpoint gets nothing new, so one of its last retries arriving is no recovery.
            IF _lane.alerted AND NOT EXISTS (
                SELECT FROM docsfra.endpoints WHERE id = docsfra.as_uuid(_lane.lane) AND disabled_at IS NOT NULL)
            THEN
                PERFORM docsfra.add_alert('endpoint.recovered', _lane, _new.succeeded);
            END IF;
            IF _lane.failing_since IS NOT NULL THEN
                _lane.recovered_at := now();
            END IF;
            _lane.succeeded_at := now();
            _lane.failing_since := NULL;
            _lane.alerted := false;
        -- It waits for an exhaustion, or one bad answer would disable an endpoint that seldom gets an event.
        ELSIF (CASE WHEN _new.exhausted IS NOT NULL THEN docsfra.disable_if_dead(_lane) END) THEN
            PERFORM docsfra.add_alert('endpoint.disabled', _lane, _new.exhausted);
        ELSIF _new.thrice_since > coalesce(_lane.recovered_at, '-infinity') AND NOT _lane.alerted THEN
            -- A tenant gets five of these in six hours, however many origins it has and however often they fail.
            -- A lane that gets none owes no `endpoint.recovered`, and asks again at its next failure.
            _lane.alerted := (docsfra.count_alerts(_lane.tenant_id, 'endpoint.failing', 1, '6 hours')).count <= 5;
            IF _lane.alerted THEN
                PERFORM docsfra.add_alert('endpoint.failing', _lane, _new.thrice);
            END IF;
        END IF;

        IF _new.exhausted IS NOT NULL THEN
            _lane.exhausted_count := _lane.exhausted_count + cardinality(_new.exhausted);
            _lane.exhausted_ids := (_lane.exhausted_ids || _new.exhausted)[:10];
            _lane.exhausted_since := coalesce(_lane.exhausted_since, now());
            _exhausted := true;
        END IF;

        UPDATE docsfra.lanes
        SET origin = _lane.origin, succeeded_at = _lane.succeeded_at, failing_since = _lane.failing_since, failed_at = _lane.failed_at,
            status_code = _lane.status_code, error = _lane.error, recovered_at = _lane.recovered_at,
            alerted = _lane.alerted, exhausted_count = _lane.exhausted_count, exhausted_ids = _lane.exhausted_ids,
            exhausted_since = _lane.exhausted_since
        WHERE tenant_id = _lane.tenant_id AND lane = _lane.lane;
    END LOOP;

    IF _exhausted THEN
        PERFORM docsfra.alert_exhausted();
    END IF;
END $$;
