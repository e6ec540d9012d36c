-- From here on, processes of 0.1.0 get an error when they try to end a job, send a webhook, or store or take an
-- upload. It rewrites no table. The functions' current sources are in prisma/sql/.
SET LOCAL search_path TO "docsfra";
SET LOCAL lock_timeout TO '500ms';

ALTER TABLE "uploads" RENAME COLUMN "tries" TO "try_count";
ALTER TABLE "deliveries" RENAME COLUMN "job_id" TO "subject_id";
ALTER TABLE "deliveries" RENAME CONSTRAINT "deliveries_job_id_fkey" TO "deliveries_subject_id_fkey";
ALTER INDEX "deliveries_job_id_number_key" RENAME TO "deliveries_subject_id_number_key";
DROP TABLE "relay", "origin_turns";
DROP FUNCTION "finish_job";

-- Null for text that is no UUID, where a cast would abort the caller's transaction.
CREATE OR REPLACE FUNCTION docsfra.as_uuid(_text text) RETURNS uuid LANGUAGE sql IMMUTABLE
    RETURN CASE WHEN length(_text) = 36 AND _text ~* '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$' THEN _text::uuid END;

-- The key of the tenant that users know by this id, or null. A tenant with a host's id is not known by its key.
CREATE OR REPLACE FUNCTION docsfra.tenant_key(_id text) RETURNS uuid LANGUAGE plpgsql STABLE STRICT AS $$
BEGIN
    RETURN coalesce(
        (SELECT id FROM docsfra.tenants WHERE id = docsfra.as_uuid(_id) AND host_id IS NULL),
        (SELECT id FROM docsfra.tenants WHERE host_id = _id));
END $$;

-- The key of the batch that users know by this id, or null. A batch with a host's id is not known by its key.
CREATE OR REPLACE FUNCTION docsfra.batch_key(_id text) RETURNS uuid LANGUAGE plpgsql STABLE STRICT AS $$
BEGIN
    RETURN coalesce(
        (SELECT id FROM docsfra.batches WHERE id = docsfra.as_uuid(_id) AND host_id IS NULL),
        (SELECT id FROM docsfra.batches WHERE host_id = _id));
END $$;

-- The key of the job that users know by this id, or null. A job with a host's id is not known by its key.
-- For the planner's setting, see finish_job.
CREATE OR REPLACE FUNCTION docsfra.job_key(_id text) RETURNS uuid
LANGUAGE plpgsql STABLE STRICT SET enable_seqscan = off AS $$
BEGIN
    RETURN coalesce(
        (SELECT id FROM docsfra.jobs WHERE id = docsfra.as_uuid(_id) AND host_id IS NULL),
        (SELECT id FROM docsfra.jobs WHERE host_id = _id));
END $$;

-- The id of the current transaction. Stamped on a row, it lets the scheduler find what was committed since it
-- last looked, which a time cannot: a transaction may commit long after it has read the clock.
CREATE OR REPLACE FUNCTION docsfra.this_xact() RETURNS bigint LANGUAGE sql
    RETURN pg_current_xact_id()::text::bigint;

-- A deferred trigger. Transactions that NOTIFY commit one at a time, each through its own disk flush. So only one
-- notifies at a time, and only one in each tick of 8 ms. The others stay silent, and the scheduler finds their rows
-- by looking again shortly after it was woken. The last tick is in a sequence, which all sessions see at once.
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

-- A deferred trigger. Only one transaction notifies at a time: see wake_scheduler.
CREATE OR REPLACE FUNCTION docsfra.wake_processor() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF pg_try_advisory_xact_lock(hashtext('docsfra wake'), hashtext('docsfra_processor')) THEN
        NOTIFY docsfra_processor;
    END IF;
    RETURN NULL;
END $$;

CREATE OR REPLACE FUNCTION docsfra.default_url(_tenant uuid) RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (SELECT default_callback_url FROM docsfra.tenants WHERE id = _tenant);
END $$;

-- Where a webhook goes now: to its own URL, else to its tenant's default, else nowhere.
-- With no query of its own, PostgreSQL puts this expression in place of the call.
CREATE OR REPLACE FUNCTION docsfra.destination(_own_url text, _tenant uuid) RETURNS text LANGUAGE sql STABLE
    RETURN coalesce(_own_url, docsfra.default_url(_tenant));

