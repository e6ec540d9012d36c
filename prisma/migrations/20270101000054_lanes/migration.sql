-- The last step gives the default URL and each saved endpoint a lane of its own, and drops what only the earlier steps needed.
SET LOCAL search_path TO "docsfra";
SET LOCAL lock_timeout TO '40ms';

DROP PROCEDURE "backfill_events", "wait_for_old_work";
DROP FUNCTION "enqueue";

ALTER TABLE "lanes" ADD COLUMN "lane" TEXT;
UPDATE "lanes" SET lane = CASE origin WHEN origin_of(default_url(tenant_id)) THEN 'default' ELSE origin END;
DROP INDEX "lanes_failing";
ALTER TABLE "lanes" DROP CONSTRAINT "lanes_pkey", ADD CONSTRAINT "lanes_pkey" PRIMARY KEY ("tenant_id", "lane");
CREATE INDEX "lanes_failing" ON "lanes"("tenant_id", "lane") WHERE (failing_since IS NOT NULL);

-- The new name also keeps a worker of 0.2.0 from taking alerts, some of which it would put into the wrong words.
ALTER TABLE "alerts" RENAME COLUMN "subject_ids" TO "subjects";
ALTER TABLE "alerts" ADD COLUMN "lane" TEXT;
UPDATE "alerts" SET lane = CASE origin WHEN origin_of(default_url(tenant_id)) THEN 'default' ELSE origin END;
ALTER TABLE "alerts" ALTER COLUMN "lane" SET NOT NULL;
DROP INDEX "alerts_tenant_id_origin_created_at_idx";
CREATE INDEX "alerts_tenant_id_lane_created_at_idx" ON "alerts"("tenant_id", "lane", "created_at");

-- The CHECK on deliveries. PostgreSQL parses and plans a table's checks anew for every statement, which made them
-- the dearest part of a caller's insert. A function's plan is kept.
CREATE OR REPLACE FUNCTION docsfra.fits_state(d docsfra.deliveries) RETURNS boolean LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    IF d.state = 'pending' THEN
        RETURN num_nulls(d.url, d.origin, d.lane, d.phase, d.run_at) = 0 AND d.finished_at IS NULL
            AND num_nonnulls(d.lease, d.lease_until) = CASE d.phase WHEN 'leased' THEN 2 ELSE 0 END;
    END IF;
    RETURN num_nonnulls(d.phase, d.run_at, d.lease, d.lease_until) = 0 AND d.finished_at IS NOT NULL
        AND num_nonnulls(d.url, d.origin) = CASE d.state WHEN 'skipped' THEN 0 ELSE 2 END
        AND (d.attempt_count > 0 OR d.state NOT IN ('delivered', 'exhausted'));
END $$;

-- Writes an alert about a lane and its last failure. It names at most ten of the jobs or events in `_subjects`.
CREATE OR REPLACE FUNCTION docsfra.add_alert(_type text, _lane docsfra.lanes, _subjects uuid[]) RETURNS void LANGUAGE sql AS $$
    INSERT INTO docsfra.alerts (type, tenant_id, lane, origin, since, status_code, error, count, subjects, created_at)
    VALUES (_type, _lane.tenant_id, _lane.lane, _lane.origin, _lane.failing_since, _lane.status_code, _lane.error,
        cardinality(_subjects), _subjects[:10], clock_timestamp());
$$;

-- Disables the saved endpoint of this lane if it has only failed for five days, and says whether it did. The days
-- start again when the endpoint is moved, resumed or enabled, and when its tenant is resumed.
CREATE OR REPLACE FUNCTION docsfra.disable_if_dead(_lane docsfra.lanes) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    UPDATE docsfra.endpoints SET disabled_at = now()
    WHERE id = (
        SELECT id FROM docsfra.endpoints
        WHERE id = docsfra.as_uuid(_lane.lane) AND deleted_at IS NULL AND disabled_at IS NULL
            AND now() - interval '5 days' >= greatest(_lane.failing_since, enabled_at,
                (SELECT changed_at FROM docsfra.throttles WHERE tenant_id = _lane.tenant_id))
        FOR NO KEY UPDATE SKIP LOCKED);
    RETURN FOUND;
END $$;

-- Writes `deliveries.exhausted` for each lane that has exhaustions to tell of, and has told of none for an hour.
-- A tenant gets three in an hour. The third covers all its other lanes that are due, and later ones wait for the next hour.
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

-- Keeps each lane's health, and writes the alerts that a change in it causes. It is called by the statement that
-- records attempts, so an alert commits with its attempt. A subject is a job, or else a published event. For each lane it
-- gets the subjects that succeeded, that are exhausted, and that have now failed three times since
-- `thrice_since`. It also gets the last failure, if there was one.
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

-- The check that the step before has validated proves this, so the table is not read.
ALTER TABLE "deliveries" ALTER COLUMN "event_id" SET NOT NULL;
ALTER TABLE "deliveries" DROP CONSTRAINT "deliveries_have_an_event";
