-- It gives up on a lock that it cannot get soon, because the recording of attempts would wait behind it.
SET LOCAL lock_timeout TO '500ms';

ALTER TABLE "docsfra"."alerts"
    ADD COLUMN "other_origins" INTEGER NOT NULL DEFAULT 0,
    ADD COLUMN "sent_to" TEXT[] DEFAULT ARRAY[]::TEXT[],
    ADD COLUMN "failure" TEXT;

CREATE TABLE "docsfra"."alert_windows" (
    "tenant_id" UUID NOT NULL,
    "type" TEXT NOT NULL,
    "count" INTEGER NOT NULL,
    "ends_at" TIMESTAMPTZ NOT NULL,

    CONSTRAINT "alert_windows_pkey" PRIMARY KEY ("tenant_id", "type")
);

CREATE INDEX "alert_windows_ends_at_idx" ON "docsfra"."alert_windows"("ends_at");

-- Adds to the number of alerts of one type that a tenant has earned in its current window, and returns that window.
-- A tenant that has none starts one of `_length`. The caller has called `lock_lanes`.
CREATE OR REPLACE FUNCTION docsfra.count_alerts(_tenant uuid, _type text, _count int, _length interval)
RETURNS docsfra.alert_windows LANGUAGE sql AS $$
    DELETE FROM docsfra.alert_windows WHERE ends_at <= now();
    INSERT INTO docsfra.alert_windows AS w (tenant_id, type, count, ends_at) VALUES (_tenant, _type, _count, now() + _length)
    ON CONFLICT (tenant_id, type) DO UPDATE SET count = w.count + _count
    RETURNING *;
$$;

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
        SELECT tenant_id, array_agg(origin) AS origins FROM (
            SELECT tenant_id, origin FROM docsfra.lanes
            WHERE exhausted_since IS NOT NULL AND coalesce(exhausted_alert_at <= now() - _hour, true)
            FOR NO KEY UPDATE SKIP LOCKED) due
        GROUP BY tenant_id
    LOOP
        _window := docsfra.count_alerts(_due.tenant_id, 'deliveries.exhausted', cardinality(_due.origins), _hour);
        _left := _limit - (_window.count - cardinality(_due.origins));
        IF _left <= 0 THEN
            -- This makes the lanes due again at the moment that the window ends.
            UPDATE docsfra.lanes SET exhausted_alert_at = _window.ends_at - _hour
            WHERE tenant_id = _due.tenant_id AND origin = ANY (_due.origins);
            CONTINUE;
        END IF;

        WITH ranked AS (
            SELECT *, row_number() OVER (ORDER BY exhausted_count DESC, origin) AS place
            FROM docsfra.lanes WHERE tenant_id = _due.tenant_id AND origin = ANY (_due.origins)
        )
        INSERT INTO docsfra.alerts (type, tenant_id, origin, other_origins, since, status_code, error, count, subject_ids, created_at)
        SELECT 'deliveries.exhausted', named.tenant_id, named.origin, covered.lanes - 1, covered.since, named.status_code,
            named.error, covered.count, named.exhausted_ids, clock_timestamp()
        FROM (
            SELECT min(place) AS place, count(*) AS lanes, min(exhausted_since) AS since, sum(exhausted_count) AS count
            FROM ranked GROUP BY least(place, _left)) covered
        JOIN ranked named USING (place);

        UPDATE docsfra.lanes
        SET exhausted_count = 0, exhausted_ids = '{}', exhausted_since = NULL, exhausted_alert_at = now()
        WHERE tenant_id = _due.tenant_id AND origin = ANY (_due.origins);
    END LOOP;
END $$;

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