-- The one way into the outbox. It writes the subject's next delivery, and returns its state: skipped if there is
-- no URL. A replay names the delivery that it repeats, and gets null if another has followed that one already.
CREATE OR REPLACE FUNCTION docsfra.enqueue(
    _id uuid, _subject uuid, _tenant uuid, _url text, _follows_default boolean,
    _repeats uuid DEFAULT NULL, _trace text DEFAULT NULL
) RETURNS docsfra.delivery_state LANGUAGE plpgsql AS $$
DECLARE
    _now timestamptz := clock_timestamp();
    _number int := 1;
    _event uuid;
BEGIN
    IF _repeats IS NOT NULL THEN
        SELECT number + 1, coalesce(event_id, id) INTO _number, _event FROM docsfra.deliveries WHERE id = _repeats;
    END IF;

    -- Nearly every delivery is its subject's first, so trying that number is cheaper than looking for a free one.
    LOOP
        IF _url IS NULL THEN
            INSERT INTO docsfra.deliveries (id, subject_id, tenant_id, number, state, created_at, finished_at)
            VALUES (_id, _subject, _tenant, _number, 'skipped', _now, _now)
            ON CONFLICT (subject_id, number) DO NOTHING;
            IF FOUND THEN RETURN 'skipped'; END IF;
        ELSE
            INSERT INTO docsfra.deliveries (id, subject_id, tenant_id, number, event_id, url, origin, follows_default,
                state, phase, run_at, queued_xact, trace, created_at)
            VALUES (_id, _subject, _tenant, _number, _event, _url, docsfra.origin_of(_url), _follows_default,
                'pending', 'waiting', _now, docsfra.this_xact(), _trace, _now)
            ON CONFLICT (subject_id, number) DO NOTHING;
            IF FOUND THEN RETURN 'pending'; END IF;
        END IF;
        IF _repeats IS NOT NULL THEN RETURN NULL; END IF;
        SELECT max(number) + 1 INTO _number FROM docsfra.deliveries WHERE subject_id = _subject;
    END LOOP;
END $$;

-- Ends a job, stores its result and writes its outbox row. It is a function because a host's Prisma client
-- prepares no statements, and would plan all of this on every call. Returns null for an unknown job.
-- The two files are arguments of their own, so that 64 MiB are not escaped into JSON and parsed again.
-- A session keeps its plans, and one made while a table was small would read all of it for ever: so no seqscan.
CREATE OR REPLACE FUNCTION docsfra.finish_job(_ending jsonb, _markdown text, _json text)
RETURNS text LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    _id text := _ending ->> 'id';
    _scope uuid;
    _key uuid;
    _tenant uuid;
    _own_url text;
    _uploaded boolean;
BEGIN
    IF _ending ? 'tenantId' THEN
        _scope := docsfra.tenant_key(_ending ->> 'tenantId');
        IF _scope IS NULL THEN RETURN NULL; END IF;
    END IF;

    -- Of racing endings, the first takes the row's lock and the others then match nothing.
    UPDATE docsfra.jobs
    SET status = (_ending ->> 'status')::docsfra.job_status, finished_at = clock_timestamp(),
        page_count = (_ending ->> 'pageCount')::int, partial = (_ending ->> 'partial')::boolean,
        result_stored = (_ending ->> 'resultStored')::boolean,
        error_code = _ending ->> 'code', error_message = _ending ->> 'message'
    -- This is job_key written out, since a call would cost the caller a statement more.
    WHERE id = coalesce((SELECT id FROM docsfra.jobs WHERE host_id = _id), docsfra.as_uuid(_id))
        AND (host_id = _id) IS NOT FALSE AND (tenant_id = _scope) IS NOT FALSE AND finished_at IS NULL
    RETURNING id, tenant_id, callback_url, uploaded INTO _key, _tenant, _own_url, _uploaded;
    IF NOT FOUND THEN
        -- A job that is unfinished now was made or retried since the update looked.
        RETURN (
            SELECT CASE WHEN finished_at IS NULL THEN docsfra.finish_job(_ending, _markdown, _json) ELSE 'already_final' END
            FROM docsfra.jobs WHERE id = (SELECT docsfra.job_key(_id)) AND (tenant_id = _scope) IS NOT FALSE);
    END IF;

    IF _markdown IS NOT NULL THEN
        INSERT INTO docsfra.results (job_id, markdown, json)
        VALUES (_key, convert_to(_markdown, 'UTF8'), convert_to(_json, 'UTF8'));
    END IF;
    IF _uploaded THEN
        DELETE FROM docsfra.uploads WHERE job_id = _key;
    END IF;

    RETURN CASE WHEN docsfra.enqueue(
        _id => (_ending ->> 'deliveryId')::uuid, _subject => _key, _tenant => _tenant,
        _url => docsfra.destination(_own_url, _tenant), _follows_default => _own_url IS NULL,
        _trace => _ending ->> 'trace') = 'skipped' THEN 'skipped' ELSE 'enqueued' END;
