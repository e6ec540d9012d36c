-- The first of five steps that bring in events and endpoints while a host of 0.2.0 goes on working. This one only
-- adds. It gives up on a lock that it cannot get soon, because the host's commits would wait behind it.
SET LOCAL search_path TO "docsfra";
SET LOCAL lock_timeout TO '40ms';

CREATE TABLE "events" (
    "id" UUID NOT NULL,
    "host_id" TEXT,
    "tenant_id" UUID NOT NULL,
    "type" TEXT NOT NULL,
    "ref" TEXT,
    "data" TEXT,
    "job_id" UUID,
    "ending" JSONB,
    "created_at" TIMESTAMPTZ NOT NULL,

    CONSTRAINT "events_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "events_have_data_or_an_ending" CHECK (num_nonnulls(job_id, ending) = CASE WHEN data IS NULL THEN 2 ELSE 0 END)
);
CREATE UNIQUE INDEX "events_host_id_key" ON "events"("host_id") WHERE (host_id IS NOT NULL);
CREATE INDEX "events_job_id_idx" ON "events"("job_id") WHERE (job_id IS NOT NULL);
CREATE INDEX "events_listed_by_ref" ON "events"("ref", "created_at", "id") WHERE (ref IS NOT NULL);
CREATE INDEX "events_listed" ON "events"("type", "created_at", "id");
CREATE INDEX "events_listed_by_tenant" ON "events"("tenant_id", "type", "created_at", "id");

CREATE TABLE "endpoints" (
    "id" UUID NOT NULL,
    "host_id" TEXT,
    "tenant_id" UUID NOT NULL,
    "url" TEXT,
    "filter" TEXT[],
    "description" TEXT,
    "webhook_secret" TEXT,
    "next_secret" TEXT,
    "next_secret_at" TIMESTAMPTZ,
    "headers" TEXT,
    "header_names" TEXT[] DEFAULT ARRAY[]::TEXT[],
    "created_at" TIMESTAMPTZ NOT NULL,
    "enabled_at" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "disabled_at" TIMESTAMPTZ,
    "deleted_at" TIMESTAMPTZ,

    CONSTRAINT "endpoints_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "endpoints_rotation_is_whole" CHECK ((next_secret IS NULL) = (next_secret_at IS NULL)),
    CONSTRAINT "endpoints_are_whole_or_deleted"
        CHECK (filter IS NOT NULL AND num_nonnulls(url, webhook_secret) = CASE WHEN deleted_at IS NULL THEN 2 ELSE 0 END)
);
CREATE UNIQUE INDEX "endpoints_host_id_deleted_at_key" ON "endpoints"("host_id", "deleted_at") NULLS NOT DISTINCT
    WHERE (host_id IS NOT NULL);
CREATE INDEX "endpoints_tenant_id_deleted_at_idx" ON "endpoints"("tenant_id", "deleted_at");