END $$;

-- Creates all of these jobs or none, and returns each one's outcome: created or exists. If one is refused, the
-- list ends with the refusal. Nothing here may raise an error, which would abort the caller's transaction.
-- For the planner's setting, see finish_job.
CREATE OR REPLACE FUNCTION docsfra.create_jobs(_jobs json) RETURNS json LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    _new record;
    _tenant uuid;
    _batch docsfra.batches;
    _owner uuid;
    _outcome text;
    _outcomes text[] := '{}';
    _created uuid[] := '{}';
BEGIN
    FOR _new IN SELECT * FROM json_to_recordset(_jobs) AS (key uuid, id text, "tenantId" text, "batchId" text,
        "callbackUrl" text, "externalItemRef" text, deadline timestamptz)
    LOOP
        SELECT id INTO _tenant FROM docsfra.tenants
        WHERE id = (SELECT docsfra.tenant_key(_new."tenantId")) AND NOT erasing;
        -- The lock keeps the erasure of the batch's last other job from taking the batch with it.
        SELECT * INTO _batch FROM docsfra.batches
        WHERE id = (SELECT docsfra.batch_key(_new."batchId")) AND tenant_id = _tenant FOR KEY SHARE;

        _outcome := CASE WHEN _tenant IS NULL THEN 'tenant_not_found'
            WHEN _batch.id IS NULL AND _new."batchId" IS NOT NULL THEN 'batch_not_found' END;
        -- A second round follows only if another transaction has taken the id between the look and the insert.
        WHILE _outcome IS NULL LOOP
            SELECT tenant_id INTO _owner FROM docsfra.jobs WHERE id = (SELECT docsfra.job_key(_new.id));
            IF FOUND THEN
                _outcome := CASE _owner WHEN _tenant THEN 'exists' ELSE 'id_taken' END;
                EXIT;
            END IF;
            INSERT INTO docsfra.jobs (id, host_id, tenant_id, batch_id, callback_url, external_item_ref,
                external_batch_ref, deadline)
            VALUES (_new.key, _new.id, _tenant, _batch.id, coalesce(_new."callbackUrl", _batch.callback_url),
                _new."externalItemRef", _batch.external_batch_ref, _new.deadline)
            ON CONFLICT (host_id) WHERE host_id IS NOT NULL DO NOTHING;
            IF FOUND THEN
                _outcome := 'created';
                _created := _created || _new.key;
            END IF;
        END LOOP;

        _outcomes := _outcomes || _outcome;
        IF _outcome NOT IN ('created', 'exists') THEN
            DELETE FROM docsfra.jobs WHERE id = ANY (_created);
            EXIT;
        END IF;
    END LOOP;
    RETURN to_json(_outcomes);
END $$;

-- Workers take turns at writing lanes. A lane that is locked even so is being erased by a host's transaction,
-- which may stay open for long, and is skipped.
CREATE OR REPLACE FUNCTION docsfra.lock_lanes() RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('docsfra lanes'), 0);
    RETURN true;
END $$;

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
            INSERT INTO docsfra.alerts (type, tenant_id, origin, since, status_code, error, count, subject_ids, created_at)
            VALUES ('endpoint.failing', _lane.tenant_id, _lane.origin, _lane.failing_since, _lane.status_code,
                _lane.error, cardinality(_new.thrice), _new.thrice[:10], clock_timestamp());
            _lane.alerted := true;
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

CREATE SEQUENCE "wake_tick";
-- A host's role may have been granted our tables alone. This holds nothing but a time.
GRANT SELECT, UPDATE ON SEQUENCE "wake_tick" TO PUBLIC;

CREATE CONSTRAINT TRIGGER "wake_scheduler" AFTER INSERT OR UPDATE OF "queued_xact" ON "deliveries"
    INITIALLY DEFERRED FOR EACH ROW WHEN (NEW.phase = 'waiting') EXECUTE FUNCTION "wake_scheduler"();
CREATE CONSTRAINT TRIGGER "wake_scheduler" AFTER INSERT OR UPDATE ON "throttles"
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION "wake_scheduler"();
CREATE CONSTRAINT TRIGGER "wake_processor" AFTER INSERT ON "uploads"
    INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION "wake_processor"();