CREATE TABLE "endpoint_throttles" (
    "endpoint_id" UUID NOT NULL,
    "tenant_id" UUID NOT NULL,
    "paused_by" "paused_by",
    "max_per_second" DOUBLE PRECISION,
    "changed_xact" BIGINT NOT NULL,
    "changed_at" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "endpoint_throttles_pkey" PRIMARY KEY ("endpoint_id"),
    CONSTRAINT "endpoint_throttles_endpoint_id_fkey" FOREIGN KEY ("endpoint_id") REFERENCES "endpoints"("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX "endpoint_throttles_changed_xact_idx" ON "endpoint_throttles"("changed_xact");
CREATE CONSTRAINT TRIGGER "wake_scheduler" AFTER INSERT OR UPDATE ON "endpoint_throttles"
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION "wake_scheduler"();

CREATE TABLE "oldest_sender" (
    "version" INTEGER NOT NULL,

    CONSTRAINT "oldest_sender_pkey" PRIMARY KEY ("version")
);

-- A UUID of version 7. It begins with the time, so that new rows land at the end of an index.
CREATE OR REPLACE FUNCTION docsfra.new_key() RETURNS uuid LANGUAGE sql
    RETURN (lpad(to_hex((1000 * date_part('epoch', clock_timestamp()))::bigint), 12, '0')
        || '7' || substr(replace(gen_random_uuid()::text, '-', ''), 14))::uuid;

-- The key of the event that users know by this id, or null. An event with a host's id is not known by its key.
-- For the planner's setting, see finish_job.
CREATE OR REPLACE FUNCTION docsfra.event_key(_id text) RETURNS uuid
LANGUAGE plpgsql STABLE STRICT SET enable_seqscan = off AS $$
BEGIN
    RETURN coalesce(
        (SELECT id FROM docsfra.events WHERE id = docsfra.as_uuid(_id) AND host_id IS NULL),
        (SELECT id FROM docsfra.events WHERE host_id = _id));
END $$;

-- Whether an endpoint's filter takes this type of event. A filter lists exact types, `prefix.*` and `*`.
CREATE OR REPLACE FUNCTION docsfra.matches(_filter text[], _type text) RETURNS boolean LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    _pattern text;
BEGIN
    FOREACH _pattern IN ARRAY _filter LOOP
        IF _pattern = _type OR (right(_pattern, 1) = '*' AND starts_with(_type, left(_pattern, -1))) THEN
            RETURN true;
        END IF;
    END LOOP;
    RETURN false;
END $$;

-- The fields of a payload that a retry of the job would change. Its event keeps a copy, so that a body which is
-- made later still shows this ending.
CREATE OR REPLACE FUNCTION docsfra.ending_of(_job docsfra.jobs) RETURNS jsonb LANGUAGE sql STABLE
    RETURN jsonb_build_object('status', _job.status, 'pageCount', _job.page_count, 'partial', _job.partial,
        'errorCode', _job.error_code, 'errorMessage', _job.error_message);

-- The one way into the outbox. It writes a delivery of an event to a saved endpoint or, with no endpoint, to its
-- job's URL or the default. With no URL, the delivery is skipped. A replay names the delivery that it repeats.
-- Returns the new delivery's key, or null if another has taken that place already.
CREATE OR REPLACE FUNCTION docsfra.add_delivery(
    _event uuid, _job uuid, _tenant uuid, _endpoint uuid, _url text, _follows_default boolean,
    _id uuid DEFAULT docsfra.new_key(), _trace text DEFAULT NULL, _repeats uuid DEFAULT NULL
) RETURNS uuid LANGUAGE plpgsql AS $$
DECLARE
    _now timestamptz := clock_timestamp();
    _origin text := docsfra.origin_of(_url);
    _number int := 1;
    _made_good boolean := false;
BEGIN
    IF _url IS NULL THEN
        INSERT INTO docsfra.deliveries (id, event_id, subject_id, tenant_id, number, state, created_at, finished_at)
        VALUES (_id, _event, _job, _tenant, _number, 'skipped', _now, _now);
        RETURN _id;
    END IF;

    IF _repeats IS NOT NULL THEN
        SELECT number + 1, made_good OR state = 'delivered' INTO _number, _made_good
        FROM docsfra.deliveries WHERE id = _repeats;
    END IF;

    -- A lane's name does not depend on a URL that can change, so such a change rewrites no pending delivery.
    INSERT INTO docsfra.deliveries (id, event_id, subject_id, tenant_id, endpoint_id, follows_default, number, made_good,
        url, origin, lane, state, phase, run_at, queued_xact, trace, created_at)
    VALUES (_id, _event, _job, _tenant, _endpoint, _follows_default, _number, _made_good,
        _url, _origin, coalesce(_endpoint::text, CASE WHEN _follows_default THEN 'default' ELSE _origin END),
        'pending', 'waiting', _now, docsfra.this_xact(), _trace, _now)
    ON CONFLICT (event_id, endpoint_id, number) WHERE event_id IS NOT NULL DO NOTHING;
    IF NOT FOUND THEN RETURN NULL; END IF;

    IF _repeats IS NOT NULL THEN
        UPDATE docsfra.deliveries SET made_good = true WHERE id = _repeats AND state <> 'delivered';
    END IF;
    RETURN _id;
END $$;

-- Writes an event, and a delivery for each saved endpoint that wants it. Returns the number of those, or null if
-- an event has this host's id already. A published event has `_data`, and a job's ending has `_job` and `_ending`.
CREATE OR REPLACE FUNCTION docsfra.write_event(
    _key uuid, _tenant uuid, _type text, _at timestamptz, _ref text, _trace text,
    _host_id text DEFAULT NULL, _data text DEFAULT NULL, _job uuid DEFAULT NULL, _ending jsonb DEFAULT NULL
) RETURNS int LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO docsfra.events (id, host_id, tenant_id, type, ref, data, job_id, ending, created_at)
    VALUES (_key, _host_id, _tenant, _type, _ref, _data, _job, _ending, _at)
    ON CONFLICT (host_id) WHERE host_id IS NOT NULL DO NOTHING;
    IF NOT FOUND THEN RETURN NULL; END IF;

    RETURN (
        SELECT count(docsfra.add_delivery(_key, _job, _tenant, id, url, _follows_default => false, _trace => _trace))
        FROM docsfra.endpoints
        WHERE tenant_id = _tenant AND deleted_at IS NULL AND disabled_at IS NULL AND docsfra.matches(filter, _type));
END $$;

-- Writes all of these events or none, and returns each one's outcome: created or exists. If one is refused, the
-- list ends with the refusal. Nothing here may raise an error, which would abort the caller's transaction.
-- For the planner's setting, see finish_job.
CREATE OR REPLACE FUNCTION docsfra.publish_events(_events json, _trace text) RETURNS json
LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    _new record;
    _tenant uuid;
    _outcome text;
    _outcomes text[] := '{}';
    _created uuid[] := '{}';
BEGIN
    FOR _new IN SELECT * FROM json_to_recordset(_events) AS (key uuid, id text, "tenantId" text, type text, ref text, data text)
    LOOP
        -- The lock keeps the tenant from being erased before the event refers to it.
        SELECT id INTO _tenant FROM docsfra.tenants
        WHERE id = (SELECT docsfra.tenant_key(_new."tenantId")) AND NOT erasing FOR KEY SHARE;
        _outcome := CASE WHEN _tenant IS NULL THEN 'tenant_not_found' END;

        -- For why it writes before it looks for the id, see create_jobs.
        WHILE _outcome IS NULL LOOP
            -- An event with no host's id is known by its key.
            PERFORM FROM docsfra.events WHERE id = docsfra.as_uuid(_new.id) AND host_id IS NULL;
            IF NOT FOUND AND docsfra.write_event(_new.key, _tenant, _new.type, clock_timestamp(), _new.ref, _trace,
                _host_id => _new.id, _data => _new.data) IS NOT NULL
            THEN
                _outcome := 'created';
                _created := _created || _new.key;
            ELSE
                SELECT CASE tenant_id WHEN _tenant THEN 'exists' ELSE 'id_taken' END INTO _outcome
                FROM docsfra.events WHERE id = (SELECT docsfra.event_key(_new.id));
            END IF;
        END LOOP;

        _outcomes := _outcomes || _outcome;
        IF _outcome NOT IN ('created', 'exists') THEN
            DELETE FROM docsfra.events WHERE id = ANY (_created);
            EXIT;
        END IF;
    END LOOP;
    RETURN to_json(_outcomes);
END $$;

-- A trigger on the two rows that a worker must write before it can send anything. An older worker would not know
-- what newer rows mean, and might sign a webhook with the wrong secret. To shut a version out, raise the number.
CREATE OR REPLACE FUNCTION docsfra.refuse_old_worker() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF coalesce(NEW.version, 0) < (SELECT max(version) FROM docsfra.oldest_sender) THEN
        RAISE 'the database has been upgraded, so this worker sends nothing more: replace it with the new version';
    END IF;
    RETURN NEW;
END $$;

-- Gives each delivery of an earlier version its event and its lane. It commits every few hundred rows, and passes
-- over those that a host has locked. It returns when a whole pass has found none left.
CREATE PROCEDURE docsfra.backfill_events() LANGUAGE plpgsql AS $$
DECLARE
    _after uuid;
    _page uuid[];
    _todo uuid[];
    _any_left boolean := true;
BEGIN
    WHILE _any_left LOOP
        _any_left := false;
        _after := '00000000-0000-0000-0000-000000000000';
        LOOP
            SET LOCAL enable_seqscan = off;
            SET LOCAL synchronous_commit = off;
            SELECT array_agg(id ORDER BY id), array_agg(id) FILTER (WHERE todo) INTO _page, _todo FROM (
                SELECT id, event_id IS NULL OR (lane IS NULL AND url IS NOT NULL) AS todo
                FROM docsfra.deliveries WHERE id > _after ORDER BY id LIMIT 300) page;
            _after := _page[cardinality(_page)];

            WITH locked AS MATERIALIZED (
                SELECT d.id, d.event_id, d.created_at, j.job,
                    -- False of a failure that retryJob has taken back. The job's row no longer has its details.
                    (j.job).finished_at IS NOT NULL AND (d.created_at >= (j.job).finished_at OR NOT EXISTS (
                        SELECT FROM docsfra.deliveries later
                        WHERE later.subject_id = d.subject_id AND later.number > d.number
                            AND coalesce(later.event_id, later.id) = later.id AND later.created_at >= (j.job).finished_at
                        OFFSET 0)) AS is_current
                FROM unnest(_todo) todo,
                LATERAL (SELECT * FROM docsfra.deliveries WHERE id = todo FOR NO KEY UPDATE SKIP LOCKED) d,
                LATERAL (SELECT job FROM docsfra.jobs job WHERE id = d.subject_id FOR KEY SHARE SKIP LOCKED) j,
                LATERAL (SELECT FROM docsfra.tenants WHERE id = d.tenant_id FOR KEY SHARE SKIP LOCKED) t
            ),
            events AS (
                -- An event's key is the id of its first delivery, which has been its webhook-id all along.
                INSERT INTO docsfra.events (id, tenant_id, type, ref, job_id, ending, created_at)
                SELECT id, (job).tenant_id, CASE WHEN is_current THEN 'document.' || (job).status ELSE 'document.failed' END,
                    (job).external_item_ref, (job).id,
                    CASE WHEN is_current THEN docsfra.ending_of(job) ELSE jsonb_build_object(
                        'status', 'failed', 'pageCount', NULL, 'partial', false, 'errorCode', 'retried',
                        'errorMessage', 'The job was retried, and the details of this failure were not kept.') END,
                    CASE WHEN is_current THEN (job).finished_at ELSE least(created_at, (job).finished_at - interval '1 ms') END
                FROM locked WHERE coalesce(event_id, id) = id
                ON CONFLICT DO NOTHING
            )
            UPDATE docsfra.deliveries
            SET event_id = coalesce(event_id, id), lane = CASE WHEN follows_default THEN 'default' ELSE origin END
            WHERE id = ANY (ARRAY(SELECT id FROM locked));

            -- A busy host adds rows all the time, so only one that was passed over calls for another pass.
            _any_left := _any_left OR EXISTS (
                SELECT FROM docsfra.deliveries WHERE id = ANY (_todo) AND (event_id IS NULL OR (lane IS NULL AND url IS NOT NULL)));
            COMMIT;
            EXIT WHEN coalesce(cardinality(_page), 0) < 300;
        END LOOP;
        IF _any_left THEN PERFORM pg_sleep(0.2); END IF;
    END LOOP;
    -- Statistics that call a table empty would make the planner read all of it, long after it has grown.
    IF EXISTS (SELECT FROM docsfra.events) THEN ANALYZE docsfra.events, docsfra.deliveries; END IF;
END $$;

-- Waits, for at most 30 s, for the transactions that are open now and for the requests that are under way. A
-- transaction may go on using a function that was replaced after it began.
CREATE PROCEDURE docsfra.wait_for_old_work() LANGUAGE plpgsql AS $$
DECLARE
    _give_up_at timestamptz := clock_timestamp() + interval '30 seconds';
    _open text[] := ARRAY(
        SELECT virtualxid FROM pg_locks JOIN pg_stat_activity USING (pid)
        WHERE locktype = 'virtualxid' AND granted AND pid <> pg_backend_pid() AND datname = current_database()
            AND usesysid IS NOT NULL AND EXISTS (SELECT FROM docsfra.tenants));
BEGIN
    WHILE clock_timestamp() < _give_up_at AND (
        EXISTS (SELECT FROM pg_locks WHERE virtualxid = ANY (_open) AND granted) OR EXISTS (
            SELECT FROM docsfra.deliveries JOIN docsfra.claims USING (lease)
            WHERE phase = 'leased' AND lease_until > clock_timestamp()
                AND NOT pg_try_advisory_xact_lock_shared(hashtext('docsfra worker'), hashtext(worker_id::text))))
    LOOP
        PERFORM pg_sleep(0.05);
        COMMIT;
    END LOOP;
END $$;

-- The locks on the host's tables come last, so that they are held for the shortest time.
ALTER TABLE "events"
    ADD CONSTRAINT "events_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE,
    ADD CONSTRAINT "events_job_id_fkey" FOREIGN KEY ("job_id") REFERENCES "jobs"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "endpoints"
    ADD CONSTRAINT "endpoints_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE;
ALTER TABLE "deliveries" ADD COLUMN "endpoint_id" UUID, ADD COLUMN "lane" TEXT, ALTER COLUMN "subject_id" DROP NOT NULL;
