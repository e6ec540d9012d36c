-- A database that release 0.2.0 (commit aa31fe4) wrote through its library and workers, with rows in every state.
-- It was taken with pg_dump --inserts after its worker was killed. 0.2.0.json has what its users were given. Never edit it.
SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE SCHEMA docsfra;
CREATE SCHEMA docsfra_queue;
CREATE TYPE docsfra.attempt_error AS ENUM (
    'http_status',
    'timeout',
    'dns',
    'connection_refused',
    'connection_reset',
    'tls',
    'blocked_destination',
    'invalid_response'
);
CREATE TYPE docsfra.delivery_phase AS ENUM (
    'waiting',
    'leased',
    'scheduled'
);
CREATE TYPE docsfra.delivery_state AS ENUM (
    'pending',
    'delivered',
    'exhausted',
    'skipped',
    'cancelled'
);
CREATE TYPE docsfra.job_status AS ENUM (
    'queued',
    'processing',
    'completed',
    'failed'
);
CREATE TYPE docsfra.paused_by AS ENUM (
    'operator',
    'tenant'
);
CREATE TYPE docsfra_queue.job_spec AS (
	identifier text,
	payload json,
	queue_name text,
	run_at timestamp with time zone,
	max_attempts smallint,
	job_key text,
	priority smallint,
	flags text[]
);
CREATE FUNCTION docsfra.alert_exhausted() RETURNS void
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION docsfra.as_uuid(_text text) RETURNS uuid
    LANGUAGE sql IMMUTABLE
    RETURN CASE WHEN ((length(_text) = 36) AND (_text ~* '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$'::text)) THEN (_text)::uuid ELSE NULL::uuid END;
CREATE FUNCTION docsfra.batch_key(_id text) RETURNS uuid
    LANGUAGE plpgsql STABLE STRICT
    AS $$
BEGIN
    RETURN coalesce(
        (SELECT id FROM docsfra.batches WHERE id = docsfra.as_uuid(_id) AND host_id IS NULL),
        (SELECT id FROM docsfra.batches WHERE host_id = _id));
END $$;
CREATE FUNCTION docsfra.create_jobs(_jobs json) RETURNS json
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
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
CREATE FUNCTION docsfra.default_url(_tenant uuid) RETURNS text
    LANGUAGE plpgsql STABLE
    AS $$
BEGIN
    RETURN (SELECT default_callback_url FROM docsfra.tenants WHERE id = _tenant);
END $$;
CREATE FUNCTION docsfra.destination(_own_url text, _tenant uuid) RETURNS text
    LANGUAGE sql STABLE
    RETURN COALESCE(_own_url, docsfra.default_url(_tenant));
CREATE FUNCTION docsfra.enqueue(_id uuid, _subject uuid, _tenant uuid, _url text, _follows_default boolean, _repeats uuid DEFAULT NULL::uuid, _trace text DEFAULT NULL::text) RETURNS docsfra.delivery_state
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION docsfra.finish_job(_ending jsonb, _markdown text, _json text) RETURNS text
    LANGUAGE plpgsql
    SET enable_seqscan TO 'off'
    AS $$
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
SET default_tablespace = '';

SET default_table_access_method = heap;
CREATE TABLE docsfra.deliveries (
    id uuid NOT NULL,
    subject_id uuid NOT NULL,
    tenant_id uuid NOT NULL,
    number integer NOT NULL,
    url text,
    origin text,
    state docsfra.delivery_state NOT NULL,
    phase docsfra.delivery_phase,
    run_at timestamp with time zone,
    lease uuid,
    lease_until timestamp with time zone,
    attempt_count integer DEFAULT 0 NOT NULL,
    status_code integer,
    error docsfra.attempt_error,
    fault text,
    pruned boolean DEFAULT false NOT NULL,
    created_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    finished_at timestamp with time zone,
    event_id uuid,
    follows_default boolean DEFAULT false NOT NULL,
    made_good boolean DEFAULT false NOT NULL,
    queued_xact bigint DEFAULT 0,
    trace text
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='50000', vacuum_index_cleanup='on');
CREATE FUNCTION docsfra.fits_state(d docsfra.deliveries) RETURNS boolean
    LANGUAGE plpgsql IMMUTABLE
    AS $$
BEGIN
    IF d.state = 'pending' THEN
        RETURN num_nulls(d.url, d.origin, d.phase, d.run_at) = 0 AND d.finished_at IS NULL
            AND num_nonnulls(d.lease, d.lease_until) = CASE d.phase WHEN 'leased' THEN 2 ELSE 0 END;
    END IF;
    RETURN num_nonnulls(d.phase, d.run_at, d.lease, d.lease_until) = 0 AND d.finished_at IS NOT NULL
        AND num_nonnulls(d.url, d.origin) = CASE d.state WHEN 'skipped' THEN 0 ELSE 2 END
        AND (d.attempt_count > 0 OR d.state NOT IN ('delivered', 'exhausted'));
END $$;
CREATE FUNCTION docsfra.job_key(_id text) RETURNS uuid
    LANGUAGE plpgsql STABLE STRICT
    SET enable_seqscan TO 'off'
    AS $$
BEGIN
    RETURN coalesce(
        (SELECT id FROM docsfra.jobs WHERE id = docsfra.as_uuid(_id) AND host_id IS NULL),
        (SELECT id FROM docsfra.jobs WHERE host_id = _id));
END $$;
CREATE FUNCTION docsfra.lock_lanes() RETURNS boolean
    LANGUAGE plpgsql
    AS $$
BEGIN
    PERFORM pg_advisory_xact_lock(hashtext('docsfra lanes'), 0);
    RETURN true;
END $$;
CREATE FUNCTION docsfra.note_lanes(_news json) RETURNS void
    LANGUAGE plpgsql
    AS $$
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
CREATE FUNCTION docsfra.origin_of(url text) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN ((split_part(url, '/'::text, 1) || '//'::text) || split_part(split_part(url, '/'::text, 3), '@'::text, '-1'::integer));
CREATE FUNCTION docsfra.tenant_key(_id text) RETURNS uuid
    LANGUAGE plpgsql STABLE STRICT
    AS $$
BEGIN
    RETURN coalesce(
        (SELECT id FROM docsfra.tenants WHERE id = docsfra.as_uuid(_id) AND host_id IS NULL),
        (SELECT id FROM docsfra.tenants WHERE host_id = _id));
END $$;
CREATE FUNCTION docsfra.this_xact() RETURNS bigint
    LANGUAGE sql
    RETURN ((pg_current_xact_id())::text)::bigint;
CREATE FUNCTION docsfra.wake_processor() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
BEGIN
    IF pg_try_advisory_xact_lock(hashtext('docsfra wake'), hashtext('docsfra_processor')) THEN
        NOTIFY docsfra_processor;
    END IF;
    RETURN NULL;
END $$;
CREATE FUNCTION docsfra.wake_scheduler() RETURNS trigger
    LANGUAGE plpgsql
    AS $$
DECLARE
    _tick bigint := date_part('epoch', clock_timestamp()) / 0.008;
BEGIN
    IF _tick = pg_sequence_last_value('docsfra.wake_tick') THEN RETURN NULL; END IF;
    IF pg_try_advisory_xact_lock(hashtext('docsfra wake'), hashtext('docsfra_webhooks')) THEN
        PERFORM setval('docsfra.wake_tick', _tick), pg_notify('docsfra_webhooks', '');
    END IF;
    RETURN NULL;
END $$;
CREATE TABLE docsfra_queue._private_jobs (
    id bigint NOT NULL,
    job_queue_id integer,
    task_id integer NOT NULL,
    payload json DEFAULT '{}'::json NOT NULL,
    priority smallint DEFAULT 0 NOT NULL,
    run_at timestamp with time zone DEFAULT now() NOT NULL,
    attempts smallint DEFAULT 0 NOT NULL,
    max_attempts smallint DEFAULT 25 NOT NULL,
    last_error text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    key text,
    locked_at timestamp with time zone,
    locked_by text,
    revision integer DEFAULT 0 NOT NULL,
    flags jsonb,
    is_available boolean GENERATED ALWAYS AS (((locked_at IS NULL) AND (attempts < max_attempts))) STORED NOT NULL,
    CONSTRAINT jobs_key_check CHECK (((length(key) > 0) AND (length(key) <= 512))),
    CONSTRAINT jobs_max_attempts_check CHECK ((max_attempts >= 1))
);
CREATE FUNCTION docsfra_queue.add_job(identifier text, payload json DEFAULT NULL::json, queue_name text DEFAULT NULL::text, run_at timestamp with time zone DEFAULT NULL::timestamp with time zone, max_attempts integer DEFAULT NULL::integer, job_key text DEFAULT NULL::text, priority integer DEFAULT NULL::integer, flags text[] DEFAULT NULL::text[], job_key_mode text DEFAULT 'replace'::text) RETURNS docsfra_queue._private_jobs
    LANGUAGE plpgsql
    AS $$
declare
  v_job "docsfra_queue"._private_jobs;
begin
  if (job_key is null or job_key_mode is null or job_key_mode in ('replace', 'preserve_run_at')) then
    select * into v_job
    from "docsfra_queue".add_jobs(
      ARRAY[(
        identifier,
        payload,
        queue_name,
        run_at,
        max_attempts::smallint,
        job_key,
        priority::smallint,
        flags
      )::"docsfra_queue".job_spec],
      (job_key_mode = 'preserve_run_at')
    )
    limit 1;
    return v_job;
  elsif job_key_mode = 'unsafe_dedupe' then
    -- Ensure all the tasks exist
    insert into "docsfra_queue"._private_tasks as tasks (identifier)
    values (add_job.identifier)
    on conflict do nothing;
    -- Ensure all the queues exist
    if add_job.queue_name is not null then
      insert into "docsfra_queue"._private_job_queues as job_queues (queue_name)
      values (add_job.queue_name)
      on conflict do nothing;
    end if;
    -- Insert job, but if one already exists then do nothing, even if the
    -- existing job has already started (and thus represents an out-of-date
    -- world state). This is dangerous because it means that whatever state
    -- change triggered this add_job may not be acted upon (since it happened
    -- after the existing job started executing, but no further job is being
    -- scheduled), but it is useful in very rare circumstances for
    -- de-duplication. If in doubt, DO NOT USE THIS.
    insert into "docsfra_queue"._private_jobs as jobs (
      job_queue_id,
      task_id,
      payload,
      run_at,
      max_attempts,
      key,
      priority,
      flags
    )
      select
        job_queues.id,
        tasks.id,
        coalesce(add_job.payload, '{}'::json),
        coalesce(add_job.run_at, now()),
        coalesce(add_job.max_attempts::smallint, 25::smallint),
        add_job.job_key,
        coalesce(add_job.priority::smallint, 0::smallint),
        (
          select jsonb_object_agg(flag, true)
          from unnest(add_job.flags) as item(flag)
        )
      from "docsfra_queue"._private_tasks as tasks
      left join "docsfra_queue"._private_job_queues as job_queues
      on job_queues.queue_name = add_job.queue_name
      where tasks.identifier = add_job.identifier
    on conflict (key)
      -- Bump the updated_at so that there's something to return
      do update set
        revision = jobs.revision + 1,
        updated_at = now()
      returning *
      into v_job;
    if v_job.revision = 0 then
      perform pg_notify('docsfra_queue', '{"r":' || random()::text || ',"count":1}');
    end if;
    return v_job;
  else
    raise exception 'Invalid job_key_mode value, expected ''replace'', ''preserve_run_at'' or ''unsafe_dedupe''.' using errcode = 'GWBKM';
  end if;
end;
$$;
CREATE FUNCTION docsfra_queue.add_jobs(specs docsfra_queue.job_spec[], job_key_preserve_run_at boolean DEFAULT false) RETURNS SETOF docsfra_queue._private_jobs
    LANGUAGE plpgsql
    AS $$
begin
  -- Ensure all the tasks exist
  insert into "docsfra_queue"._private_tasks as tasks (identifier)
  select distinct spec.identifier
  from unnest(specs) spec
  on conflict do nothing;
  -- Ensure all the queues exist
  insert into "docsfra_queue"._private_job_queues as job_queues (queue_name)
  select distinct spec.queue_name
  from unnest(specs) spec
  where spec.queue_name is not null
  on conflict do nothing;
  -- Ensure any locked jobs have their key cleared - in the case of locked
  -- existing job create a new job instead as it must have already started
  -- executing (i.e. it's world state is out of date, and the fact add_job
  -- has been called again implies there's new information that needs to be
  -- acted upon).
  update "docsfra_queue"._private_jobs as jobs
  set
    key = null,
    attempts = jobs.max_attempts,
    updated_at = now()
  from unnest(specs) spec
  where spec.job_key is not null
  and jobs.key = spec.job_key
  and is_available is not true;

  -- WARNING: this count is not 100% accurate; 'on conflict' clause will cause it to be an overestimate
  perform pg_notify('docsfra_queue', '{"r":' || random()::text || ',"count":' || array_length(specs, 1)::text || '}');

  -- TODO: is there a risk that a conflict could occur depending on the
  -- isolation level?
  return query insert into "docsfra_queue"._private_jobs as jobs (
    job_queue_id,
    task_id,
    payload,
    run_at,
    max_attempts,
    key,
    priority,
    flags
  )
    select
      job_queues.id,
      tasks.id,
      coalesce(spec.payload, '{}'::json),
      coalesce(spec.run_at, now()),
      coalesce(spec.max_attempts, 25),
      spec.job_key,
      coalesce(spec.priority, 0),
      (
        select jsonb_object_agg(flag, true)
        from unnest(spec.flags) as item(flag)
      )
    from unnest(specs) spec
    inner join "docsfra_queue"._private_tasks as tasks
    on tasks.identifier = spec.identifier
    left join "docsfra_queue"._private_job_queues as job_queues
    on job_queues.queue_name = spec.queue_name
  on conflict (key) do update set
    job_queue_id = excluded.job_queue_id,
    task_id = excluded.task_id,
    payload =
      case
      when json_typeof(jobs.payload) = 'array' and json_typeof(excluded.payload) = 'array' then
        (jobs.payload::jsonb || excluded.payload::jsonb)::json
      else
        excluded.payload
      end,
    max_attempts = excluded.max_attempts,
    run_at = (case
      when job_key_preserve_run_at is true and jobs.attempts = 0 then jobs.run_at
      else excluded.run_at
    end),
    priority = excluded.priority,
    revision = jobs.revision + 1,
    flags = excluded.flags,
    -- always reset error/retry state
    attempts = 0,
    last_error = null,
    updated_at = now()
  where jobs.locked_at is null
  returning *;
end;
$$;
CREATE FUNCTION docsfra_queue.complete_jobs(job_ids bigint[]) RETURNS SETOF docsfra_queue._private_jobs
    LANGUAGE sql
    AS $$
  delete from "docsfra_queue"._private_jobs as jobs
    where id = any(job_ids)
    and (
      locked_at is null
    or
      locked_at < now() - interval '4 hours'
    )
    returning *;
$$;
CREATE FUNCTION docsfra_queue.force_unlock_workers(worker_ids text[]) RETURNS void
    LANGUAGE sql
    AS $$
update "docsfra_queue"._private_jobs as jobs
set locked_at = null, locked_by = null
where locked_by = any(worker_ids);
update "docsfra_queue"._private_job_queues as job_queues
set locked_at = null, locked_by = null
where locked_by = any(worker_ids);
$$;
CREATE FUNCTION docsfra_queue.permanently_fail_jobs(job_ids bigint[], error_message text DEFAULT NULL::text) RETURNS SETOF docsfra_queue._private_jobs
    LANGUAGE sql
    AS $$
  update "docsfra_queue"._private_jobs as jobs
    set
      last_error = coalesce(error_message, 'Manually marked as failed'),
      attempts = max_attempts,
      updated_at = now()
    where id = any(job_ids)
    and (
      locked_at is null
    or
      locked_at < NOW() - interval '4 hours'
    )
    returning *;
$$;
CREATE FUNCTION docsfra_queue.remove_job(job_key text) RETURNS docsfra_queue._private_jobs
    LANGUAGE plpgsql STRICT
    AS $$
declare
  v_job "docsfra_queue"._private_jobs;
begin
  -- Delete job if not locked
  delete from "docsfra_queue"._private_jobs as jobs
    where key = job_key
    and (
      locked_at is null
    or
      locked_at < NOW() - interval '4 hours'
    )
  returning * into v_job;
  if not (v_job is null) then
    perform pg_notify('docsfra_queue', '{"r":' || random()::text || ',"count":-1}');
    return v_job;
  end if;
  -- Otherwise prevent job from retrying, and clear the key
  update "docsfra_queue"._private_jobs as jobs
  set
    key = null,
    attempts = jobs.max_attempts,
    updated_at = now()
  where key = job_key
  returning * into v_job;
  return v_job;
end;
$$;
CREATE FUNCTION docsfra_queue.reschedule_jobs(job_ids bigint[], run_at timestamp with time zone DEFAULT NULL::timestamp with time zone, priority integer DEFAULT NULL::integer, attempts integer DEFAULT NULL::integer, max_attempts integer DEFAULT NULL::integer) RETURNS SETOF docsfra_queue._private_jobs
    LANGUAGE sql
    AS $$
  update "docsfra_queue"._private_jobs as jobs
    set
      run_at = coalesce(reschedule_jobs.run_at, jobs.run_at),
      priority = coalesce(reschedule_jobs.priority::smallint, jobs.priority),
      attempts = coalesce(reschedule_jobs.attempts::smallint, jobs.attempts),
      max_attempts = coalesce(reschedule_jobs.max_attempts::smallint, jobs.max_attempts),
      updated_at = now()
    where id = any(job_ids)
    and (
      locked_at is null
    or
      locked_at < NOW() - interval '4 hours'
    )
    returning *;
$$;
CREATE TABLE docsfra._prisma_migrations (
    id character varying(36) NOT NULL,
    checksum character varying(64) NOT NULL,
    finished_at timestamp with time zone,
    migration_name character varying(255) NOT NULL,
    logs text,
    rolled_back_at timestamp with time zone,
    started_at timestamp with time zone DEFAULT now() NOT NULL,
    applied_steps_count integer DEFAULT 0 NOT NULL
);
CREATE TABLE docsfra.activity (
    owner uuid NOT NULL,
    step_s integer NOT NULL,
    started_at timestamp with time zone NOT NULL,
    tenant_id uuid,
    failed integer NOT NULL,
    exhausted integer NOT NULL,
    delivered integer[]
)
WITH (fillfactor='70');
CREATE TABLE docsfra.alerts (
    id uuid DEFAULT gen_random_uuid() NOT NULL,
    type text NOT NULL,
    tenant_id uuid NOT NULL,
    origin text NOT NULL,
    since timestamp with time zone NOT NULL,
    status_code integer,
    error docsfra.attempt_error,
    count integer NOT NULL,
    subject_ids uuid[],
    tries integer DEFAULT 0 NOT NULL,
    run_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    created_at timestamp with time zone NOT NULL
);
CREATE TABLE docsfra.attempts (
    delivery_id uuid NOT NULL,
    number integer NOT NULL,
    started_at timestamp with time zone NOT NULL,
    duration_ms integer NOT NULL,
    status_code integer,
    error docsfra.attempt_error,
    response_excerpt text,
    CONSTRAINT attempts_only_2xx_succeeds CHECK (((error IS NULL) = COALESCE(((status_code >= 200) AND (status_code <= 299)), false)))
);
CREATE TABLE docsfra.audit_entries (
    id uuid NOT NULL,
    at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    actor text NOT NULL,
    by_operator boolean NOT NULL,
    action text NOT NULL,
    tenant_id uuid,
    subject text,
    detail text
);
CREATE TABLE docsfra.batches (
    id uuid NOT NULL,
    tenant_id uuid NOT NULL,
    callback_url text,
    external_batch_ref text,
    created_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    host_id text
);
CREATE TABLE docsfra.claims (
    lease uuid NOT NULL,
    worker_id uuid,
    created_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE docsfra.delivery_bodies (
    delivery_id uuid NOT NULL,
    text text NOT NULL
);
CREATE TABLE docsfra.heartbeats (
    id uuid NOT NULL,
    role text NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    worked_at timestamp with time zone NOT NULL,
    handles_alerts boolean DEFAULT false NOT NULL,
    blocked_ms integer,
    blocked_at timestamp with time zone,
    machine text,
    cores integer,
    key_ids text[]
);
CREATE TABLE docsfra.idempotency_keys (
    tenant_id uuid NOT NULL,
    key text NOT NULL,
    fingerprint text NOT NULL,
    job_ids uuid[]
);
CREATE TABLE docsfra.jobs (
    id uuid NOT NULL,
    tenant_id uuid NOT NULL,
    batch_id uuid,
    callback_url text,
    external_item_ref text,
    external_batch_ref text,
    status docsfra.job_status DEFAULT 'queued'::docsfra.job_status NOT NULL,
    page_count integer,
    partial boolean DEFAULT false NOT NULL,
    result_stored boolean DEFAULT false NOT NULL,
    error_code text,
    error_message text,
    created_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    finished_at timestamp with time zone,
    host_id text,
    deadline timestamp with time zone,
    uploaded boolean DEFAULT false NOT NULL,
    CONSTRAINT jobs_fields_fit_status CHECK (
CASE status
    WHEN 'completed'::docsfra.job_status THEN ((COALESCE(page_count, 0) > 0) AND (num_nonnulls(error_code, error_message) = 0))
    WHEN 'failed'::docsfra.job_status THEN ((num_nonnulls(error_code, error_message) = 2) AND (NOT (partial OR result_stored)))
    ELSE ((num_nonnulls(page_count, error_code, error_message) = 0) AND (NOT (partial OR result_stored)))
END),
    CONSTRAINT jobs_final_has_time CHECK (((status = ANY (ARRAY['completed'::docsfra.job_status, 'failed'::docsfra.job_status])) = (finished_at IS NOT NULL)))
);
CREATE TABLE docsfra.lanes (
    tenant_id uuid NOT NULL,
    origin text NOT NULL,
    succeeded_at timestamp with time zone,
    failing_since timestamp with time zone,
    failed_at timestamp with time zone,
    status_code integer,
    error docsfra.attempt_error,
    recovered_at timestamp with time zone,
    alerted boolean DEFAULT false NOT NULL,
    exhausted_count integer DEFAULT 0 NOT NULL,
    exhausted_ids uuid[] DEFAULT ARRAY[]::uuid[],
    exhausted_since timestamp with time zone,
    exhausted_alert_at timestamp with time zone,
    per_second double precision,
    held_until timestamp with time zone,
    paced_at timestamp with time zone
);
CREATE TABLE docsfra.rate_limits (
    tenant_id uuid NOT NULL,
    action text NOT NULL,
    started_at timestamp with time zone NOT NULL,
    count integer NOT NULL
);
CREATE TABLE docsfra.reseals (
    due_at timestamp with time zone NOT NULL,
    step text NOT NULL,
    after_id uuid DEFAULT '00000000-0000-0000-0000-000000000000'::uuid NOT NULL
);
CREATE TABLE docsfra.results (
    job_id uuid NOT NULL,
    markdown bytea NOT NULL,
    json bytea NOT NULL
);
ALTER TABLE ONLY docsfra.results ALTER COLUMN markdown SET STORAGE EXTERNAL;
ALTER TABLE ONLY docsfra.results ALTER COLUMN json SET STORAGE EXTERNAL;
CREATE TABLE docsfra.scheduler (
    id boolean DEFAULT true NOT NULL,
    term uuid NOT NULL,
    worker_id uuid NOT NULL,
    counted_waiting integer DEFAULT 0 NOT NULL,
    counted_paused integer DEFAULT 0 NOT NULL,
    counted_scheduled integer DEFAULT 0 NOT NULL,
    CONSTRAINT scheduler_has_one_row CHECK (id)
);
CREATE TABLE docsfra.sign_ins (
    id uuid NOT NULL,
    token_hash text NOT NULL,
    tenant_id uuid,
    name text NOT NULL,
    read_only boolean NOT NULL,
    return_url text,
    created_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    opened_at timestamp with time zone,
    expires_at timestamp with time zone NOT NULL
);
CREATE TABLE docsfra.tasks (
    id uuid NOT NULL,
    tenant_id uuid,
    state text DEFAULT 'running'::text NOT NULL,
    count integer DEFAULT 0 NOT NULL,
    no_destination integer DEFAULT 0 NOT NULL,
    seen_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE docsfra.tenants (
    id uuid NOT NULL,
    name text NOT NULL,
    api_key_hash text,
    webhook_secret text NOT NULL,
    next_secret text,
    next_secret_at timestamp with time zone,
    default_callback_url text,
    created_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    host_id text,
    headers text,
    header_names text[] DEFAULT ARRAY[]::text[],
    erasing boolean DEFAULT false NOT NULL,
    CONSTRAINT tenants_rotation_is_whole CHECK (((next_secret IS NULL) = (next_secret_at IS NULL)))
);
CREATE TABLE docsfra.throttles (
    tenant_id uuid NOT NULL,
    paused_by docsfra.paused_by,
    max_per_second double precision,
    changed_xact bigint NOT NULL,
    changed_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE docsfra.upload_chunks (
    job_id uuid NOT NULL,
    "position" integer NOT NULL,
    bytes bytea NOT NULL
);
ALTER TABLE ONLY docsfra.upload_chunks ALTER COLUMN bytes SET STORAGE EXTERNAL;
CREATE TABLE docsfra.uploads (
    job_id uuid NOT NULL,
    tenant_id uuid NOT NULL,
    filename text NOT NULL,
    try_count integer DEFAULT 0 NOT NULL,
    lease_until timestamp with time zone,
    created_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    size integer DEFAULT 0 NOT NULL,
    deaths integer DEFAULT 0 NOT NULL,
    lease uuid,
    run_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE SEQUENCE docsfra.wake_tick
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
CREATE TABLE docsfra_queue._private_job_queues (
    id integer NOT NULL,
    queue_name text NOT NULL,
    locked_at timestamp with time zone,
    locked_by text,
    is_available boolean GENERATED ALWAYS AS ((locked_at IS NULL)) STORED NOT NULL,
    CONSTRAINT job_queues_queue_name_check CHECK ((length(queue_name) <= 128))
);
CREATE TABLE docsfra_queue._private_known_crontabs (
    identifier text NOT NULL,
    known_since timestamp with time zone NOT NULL,
    last_execution timestamp with time zone
);
CREATE TABLE docsfra_queue._private_tasks (
    id integer NOT NULL,
    identifier text NOT NULL,
    CONSTRAINT tasks_identifier_check CHECK ((length(identifier) <= 128))
);
ALTER TABLE docsfra_queue._private_job_queues ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME docsfra_queue.job_queues_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE VIEW docsfra_queue.jobs AS
 SELECT jobs.id,
    job_queues.queue_name,
    tasks.identifier AS task_identifier,
    jobs.priority,
    jobs.run_at,
    jobs.attempts,
    jobs.max_attempts,
    jobs.last_error,
    jobs.created_at,
    jobs.updated_at,
    jobs.key,
    jobs.locked_at,
    jobs.locked_by,
    jobs.revision,
    jobs.flags
   FROM ((docsfra_queue._private_jobs jobs
     JOIN docsfra_queue._private_tasks tasks ON ((tasks.id = jobs.task_id)))
     LEFT JOIN docsfra_queue._private_job_queues job_queues ON ((job_queues.id = jobs.job_queue_id)));
ALTER TABLE docsfra_queue._private_jobs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME docsfra_queue.jobs_id_seq1
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE docsfra_queue.migrations (
    id integer NOT NULL,
    ts timestamp with time zone DEFAULT now() NOT NULL,
    breaking boolean DEFAULT false NOT NULL
);
ALTER TABLE docsfra_queue._private_tasks ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME docsfra_queue.tasks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
    CYCLE
);
INSERT INTO docsfra._prisma_migrations VALUES ('c5630d7b-d6a7-4b6c-a231-8564ca179076', 'b9d21d1dd832f8bfdc683c06fc5aa760d9b72bb550adf10bc3d5d0df055a2d6b', '2027-01-01 04:53:18.598+00', '20261231000000_init', NULL, NULL, '2027-01-01 04:53:18.421+00', 1);
INSERT INTO docsfra._prisma_migrations VALUES ('2267767e-9d3c-4352-bdcd-e51fcb071ad5', 'fbe0e35598825225efae3930730ddd0698ebdb54741cfea8d6edcc89462b8f61', '2027-01-01 04:53:18.668+00', '20261231000100_columns', NULL, NULL, '2027-01-01 04:53:18.601+00', 1);
INSERT INTO docsfra._prisma_migrations VALUES ('446fb2ca-a765-41bd-8378-5b1e9b97ab46', 'fe54914fb03f5edbc77c6c782aff611b8d1ef2486bf1665619078068b7ccf163', '2027-01-01 04:53:18.796+00', '20261231000200_indexes', NULL, NULL, '2027-01-01 04:53:18.669+00', 1);
INSERT INTO docsfra._prisma_migrations VALUES ('cddc7388-eab5-4fed-bcb9-a9a3ce8f2ca0', '6e6345fba0cbdedbeb2975a302cdc7481ab48b2fe73e5006eea304300676b0e3', '2027-01-01 04:53:18.813+00', '20261231000300_outbox', NULL, NULL, '2027-01-01 04:53:18.798+00', 1);
INSERT INTO docsfra._prisma_migrations VALUES ('7d397e48-c99d-4c16-a565-60e37d638b05', 'ae4692f23b4e2e1e8ffa43738241c2196aef1f4c289b791ee4762f33e7e7ef5b', '2027-01-01 04:53:18.83+00', '20261231000400_backfill', NULL, NULL, '2027-01-01 04:53:18.818+00', 1);
INSERT INTO docsfra._prisma_migrations VALUES ('0014ba3e-efd4-43c4-b9c6-653a0c2ca98b', 'bf9ef641af083c79ac15a313c7d6c5dcc63f85713a95bf24516304985f540c09', '2027-01-01 04:53:18.849+00', '20261231000500_console', NULL, NULL, '2027-01-01 04:53:18.834+00', 1);
INSERT INTO docsfra._prisma_migrations VALUES ('c52137fc-f30e-496d-99c1-3134cdc442d0', '1fc62080d6b6028eb5ae716829c995c0747f616c0eb03bb0899469182b1a5bd3', '2027-01-01 04:53:18.862+00', '20261231000600_retries', NULL, NULL, '2027-01-01 04:53:18.853+00', 1);
INSERT INTO docsfra._prisma_migrations VALUES ('f9b852a0-2b1c-42be-9d47-e5074ce9986b', '851d2da27bad0198b61fd55df802401c5fcb4f6fb44d4aee6d54d723ca350157', '2027-01-01 04:53:18.872+00', '20261231000700_heartbeats', NULL, NULL, '2027-01-01 04:53:18.866+00', 1);
INSERT INTO docsfra.activity VALUES ('01a2cf98-5f8a-709b-9f4d-740e526c14db', 60, '2027-01-01 04:53:00+00', '01a2cf98-5f8a-709b-9f4d-740e526c14db', 0, 0, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO docsfra.activity VALUES ('01a2cf98-5f8a-709b-9f4d-740e526c14db', 3600, '2027-01-01 04:00:00+00', '01a2cf98-5f8a-709b-9f4d-740e526c14db', 0, 0, '{0,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO docsfra.activity VALUES ('01a2cf98-5fdb-73e8-a398-45a7ac5c2f0d', 60, '2027-01-01 04:53:00+00', '01a2cf98-5fdb-73e8-a398-45a7ac5c2f0d', 0, 0, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO docsfra.activity VALUES ('01a2cf98-5fdb-73e8-a398-45a7ac5c2f0d', 3600, '2027-01-01 04:00:00+00', '01a2cf98-5fdb-73e8-a398-45a7ac5c2f0d', 0, 0, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO docsfra.activity VALUES ('01a2cf98-5fe7-77bc-8f5c-97756fa97751', 60, '2027-01-01 04:53:00+00', '01a2cf98-5fe7-77bc-8f5c-97756fa97751', 0, 0, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO docsfra.activity VALUES ('01a2cf98-5fe7-77bc-8f5c-97756fa97751', 3600, '2027-01-01 04:00:00+00', '01a2cf98-5fe7-77bc-8f5c-97756fa97751', 0, 0, '{1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO docsfra.activity VALUES ('01a2cf98-5fca-756d-8674-3898604935f4', 60, '2027-01-01 04:53:00+00', '01a2cf98-5fca-756d-8674-3898604935f4', 10, 2, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO docsfra.activity VALUES ('01a2cf98-5fca-756d-8674-3898604935f4', 3600, '2027-01-01 04:00:00+00', '01a2cf98-5fca-756d-8674-3898604935f4', 10, 2, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO docsfra.activity VALUES ('01a2cf98-5fee-7369-8344-552e664fe9f7', 60, '2027-01-01 04:53:00+00', '01a2cf98-5fee-7369-8344-552e664fe9f7', 0, 0, '{22,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO docsfra.activity VALUES ('01a2cf98-5fee-7369-8344-552e664fe9f7', 3600, '2027-01-01 04:00:00+00', '01a2cf98-5fee-7369-8344-552e664fe9f7', 0, 0, '{22,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO docsfra.activity VALUES ('00000000-0000-0000-0000-000000000000', 60, '2027-01-01 04:53:00+00', NULL, 84, 15, '{45,2,2,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO docsfra.activity VALUES ('00000000-0000-0000-0000-000000000000', 3600, '2027-01-01 04:00:00+00', NULL, 84, 15, '{45,2,2,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO docsfra.activity VALUES ('01a2cf98-5de7-74ba-a591-0b762d78ea90', 60, '2027-01-01 04:53:00+00', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 73, 13, '{21,1,2,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO docsfra.activity VALUES ('01a2cf98-5de7-74ba-a591-0b762d78ea90', 3600, '2027-01-01 04:00:00+00', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 73, 13, '{21,1,2,0,0,0,1,0,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO docsfra.activity VALUES ('01a2cf98-5fd7-767a-8839-7ee937912260', 60, '2027-01-01 04:53:00+00', '01a2cf98-5fd7-767a-8839-7ee937912260', 1, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO docsfra.activity VALUES ('01a2cf98-5fd7-767a-8839-7ee937912260', 3600, '2027-01-01 04:00:00+00', '01a2cf98-5fd7-767a-8839-7ee937912260', 1, 0, '{0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0}');
INSERT INTO docsfra.alerts VALUES ('1fdcb788-e78a-4fda-a917-ca274714172a', 'deliveries.exhausted', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'http://127.0.0.1:39305', '2027-01-01 04:53:21.355112+00', 500, 'http_status', 1, '{01a2cf98-6463-76f8-a61a-77093185a0a4}', 0, '2027-01-01 04:53:21.355112+00', '2027-01-01 04:53:21.356583+00');
INSERT INTO docsfra.alerts VALUES ('1bec5370-4b3f-4a9e-acbf-51a24e8c0940', 'endpoint.recovered', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'http://127.0.0.1:39305', '2027-01-01 04:53:20.631216+00', 500, 'http_status', 1, '{01a2cf98-675f-756a-a313-0fd22d89396b}', 0, '2027-01-01 04:53:21.407884+00', '2027-01-01 04:53:21.408563+00');
INSERT INTO docsfra.alerts VALUES ('4096ba30-a479-4954-9d20-e32821beac36', 'endpoint.failing', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'http://127.0.0.1:39305', '2027-01-01 04:53:21.429924+00', 500, 'http_status', 1, '{01a2cf98-6788-76ec-8a85-e06bf7cd2e18}', 0, '2027-01-01 04:53:21.757779+00', '2027-01-01 04:53:21.758504+00');
INSERT INTO docsfra.alerts VALUES ('1aa5e067-2b10-4de0-b1be-d4a3147e7c0a', 'endpoint.recovered', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'http://127.0.0.1:39305', '2027-01-01 04:53:21.429924+00', 500, 'http_status', 1, '{01a2cf98-6aab-7437-aa94-768627897d69}', 0, '2027-01-01 04:53:23.338705+00', '2027-01-01 04:53:23.339405+00');
INSERT INTO docsfra.alerts VALUES ('64c33c5c-d1bc-46c5-a1bb-d97be88f8a50', 'endpoint.failing', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'http://127.0.0.1:39305', '2027-01-01 04:53:23.798846+00', 500, 'http_status', 1, '{01a2cf98-70c9-7596-aae7-a3ebc02af28e}', 0, '2027-01-01 04:53:24.165772+00', '2027-01-01 04:53:24.16656+00');
INSERT INTO docsfra.alerts VALUES ('aae2aa29-af9f-417d-bdb5-1239b227836f', 'endpoint.recovered', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'http://127.0.0.1:39305', '2027-01-01 04:53:23.798846+00', 500, 'http_status', 1, '{01a2cf98-7712-746f-9f79-7332f20cb1e1}', 0, '2027-01-01 04:53:26.187972+00', '2027-01-01 04:53:26.188587+00');
INSERT INTO docsfra.alerts VALUES ('cf4ba54b-9857-42d0-ad72-ea33b03b3f2b', 'endpoint.failing', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'http://127.0.0.1:39305', '2027-01-01 04:53:26.221433+00', 500, 'http_status', 1, '{01a2cf98-7a41-7581-859e-b2e259016b2a}', 0, '2027-01-01 04:53:26.57046+00', '2027-01-01 04:53:26.57127+00');
INSERT INTO docsfra.alerts VALUES ('7a845ba1-a95d-42d4-a9da-363d4cb4dfe7', 'endpoint.recovered', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'http://127.0.0.1:39305', '2027-01-01 04:53:26.221433+00', 500, 'http_status', 1, '{01a2cf98-86bc-735a-927a-2cbb91041c69}', 0, '2027-01-01 04:53:29.415533+00', '2027-01-01 04:53:29.416067+00');
INSERT INTO docsfra.alerts VALUES ('359dada0-c20a-4234-bbfc-145cf892f361', 'endpoint.failing', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'http://127.0.0.1:39305', '2027-01-01 04:53:29.509012+00', 409, 'http_status', 1, '{01a2cf98-86ef-70e9-b365-476c99487d81}', 0, '2027-01-01 04:53:29.770807+00', '2027-01-01 04:53:29.771568+00');
INSERT INTO docsfra.alerts VALUES ('3d0a8099-42a5-43a9-b663-538cf465e034', 'endpoint.recovered', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'http://127.0.0.1:39305', '2027-01-01 04:53:29.509012+00', 409, 'http_status', 1, '{01a2cf98-89bd-777e-b96a-9410dc81fa77}', 0, '2027-01-01 04:53:30.1852+00', '2027-01-01 04:53:30.186217+00');
INSERT INTO docsfra.alerts VALUES ('4b696a21-7f4a-4748-a394-aac4eb0818f9', 'endpoint.failing', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'http://127.0.0.1:39305', '2027-01-01 04:53:30.255984+00', 500, 'http_status', 1, '{01a2cf98-8a04-734b-9ffa-f99c013393d6}', 0, '2027-01-01 04:53:30.571617+00', '2027-01-01 04:53:30.57232+00');
INSERT INTO docsfra.alerts VALUES ('ccd7bfa2-00f1-465c-ad7a-9b006c9da91a', 'endpoint.recovered', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'http://127.0.0.1:39305', '2027-01-01 04:53:30.255984+00', 500, 'http_status', 1, '{01a2cf98-8d03-750c-9819-3ca37eecf7a9}', 0, '2027-01-01 04:53:31.028296+00', '2027-01-01 04:53:31.028841+00');
INSERT INTO docsfra.alerts VALUES ('8995d27c-4397-455f-b8be-671858af05d2', 'endpoint.failing', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'http://127.0.0.1:39305', '2027-01-01 04:53:31.24276+00', 500, 'http_status', 1, '{01a2cf98-8dda-7614-9237-0dbb323fb331}', 0, '2027-01-01 04:53:31.572949+00', '2027-01-01 04:53:31.57364+00');
INSERT INTO docsfra.alerts VALUES ('207ebcb6-bdf2-4351-9d72-dec01b565867', 'endpoint.recovered', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'http://127.0.0.1:39305', '2027-01-01 04:53:31.24276+00', 500, 'http_status', 1, '{01a2cf98-8dda-7614-9237-0dbb323fb331}', 0, '2027-01-01 04:53:32.010481+00', '2027-01-01 04:53:32.011001+00');
INSERT INTO docsfra.alerts VALUES ('e84fea92-fb36-446e-b8ff-11cd4456e25c', 'endpoint.failing', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'http://127.0.0.1:39305', '2027-01-01 04:53:32.100987+00', 500, 'http_status', 1, '{01a2cf98-9100-7188-a682-ed1037665776}', 0, '2027-01-01 04:53:32.394404+00', '2027-01-01 04:53:32.395471+00');
INSERT INTO docsfra.alerts VALUES ('e79cce71-550b-4874-8d4c-e962055420d9', 'deliveries.exhausted', '01a2cf98-5fca-756d-8674-3898604935f4', 'http://127.0.0.1:39305', '2027-01-01 04:53:33.57585+00', 503, 'http_status', 1, '{01a2cf98-93f4-74b1-af55-be1028776870}', 0, '2027-01-01 04:53:33.57585+00', '2027-01-01 04:53:33.576572+00');
INSERT INTO docsfra.alerts VALUES ('d1a27c4e-01f5-4465-8031-cd4cbf58e6ea', 'endpoint.recovered', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'http://127.0.0.1:39305', '2027-01-01 04:53:32.100987+00', 500, 'http_status', 1, '{01a2cf98-9a36-700b-9471-d5dcf50e0d9e}', 0, '2027-01-01 04:53:34.419274+00', '2027-01-01 04:53:34.419772+00');
INSERT INTO docsfra.alerts VALUES ('4c3a89e1-0556-4e6f-8c09-40329557d91e', 'endpoint.failing', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'http://127.0.0.1:39305', '2027-01-01 04:53:20.631216+00', 500, 'http_status', 1, '{01a2cf98-6463-76f8-a61a-77093185a0a4}', 5, '2027-01-01 04:53:52.202118+00', '2027-01-01 04:53:20.948328+00');
INSERT INTO docsfra.alerts VALUES ('05d65c32-3151-48e4-8de5-c0c3355654e0', 'endpoint.failing', '01a2cf98-5fca-756d-8674-3898604935f4', 'http://127.0.0.1:39305', '2027-01-01 04:53:32.798471+00', 503, 'http_status', 1, '{01a2cf98-93f4-74b1-af55-be1028776870}', 4, '2027-01-01 04:53:48.720328+00', '2027-01-01 04:53:33.177296+00');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-6ec2-7299-b689-bf507587228e', 1, '2027-01-01 04:53:23.324+00', 6, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-6f45-714e-96b9-b5e70e981e29', 1, '2027-01-01 04:53:23.463+00', 6, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-6fb0-71bf-833e-ef1fc6c69022', 1, '2027-01-01 04:53:23.515+00', 2, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-6fe3-7499-9db3-6de26d9f8b4b', 1, '2027-01-01 04:53:23.584+00', 6, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7024-7573-9a0f-a9ac068bf1e5', 1, '2027-01-01 04:53:23.639+00', 3, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7053-7719-9841-c5867447302d', 1, '2027-01-01 04:53:23.676+00', 3, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7075-77e0-b0d9-c5e0df84677b', 1, '2027-01-01 04:53:23.709+00', 1, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-70a6-70cb-bc6b-69e0083c7e9b', 1, '2027-01-01 04:53:23.766+00', 2, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-70cc-7219-b291-2a359e2750dd', 1, '2027-01-01 04:53:23.796+00', 2, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-70cc-7219-b291-2a359e2750dd', 2, '2027-01-01 04:53:23.961+00', 2, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-70cc-7219-b291-2a359e2750dd', 3, '2027-01-01 04:53:24.159+00', 5, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-70cc-7219-b291-2a359e2750dd', 4, '2027-01-01 04:53:24.363+00', 3, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-70cc-7219-b291-2a359e2750dd', 5, '2027-01-01 04:53:24.563+00', 1, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7400-775c-b966-4f4d8f40d8fd', 1, '2027-01-01 04:53:24.618+00', 2, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7425-7320-9545-b55f75e487dc', 1, '2027-01-01 04:53:24.654+00', 1, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7425-7320-9545-b55f75e487dc', 2, '2027-01-01 04:53:24.761+00', 2, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7425-7320-9545-b55f75e487dc', 3, '2027-01-01 04:53:24.961+00', 1, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7425-7320-9545-b55f75e487dc', 4, '2027-01-01 04:53:25.164+00', 2, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7425-7320-9545-b55f75e487dc', 5, '2027-01-01 04:53:25.361+00', 6, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7715-74ec-8624-02979b96b897', 1, '2027-01-01 04:53:25.404+00', 2, 500, 'http_status', 'Cannot POST /own');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7715-74ec-8624-02979b96b897', 2, '2027-01-01 04:53:25.562+00', 3, 500, 'http_status', 'Cannot POST /own');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7715-74ec-8624-02979b96b897', 3, '2027-01-01 04:53:25.765+00', 7, 500, 'http_status', 'Cannot POST /own');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7715-74ec-8624-02979b96b897', 4, '2027-01-01 04:53:25.966+00', 4, 500, 'http_status', 'Cannot POST /own');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7715-74ec-8624-02979b96b897', 5, '2027-01-01 04:53:26.164+00', 1, 500, 'http_status', 'Cannot POST /own');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7a21-7165-8439-f93af2ab2b3d', 1, '2027-01-01 04:53:26.186+00', 1, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7a43-70d0-8696-84d7810a0b1d', 1, '2027-01-01 04:53:26.219+00', 1, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7a43-70d0-8696-84d7810a0b1d', 2, '2027-01-01 04:53:26.368+00', 2, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7a43-70d0-8696-84d7810a0b1d', 3, '2027-01-01 04:53:26.568+00', 1, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7a43-70d0-8696-84d7810a0b1d', 4, '2027-01-01 04:53:26.766+00', 3, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7a43-70d0-8696-84d7810a0b1d', 5, '2027-01-01 04:53:26.967+00', 4, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7d53-7304-be06-10f4afb7582f', 1, '2027-01-01 04:53:27.011+00', 8, 502, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7d53-7304-be06-10f4afb7582f', 2, '2027-01-01 04:53:27.168+00', 3, 502, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7d53-7304-be06-10f4afb7582f', 3, '2027-01-01 04:53:27.367+00', 1, 502, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7d53-7304-be06-10f4afb7582f', 4, '2027-01-01 04:53:27.564+00', 2, 502, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-7d53-7304-be06-10f4afb7582f', 5, '2027-01-01 04:53:27.765+00', 1, 502, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-807b-70ca-96a2-fa2e10357ba7', 1, '2027-01-01 04:53:27.818+00', 2, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-807b-70ca-96a2-fa2e10357ba7', 2, '2027-01-01 04:53:27.965+00', 1, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-807b-70ca-96a2-fa2e10357ba7', 3, '2027-01-01 04:53:28.167+00', 3, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-807b-70ca-96a2-fa2e10357ba7', 4, '2027-01-01 04:53:28.367+00', 3, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-807b-70ca-96a2-fa2e10357ba7', 5, '2027-01-01 04:53:28.566+00', 2, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8393-771d-80db-08806a673801', 1, '2027-01-01 04:53:28.605+00', 3, 500, 'http_status', 'Cannot POST /sealed?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8393-771d-80db-08806a673801', 2, '2027-01-01 04:53:28.768+00', 2, 500, 'http_status', 'Cannot POST /sealed?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8393-771d-80db-08806a673801', 3, '2027-01-01 04:53:28.968+00', 1, 500, 'http_status', 'Cannot POST /sealed?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8393-771d-80db-08806a673801', 4, '2027-01-01 04:53:29.165+00', 2, 500, 'http_status', 'Cannot POST /sealed?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8393-771d-80db-08806a673801', 5, '2027-01-01 04:53:29.397+00', 1, 500, 'http_status', 'Cannot POST /sealed?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-86bf-7081-893b-a846303bfef2', 1, '2027-01-01 04:53:29.413+00', 1, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-86db-726a-b605-039d3d86ea61', 1, '2027-01-01 04:53:29.44+00', 2, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-86f3-7376-8609-5beb570655f6', 1, '2027-01-01 04:53:29.47+00', 3, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8715-777f-82ae-0950291d8944', 1, '2027-01-01 04:53:29.503+00', 5, 409, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8715-777f-82ae-0950291d8944', 2, '2027-01-01 04:53:29.567+00', 4, 409, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8715-777f-82ae-0950291d8944', 3, '2027-01-01 04:53:29.768+00', 1, 409, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8715-777f-82ae-0950291d8944', 4, '2027-01-01 04:53:29.971+00', 2, 409, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8715-777f-82ae-0950291d8944', 5, '2027-01-01 04:53:30.167+00', 1, 409, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-89c1-7371-9d19-382c2df6d6e8', 1, '2027-01-01 04:53:30.183+00', 1, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-89e3-7199-9faf-3cdd46f59db3', 1, '2027-01-01 04:53:30.219+00', 2, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8a06-7429-a3eb-d98791253e55', 1, '2027-01-01 04:53:30.254+00', 1, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8a06-7429-a3eb-d98791253e55', 2, '2027-01-01 04:53:30.37+00', 2, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8a06-7429-a3eb-d98791253e55', 3, '2027-01-01 04:53:30.567+00', 2, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8a06-7429-a3eb-d98791253e55', 4, '2027-01-01 04:53:30.775+00', 4, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8a06-7429-a3eb-d98791253e55', 5, '2027-01-01 04:53:30.975+00', 2, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8d05-74cd-965e-7b487f1b2519', 1, '2027-01-01 04:53:31.026+00', 1, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8d2f-761d-b8b2-c7b63ec984d2', 1, '2027-01-01 04:53:31.069+00', 1, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8d57-734b-af7c-8e9faae53555', 1, '2027-01-01 04:53:31.11+00', 1, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8d79-708e-98ab-f1601b12b192', 1, '2027-01-01 04:53:31.138+00', 3, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8d8d-747f-8a5f-914fcaeb2a27', 1, '2027-01-01 04:53:31.157+00', 4, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8db3-75bb-9b05-28e711e86b8c', 1, '2027-01-01 04:53:31.194+00', 4, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8ddf-7154-a5d2-d633a9025bbe', 1, '2027-01-01 04:53:31.238+00', 4, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8ddf-7154-a5d2-d633a9025bbe', 2, '2027-01-01 04:53:31.369+00', 1, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8ddf-7154-a5d2-d633a9025bbe', 3, '2027-01-01 04:53:31.571+00', 1, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8ddf-7154-a5d2-d633a9025bbe', 4, '2027-01-01 04:53:31.776+00', 1, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-8ddf-7154-a5d2-d633a9025bbe', 5, '2027-01-01 04:53:31.979+00', 1, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-90dd-7412-b673-0c00757446fc', 1, '2027-01-01 04:53:32.006+00', 3, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9107-76ad-9651-0883a88eed23', 1, '2027-01-01 04:53:32.05+00', 1, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9131-762b-b12f-8cb008308981', 1, '2027-01-01 04:53:32.098+00', 1, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9131-762b-b12f-8cb008308981', 2, '2027-01-01 04:53:32.176+00', 2, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9131-762b-b12f-8cb008308981', 3, '2027-01-01 04:53:32.384+00', 1, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9131-762b-b12f-8cb008308981', 4, '2027-01-01 04:53:32.578+00', 1, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9131-762b-b12f-8cb008308981', 5, '2027-01-01 04:53:32.774+00', 1, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-93f8-719a-a639-0aa91770b24f', 1, '2027-01-01 04:53:32.796+00', 1, 503, 'http_status', 'Cannot POST /down');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-93f8-719a-a639-0aa91770b24f', 2, '2027-01-01 04:53:32.974+00', 1, 503, 'http_status', 'Cannot POST /down');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-93f8-719a-a639-0aa91770b24f', 3, '2027-01-01 04:53:33.174+00', 2, 503, 'http_status', 'Cannot POST /down');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-93f8-719a-a639-0aa91770b24f', 4, '2027-01-01 04:53:33.374+00', 1, 503, 'http_status', 'Cannot POST /down');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-93f8-719a-a639-0aa91770b24f', 5, '2027-01-01 04:53:33.574+00', 1, 503, 'http_status', 'Cannot POST /down');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9712-7346-912d-1d7f882f2df4', 1, '2027-01-01 04:53:33.59+00', 1, 503, 'http_status', 'Cannot POST /down');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9712-7346-912d-1d7f882f2df4', 2, '2027-01-01 04:53:33.774+00', 2, 503, 'http_status', 'Cannot POST /down');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9712-7346-912d-1d7f882f2df4', 3, '2027-01-01 04:53:33.976+00', 1, 503, 'http_status', 'Cannot POST /down');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9712-7346-912d-1d7f882f2df4', 4, '2027-01-01 04:53:34.174+00', 1, 503, 'http_status', 'Cannot POST /down');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9712-7346-912d-1d7f882f2df4', 5, '2027-01-01 04:53:34.373+00', 1, 503, 'http_status', 'Cannot POST /down');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9a4a-7498-aea2-f846fdbbc655', 1, '2027-01-01 04:53:34.417+00', 1, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9a67-7388-9fdb-b21bd99ded2d', 1, '2027-01-01 04:53:34.445+00', 1, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9af6-711b-867a-2dc6d6d675b5', 1, '2027-01-01 04:53:34.587+00', 2, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9b00-74e9-b0c6-c9488bb8fe0e', 1, '2027-01-01 04:53:34.598+00', 1, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9b46-75a8-a282-ba5edd6c1196', 1, '2027-01-01 04:53:35.202+00', 9, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9b46-75a8-a282-ba5edd6c1196', 2, '2027-01-01 04:53:35.239+00', 2, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9da2-72b9-a303-8e81fd554ffb', 1, '2027-01-01 04:53:35.272+00', 1, 500, 'http_status', 'Cannot POST /sealed?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9dbf-7240-a344-c8cdb6781016', 1, '2027-01-01 04:53:35.304+00', 1, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9de7-7387-a109-2afcea8cc55c', 1, '2027-01-01 04:53:35.343+00', 2, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9e06-7306-8217-069060861102', 1, '2027-01-01 04:53:35.371+00', 2, 200, NULL, 'ok');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9e27-76ef-bab3-9a118899afd3', 1, '2027-01-01 04:53:35.404+00', 1, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9e48-73eb-b61b-16e155c5d5f7', 1, '2027-01-01 04:53:35.436+00', 1, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9e64-7637-99da-5732cdabcfc2', 1, '2027-01-01 04:53:35.465+00', 2, 500, 'http_status', 'Cannot POST /default?***');
INSERT INTO docsfra.attempts VALUES ('01a2cf98-9ec4-77fd-a515-1abefce9b94a', 1, '2027-01-01 04:53:35.56+00', 2, 429, 'http_status', 'Cannot POST /limited');
INSERT INTO docsfra.audit_entries VALUES ('01a2cf98-b7dd-72c8-bb20-1ea2dbd94997', '2027-01-01 04:53:41.982456+00', 'on call', true, 'job.replay', '01a2cf98-5de7-74ba-a591-0b762d78ea90', '01a2cf98-7712-746f-9f79-7332f20cb1e1', NULL);
INSERT INTO docsfra.audit_entries VALUES ('01a2cf98-b7df-74c8-90fd-2ef5d9cf3e4d', '2027-01-01 04:53:41.98356+00', 'portal user', false, 'secret.reveal', '01a2cf98-5f8a-709b-9f4d-740e526c14db', NULL, NULL);
INSERT INTO docsfra.audit_entries VALUES ('01a2cf98-b7df-74c8-90fd-32eeee688ce7', '2027-01-01 04:53:41.983881+00', 'on call', true, 'tenant.erase', NULL, 'org_erasing', 'erasing');
INSERT INTO docsfra.batches VALUES ('01a2cf98-7096-77e5-9fc8-83fd5c9167db', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'http://127.0.0.1:39305/batch#v1.hIxZbSngPcoEhsB_GWxkkr_Re0IWAcxMQqG5fhpRFFwGdK75gfrv7mwdGyY6GcMV8bvdVpF1QGt0hDAdk0s2iOk_gfserNKYosk', 'January', '2027-01-01 04:53:23.732622+00', 'batch-1');
INSERT INTO docsfra.batches VALUES ('01a2cf98-709f-715f-ae88-a3db803454e8', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, '2027-01-01 04:53:23.739432+00', NULL);
INSERT INTO docsfra.batches VALUES ('01a2cf98-b7a2-724d-b0dd-001dacf9cecc', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'http://127.0.0.1:39305/own', 'February', '2027-01-01 04:53:41.92121+00', NULL);
INSERT INTO docsfra.claims VALUES ('01a2cf98-6427-76eb-98ee-f98c88944bb3', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:20.551915+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-646d-7413-8071-0cbd049b954b', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:20.622526+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-64e8-777c-97b9-31ffc68b8e37', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:20.744762+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-65ad-73bf-b8fb-2211b72b3dec', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:20.941597+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-6673-7348-9c16-5ca635e018d3', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:21.139427+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-6744-718d-b7b5-9152325ac2d2', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:21.349047+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-676f-7682-810d-0e58ac610b79', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:21.391837+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-678f-7611-98d6-3eb696068965', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:21.424216+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-6802-710c-8936-b0a0c7e4feb7', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:21.539011+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-68d3-73c3-95d1-cd95ba808fb8', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:21.747816+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-6995-7768-aec9-81834b92f34b', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:21.942033+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-6a5d-713f-bca7-22e1f3388298', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:22.141291+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-6ee5-716a-94b8-ac66f66c6636', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:23.301619+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-6f76-753a-ae8d-01f3f3908903', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:23.448838+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-6fb6-70d8-af07-392e9ea63f6c', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:23.510704+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-6ff3-779a-9070-5b55ed254926', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:23.571747+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-7028-742c-8d47-6eb39b9da9ba', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:23.624686+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-7058-7588-b988-f23303936c91', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:23.672968+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-7078-760e-a3ac-526449063e89', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:23.704364+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-70aa-768e-b9a4-e59d8a4d5d12', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:23.7546+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-70d1-74cc-b276-f192930b32db', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:23.794106+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-7177-734c-a9d7-4f067f227c8a', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:23.959886+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-723d-70de-9ae6-4aa588dca82f', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:24.15816+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-730a-73ac-833e-a436d186e27b', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:24.362244+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-73d1-7012-8750-9be5f9d6097a', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:24.561936+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-7403-7241-9984-055a8319eeff', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:24.612163+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-742a-7341-ac80-be4ca45145a5', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:24.650853+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-7498-74ef-a161-a2239e9bcd93', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:24.760695+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-7560-7342-9723-426f7ca698b9', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:24.960342+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-762a-714b-addb-2e2050cdf8c8', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:25.163091+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-76f0-71d9-9cc8-65c6ff72ceda', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:25.360462+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-7717-711c-a2ad-5b81fec6580c', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:25.40012+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-77b8-7545-a203-9a0caff55a29', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:25.560433+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-7883-74bb-a374-5928c6c68540', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:25.763654+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-794d-7568-a9d2-66c41e6c1e36', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:25.965425+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-7a13-709b-a185-e9e41fdb2416', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:26.163435+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-7a25-762a-9bae-f8705122de28', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:26.181348+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-7a48-708a-88a9-8053efadf04e', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:26.217051+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-7adf-72de-ade7-dc1d54a06305', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:26.367609+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-7ba7-76f5-8efc-1064308614d2', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:26.567325+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-7c6b-704f-9505-cd209d603d61', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:26.764101+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-7d33-73e8-941f-dacbb57cdeeb', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:26.963927+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-7d5b-76f9-9f4d-1cca5d28acc4', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:27.004631+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-7dff-74c3-9721-05bd2fe9f0b2', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:27.167397+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-7ec6-7412-9add-c7d843ff33df', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:27.366349+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-7f8b-76aa-a331-56d3987f45e3', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:27.563823+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-8053-756e-b3a0-62e8f33e7a45', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:27.764112+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-8081-726e-8dc5-ca3400812fde', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:27.809924+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-811c-70ff-917d-95f99f6adc22', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:27.96451+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-81e5-72cf-ac28-334b8841f1cd', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:28.165325+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-82ae-7039-ad97-0f3e4fe59033', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:28.366302+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-8373-739e-a8f0-801e22fccb13', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:28.564133+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-839a-7272-97ac-685aaa0e400b', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:28.602557+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-843f-71b9-b916-80ac31508fc7', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:28.767845+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-8507-7428-947a-177e64d3ef1b', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:28.967624+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-85cc-743a-b991-2c349606ecd4', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:29.164511+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-86b3-7280-8f13-91fc5b089e8c', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:29.395993+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-86c3-74e0-985d-b12a3c701e93', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:29.411794+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-86dd-7342-b470-262e6a82f5bc', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:29.437693+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-86f8-7348-a422-3e8e32bfd8b3', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:29.465207+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-871b-7284-98ce-92172ac17f10', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:29.499649+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-875d-737c-bfe7-c87d27c34913', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:29.565845+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-8827-736c-b8a1-88f354b0a385', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:29.767884+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-88f1-72a1-aafa-7cf98c2f1f66', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:29.969493+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-89b6-73ee-8891-cc7411365316', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:30.166477+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-89c4-7488-99d2-b82931258c7e', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:30.180354+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-89e7-765c-921a-ba526dace0ee', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:30.215494+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-8a0a-7018-823b-5d2ca5c3ab6d', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:30.251525+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-8a80-7402-ad21-0b198f559001', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:30.368688+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-8b46-72e1-aa29-cdd9ecb4193e', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:30.566972+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-8c16-75da-a771-5b75ae7eb123', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:30.774587+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-8cde-771a-a263-0197e91a8e72', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:30.974604+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-8d0c-73a8-bcd1-a604df199a4a', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:31.021078+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-8d39-7014-b707-b4b2b0ea23c0', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:31.065973+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-8d60-7392-af62-1274711875f2', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:31.105197+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-8d7b-761e-af58-c03b8364c426', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:31.132159+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-8d90-706e-871c-c341c4d07ff4', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:31.153141+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-8db7-7124-9ace-4664d91d6c68', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:31.191433+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-8de1-77cc-b67e-6d4ad888a8f1', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:31.234104+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-8e68-766c-9afe-36f106ba82cf', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:31.368933+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-8f32-7485-a785-ba3f7c16bdaa', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:31.570318+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-8fff-729f-9021-1728103c778f', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:31.77549+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-90c7-7086-8ab7-ff6df4c25c1b', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:31.975292+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-90e3-705b-8abd-2f053eb49783', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:32.00343+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-910d-761a-9528-66d8e6dd0eaf', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:32.045408+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9137-7319-975a-6266863d537a', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:32.087373+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-918f-7243-a321-4a45b0fb7224', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:32.175252+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-925f-72ca-a580-77c508881127', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:32.383914+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9321-702e-b244-c36a75a7bb6d', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:32.577936+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-93e4-715c-a36b-35ed4075f263', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:32.772937+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-93fa-7073-836e-f544ff7d61c6', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:32.794794+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-94ad-749a-bcd3-e36aa7129594', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:32.973537+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9575-72d9-9424-b32c4285801b', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:33.173335+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-963c-763e-8b88-d767d34bafaf', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:33.373171+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9704-77eb-a6d4-3c1e99c37b69', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:33.573057+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9714-763c-90e0-c6221612138f', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:33.588696+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-97cd-73f9-8152-0dd793d0854a', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:33.773198+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9896-775a-b86e-bbf5a67c0c07', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:33.974997+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-995d-7263-882b-9e67469544a8', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:34.173258+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9a24-760e-aaff-b1265246aa5e', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:34.372759+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9a4f-77f2-b45f-02958c2f0fb6', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:34.41559+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9a6b-74bf-a559-7155ef210ffb', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:34.443361+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9a7d-71ae-96a5-f1a9a78b3158', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:34.461983+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9a8a-718f-be11-b5363bd857e2', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:34.47441+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9a8f-754a-a8d8-b5e15f40d151', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:34.479539+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9a97-76c2-afb3-faae01a4d3a8', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:34.487407+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9aa2-74fb-af3e-5fdf7cce6707', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:34.499099+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9aa9-705d-bae7-2010c5b59c5b', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:34.505808+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9ab1-749f-9b53-1d25b6529eac', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:34.513263+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9ab6-705a-9a7f-9c160ff4b3e7', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:34.518595+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9abe-742a-948c-a054f82f4664', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:34.526401+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9ac9-715a-83bb-f873967ce9ab', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:34.537476+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9ad4-72a8-b753-4bb0fb5c7b32', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:34.548622+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9add-7289-b2c6-0d0cc680f6fa', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:34.557832+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9ae9-712f-8561-fea005879b18', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:34.569328+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9aee-76bb-a26c-b370faff8790', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:34.574993+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9af8-70fa-9c04-5929ae3408a1', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:34.584411+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9b04-76c3-88e2-810c58cb8168', '01a2cf98-634e-7055-9a91-d98412a7a739', '2027-01-01 04:53:34.59662+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9d58-747f-b50b-b2f019ae2257', '01a2cf98-9cfa-725e-903d-1062fbbf4234', '2027-01-01 04:53:35.193081+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9d85-7035-a42b-35b7cdfaed07', '01a2cf98-9cfa-725e-903d-1062fbbf4234', '2027-01-01 04:53:35.238258+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9da5-75af-a36a-d29706f8ff46', '01a2cf98-9cfa-725e-903d-1062fbbf4234', '2027-01-01 04:53:35.269396+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9dc3-75ec-9243-d014a9a7af67', '01a2cf98-9cfa-725e-903d-1062fbbf4234', '2027-01-01 04:53:35.300245+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9dea-76bd-a3af-d7774c384388', '01a2cf98-9cfa-725e-903d-1062fbbf4234', '2027-01-01 04:53:35.338642+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9e08-746d-8fdf-862bf256114d', '01a2cf98-9cfa-725e-903d-1062fbbf4234', '2027-01-01 04:53:35.36907+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9e2a-7107-b859-6f561d949b91', '01a2cf98-9cfa-725e-903d-1062fbbf4234', '2027-01-01 04:53:35.402557+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9e4a-734f-803e-a31c48ff077a', '01a2cf98-9cfa-725e-903d-1062fbbf4234', '2027-01-01 04:53:35.434754+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9e66-734d-be8c-f5edea4b42eb', '01a2cf98-9cfa-725e-903d-1062fbbf4234', '2027-01-01 04:53:35.462771+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9e87-7438-87c3-a04bc93275b2', '01a2cf98-9cfa-725e-903d-1062fbbf4234', '2027-01-01 04:53:35.495624+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9ec6-708d-b132-cefd35679052', '01a2cf98-9cfa-725e-903d-1062fbbf4234', '2027-01-01 04:53:35.558587+00');
INSERT INTO docsfra.claims VALUES ('01a2cf98-9fc9-734a-8339-bee9c382b086', '01a2cf98-9cfa-725e-903d-1062fbbf4234', '2027-01-01 04:53:35.817277+00');
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-601f-736c-a2f2-2bf1e3e75d96', '01a2cf98-6014-7515-a1ef-bcefacddbd90', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, true, '2027-01-01 04:53:19.521323+00', '2027-01-01 04:53:20.586729+00', NULL, true, false, 849, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-6467-761e-b5d2-f4ff5ce0c315', '01a2cf98-6463-76f8-a61a-77093185a0a4', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'exhausted', NULL, NULL, NULL, NULL, 5, 500, 'http_status', NULL, true, '2027-01-01 04:53:20.616379+00', '2027-01-01 04:53:21.355112+00', NULL, true, false, 907, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-6769-748f-8d30-22cd8cc4cded', '01a2cf98-675f-756a-a313-0fd22d89396b', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, true, '2027-01-01 04:53:21.3861+00', '2027-01-01 04:53:21.407884+00', NULL, true, false, 912, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-678c-7127-8de6-b1b5a5928ccc', '01a2cf98-6788-76ec-8a85-e06bf7cd2e18', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'exhausted', NULL, NULL, NULL, NULL, 5, 500, 'http_status', NULL, true, '2027-01-01 04:53:21.421537+00', '2027-01-01 04:53:22.147571+00', NULL, true, false, 941, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-6ec2-7299-b689-bf507587228e', '01a2cf98-6aab-7437-aa94-768627897d69', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:23.272625+00', '2027-01-01 04:53:23.338705+00', NULL, true, false, 955, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-6f45-714e-96b9-b5e70e981e29', '01a2cf98-6f2e-751c-8f92-013495859458', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:23.409088+00', '2027-01-01 04:53:23.472291+00', NULL, true, false, 961, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-6fb0-71bf-833e-ef1fc6c69022', '01a2cf98-6fa7-76ac-8e05-a6c959b3a622', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/sealed#v1.J75Ru_f119gw2CXRbGuLqCPIjA-eHCEO3aTChEuxMDBppNPIM2KQYthgOYmDNi-RkHdR8CKI7C0-1Y665DjJ1iW0ZrZO9-rSWR-v_ZZV2HA1dSoD4qAbpSB1nwnxOlU', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:23.505048+00', '2027-01-01 04:53:23.519491+00', NULL, false, false, 966, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-6fe3-7499-9db3-6de26d9f8b4b', '01a2cf98-6fd5-72fe-838e-db3cadcb5190', '01a2cf98-5f8a-709b-9f4d-740e526c14db', 1, 'http://127.0.0.1:39305/own', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:23.556732+00', '2027-01-01 04:53:23.592326+00', NULL, false, false, 972, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-7024-7573-9a0f-a9ac068bf1e5', '01a2cf98-701a-70bf-a722-4b1f6f18dbc1', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:23.620757+00', '2027-01-01 04:53:23.645951+00', NULL, true, false, 978, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-7053-7719-9841-c5867447302d', '01a2cf98-704d-779e-ae15-fa46d654a1d5', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:23.66859+00', '2027-01-01 04:53:23.679691+00', NULL, true, false, 983, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-7075-77e0-b0d9-c5e0df84677b', '01a2cf98-7072-748b-83ce-e4a62caa1512', '01a2cf98-5fdb-73e8-a398-45a7ac5c2f0d', 1, 'http://127.0.0.1:39305/rotated', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:23.70218+00', '2027-01-01 04:53:23.711346+00', NULL, true, false, 988, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-70a6-70cb-bc6b-69e0083c7e9b', '01a2cf98-70a3-7178-9ae6-592d4b16f316', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/batch#v1.hIxZbSngPcoEhsB_GWxkkr_Re0IWAcxMQqG5fhpRFFwGdK75gfrv7mwdGyY6GcMV8bvdVpF1QGt0hDAdk0s2iOk_gfserNKYosk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:23.751027+00', '2027-01-01 04:53:23.769559+00', NULL, false, false, 995, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-70cc-7219-b291-2a359e2750dd', '01a2cf98-70c9-7596-aae7-a3ebc02af28e', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'exhausted', NULL, NULL, NULL, NULL, 5, 500, 'http_status', NULL, false, '2027-01-01 04:53:23.78886+00', '2027-01-01 04:53:24.56552+00', NULL, true, false, 1025, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-73e4-761a-b309-72371c6334b7', '01a2cf98-73e1-757e-ad87-63e0b1899f6f', '01a2cf98-5f8a-709b-9f4d-740e526c14db', 1, NULL, NULL, 'skipped', NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, false, '2027-01-01 04:53:24.580746+00', '2027-01-01 04:53:24.580746+00', NULL, false, false, 0, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-73f4-761a-8b57-1e33911f5dfd', '01a2cf98-73f1-76ce-aca5-933979b835fc', '01a2cf98-5fe7-77bc-8f5c-97756fa97751', 1, NULL, NULL, 'skipped', NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, false, '2027-01-01 04:53:24.597208+00', '2027-01-01 04:53:24.597208+00', NULL, false, false, 0, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-7400-775c-b966-4f4d8f40d8fd', '01a2cf98-73e9-7589-9d61-b1d2415da8f0', '01a2cf98-5fe7-77bc-8f5c-97756fa97751', 2, 'http://127.0.0.1:39305/late', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:24.608673+00', '2027-01-01 04:53:24.620701+00', '01a2cf98-73eb-7483-a106-e43a008f608e', true, false, 1035, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-73eb-7483-a106-e43a008f608e', '01a2cf98-73e9-7589-9d61-b1d2415da8f0', '01a2cf98-5fe7-77bc-8f5c-97756fa97751', 1, NULL, NULL, 'skipped', NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, false, '2027-01-01 04:53:24.588325+00', '2027-01-01 04:53:24.588325+00', NULL, false, true, 0, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-7425-7320-9545-b55f75e487dc', '01a2cf98-7422-7110-a9b1-997bf88446bf', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'exhausted', NULL, NULL, NULL, NULL, 5, 500, 'http_status', NULL, false, '2027-01-01 04:53:24.646199+00', '2027-01-01 04:53:25.367962+00', NULL, true, false, 1061, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-7a21-7165-8439-f93af2ab2b3d', '01a2cf98-7712-746f-9f79-7332f20cb1e1', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 2, 'http://127.0.0.1:39305/own', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:26.177771+00', '2027-01-01 04:53:26.187972+00', '01a2cf98-7715-74ec-8624-02979b96b897', false, false, 1092, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-7715-74ec-8624-02979b96b897', '01a2cf98-7712-746f-9f79-7332f20cb1e1', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/own', 'http://127.0.0.1:39305', 'exhausted', NULL, NULL, NULL, NULL, 5, 500, 'http_status', NULL, false, '2027-01-01 04:53:25.397939+00', '2027-01-01 04:53:26.166484+00', NULL, false, true, 1089, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-7a43-70d0-8696-84d7810a0b1d', '01a2cf98-7a41-7581-859e-b2e259016b2a', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'exhausted', NULL, NULL, NULL, NULL, 5, 500, 'http_status', NULL, false, '2027-01-01 04:53:26.212355+00', '2027-01-01 04:53:26.97187+00', NULL, true, false, 1121, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-7d53-7304-be06-10f4afb7582f', '01a2cf98-7a41-7581-859e-b2e259016b2a', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 2, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'exhausted', NULL, NULL, NULL, NULL, 5, 502, 'http_status', NULL, false, '2027-01-01 04:53:26.995758+00', '2027-01-01 04:53:27.767253+00', '01a2cf98-7a43-70d0-8696-84d7810a0b1d', true, false, 1147, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-807b-70ca-96a2-fa2e10357ba7', '01a2cf98-8075-763b-a987-b342fb240156', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'exhausted', NULL, NULL, NULL, NULL, 5, 500, 'http_status', NULL, false, '2027-01-01 04:53:27.803855+00', '2027-01-01 04:53:28.569181+00', NULL, true, false, 1176, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-8393-771d-80db-08806a673801', '01a2cf98-838d-7408-a5cb-a8d0df37e6cf', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/sealed#v1.J75Ru_f119gw2CXRbGuLqCPIjA-eHCEO3aTChEuxMDBppNPIM2KQYthgOYmDNi-RkHdR8CKI7C0-1Y665DjJ1iW0ZrZO9-rSWR-v_ZZV2HA1dSoD4qAbpSB1nwnxOlU', 'http://127.0.0.1:39305', 'exhausted', NULL, NULL, NULL, NULL, 5, 500, 'http_status', NULL, false, '2027-01-01 04:53:28.596246+00', '2027-01-01 04:53:29.399024+00', NULL, false, false, 1202, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-86bf-7081-893b-a846303bfef2', '01a2cf98-86bc-735a-927a-2cbb91041c69', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:29.408207+00', '2027-01-01 04:53:29.415533+00', NULL, true, false, 1206, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-93f8-719a-a639-0aa91770b24f', '01a2cf98-93f4-74b1-af55-be1028776870', '01a2cf98-5fca-756d-8674-3898604935f4', 1, 'http://127.0.0.1:39305/down', 'http://127.0.0.1:39305', 'exhausted', NULL, NULL, NULL, NULL, 5, 503, 'http_status', NULL, false, '2027-01-01 04:53:32.792735+00', '2027-01-01 04:53:33.57585+00', NULL, true, false, 1404, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-86db-726a-b605-039d3d86ea61', '01a2cf98-86bc-735a-927a-2cbb91041c69', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 2, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:29.435838+00', '2027-01-01 04:53:29.447555+00', '01a2cf98-86bf-7081-893b-a846303bfef2', true, false, 1210, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-86f3-7376-8609-5beb570655f6', '01a2cf98-86ef-70e9-b365-476c99487d81', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:29.46013+00', '2027-01-01 04:53:29.474398+00', NULL, true, false, 1216, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-8715-777f-82ae-0950291d8944', '01a2cf98-86ef-70e9-b365-476c99487d81', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 2, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'exhausted', NULL, NULL, NULL, NULL, 5, 409, 'http_status', NULL, false, '2027-01-01 04:53:29.497258+00', '2027-01-01 04:53:30.169163+00', '01a2cf98-86f3-7376-8609-5beb570655f6', true, false, 1242, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-89c1-7371-9d19-382c2df6d6e8', '01a2cf98-89bd-777e-b96a-9410dc81fa77', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:30.177954+00', '2027-01-01 04:53:30.1852+00', NULL, true, false, 1246, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-89e3-7199-9faf-3cdd46f59db3', '01a2cf98-89e1-75bb-aac2-1a57d6d09492', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:30.212013+00', '2027-01-01 04:53:30.221354+00', NULL, true, false, 1251, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-8a06-7429-a3eb-d98791253e55', '01a2cf98-8a04-734b-9ffa-f99c013393d6', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'exhausted', NULL, NULL, NULL, NULL, 5, 500, 'http_status', NULL, false, '2027-01-01 04:53:30.246913+00', '2027-01-01 04:53:30.978755+00', NULL, true, false, 1280, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-8d05-74cd-965e-7b487f1b2519', '01a2cf98-8d03-750c-9819-3ca37eecf7a9', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:31.014841+00', '2027-01-01 04:53:31.028296+00', NULL, true, false, 1286, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-8d2f-761d-b8b2-c7b63ec984d2', '01a2cf98-8d03-750c-9819-3ca37eecf7a9', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 2, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:31.056266+00', '2027-01-01 04:53:31.071429+00', NULL, true, false, 1292, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-8d57-734b-af7c-8e9faae53555', '01a2cf98-8d51-76ae-bc73-2ce069485115', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:31.096138+00', '2027-01-01 04:53:31.112366+00', NULL, true, false, 1297, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-8d79-708e-98ab-f1601b12b192', '01a2cf98-8d51-76ae-bc73-2ce069485115', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 2, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:31.130372+00', '2027-01-01 04:53:31.143046+00', '01a2cf98-8d57-734b-af7c-8e9faae53555', true, false, 1301, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-8d8d-747f-8a5f-914fcaeb2a27', '01a2cf98-8d51-76ae-bc73-2ce069485115', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 3, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:31.150464+00', '2027-01-01 04:53:31.161577+00', NULL, true, false, 1306, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-8db3-75bb-9b05-28e711e86b8c', '01a2cf98-8d51-76ae-bc73-2ce069485115', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 4, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:31.187532+00', '2027-01-01 04:53:31.199682+00', '01a2cf98-8d8d-747f-8a5f-914fcaeb2a27', true, false, 1310, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-90dd-7412-b673-0c00757446fc', '01a2cf98-8dda-7614-9237-0dbb323fb331', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 2, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:31.998525+00', '2027-01-01 04:53:32.010481+00', NULL, true, false, 1341, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-8ddf-7154-a5d2-d633a9025bbe', '01a2cf98-8dda-7614-9237-0dbb323fb331', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'exhausted', NULL, NULL, NULL, NULL, 5, 500, 'http_status', NULL, false, '2027-01-01 04:53:31.232069+00', '2027-01-01 04:53:31.980788+00', NULL, true, true, 1337, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-9107-76ad-9651-0883a88eed23', '01a2cf98-9100-7188-a682-ed1037665776', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:32.039913+00', '2027-01-01 04:53:32.052101+00', NULL, true, false, 1347, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-9131-762b-b12f-8cb008308981', '01a2cf98-9100-7188-a682-ed1037665776', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 2, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'exhausted', NULL, NULL, NULL, NULL, 5, 500, 'http_status', NULL, false, '2027-01-01 04:53:32.081723+00', '2027-01-01 04:53:32.77582+00', NULL, true, false, 1374, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-9712-7346-912d-1d7f882f2df4', '01a2cf98-970f-7008-99fc-531d7e2b6bce', '01a2cf98-5fca-756d-8674-3898604935f4', 1, 'http://127.0.0.1:39305/down', 'http://127.0.0.1:39305', 'exhausted', NULL, NULL, NULL, NULL, 5, 503, 'http_status', NULL, false, '2027-01-01 04:53:33.58697+00', '2027-01-01 04:53:34.375203+00', NULL, true, false, 1431, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-9a4a-7498-aea2-f846fdbbc655', '01a2cf98-9a36-700b-9471-d5dcf50e0d9e', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:34.412265+00', '2027-01-01 04:53:34.419274+00', NULL, true, false, 1438, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-9a67-7388-9fdb-b21bd99ded2d', '01a2cf98-9a59-7488-a91f-19de1bed70fa', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:34.44082+00', '2027-01-01 04:53:34.447371+00', NULL, true, false, 1446, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-9af6-711b-867a-2dc6d6d675b5', '01a2cf98-9af4-753d-ba8a-981719104647', '01a2cf98-5fee-7369-8344-552e664fe9f7', 1, 'http://127.0.0.1:39305/erasing', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:34.582789+00', '2027-01-01 04:53:34.589699+00', NULL, true, false, 1537, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-9b00-74e9-b0c6-c9488bb8fe0e', '01a2cf98-9afb-751c-a715-b0adb80c8681', '01a2cf98-5fee-7369-8344-552e664fe9f7', 1, 'http://127.0.0.1:39305/erasing', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:34.593527+00', '2027-01-01 04:53:34.600245+00', NULL, true, false, 1542, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-9b46-75a8-a282-ba5edd6c1196', '01a2cf98-9b44-770c-a96a-4d713673cef2', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'pending', 'scheduled', '2027-01-01 04:58:35.242901+00', NULL, NULL, 2, 500, 'http_status', NULL, false, '2027-01-01 04:53:34.662947+00', NULL, NULL, true, false, 1560, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-9da2-72b9-a303-8e81fd554ffb', '01a2cf98-9da0-70fa-af15-6672d70f8e12', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/sealed#v1.J75Ru_f119gw2CXRbGuLqCPIjA-eHCEO3aTChEuxMDBppNPIM2KQYthgOYmDNi-RkHdR8CKI7C0-1Y665DjJ1iW0ZrZO9-rSWR-v_ZZV2HA1dSoD4qAbpSB1nwnxOlU', 'http://127.0.0.1:39305', 'pending', 'scheduled', '2027-01-01 04:54:35.274159+00', NULL, NULL, 1, 500, 'http_status', NULL, false, '2027-01-01 04:53:35.267187+00', NULL, NULL, false, false, 1564, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-9dbf-7240-a344-c8cdb6781016', '01a2cf98-9dbc-77c5-bdf3-f9a4e3eaa28e', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'cancelled', NULL, NULL, NULL, NULL, 1, 500, 'http_status', NULL, false, '2027-01-01 04:53:35.29572+00', '2027-01-01 04:53:35.327067+00', NULL, true, false, 1569, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-9e06-7306-8217-069060861102', '01a2cf98-9de1-7035-b234-fc6265b6a69d', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 2, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2027-01-01 04:53:35.367287+00', '2027-01-01 04:53:35.374197+00', '01a2cf98-9de7-7387-a109-2afcea8cc55c', true, false, 1580, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-9de7-7387-a109-2afcea8cc55c', '01a2cf98-9de1-7035-b234-fc6265b6a69d', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'cancelled', NULL, NULL, NULL, NULL, 1, 500, 'http_status', NULL, false, '2027-01-01 04:53:35.336044+00', '2027-01-01 04:53:35.364544+00', NULL, true, true, 1575, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-9e27-76ef-bab3-9a118899afd3', '01a2cf98-9e25-736c-aecc-4755e50d7864', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'cancelled', NULL, NULL, NULL, NULL, 1, 500, 'http_status', NULL, false, '2027-01-01 04:53:35.4002+00', '2027-01-01 04:53:35.4273+00', NULL, true, false, 1585, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-9e48-73eb-b61b-16e155c5d5f7', '01a2cf98-8075-763b-a987-b342fb240156', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 2, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'pending', 'scheduled', '2027-01-01 04:54:35.438989+00', NULL, NULL, 1, 500, 'http_status', NULL, false, '2027-01-01 04:53:35.432721+00', NULL, '01a2cf98-807b-70ca-96a2-fa2e10357ba7', true, false, 1590, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-9e64-7637-99da-5732cdabcfc2', '01a2cf98-89bd-777e-b96a-9410dc81fa77', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 2, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'pending', 'scheduled', '2027-01-01 04:54:35.468507+00', NULL, NULL, 1, 500, 'http_status', NULL, false, '2027-01-01 04:53:35.460669+00', NULL, '01a2cf98-89c1-7371-9d19-382c2df6d6e8', true, false, 1594, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-9e84-757c-827e-5c42965249b6', '01a2cf98-9e82-77f5-b837-b14fa8c200bb', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'pending', 'scheduled', '2027-01-01 04:54:05.497537+00', NULL, NULL, 0, NULL, NULL, 'the job''s result is in the host''s storage, and this process has no resultLinks option', false, '2027-01-01 04:53:35.493179+00', NULL, NULL, true, false, 1599, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-9eb7-716e-8549-141e3259724c', '01a2cf98-9eb4-729c-8067-fa4c20dedb60', '01a2cf98-5fa6-765c-b686-96f48c5fdb76', 1, 'http://127.0.0.1:39305/paused', 'http://127.0.0.1:39305', 'pending', 'waiting', '2027-01-01 04:53:35.543899+00', NULL, NULL, 0, NULL, NULL, NULL, false, '2027-01-01 04:53:35.543899+00', NULL, NULL, true, false, 1604, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-9ec0-7551-aa61-674dc91b7122', '01a2cf98-9ebe-7343-98bf-313441fbf714', '01a2cf98-5fbb-752f-90aa-c2b6e7ac887f', 1, 'http://127.0.0.1:39305/selfPaused', 'http://127.0.0.1:39305', 'pending', 'waiting', '2027-01-01 04:53:35.552783+00', NULL, NULL, 0, NULL, NULL, NULL, false, '2027-01-01 04:53:35.552783+00', NULL, NULL, true, false, 1607, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-9ec4-77fd-a515-1abefce9b94a', '01a2cf98-9ec2-708c-abae-f9550a6da86d', '01a2cf98-5fd7-767a-8839-7ee937912260', 1, 'http://127.0.0.1:39305/limited', 'http://127.0.0.1:39305', 'pending', 'scheduled', '2027-01-01 04:54:35.563432+00', NULL, NULL, 1, 429, 'http_status', NULL, false, '2027-01-01 04:53:35.556722+00', NULL, NULL, true, false, 1609, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-9fc3-7507-a2f5-7208b5e15d7f', '01a2cf98-9fb6-7408-bb9a-65266e2848f8', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'pending', 'leased', '2027-01-01 04:53:35.811673+00', '01a2cf98-9fc9-734a-8339-bee9c382b086', '2027-01-01 04:54:45.817277+00', 0, NULL, NULL, NULL, false, '2027-01-01 04:53:35.811673+00', NULL, NULL, true, false, 1623, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-b774-7558-a312-eb8a71edd2fb', '01a2cf98-b771-725c-ab46-6cdfcacf169d', '01a2cf98-5f8a-709b-9f4d-740e526c14db', 1, 'http://127.0.0.1:39305/own', 'http://127.0.0.1:39305', 'pending', 'waiting', '2027-01-01 04:53:41.877185+00', NULL, NULL, 0, NULL, NULL, NULL, false, '2027-01-01 04:53:41.877185+00', NULL, NULL, false, false, 1653, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-b779-7390-a7aa-11bb0bfc1c72', '01a2cf98-b777-77b2-9819-cf70787b414e', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'pending', 'waiting', '2027-01-01 04:53:41.88176+00', NULL, NULL, 0, NULL, NULL, NULL, false, '2027-01-01 04:53:41.88176+00', NULL, NULL, true, false, 1655, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-b77b-7583-96e3-54c6fa2006d5', '01a2cf98-675f-756a-a313-0fd22d89396b', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 2, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'pending', 'waiting', '2027-01-01 04:53:41.884312+00', NULL, NULL, 0, NULL, NULL, NULL, false, '2027-01-01 04:53:41.884312+00', NULL, NULL, true, false, 1656, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-b77f-723f-98e9-a9d5944630e4', '01a2cf98-838d-7408-a5cb-a8d0df37e6cf', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 2, 'http://127.0.0.1:39305/sealed#v1.J75Ru_f119gw2CXRbGuLqCPIjA-eHCEO3aTChEuxMDBppNPIM2KQYthgOYmDNi-RkHdR8CKI7C0-1Y665DjJ1iW0ZrZO9-rSWR-v_ZZV2HA1dSoD4qAbpSB1nwnxOlU', 'http://127.0.0.1:39305', 'pending', 'waiting', '2027-01-01 04:53:41.888311+00', NULL, NULL, 0, NULL, NULL, NULL, false, '2027-01-01 04:53:41.888311+00', NULL, '01a2cf98-8393-771d-80db-08806a673801', false, false, 1657, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-b788-72fa-930d-d2f95dad6d5f', '01a2cf98-b786-77bf-875c-eafaad21768f', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 1, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'cancelled', NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, false, '2027-01-01 04:53:41.897085+00', '2027-01-01 04:53:41.898042+00', NULL, true, false, 1659, NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cf98-b78e-742a-a3e7-1199018559ec', '01a2cf98-b786-77bf-875c-eafaad21768f', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 2, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', 'http://127.0.0.1:39305', 'pending', 'waiting', '2027-01-01 04:53:41.902664+00', NULL, NULL, 0, NULL, NULL, NULL, false, '2027-01-01 04:53:41.902664+00', NULL, NULL, true, false, 1661, NULL);
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-6ec2-7299-b689-bf507587228e', 'v1.9KLK5C7Lbu6vEO0kkqIuGcpQ02TGNDt9tjy3woruvZcGEo3dbIzDSiqETDmmSbka1blEhpEcQL2UQ2Fgtm6MUbi6EHaTEyyMDBGIt2vi4zZ9BJxtRSp1wJP-K-XqbAVTEGiXJfxfMx0yzs0_0Luk-AUvlr3950ceDWs4Zb7wK2p4mrPp9gJRO4mr3jxMcaaCiX1xQOpgihLoyXElxvH-Z4fPvVGE9WeCWDuJmY0TXf3lzCxdNd3AUhVOP5lq1MdSMs5gvQLgEuEZFKrlywriHDt58ikpgpiSYWU2x-7PXzYDiI4K3Wezqglo5tDaok4R49VxsCkFVnDpHoYeiOYznfblDmKASA1LXs9uWxTWc7f9S9sMney4KRO_x5kDjLcLOE15Uysq0JpA-qwPsL1RmO6jI01-jE0Mep2TjQIIO5fvP-M9_8TDA3q4bVSG1fqVD7s9ta94');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-6f45-714e-96b9-b5e70e981e29', 'v1.WmCCciMtDuY05h2TTczG4hh1Cs7vhDx1yxpWcI2-hKNRnG2LvZN7YSn9XQUtTrX5kDodIOWfmOm9BuMLnSKg0CisYhYmaH_JSqdSfFk6AN9U3eAzo4_R4eFyEltkttmXGD0-ytOwdDkneNE5UZ5-Kar2IgxfNV_TPSoYVmci-L-5HtX8hmuNUuKc799obL6tLjjyD6c-CY4AMdLCqUiMhW4bPYe4xEjYlS-mXQpwnyZPqddcMLkodszhjaOgTfOAsm72ZPR1D9IADK1mCQIpxgNFeBT52Mds9gHTdq7b8q2xr_qCGSq-qZD8mil1Wv_Zuvw0Bl47wa0dg3VWkg2ugB5cbhz9PryGPzz2xd_ml3O_P0c-zhggPCpJI8_xuNWGlXvHUVwJNt4RjPbnI9XDYlpVC5Dxtx-yjWDHL0aAOcv-0_STySFYXOCqedGDJh1gNOXHH9KkHNUx2wyKV4EfGpLpnB-DkcdjK-l5tpQmuF8E5k-GsTdoODgQKCbCoDsgDthz0njzUZJnJPnYTm1kdz2egZ1LQXDv8k6uGqDb8cvh5ygJ8SQ-aHCXWsQCnQBQt1_pihRJ6jlQ1ibZKMOJkynggh-nHTi64oAQi-LvyhNfL-b_dI6SRcdBbZ2Odar9wVJAk2j-ZODDbC5JJ1h1HBInClnx-w6uDO7BAeXDP4xeuwj3coNxxuA16JXzdwIYJFt2r-1bKMbuvcKv2sAUZpdacEiZXJhVUQco3_fUK0wyq_qRBvR9C1tpEL8WfLEaSMAwzVmYMPaii20LnNSwakYeeocI7o0UnylAQxsClIc7X_v4Chp8cNaM5djauDjEC-hWrevIyWIlh4Hce5TVdQ');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-6fb0-71bf-833e-ef1fc6c69022', 'v1.08ALQRDBdaDHOCQV30OCWqpPFIepkGGg3IC74ui4DaruhWA1C-BldZOXG27nfnK9kEQZ-qrO9LlyS-spkMP-FtI1kxt0x5Mk7_VgopbST11-L18VVhEIzQeMPXOA8Roq08CcF1ePvlcOEXM4kwKvXst4LvS0h8cmA11Wz0o9cugY5qgQXFBVqex_73LdVOA4C4m9c55u5h-tml8MafRaNl238arDIuf_k0p7wRr5-iv5TpNUf6s2LofMOwx1V_XFWF3z7dB-n6u0qGHLkM5X3n0tD1SJrIkJ1kmQ3l1Lw-6J9UDXcYwmlW3TA6s3pwM8obqc79ZK81UjaeTDM4ciLHnEZvyzJha6MFJQTYu2Pi6PY_jzKB0VqKyfz5xXvNdl0BtrEG-iqXVc5UKsO_aIVv2KCXOYP4ahXpbW2YG_VcRHiCSlaKQN6vr4WGJsP1WZpe8GM3yG9J0jyycSZuezm6tqN2IYcZAOZMyeCPm-vfa0gsixEzwzSlN2RCtOZkvM64Qv3ZSJIy4MgKMCmBfQkEWdSp8XkLQb3cayFfZLqb-BBsl7b6MRm4cH_4CcxZjxdDKMn3dYLEj1Zp6OuwUXDmVB-lnv4HVw1aY0gGHFSQkPPGj_21yFkws83LuyMFCfJpexqm7GnCOnSNz7hg1f4KsU1y1Ebg9UyMc-twPYoOnkORl6TUdAg6HD4XgKq1nB_-gJzGhIpNnJMQbrr64zcrWmEnpqThpCxgN6sAUz66C9_IkrDeJgMC1r2K4mTD1XkQFYoiYeTgz37Aa7YYoz7BuAulPJYqzPLslA_zjZ8EY-l2bymeM1SlXN5Dy80NA6DZ0tdbBt8dsP_ByJi-A');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-6fe3-7499-9db3-6de26d9f8b4b', 'v1.uH05k9XBVa5WA97t-yrWhSCvLj9KzoRJ9FIMh_W440ZOR2uesiHkx7922GI-kIoGzZK-8NvBXHUJy6xY6Y5VD1b4jMlK_zEALrKGYFb41LCrOvio9adHHIMoKD_vjE-AfA4hZV4R6ZwuXRY7STlN2531vwfv9xvlGtTjuXWl0Q6SEB7AFUJZzTtNf2N-EiaYuAYJ0ojsxZH51SatM2HVPC_cloQ2LbaDHzI2SwitqceRTtizqYMta4khAUV7qlvHUj2B_upJ3vEjtrHOzXeOGbysG9DvFyly2GEa8mg-RYO48kCJwXscMzNv-0JIxRWo-fzXC50czTm3M8JbpazZKa65w5k02AcYMtbZqLzahVJ2aFcSHZgNIMLk9Gsgy_eMjUXG-jRISs1pLoSKGit-rbMPgbSPiCg7oFlQm_4hF9aWCdrvc-9OwzTR1mE3bd5uJMXYtPu28tFhhsRVq_InN821WVCs3wXSPaD5qa5MVkIdMtCfqy1MjnSWlrGFL6CLdahZabcweE1KFCGj6fSYZWnCuIWn5J-mAHXXSjaefSdEiT_qVTbV_KpE7Ak3UYHeCVDmiHKKBm0ONhgQ5N9pesXvu4s0cyBX0GIocm7veeNGHo53I45jxYFuLaeOScnymSoXdZswTJTcIfRqBQnQB9tXos8yC4dkjU7OHPBnkRQChVfFnmwTnoVaA8w-FRZbo4iIahMhP3oGW8FQ_8o7_u4lT8p3WxFX3xpLEmbibmhsVMTuErvVwEHaa-k6aTu0_Up8i4beoCm_cE1pWYBDna0R7B_HWws2zrC_FkbNf_c54-q20N6tcakPwdFb2RyRolIWhVib0U4LlZiNSADPtrVvM_xdGPIKLH2HbYIijsr2IC-cI_msSgpxbdoaK6EbtUjD25bnjHxjpF5aA4wEuLl916qmZCD35wX3SRFNVphZnYeSE5gwmA');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-7024-7573-9a0f-a9ac068bf1e5', 'v1.Y3kCvBL7elDxwcZv34WBTQstVFyGGRfBCuvFIRHobeotGqwkXK8X5H636pfU85aVwqXp-T29CxPojOgb7AJYaMMfZC_F5AwOgbZyHXnpfi_ihur__Fc3lsVeAnHMtbIIIVfJhngc7Illfa0yDyMdGQ57ELQIMaiV4jKiNmAx0etcyVbhoWXwU3gxhrhDOWWFVsnsm9waZL7epARQfunhEw_yqTAiKfAHrrwvriLq_E0jD9tmFJVIMhIcwBmoeAtlAF0pO8TAPLEnK2RWFAsJ4p9RVE4PlL30iJJ5ntXN6pEC8LaiABymrSLBGfVSc2OnGT8R3Q1D0jj3OkJ2m33ke6Kbn3hITigtmQrG6gDW6bUEOpsZXPRfih-5C5eIeGMPimN2Daw80oFHHZmJfVjOxAeBQuKYXyLjlSJUc_EGpxXJF67HRX_W8tM7WxqGRtX7XoDrakoZoI2barL5zXx-blu0SadynAcQFFPue8CP-1FWkL_Fk7fVstGJS6avO9LwovVieJXV6eaQa06EBp5vH-4c74g22q-4Hw');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-7053-7719-9841-c5867447302d', 'v1.sY0fbkf502JXAegKPZT_drMWipOOp9Vu_Fdiob2z3U5l7jPMTT6ivTcnxKOzGFalE1aRULz4gZAduDqsnfJeul63jHvJdoeqaWvEJ8YFLXeFuU-smpBQKTXuBwKV4yhqS1w3tYTXYlTV3dx8XYIS8g78HllbEy8h_1vP9RWMIQWeWGWF7K3pFN_jSpnqwX7m_BPryiZFrwDvUcvmdHls7t8GE_k-zW8wtXld4umA80eab4w60uEhaWIkIuEtq9BDd2FBSPUcq3-E6yqVkSZtxOculhV9h9gFeBfybiG9tDi42PHFW-rUwu56FzB5gqyaAk-iUUSGZTVMlaczzAJE63m4tS_U4ho42VS21NxHtQQcbUdP-9CZ');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-7075-77e0-b0d9-c5e0df84677b', 'v1.oHwORvLI2Gqjnfu_qybuq2Xzixbo-8tCf5DHRcFN3Fou0Yvvw2sCXRXp4OlYAzxUu0jEu1A2gZ9E52KHh39TfVyD6HQcJH3oy6J89iMfFjO7QEhJZh9yqAMvQD3S3C2N3kBEATZYfsgIlsHcXykH0tuxkF6iFpdk5TlNoJCylTl7DhnfFacEyRjFU-x2Ea2qjrREFFzPZ_laihRKQZoM5f5TqyvJIseeL0OvY5dS6BCd1CvA528LBnp6uIavnc-vByeigv02oRfteAF4KHdrn4Y8YKUDMno35u58U300KABBCw2riWpQgQR0o5TveBZ-f1kMwDvw_ZFloEXZiTtsVGJL8EwjkM1_Xg9ZN3nUPE31vh7sfGw4EAJbVhMNekuvUQwco33fd94hocTISKJDSk1UWbOLx0m-yMISp0ZtAvhSjMMj6_jxkEG3jTW30RDmpqdapuHnNaM_VsOD8TR8JJe0d5imyt8y52qQOlsECaVDEOrc47sR26cqg1qBDKgI5GzV0FFiS_-ayNXmMOp8EPKNjrpkThYw07CcTFfFr5z4s4J1Esr0DU6_f11ZVPbBmabGmHDtm_n0alTdE3qyEErKTVzuuOpCxpQuDUb_l3WPYCjVLzfFKoQgg9ZhjU3meXDN3Mj5MAnk22V62FGJc4OY4NfW3ExyglcaZiH_poO2afyupX-6psrmnUi3VUj-H_4iEbKL1vND8bzpKoZJI-RypgNsJjS-n8ysVKhIG_7KZp_6lwM5GEGMnCzjk2WTcyrS4-TaJB0Qignd_UUzObdzirztTCGLNiaPFbRDP-T2ez5P61UQlh4ZvbPv1CEDY5w_AVEINH4eQ2CfJBVmzmwajhc');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-70a6-70cb-bc6b-69e0083c7e9b', 'v1.obf5exMgt3bVsr-DbNNIysmyMTUlQyOz1fEhFT1CMMS07zu70nu9Ceydtb0-y5le4BiC3yWWOT0AX8MQiPu22oyZrq2WvSeT266HfHRba0AW_EelD8LJWe_yBvXsqH4yWUZuuHli1CPmf-bdO1Vp_ZKo6ZP1EaaIjj-pTvmKHCXjJgJ60Ca8FKW6hUwV--E8GYvQ9r8Wfaqo4RZ2OS5_sQ58-pqGYgV3iYdTdlJTui11VQEFbEfLHCUqbtt8jXJkyk3o91OuUpo5Wm2fzQulI-9w4xy0IW6DTPlU7jxDwU1iDWYyLiJ_9GcLwpKXOtuOl3QG3x-au0hAXmHGUHjmcdBxx_7iL6hdTA921nKzT6tauAM1XdquxsP6uJjic-m8C-kscRxa1sFPZ8F8d7wWJqplrswNzqfIbNlZBBV9CHU5RqtB0SselcXCBTAC-UlXHVnWHon_C42ZwPSMa0je1uQXkYzRFVHBnv2OqMc2eky-HCCqeveNLLCs5HEzmz9b95gZFvPrW8xwinBg0E78ekoVYfPFgF3rKBa505esshRNCIvslB0z8WLAZmz6_I-4qDw2sqoyIV-52K-GUcS-bphYpmEa1qUGnCcF2_ORLe52snqjYM12pDCMTonTkoOvz4c3VA4L4SX6FO0AD0nUhmIEwUrVviAeNsZpOhfmNZRIuepoKIRy8RiCuWovsIxG0J7jLDt1B6Nxb0UM6xUKSivU2th9MMBl1P1ImvdqKuyYUA_leQZNl0e0YeKsfKdk1SciwDCLBsQleUGPlkR1s0p33CMfQd4ou79Z_2Lx9VQOAbxP0uzJZ07O1EosBwUynq11cPaBHEHtrGZ1LERr91S2uNFa4lkS');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-7400-775c-b966-4f4d8f40d8fd', 'v1.PWTU0JBnoTlSTL29P4wUa6GyohHMIPJqjU1mH4-9LNOUfd8x7tKw3uzROParb8pMFV01-8xkeK2EmRwCElBx4kg90Ajps5rkgnyTvr8LchqtdbjKHBJ_3pgJNjYwmRcqgyuquoXVk5YMhscViS01tZkeX80Qa3QicImUpGhWreVPbL05u4UT3cxVwB7bUoppoCx1iENmHTQZ6ncft1biApfjf1jFU3rHvNO3bY0wbP9CLDUw0dk5Qix-ssCICpB89rbjOPc30Rr8oZhtOAddwpQBJAHfpsaVTnJuAWGYlriNt1Ox12qDmF29p_8qyi3vdUedECchaYxLHvC28KW5Yi3GBWMP71Q7IWm61Htf5A-owp5SGy3zxzy3GPGQo5fdsYXqk3iYb7sRlnLlY8V7jLGREmhNZgxqUwN_E6m8G0WRoX5w5cEwnhplD-j_hyD9rrAfph_0z1xqQyjZR2HdN2_5Fm09VdEDMEisiI0DRUDI4NXy4agJJq0Igehg5jomhPoe7ndCePblkrsypjhlpruIV4DFtZvl6yHrPR_n6Oim_feBc2ucCDITdjb4x4VQB6bGDUGjJ1DflqvxaHwaxTTgMk86q_O3go2p-t4rmcT9UgmpR0XODYB2HPRy9Zl92-SKi5CGJcTsLWucYWP0G4xeye04WbowgKoEfX13fMNsZwXZ69R77qkc7tmQ3n7wg_nfM922yB_Txcgpz8Hiw4nKM-yDebIpHo9Vk2JXHg9GfwILowBIxLJ2g9BUN8l4UDkJFGNpmDu01GAgVD5J5mvk5t_6VemAK40Cz_NG6CPFghs2VtatBk5j-vfXslAWeLxiCj2TVcnriHtMNjeUXj6_Hpwg5uQYwG0');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-7715-74ec-8624-02979b96b897', 'v1.XFNmkUI_fR66TqVI6nwc2V6kDIJf7uCj_wF5w0KbwxcQvQ6p5cTksX_uLNFZ54qcCiwNDtNGbH-yfZ0jqfB3ZMj3CYGIvTeKY1wmkwrN4t8QWMJ9FjsbgmVyUt7LC68NEODxQiTq1_S7kRrgrveetO0uSom97JVKdQXXI00XYkNUkta6-4G_x6sQbp7MLkQKP0BLe5wCExi7qE68RqGgarL5J-5xJxcTZWWQmS_Efl-XRJn1_E06GY4ev5NCoS83Ip3gbcoH3jAQ9O5SUD_j2YRONvhKviSD548C11svOhk-vjgpsgSH_MyxBxmTXt1HvKuFVAO9e-hqMTZIdvWeXUwi7wD2Ed-ecHM9ogoST0KOU3ghYlZOikNh7QuosZxQEZ9hN2vnV7tbC02Rx80l2qRsWucVYJ2JvvggRzPwLVCBLEeCJcH6LTyjCbVnxFPG0LYMXlYeXG9SV9HbKmQmfiYRygeCjzhaoXXVZrI_Ee1WbbMBunoLH3wbvaFW88Helwhqd3dwjhmUcp9fr42OVsne__vwi_-nOsZVR_i5wTGwMOjcYJLFShTndI0aA15gQhDNU9J3-V0cOlMx-f3HyQn9yo2IcmfY5rqvf5aucSexXKQILyWnA8Y5lUnUgirnD6u_YRvOkAV4IrzWVsTkBubTeoD3mf6AwS-crGT5AReWgnVI0ayW__i_4OC7PtRItkGzS3koYT-rHChrOJI8YOm9_1VL3bVnLKKnqhwYlFRwjSfuOnAMdNAMyVvhFQve-_0dG4k7SdI0xolb6UPKve_ljBh3PocT_e4syhdewWvSGaWYAqTNNVjJO1HPC4s237bxxqAAEO2XimIbwZpS');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-7a21-7165-8439-f93af2ab2b3d', 'v1.x1kjwf1XuNptdPwt99tSsPBeM0dtfVN7ghzASyvBZizYl2nugxqYNfbnyTKGEZDNuWFHM1pSNWJwhEOYO9cF_JXsB2a981sybQkJlkjXJ2Uol9R4V5mvimcEj10pEytQcPMRxFq8qKu3mpbbeTtJUYyMme7VV2Q7KS_9cN8fGaPAZgLpA-exydkKJXGj3eyjqB0t681WtTdg4iqXOAyqjh7HvKJwpuIP-FNwRbVkF3j01x5pwa-i2DJlyAM1uC_HXccDNe1o8OwM4XQoR3b_HKLtr51LsAJAJ8ebo1V9AAXphS6C9dMsq4_jrmlVZrfyXXibAt3ihroDPeSu-ItlzLgMsWxrsUmLL-rCWJI-G--O9t87lORZhE2cl7-We8REW2vdhClAycKd9167jKw501-LwCPW_rLaMkSTudpAthQiLfENXbwbFRA9uHMZzRYaLppUDC02GAPVNSc_5qh8sDoEueVrHpgDwzjyP1DsGsfVdzQ3EaEVvvSELKG8DelQdAY-fIF4V_Qk5H02NHfVGY7yZ11cmeP8l1IaqYaUXsw_fRqU4n-2GPsX64TfiWbxDLYA7JF902gsORyOZFCMYQ9Ggl2Vqhi_b4Lu4E988Ncz5HoFWFzAwVtJ8K8dgp9VP2D_E3zhrgWhRObaUuczYU7RNJCZvEMkk0GQNDasRWonXNUfVuermGDXjHLyf3W9jm2eGcXpf14WLuPP4kZRvJweE_Lg2nqyzwc_fNoYj51-ZsbuYlEH12PJQAynHzrcyFq8NcORGGFdA--8XQe_vec2X4FUYJyCCW5ZKtL_4ohQZYvr5KlhH7TW6jLYFYiFKDMU-LZLL8D4G8SLRjDU');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-7a43-70d0-8696-84d7810a0b1d', 'v1.3XppPc6ku-zYda_FRAplRB-jNW_rMK4JkgsMxo7-2vSfmJvLSq5CnMCfNgNTeZH2AN08QjpkkSY4RMPwLg4fBF129kgdmTAzeFds6foGGI8YIZx_F8cZymDo3vppeEP10nhTNiQfzK029uZ8hwDpugqX5o0aWP2qVrnx_XNK3CNk_a0ixdrRCChsE07Jb-ft8B9IvE-rxIynq4zCWXbUtkVuhptEx9xJ7hEPExm6fzKAWXnOO9zrH6zkQEE72g_mN4KOF_V6St0LZ_IuPjMr8keox4XdPEstfKsLVq_dyWioshWHIay41Mhz6YwoSupYyAd2FUQq6dPR3darqg-7x4QAGUVX_QOASCXUAOvcGcaZRcu-TEyw4HkqhE4AZKQy28lYJw2X-88-6o78BUAGeIXfLMsoFCNP0-zHX9IkcVtcSU-PlFCBXBqJYCnpkltHjh_4NWID2Q87cnLprgwer0K2YVYcF93TEYOL0Y_cE_c_lnvcUyX06LRiisvWAsKi8JUhmHAy36dSuEHlWZd2wcZI2kr16o5_pU9Y-HPtgMIuomUEpmQpJQ7YuUVAOLnxDFKEbYRrOkvLPy_b0nVNzDUZdG4R-KDWvGfqp9C6Kj3vJYJMN8w4QVwVykaThb-Mhz1TX5Go1lhbpF2yWG3957gWG9DDMlv9BC0oIsqncY48b0BKZSTRFZnA0_ynu6eKpW4B0l7VEAagXhoORwv4m0yjqrjZlG2hEAGtrIZIPNNMi4YGDDJv_a53Ajxam1gCuW7asoTFM33kld0xPRJD0Mxc_0O-TgO2ngEF1MOUVI5_UCwxiXwVJfIMl9DLer0K7Q74GjeWU6ovT0zekT-gGYa3fg');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-8715-777f-82ae-0950291d8944', 'v1.uoXAOBI1XVZUGmPySSbsBzkSPq1y-gLI1mfIdS7t1dqWvEQ4cB8KQIMNkdy4_FeF0zc0F1rl02eyBDeBIBnGDI5bPgQr5KXFcSjXANV7giANX1JkcF4dV6DERRI4AlEl70osEYVF54INwTmBEYW2UJo2xy2FCbP65QVG5_J2QOzOPxdOqxiGy-JBK12FzgD3Auuuc56h4UYPZBI4XVbNnKoenVvHz2RqPoO5S_nfpEAd41ePOMBt8O3Jp0GYjPFGcW1Gepw5_ERIpe1LVt9eacrWP-qpSo0LUqgr3yiPBQ1MRowvzm8fVZuTZERRxYfweXgniQlolFMOymQJ0j3CMFJd5YVsX-1T4607OOa9Ep05lHTJJWr50o1DALDM9rYe6AcEP6nd1_m-Ec5EI_pZrfRm0gYRC6mlhN1PDz8qL32ixaCu7-mKSWkP4pRnZnxhL4LdDveZGZfMBjTaQFh1ghgVUeJ7bE7bMJ0lajXHx8znwIDyJ9SpqOjQESmndWLB2ja3jzyrr4lGYXm_N3w472CWW0IaM1Wf_kgD57iPqucG6l3nlcUF2B2UWMCN5SfUCe07W4n0eDh3rTXzNwIfM137XBuWuni_uvQQFnp-_2HNFyyyIGozQ1iXTYMSg6kJMlRx_4AXo1vBW_QRId9xlcyb1iYJz9heqv8nPwn2AwrJUZw3hMg99Y1O_2iDvzVdM4wsALNMApcaA6fLuotQN9PHLIl2oizbaCbLXwGUDL-Q3rVim70KMGKZnidqlSCA8R8HsUO7qWrt_wY8CcMaWhI1Yig7DTKriMMmICT1v2A6Xs9RV31LPiBG48yfELr4KefLARFHQ4yFXu6zHu6auc22ALZ-x2HsxyBuuASzeOo');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-8db3-75bb-9b05-28e711e86b8c', 'v1.wNIGr5rTbF03Yy69oKKSyseR4NwFS0ZZyJ3TWwvR3Ur7g743rW5b89wzCOYhtnM4IZ9Of8kn2k7uEEivzGb6UgO39NDMpEXYYZnLVuhou24p0IbLXUu_dCJe_INgs9xFRN-JUzpRSf08Z9IWYNof4YlGp1WfXP1tFF0r-u4-jo9C5W5_4O8KqCZu6we-enYGOm_Ln46q4lvSRXbWZ7qu4xiHWkC3_CJI70ohFeJHZ_fY8kJ1hs45x9elRue1Zdg8UyARN2WJ84Uo1jPvOY8Q0tXqKuzPZQkuHNuuj4NQk7c2ibi3x_5W1S0n4cTKD7dEuh_0T7H6bn9cPv8roG9st6pNzJG45iHq8ScG5CiXIAJffJu89yO6ybE9zEeZpMU5iUjzRdEbxMHhuQEbKV8QCarnrLF6U5jzQasOuQ06JPziGgo2E5PuUnii-Cu3Cjy5Y7P3Clc1o0c481XxirhmGjdKS-GDqTwO-8SZ3gcX7vJhgnBo1fEJku7SOxERHU_Ws8g_gC3LlDqBBt44wu3GFU-BllD5i8G33aE341Qi5uBis-L2U5TWjhU5IxzF5z9NI8STE8xVvzhQe2BkwqZqjRHH-22Ltuyn-b_J9R3ogQFi0fyhLM3EPO_TCLr6cyd_lo2ZfDezCcWUuR4XGA1v68OxiY14-yT3t-JQZ6weRPjvg6YG9tnZ87ae2VRseUDtl03BR3MQnpZp-lCnpnfiuT7_cyjHa0_YxwzmnXlF6rVJfD_ZHQ2AAZXAZRa4b0T8NsxZu9OMAAr_COj5YO9JdcV29gCXdp13Ht44sTVkhmvyxodTTOvQ3n2m-JXnOrU6Qd2kn_iHLqpTBZvBzP3RsbexPJY65XzDtkc');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-90dd-7412-b673-0c00757446fc', 'v1.0sxh6Ual9VDuDJYWqdQ_wIx4wt9bBE7h4Pgr_7aLh4q366wagmzUsr9VkHWB042rtuJUXCJY8eez_4P1VttZubbjT6LXh_9FV5LLVcnG5qLVx3OEX6h1oFzFsTCk8TGM72gfGp6bzMFVesmJiEt9mVqHsFsn1vW92Un-zwuMJMNs5B-89InyUPlV0HoQU4R65f-gtjI5SjmosN8AomLBYy6di5GTJvci0Iyp32YtG6fmhiqnsZ9ht5S16oGC3nfcKduyUMqrjm7Ui6oWifIGh0xTkPuxB_bMy3yByphL47IgfTlGmQ63m4SDuZXWP8Iew3Bsv3OgHW7m_vxNacTUErrC0Lrs_qrA7QxsBzgXR4I9YcVoE_QQZ9JvYQ_mdWnDUdxEHtoUUct6bgZ7UUdJboyuWks1CLRF24ee7_h9rGsakAIrWESjuwt20mQdrhoofMjCNYHC7tWCIL85qalwTS_TBX5BFdh_TjYVUS1Dy50MJzy2A5RmUn1h6UTC4H9eF-1xSg-FaHe0gFxgU36uRSa4fUVPIHPuQ3bAgMW8h7DxFOrxWIRli_lb8pWm4fe8swgHpn6gnE7FOqoA-qKI6s937upnLY6P1FEbqEiK7Sel8Xe_Uoqlb7ynErPpfxdQzdccCec2rnJsVFg6hCzCT0sQ6CxjEds8vShhIKjHqCPKlz5tdXiBLGWq-oNKfsxSw5D6MH1v6uohS8cKlXpXEgQBALF2tPkxxKW2bKEEv-R6nqHFP6NaC_CEL9Ox69c-EPv9ANBsZzWclEZQ005oZdKvKjvNbZJnq_dqZzmCvHRkTwv0Wz8NL9lwrYW78eqyd9_h0ko4yDMW12N8DRq8jQw4MwQStAM8sdc02gk');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-9107-76ad-9651-0883a88eed23', 'v1.aaxW9CgQpMXu4gj3bBJxBjug1Ab1qtg9JHN-fZ9aczb-3aiW4N42dsxyZLVzAg4qnjTmPses4PEuo_e5V-ajfvPlqTvRc9gd3Wy0693SLygYaosiMMVxPXzV2cT0nE2RgDQhCJD7dx18d3Hjft9feCzOeY-13svoA09sSEOxZQIBROde8zjuI0rfEuaMNCbTnmffNTFxh0rsLJIyBLvAnxEutZVIhzHTlB8xhVR2RzB4MD_SpinVueqGHmLvVAIk_ZOtzr-WcJAQC4xtyI0f5hqoA-03o58TwrWzWa63ob67wP3lgpk2uYq5knuYNwlibEx2NYxj4nzxR6XCFLcKxaYv-KgCblDIN1MnqcNUWBsS_oTNqDNypZ93CZXJdCIManhH2sx18zfU0L6nURKlgmZP0nVasinCYEFd05W_tVQw');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-70cc-7219-b291-2a359e2750dd', 'v1.m9C6DoYCvl9yvN0hMLmhfImOlg3Y1QamvZ6UnnzgnLhVN9-yr34m2QBzQwI3eHBfe4th2OJS_GBVHe1mYTkd6Ifup2leq9sm1jFJomUuG0IN1v1H1lIWmd1a_rZAS_AszNzchttaSyq0GykDBL47QXsRynL3YvMvqsLFdmn0FZTK88oPd2ehid1Ah2dg39vaV9hsBboXinxY9nbRVSG0tVZMb3s6zOJc3JohWLiJudKeBaNmAl27gDWfoLWCTHRNyn3Wk1PA2VNbjKwBaqEORvU34sVRKMOMR53LziqwUvtASE2fsK9Qzj9dJN5x7AsPYCRdvU7pThzWHaFTmKhSWaDtIvGBwnXsRL9ModVvLEiL2rj1iv_x2KZhDvozDamG8W90wiIDKb_pst7_I5Eu-OD2Rap8dgut7kBE-yCQxKiCim7FSwIOcUk5TXTLkYWNca7VFPqoEFBQ4bQCsB0UxRAbHvKjy0NuLR2md8qehOHHikrbnkeEXBztC-H9HRmBOfOcjUSirXOfcq8j6uEGOCr75bT3J6HmR9_2Luz1w2vgBvhIiELYt0xtiJalYrlSN7Ee2lV02JGc2Q9NugrfjoQyTkGBnsoUm5BWamvd4x0_kIyoCjUVHfk6ZI5Hq-xeH9V_lQmYYrAIagpjWxKK_MnFSD5_SBwjRkTX1hxapICNE3PFPx_vMszkjnymrSttXM1gXgvrdHayQesxKHBGvEAAI_kBS4VmrlCY-BCjAKKfpIAXQDYBckF1OlcQISd2KNzLHok1zBmg5AJSGZkMUbAdwKCDqWeFpj_CqpYARhdGZKs4ZKJ3OSDO1GbTeG1lnhaTNoYLxdeEYwH77eKtp7G0URR9eMQYk1ALMN0BMgDKEHpBrIxLlCxLFkBMMTzM32OKsqkyf7Gc');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-7d53-7304-be06-10f4afb7582f', 'v1.WV1H1LuNt0LmH2M4ZZdO5CSxw63sqsisJaIYtkK1CrpFrUme30QWz7Y0RxKQGVnlWn0AC2HAABXOsztA6q86ssk4prrFpaP6m4WssiPyvnn-W8dAYwlHhCeeM-jzeyfK_zgEMe4Mx0Uu5U9Wv_ifDLvVcG8GxEEKYeI6yRNFXDG9-41rfXf-N-rDkCUB2DIWWKqcc5Au1VE2RIa-FFAIpmSu-36aQ2UKBhjdncAUwi4LNDSTiQrJrlgrfAQpJ2TJJOBYSyNY8xS2X1JTvRLf3VyzKrclT93Msi9tAYFWd9SxlzosfAD2Nsgy8mCJ-RhJlnyhxvP3A3w_R470UJoIy8vWGhMJX-Ouwwhg2TKvLOy-93PuZaAbDXRFhXcr8ulI1BdinRFOBRWWS0C9xPo3t5IS_BxJaVOJNvROjuApWTxkfA5XguaXioNNSNkkfKKMkRUHt8eBqXW_i94IloGhR9JVqJ8_nQ9CQYlupxDTPIw1F3xMHf_X_dqRYkU2QRldL7TGrR77ryPXwkwgEC50vegkBY6V14F8Bb_fCuAoaI_5q-E6yStCCuDqOLF5zsJKNQ6j4zh4yH6lerAYRCh6AhKyAWl0oZRrWjd9tu7uLm8-lPw774iaTk0Pn1jhkcjGxDNem0pdEbBZLQBeixJNWLvipJnkNnFf0-bbLuah9_T7zhbzNBZTOL2-Fspmnyp-cHFNUV3IJ19iThHrfZ3ayVRGxquY88uxfTcAbdFfWIyTuO7uaBU2-ymdB3F7YRkv_YfjqCccpAw1Iwtnlz4m8r7Ti4KhGZfrqc0cs5ipSIhzezlZWVtRuxEV82XGyRg0xpUdEbGZUalHTh2OR4wol8EYfw');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-807b-70ca-96a2-fa2e10357ba7', 'v1.D9kuDjGhZbJASQhB_l4Fp1pPryHjuXyhHjEgWtpGM7EKDUCu8UeSRtQ1V9OsnMe9pDOm2VHq0vz0pzPxaVo5AYM8yn6ygK7lWpZ2Rcuvn3TZmeUEJEm-mzI8QUIhrQTlMiIuN10acMiH1nkZ6ywAm44W1Xj_oEx8SF0dkoe0G9dVW-A-i5zgzk-AI91byd1BOs7Ky8rIU4VJYof515lKA7MI7-lwT0flQbsdzQ-SNDECPZy5b5m130kZ3HBDli5aW_DOYYsB135RKyNcynQqV8FM4VnXR9ncLthR2-n-1MosQqFxgxmQtmWh49qzUCbOkkHB1m42FyM-8OfSWAngBJemQ9z-df3a0X_5_oAF02G61jt1m09uZBKt_4hqGNSup-S9_ruLzWejoQAmdggzLLPeJ0wJ7XZauWMbScb_mGD1S5_ZWuUtAuSDRj992zmlXCcLXNCTNMqsoMlGlMlqdjgypkogL_WZS85Rz8CS37EKRsBabxHME5iBPRYh50YTo-5ngNFfeBqdSbQfL-8RswDy2ZpyHQpsQIrHQ0Z8oH8s4WdUe1JrAf_x9DbAECGkKwALco-TQlIO09IYrWjtaRc0SI9PsShc4TQwZYu1S2H8vpWKwLhyKGwvtOXRwsdZCXBwSrgWZQCpaCMpHpG9hKWjf4gQCegDY8U_aVskVjmIGBsW-zckzMxbggJ4IenxPjhsBwCA55WQXs1ES6hLyF_R5SPqW1_LofO8JeMXUrOl8o4K-npHzHmNTXdMY2smmauAg_H3DGKQdq1hh0AZ5THbcnT4sQbaFrF5Dlm-M_EBM_Y1btpnLSGQ7kjnWkLMok75w2EyNfh--V8P9eY7mxPNCB_D');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-89c1-7371-9d19-382c2df6d6e8', 'v1.cfY2H1aNqEoAPBDMUMCpmKxN6F9-MmFmcZHUFgy5I9wehWFYHbiOCOdVLAr5my-09MK_uCif8aDdbyMpGTisrii0eyR9jlXXnT6hyUMZVyER_y90ROTKf8qRhqIeip_I1mHBmdisDu9UbKQ8QvDkVFdNrMKvTSfdXphfd9S4qcyGVh6opl2T3R2LoMJZ4FV-W8ErZUCMlhCR4Mz_bk9DgEKigEbD_YNbAWXKrjmZusIO8USUt6nNduGzMet58BeyyCPtvAOb4Qc9L4mkqiMv9OW0aHNRNHCimm6BDEwk8KwIVajXGeZP0uB2bx2IEnqC3XOcRXHK2Ia2Pq0dvA7MRpw7QYQ6rLZbrz9rlC2KRClw8vi52OtyNCnVacYxd0FhnD1fUYARu9vswv29me0lT_MBK5IGRHhkvir1TRPY5JCOoOYZjZqqaN-fzq7Ad4rhePwSE_TsoD6JPXgghCzqi72_wcujxZPEQ9y4sbwHCg4Hk5k3M4HKk7JE5M07fx-w57uDPabvLtPexjENxx2pR5DAawItDR-W_E0iKHwaX7CTGeKC3iTI2L8Iu5zZRNe3gwdp1CMmHr-n7KEjNSUeniOyhOCzlkAlEhQjhukEGvvvlJa23UvUyDON6IXkf9CaMtkUG-Y4tiOXu3gUaO30Y9e7IRacFHD5ghBKIpt1zUPTZY4SYou5Viw9sw6FxH-MpvXjeiDApL1tDhRiz4RiTuS2-dSCM7Ptx-aNEKv61aVJKWROWqlrb_e9Vd_bjUG5FrZKER9ptVaJVzt945fOg5IJQBAN20v552yIMy6595FXweTM3TGG5Xu8j06DBdqK-Oceaa-I2XXNt2Lnx9p1A8zFJTEB9W7XzAi03j34IQHJJg');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-89e3-7199-9faf-3cdd46f59db3', 'v1.CNwPyDM3VixaOVi_mZdK0TDWKTnyqcEOCWliA4d0S97uMV_EwnsuZ0l79VxGH_23a7oYcKyE88hoU1YrIMaY8YifXSkWY9GFK0yVptbhdPRFhXwtM4U9RN3WkG54YXcNvHuoXBaO__i7Zg16Z51mmKNTjHUkEBZDKMxfK8qhRF9rwVyKvobNSjWyEHI88ztyQPMXGGJt3J8TxTbJ_vv10I0zL678V4j1gkdxRBlHSFsSEoDHLG3aIihgPDL3TEK4cpjLAlPOMgxQlSOKbV1XUaJQaSQab3doGsy0EPo_utcXPGY3WZdiEYAq5np3WNh98h_O04cg0Ql3fQY3QlmeVO6Kb-1x-fnmdzns5NKGW8Kz3YI41CVPRgydiQszCxHD5ZFL84lmQsLkUtjgiYU_HF5FwqiYEwOFsBV2fWp9aA');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-8a06-7429-a3eb-d98791253e55', 'v1.yJoQxbR60_CxGJts0qqBERGaKyxzeZo5EC9RdtUuvPIcnVVBJVScRe26w8wEaJ2q314Wpzx2WxND7w4KkALKE3cw3CqcnzYtCripXwpwuhXDLtzfnH_Cd2Q_tkgQab7sF6-UhfYZBlTnUoMYnyD1KiO0YpYK-Nb3L0hZmZdSMXLEhlIDT742rQbzTLj5LwwLL0uET0NceXoJsddwoS8Q_Ar-jRNsxfAzVeY3WxY_9W0uJgk-HoskQ0kIF-GNvmle91aix7eHsL_bVUJfFS1RuRvFQW-SMZp33FZa85PdWQsFu03yj4f49_8wm2cnO3b8MQ-dAfB4ZVoBx6gRD09Gy9MyDBpBdy8tFWNjaW1zan77zN3V3oTfpXHakZVvYLLnQGeIurcyA5QDbwIZQ-MWd-UDQUYZjlP98SITXXMsaxnXcA');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-8d05-74cd-965e-7b487f1b2519', 'v1.lLDccQ4oyiM3dk6TmgDKexZRNXNB4XTh6WIDwvQXDxR0QClvLvq5F7XVfDlE44g_uKjePHHOHVyCTPMztoETJ3bJcSIE4MdWKuzl7S8MDROHhY_xjN4eOU9Tpwo3W07sTFgeI2ociRUw_qJQT5dRUmrUomV0iRFieszpL8k3wo9p1jJDMuGL4Coo5ny1Or2XG-q4L1l8ra3l80bIsy9dCf8THTDjcdtGLrLPsXGW_H0l-QQWTOXElcLy35yvueGLV_pRC5-Flykmn8ePO5mRUZmuEMQK3_GjmCyBI4-RD78OxetZzuytG7fyMpr7bUi3SlKpVRHcMpnvU9kLne-Gcy7nbUs6Gw7Cv3XddF6LxLt_gBH6VPEAB3EkrA');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-8d2f-761d-b8b2-c7b63ec984d2', 'v1.Z6-yhO6Chbd1Ier2imp1sdyLLGZqA4xcpJI5OEV7196O4zgd-QmkGWdVkGVLcq44dJyK1GG4ehDgykgXF7g-I1eEWZatjx2fB-2tScM0FOoo2BcQXZXCHk1YeZPLt_VshqJL8lejUV_tHJ54rle9j9WxBP54pBFqUtFlR87mbBn3eEOmcTGDkuw5ji_tk6bSjf2ZllcKUOorLhWlRICN0S-F9zutO-FQ8lbQjwrI5i2pzEmMBurXJJLY4yjfENu66opTtXR8YBd_lHq2nY8W22O7Bwl1AimfSGEjw6ygedFrZqoA5gX-qm9TzMlC6TSp_WNUfnsnfZQvB87KHo4s4-cHvzRuVaCrhOu3PZ2cceVICdXn7JSbfB49TwYkaqDu');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-8d57-734b-af7c-8e9faae53555', 'v1.woQIAFZTHHq2Go4yK-_QyLYnu0v2EM2v0mLsC7AVJo23j6liYZFSIcWV_NIGrNd8X4Gx1w95loQjSGVvwkcsPYCHHyqvYKl1hpBbgbGg6BuU0hwalngkQwubnq8HnaQBk_gxwprrcPgMU5fCbYSK3OrkcgTv2ZceEHZDjVtOfYU59NTmWYSaOt76nLYJUQs7pGcGyzWjVquEuafyRwB2hPKDOAUyXmMKCPKnXgaEn-916dNaFp5njfsfvFO7Ee0BavnRUBu_5ESbhdzmnR2W2QSLMTx5IZPoNNayB3Q5tIZAcv0YkMWp3D52r397SLEhQr23suJqogl4cwDxuQOdFhcODium2WUr6IAtjPkc-sgyyvG2nJ57ijWzD8YgDC3ShDMopvIYTdSITTU4rIX08nmT9F-A90Vhv2a3rEUQzeLn');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-8d8d-747f-8a5f-914fcaeb2a27', 'v1.wZSqbzJuDYEWYhJMlUD1-uEmOqvj0-V7YK_JYuPa3SN5XwlaX3EO7E75UrecSXwbKG8dzbvy6MCdAL_36ORxB5-0dzPuriZQsm4hX6u9GeEM2rWqkdNmAdZfaidpYUFRScf5TkCNNzmanz5ZAID0U8p1aI_EBxpmr5ttzE0teSiM87SRj7K2LT-W9gccxN15I0YpzLiEbcgLORHMtYsE9CjYTsaUAVm4Bp4DHeekaaPQ3r0rRnOnAcDFAcopX4e_5D31Uw92Zt6KhvwK0L3Lk9nJESiCHvFstNPYHa6_xh6wYQeXXMBgpKRiQywdWim2qvjCC8IItO2z_t6MHU5Lv8MVc2lSdwiYom11ZXKV90gNfiaB-sDTGt_A7XilAjPzVx3j8xjvZNu9FGz37tBI3Df_GigTET84sy5zUUKuIQVmRDmxO88a9FjriXEXJpY0xLCTtnZy8IYW5yaVzn4bgua00Xw6VPBJd8TJr0koSueBt72Prq8MuF-1rMHVqkqjU_yO6Gg8Yg1WBAGcH5dF1KVJUFLRoX8fE5w8ufrXnQRVpkiFVr9EdCpOKzbzXChfHsM3w4uQAgnyrTQyIocb_XJkTT6HzNAHCxW177fJ05aDcIB7pschufBX5miPbT_da50tgVoqjOWLW8e4tLF0-PkyIaeP9qh5tLRA1HS71ClEL852cVuUUIUp8PD-V3w16DUgy9y_YMSgaAr9GsoLfMLGAsdxg3e-LB2e_PrexnWkZVVhVTgVP_EUSYNsvjXTqAgkpeMnQjD6gTItEJWoZuGhH2VsZjH7djjPEoe26s6jV_a3k8MzO_7cEhL6O7bgfLOlc_x4KU5sYKin4X9V9Yk9HTE6UhQ5fwA');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-7425-7320-9545-b55f75e487dc', 'v1.odzPddWXVP1uOrYDGfb6SsJA53D7-TmflGZkkskEdmw--fDxSYNfgQMiI0sRX8YA-ngI_vMTcooR-Tx1mMAKeTb3je9QAVhPy6jZkYzC3tLoVUwvpAHEetqkvnsdSJtdL9hq_qr3vCBf2YDorTDy8USP1gkpww6SoKJzBVq9x_vHRv8qsqA3gnE0WPA_EmUVHgAYbq3QCsC7y6N6sH3v1qofpN1CbDkKFRFZI1xKNM6-oqDdNs8QpmWbRaoVS_yCjcgzm64mU1wLQTbxW6By-PCl_zp-6i0CLeJDQ-n6FI2-F3fi-IdTRB1pxQQHjsVOXCEoFP1SyhwWpIT_agvaSimTnmBe6eKghlH61c9qlOz5UVadEfy_KbTxhb4B9QQIZmjdcLD7QlFnNsv3qQv3T7ZnrdBJFfrqoQ5eAhKrddbRx6mmvIFIBy1J6gyIAgCjBOn_4OIcJm1k5zMxENW0RK6tyt5nT4t5Ton9lUCSKrc-v-FlpW8CyJnfPPhgN5Z7ioGzu0FIQxI-IXShVegdd-zFlitbsRe_sGhg2w_1ieIiGh0usOmxQ6aingqpjFneSvWpxP_Fp79gdW4UiiyhZg5SFILk2Ut5jKhaJFuumWv48mYRAiq9RCz9GruhF9mdEnn1uNr7dJR2D10IREp3Z_wnhjPzcLwW0KNd9GnstQEXvPK6C3FfHPz13sKKOi_rfawgDG1tz2yYtWZOB8JCPa64eWSesbfcNyqSvowgkjKPoW89NDDQkmZiApjyy7v3WDzoX7pIxP2ounipQCbSzhGFLgdCTWcv9z5AsVMlEOZSklhUPWiGmC4C7FdvEoxJtX0KD4fkm-8UovTvLY2gww');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-8393-771d-80db-08806a673801', 'v1.9T3UIfIfdkhjVT6Ork3BwIb9FswljpiURwyTOmX515_5-X7_aAKGzsdxVpUpjDkQXxQJmtWcshXmnowX9a8-_i5egjDDeSiUrX_PhVcQhUCWv-flJ2ilbeQ5fWHCrIhl3f9aVYCxMhr4FbF4QxAbnRsfT_u91dvkmSLrZbSx5mf-q_Q_GGrAHW46JwqAMLTZOEEK8Q_QvKfKaOQ7nJJ-BL3ARwSJHGKsYes0NuU-jWuzZkZXT6qId9Y8-7tfe-J7JPXsknIiyoCDULWbVOD2-Vt9NcrBfGaoDJhVn6ZBZw_SoHWwOFs_UJB5dXpZFwqR52-tSXR_G_OO6u1sZQ6bMRa8CEbzgI5VrJCgDD0UmDl4KMj33cqEnQmmMuccm84pkWUtB7JETc_5ISgT3X5Sxl-6Q_KKgrI9UeXcWYPh9BpVqPRKphgPWirN-anlqmD3V33Wvhb7vaLb2zdMV1CRLvX1gHIEpVLTTjkzbkKT4aDLMuqeATmOv_Ub7boKvea0GsoNW0tYDrEJnGrNsqmJM0pg-0bjv29bnz3Orx6kfO9X8hVF6jvFg2oVW7bRQ3H63BNWVwYO8TtAnkRQDxF74yS-LlfJXlaCH-WIgaSbxiR4KkzxKSSwD9nAxrJ_KwhkCOwojUz3R_D2Wunb_-rk37ZczgOga9o0R8ah4iv-EbwY0-Xw56jv00rJig3WghjbKkKe-eUpyRdVQjHOt5M-MWlvKoQzPHxewQv4CTUMH4vD0Z7wpRpivlNtGVvkIM9beYQ3AYU1Kyd0USGWGy2-vLjek5IjemCognHG3idnxdDC5CwC7c5vszf7O_kkwzXNgd-TKbp5fuOCNzHaLkcPLskzBvE');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-86bf-7081-893b-a846303bfef2', 'v1.IHzdBFDeZwylGfzTMMMCDi3yguS1Bp45gSSIwl739ADmewf7c5g1EGeltMVfrRU6RGno5PeTkspbDO0kF4-Ntjs6NjWr_FLoLeCaL1mPDntHPiWl0EuRhIR4Mp2Mq9Qq66dCr6kLIEyITorUwHLZoWx7jwSl0XB5pdGzBdHFHqaCCBPWe7JK5SKXgeEltkfUsI2sUfJkEpehvhgbwWwOksaD1a1X8IENM7xtpYhQB0MAwfpdtGzo1hp7NbpywPduQe4g3yMMX-xKo3ev4Oyay3nQWBgBtWhBSVOSaB4grGDvH5lYgzID1JXSSY7QfiikNzXbO48nDeEJUa5CJFT7261rOKmr5Oguo6iq_hYUm3ZnkbJJTJpLSXUgwDhP8oqr844qUBrXAWgpZuvacNJoVKbLcWKN83eK4Tmu65kG3F6Dyy-poczu1H42vreAM82W_ifMzQgKLKdPqYs-OzNLSqpmXzfpEDU6mz_GZ81aUl5mgwshpBWzVIkLyB9s2vL8DAR0zIglWtGdvEhPg-k5Z6M3v-udl0dxlhsSPno3D0_jSsvpJGQC1pzJFP3jpsX6joyprWYhpcoXUVGPLgUvS-Ymbn_JSzL-eMcm3-u-0SivlWvdsEfH9aHsRrcPuD_Y_420WFwvDN0SHVsYpnp_fSwmmFoMC0O-IqXNNfMGx0SdcioD54OqZlGjm5poa7JCpHxyTAb8z9nuzYJp6BtwtIze8YO-ub62okHZ4MS96zX5xGx4fyEnBRJ5hLrS09H2MDODMQ2rTW9rQe4Xshv2bFRavJUpIFL7hFRBoVm3cQxsyzciKln_fxOcV67GUC8tqJnSyze5XBVApUBGetrhnAfVqMaB');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-86db-726a-b605-039d3d86ea61', 'v1.-cf66aOu62n6VFat5yVWojsZ7ek0d7ZYProU3DbUCs8qCnqy4IMtKnAEENSs_Eq8mTsO0G5VoULpKMz2YZmXnWc5OZy6Eewb7BgxD5iiESSekltk2OiqV9dJPnmwIm801_SEP-90rTbm9G1FQ8XouZ-3UqxFqxfKx2USdDcGrP47j3lQKDfV4IZnLH_KKG7D-bsbhDSQoqWcQMHSw3rTELlitlEjh3oTSJbevmGFPdPo2CZ9RlLxxRl-2xlulnBfl__eZfZJb7UxF0sQQic9c7KANtmi__jCmdzW7bmSnhPx3R4V5Sh64e845QgROiXf-pbfK4q4ywZpQQcRCtaAkrezNNAEgUWues_wF0RjZpxP7zhi7Zf-E8e1RXwnEaL9cQa4aP1Y7leT-W37ddG5dtH9yubJN6s6GebOEqDcw50lvf7Iy2RIrP5JXXXKkwM3_Uw2ZfDyFiJkbCl3ezhHyby-PRLxD88IMXzMH-O6-ZmbEHpkOQn42nHuIZInZMdkAhtqnDKdKXguT0BuyYFdeGOn55oNrri_wq92le15EFFat5Q1cO96NFZTj3lBB_O2Qe1ka3BOY5OmsY1VmbtkdQ6o3tto_vZN2YUAuyaUZKM5qwHPKnYv_0rR8crcP1wzAjHOJVbh7Aj03dR48Q2yY9WJJ-VAutXrITsAmzWyYURKBekmvuvhtxH0VG-JX9vLicq91Ry_lP2ac4ycL1Qx11HSwFDAML4jsRJBPiZmugdP0hWAK2_On0SLd6nNGdC82yqnFRTEZOl9NtcETLQ-DQek9q7j0t2N3PJGAWP7IIXqyyzSh5XrD88KG52FuN93CfrQnwUZeJ7EV5AvqCykFKQjKZ7r');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-86f3-7376-8609-5beb570655f6', 'v1.9Iick0BW_eSQQtzasow-jFmOAAq6ypX9gh3tjQCSv4RVFIzORZxZzu6QslNk_Ncz8gHA-srA4sa9hozqacwSr4H3xEPrjeBRpR_YcTtYAMpZ3VivXHBnp8UeHbUcsCIAn9CZJr4FaoJ3sb1tybfZozRgeV636A7TS3KGk9rYmULcNtg6sKl6gvkgEZQid2ymj7mXpbytWckEht-DijtYOulQlgOthV-7qczthYtK4hW3R4GJLCY1yJTgOdNMXk8gQJJzDdHZFjbR3PLcnJNReGBTxD3mSxP15z42J6dX-6WJOT2rPeOTXkLXyCOgyhfb9ji4uldzKecW6dqLBgSpS9TGkBfau9ZMA6qMnGQH4B4tuH8cHaRBA-FTLOBUL3-YipWpXRqtXkqwIL6cuPDUuFu__4_Qinyo_bG13OKANOKKQxdCvqb8wGwWGWJ2NCna4s-FqdY7BgrJ6SxvyhB09eCnkhNDuIHcD0HWGNJZuu-WJrJdDim3z_YC30tql-2rldQQjqlLn7dgYJ-tpaBEjwZw-VJk_saQG-FpOW-2xxTxzj756XOJfSVgly8ovMmQDpFZBWZ1GUXqtbjIcD5rd0GpojXki438QKLVTYc1cfr6ezPWg_0p7E-Vs5xYyeuaJbX8EP_c19Ws5kKOzEA0eauqq3iFH7ZUDf4CfhSJksfNItwgZEvGa36iNn3g6pIA31-C42CY0o1exM1Y06SPjl3WkCWXBwgFnTsWRFCH1SZRm86uz24b7y4NUiPmWN8AEu8MY-KEqxlgjCBIvO0lg8o_OlGwn0-G3PJ12nqW-5bF95Z_IFYLpWIHPxbnQ3BxcvzsA8iHY_wayfmzk-hHh8FPRY1okcBcF-SK2PMmS0w');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-8d79-708e-98ab-f1601b12b192', 'v1.52e7v6iEWiIrx2kEdKev4hBWTYrvDoilH8uFuv_lPLP18uhGk1owp2lVS3y678kwTHAobcReHb7y-04z7svlBbeLL-HeJlLOSSGQZzKpWQ4k6P4HHu99NgerQeoP48hTMgTa7ek7UkqBhmo7aaQF8RNuz4c9u4nmHOmgikMSo4q4hNUGRZaYQ-oDGusqGlHy8PqbOGZL5EmdrNs-H2lE0V6kpPbl--UyKyMXNHJoX8efsgACjuRn2UYqAhxwij3C2G-nsPtnB2ghEK68OD_ahCUmLUZtp5x3MmEI97ugzupCc8QKEiZXEQK8Ufl1gBpeoqXTZOfL7opbFm5MX1WTu_umoLnNDqcP2nmYVHRnd7CUGePailxu72zoyhyu49F3vAQfupr_gdTLG2bGcmKCt_eZCKF1Mt9TLJ-zxvU2nirA');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-8ddf-7154-a5d2-d633a9025bbe', 'v1.Xc2jzSMmj0zGEi80HEwT2TWuA5VZ68AYXQ9Q99Fbiv83bFC4B8yaNiwTMr91DfxNT6wQeEDqyzU1gfqJynl_9P1A4YfHsGyXIn3DOt8JPDWsg5CFOM-8spmAwI2Xss8zgf_ZZ-8SRLLVPSkMTLq5JQx5I6NuskEz0xQZ_72RK6mqoFcivRyuzgWCIgD4fTmfO7EvodwWvnBuX5nBTct-SfK-XslfQ4lgfa4WF0KrN4wlqyIDiTin_I_p4kPZ2KpAwrTupT_o2CiH1G_k9jAy1TAz_jxHLU5qFIK5vNGE362aObWhztCf1qkh8V5qMYd2yXzrmvyLEAgjK5qYXFsCYDSa1qbXZrio4i0nSsSq2A-Y2_mT_fy7GtEiit68DnmttYOTooril0Qu12hHmgkILCPeB8uCZnEbZCpkYOB3GVNyYZ_z');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-93f8-719a-a639-0aa91770b24f', 'v1.yPTGdT59bDnDUJvmDUYmDii75KzxXu2ClW6A2YEjW7Oldw0q8eC14yM9xk4Wv00hNy0u4dMqiS9U1JguxLqmjhTjMoWsHeeFH6XqBLzXJZvWQaXuUorcGTvlZ9czqvBYDRPcJBjR-M5mjHuSPSAfqQHvvQb987fa9Cc5qjmJiFgKof6oR4LIHSaP2nhxuievhpv2-b1V1-IFngLb2AjLYsjwu2qFnzQVxCMXMcUdwlebOdEhwz-RFcsHzPEqhzhl0_Rwln0JnRSrN6CR5Mtx_zvSi_GXZ3uB90_s7Pjp56LLNEPj0Ip2fmXUQ6TAmNThp2ERSiQCDAQr4p9y727NmS9TZzG8nXZB56AI8R_HWQ-TLq9nXKXw0TzQSlAlJJMZ4trpDIbAKHgBySn-tjSy08Qbh-xrDMKrBtynQeAEEhU1Iah3w8Zs-49YRVJoi1uVatT8L6z7brJfCOSoWqRModNMik8Pb0rrqXP92zWxvyPLlrdksSgC6b7Tjt0EXNYqr9iwCjxjOs3lDiH6ws7McAtyRbLRL3M0206b8KzJzEG7NrTG5JymBB4g1FdNTKBoIpR0yaAIamBiT4IvNIdBIlyw97UAFvygP1NOkhVzr9rvV05delChBEsqAfHbBleA4iw_cZFF1KSJOz0nLEIn8sPrPf_XsOSMpfuAmnyq3NthJHvoB5H3t_KyDU-kXPTmWAm-LU_LI-2u6Ld1dfv653H5GvCKEDgMhsQ0lIZEG4gmQKMIL7T04Irwn-mV4xfETnvaXtAbzWY1V6Kyiss8EqEOVvQlnyr8XQHckjVtluLB_-YX-SFNCDAM4fd93VXT0Vqx6FOga9FmR9DpxtHYkYOMDKU');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-9a4a-7498-aea2-f846fdbbc655', 'v1.6f_cQS1NkZskBJZ_sLuxoIPJ06mlSiLVPOUPiyv3HX5gWDeRt9rcfg1-Yiq1lNxQo9rkIwuZf82d3JJrIuNga9q-I8TLE1-bWwlM25SI-s3M4qx2L6_C_9CczI5OO6AOhpHidUopm6P9TaB-TegDPrRxVqwn5LgXrz_0elr2nqePWdPtrh2jVmld9h41A7YybpgrjjOUsbWdXqXQqD22TByAa3FG7nKEhlAmFBbsckNvFYrrJSYmlR4DidHnN-noj5gSUPaIQGKnCGrVD78GDxMrPvA-xLOVySdy3NIWG9zMInC9bx15Z57hbUP27ydD34yhSgcwjRIyqlN2HLuUnSGBSfzbRkYX28n8x0LBKNviynqhHx9ro08sJk2v3NyEF1KAs5jtGaoY_YnNNBZuidy0OiNK6fwtuXhZffSnBQ_VB6DPXwQe4fRDdsqfKCEhiNGiHn3aV_Ih69rZAFTzKvLDHtRfWryFV4jCR2o0pMg0O9YMKPtPZz-3Fd2yNRRDKavi04tYlsmT_DbmGZHjelyrrMb_exrvqIw2s2tYB5VMIezStXEYNxC66mOqBzobjC1YLSB8asSLrlpIn0fSNcAMlITiAsQ04dnmqwrBGhhQ5yl4UOi94qsWLS1GtDMfmKQrfbbvemlzCezNddQSAkHAS9XkOuMEYQmuMcTRZuKrpus83igTycVumaa-lT9UXFAEU2sZ0ePAz2mLZYmasDlYYhesP2u5Ltgwr_A5SlQkVc86zt9R5W61L3CZrP5JaJQAWZGmpbux683Nl33cABVNdyUsD1-D2xtt58-Gx0qqeuyDguvU5gfZ_ITk-cW4IyUPklmfcA3laZzOiJsXn9o');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-9a67-7388-9fdb-b21bd99ded2d', 'v1.ApzSOzOvREdlYrW3YhMMM_KF-AmHGB_SJoo4o563jpdVL13Y-3lqjAsKlJKZ2VMUwEL2mLcZrEcYsU8rbA35Bz3u6GTtJ2sTTHnfqPXfgfHymIw39-g36WkIUQqt5t4hrLwhTOwxJjHICD74A5jnQIs2PjJBhrJDGrqLrBa0s0yusjfcGL__7BKZVq1EFcMMwzn1slNOLDwS_qrN1GexojBgRM0QKxNZQ3BNV-HZzSWaVUmZfL2iz89qa-nvdj2OovDCWpTPTFXU1usbi_TlSh0pdGn1hbs2KV8O3Og-QiJnLpNAjfCCrmB-bmGLSeFAGS5YRtog3idgqh_ogZw7ZVwPMGUEwke7VfF7f8njQ2-FMtEpJSY9_BI_EBHfpbcRQYgf2jBmNWRMksafmV9p4Ac');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-9131-762b-b12f-8cb008308981', 'v1.0Q25K5pOkwrECT-DhoAptuizfgVeBIm0xzFPXxf6P4PHHWmFF1eoryyA8kob1hyTGaMieUKcXgKnhatYquOukyky1k-OEyZSc70722_QT4ch4b8PyrmAJHnfljXpW4mL3yElb5ivWm0x5i-dBOLvO8Iyr5ZXRWykWsaUSVaiHPtzahLvpGvY3vOi0hNIJoCGy7mjfEmQ4EVcjjm2oOV9GyYNx1y5mBJz8wWNfHvPk9Gh7QCUZkHiUBelLk4KmjovfntmpAJbMc1ZjH4br9jBzlUKUJn6yIm-7-XwZxzb81Aeynl7DLl2JiD6vH3GrAoQGhA_K2N6-bdLyQpquQTjETYg7VI0q5KgZuuK5eNpdlHYCgPWoZif_w_Q_LpPAZZtZOm-PMNycH3T7qyN2hoWTha7NXILQP7kcmfvlTHhph5wvFycOC0fKN_CG2VcgNzWa_td-un4kszce_Fl4xNHiVqzvtg4oIgVL4zU6IUR6V1W3YqqBQjr9rjMIPZzb3dfCBUMM8NQiMX5eo9sLLizNoJOxSjAiQYFpDdRGJN5QuQFFVJwozlmvDQxL0FAI1wJQrwCPPO3xmkwWobDS7mLvUbDQFOGVKA9jGIF895r6qqIUDLGQKBzELoxL1dqqnySgMFBhk5FKCckLWdTbh9XAfoDUwnrnWrSsCdylcfDyqThp3k1I21akEfrqpqsExYWr-Lo7B_IvJVj7t8nuT0dvMDAGCa0dInyiilcBVE1dpAw8dbNECSGjF3pkBpyRzeeM-dJN1Z3AzgwucxLTHNDaORxZVqNP53eiUERFudZ8omeCGmV1Qd9teamPNbIp3tiSARNYWMmIvGMyf2_4_3AlvTHd-2LGoRzOB0');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-9712-7346-912d-1d7f882f2df4', 'v1.eIXzERHSNtIVArk9tKIqwdO9TULRWSdoT9RO9Rz0qFuxyKPffT02LKSi9_DA2TjQm3UqxypUw9ncW2T3CSpw6eOrlauyH40zKWEO12hBszoOW-eGB73QkrhBMvDcbAqQgQZuw41XgFxoM6pQ6NDst2rp5xLWqm5vKdfb8F33jyleyFL9WS7zJ5N9SNnrONxmQkyTEkFYx6yl5HkSauq7kQHsEbRe9deNYUaXJRgCSCkSiRy9kzBhVcbJSAmDCADZJJqVDB3EUkVh677aE_-uYeKxD1tx0ksLohhyR-lobFEq5_16psI2htMBXXPEY6p-IhpCkMf09uKFC2e-VVtoiJnYLtAMJlaamdPZAUcDknx2ML_K0B-34XbFhzrTWOf7lmkcXkETA9jE2wTzydQ6rpbUx8cUWWOTWwAtljFVy6HSmS8ZO20PstermzRpITvMtLB9BLd23fzcP2yGNOYYDB_92iOPYGuebsHEO_91e_8BiIVe4PWwTpf3viKsZ1oUQZ_jKRUmmbaxjWidATB22gu4b7GMWF-kgf2Hm7U6KAVdmS2JCE9WQPrBs0qJsl6pKcQ-g-suxUMbL3pyMNrdkBGYy1qrqySBorGiv0Tz_nbDPEI2fT-Z3w2cAgP8FXM5HDsqaPFzBI20WGn-BjybQZN_YEXElfS7JOl4rCJ9DsOhJw1XX_dAo9mYG0VrUtS9KiMbjeUkOyPvD6ZJXU7WwHs4Sk5-ZvHCf_w192iZlOazw6tHKBrDZaL0qFv4_61fICctjNwwMTG1aC8X193nWWtp-vK9HxVrBBA1yeoPv1isPk9fHNpydpmSqdbAyC9O1JF_9snTrd0XVy3TbEXIT6PRRvfhMRE');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-9af6-711b-867a-2dc6d6d675b5', 'v1.s8lRFtFYnekR3n0vMKT3mnUn27iS7eBt9WcmO6l_qh74Tgt-Zk2xF30l4aCKDIyTfUy_gWTT4diKh8Z5XcfOuaPkefXRkPIcH9mku1M_l1GeI7Ik-qsPHtkSn2cSX6QixG2xEZGukfr3Hs1odpUyJKSqTDGjusrazq0MTtV4sGTjWm-IYmkcfOX0z4YkSrghFpPoFOyIMtNg8CTb_WpADWbccIzIHQ-I2ssIt9KGlNAI8GvcmyagkVNWtZpEhzphBMrb8UrIYSS_MEoJbY6_OTSwkGcM9sRMm2Vidx8dy8t0bXtMOxtp9s2iuHtkixTrgJG6g3UB2qMlSGkF1jjZWQn3f1MTwAVvTopWKIFbBbA');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-9b00-74e9-b0c6-c9488bb8fe0e', 'v1.zUlHZdVOc4OgTH-GCa5b2kJ612Rmk5uVVl_qdwT29AwSc_i3pKYECIUnEk4BhSTWYqbgtOp1H432a_-pE0xm_H5s66WK2nwoK_LfwN45AJt-bZjq5aeakoUxXKlxOWF1ADC8OzCllk-xBLoaSYySUYR5giSN6TGR8EEzyNik8f1dvj1Ftu3lLSPdcOawVxJ87zHsRs63-dSjMf8ylcDD4DhKxZ6CsgjNT19rh_2vY_5AIKwdJr9djAegQ1aIzzSqt2xNyQ0dkkvkOO_UtOtbQaNCFZmauqL2kMHO242MKIslWNgoBACVpz0lK0fTjCLEZT6sd5Xco5d1XRJQhybmXLftScMOYudVFKVbEToolO8');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-9b46-75a8-a282-ba5edd6c1196', 'v1.Ma0bNSD6e0BzpYQApA73xh8AIRF-ZA-riQlRpqofk0LLM_LQ7lGtqSuGyVCXXNVIpDsBS51kmP_vFWZHDa-t1eLORiVAg-BwQZqu1lUxH0AvY22hIm6LKw6cnHGHFyyLZEDZTTVhC4DAuVSXTbDmIqcjy1Php0gSkI_ddAdxGzQpivmVCdyhJ8Pfop3OpR8u-Sc1yW1rgrzy6fpnQM_VtEtMvgT5y5dkiK31oddDzXpsXgCF844Dnut4Od4hB2DuiO7FjtD-t8-o3wFxJ0lNdKlTvcFTC28FjKk9daQ5g8vuSquXyU0u_-B2qfh9Ra8Jvs6RgVbYVj6k4TDlUKEbkHyckUA47S_Ge_Fr6xhDyyERlby9G-I2Jpnkrq9hRrHH5xpy3Nt_5UB9vuaBCYGng74KgAjsIhEfkAOrM02zynWzB6X6mkVAONbFuE0sA0cgSwyKvinaSZk8DU5_bJ9xMy7g60FLozpjtH4NliTGFMHTQl1aNIMjK2TsLSrKvHVfVdHCbrxJzvfJBHW5TBSrTRV1kjOK2zqfQoi6nQtxP_kRYjXRC7WwVmyaKzX-8BHIv26ZF8xhffK_OuqupDzXqGrP2vMyvpCPZ6EOxOn6p5zs_4BaSf_CUjGryNl1QqPwQQoylIqwKpmuxN1I83S37ZEyxICDGV6WWAGTV_oYdrPs9PmNdw92cn0ZqeeXO2CLVitZ3U-h2O_p763Vt5D7jbiw8lyB5QV_1dx7aas592PgsvfaAAXF2r_r0bwUvmCk4Ohbs5aVwTeqfbu2uGf8duHhnXHdnEmeifhsnIMmKqLCjbD_ZWemT5nUdiFqUffSGzcSQ_RuPeh51LS9G1ut');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-9da2-72b9-a303-8e81fd554ffb', 'v1.nUYQdbur6I1Y2yAbcywmNyJYx7ucOI4LbyYPp2zQy71yk_Qvr0qayOisgjFt9zc399iXUNEiB3qxzgfkkqe_ehhm-zmhe7sQsupf0IgWiorE8gcJUSp1wPKztmU_W91bPkXsMDCe8ivus-hVCz7m_zDlytWybqvGI57-uT4IZDF9JhggXBE03nQZ1_u-dJDU-wZOF9KO1rlL57zVebe8OjSJ6hFV8EYmYNk_zmBM4w8IziBVaIDy41DpprYRoTW9ZXAqRgKh2S-hmN0Y8BDoiSykAHCtTPt59lyTy-5jYSwFZHJntgLrYI26cUjn8-ss9MQkECpTinNlfBx7knElXrIAKpeaPjeInpS_nz_3s-NF-0_vwgHi1Juxz0Y6feZ1HRI-nlJ1KT24zf17rkH9Yio7n2qKL5H75b5S-8BggPtosNsStFYAZu5sP1s9K4u19fiEr8K2NA-D9IgqcsaWcHD6ZWW_CoV7FFobxvAOscAnOLk-R4jTaOsX7yboYEfvLnL6egtkUUNfCIs217HAu3qlp3w-Pi0vM6fJ85XOGHaVWMGk6FmLACspFcGSA-i_XR7AqjSbfObSFWfcEwW57_FXUFm2vd6_U1sYkoadyYpv7elZfdDRiuV5FICuGYA9Xer4fX8NCNyeJjixU26ywTkJ_VvZ-KCbd5B2ZdfNM2DN9ubW1_5YRrgkIPUDKMXrr8JytmWD3Oh8jsRq62eefjKvqwDOXw_MyH3lb0fABn7pVGIaAxi3O8yF0n-_wsr5gsZo3zuJDMxnOmL7aeqALRR2XvsBBr_eKwr8hrBBeTKtn4pxrhJh7LkGgPIkMD42nA46E5p1TjZQ875vQ8E6yh9f54kt0hU');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-9dbf-7240-a344-c8cdb6781016', 'v1.Ezj7wCxnw5CIpxHLGT3C7e1igcpZo46FAIFVKtlowEscQ_IKzaDlKXcL_jJWMoQbUolpcBI0FFMqq8ehf0u1_YjyQ-A3XaNVUaSUW3-jveZrhtF78FYqM9lON0CdnwqbkWABoPYqJEV58xAVff1q-WoBQ5jo1gG9YBBuOS0-DpwoEIdFdpsRQB0UuaW5k8tz_bKEO6ryWhTmPKc1HPqkWO6hCuqryELbPuM9HUvITsPzpiqMMXCk5UJR06mphXdmVlc-nEyBL55a2uTfzfX2MqNEfrJmdym8JsmIV0mA54kwq8OLFFe9CA-YYn7TmNQepVtSd-mkGt-C7mOC94kprCIl0oYdsRAKlqZwq7zZmLZugTVdTHrMsUZTyEelaMYbHeL9sCzLERi0eWPJBfd1JazueDtVI3NAxqyxSjAo-C2fNLrEsjtq8o5LBPzeZHFj45oxIqX4czK4pVLQ7-uC6AOONG6N0cizR0dRSzqeqk9G5m-fY81BByYlZnaB8EpABnFo9wv9U3d7eUjk4CN5shpJiPXNU38rjbgtHqNYnuPcLzpZUKvxVOc1Hg515142ezCu-TNM07PsXezLE_vuQW0qTAFj2xxyFWLGrzYTclIQiVuBt8MshlGCIN0RhaOC3DVEnSj47oiTtky-RCO6g56RhMFDtqD8KYDh8xGJsjGfWitCx9guZpAqpW0W4nW60LP4ioCMJuQ-2OKLadRoaR85b48HJMXtSLWrMn9GhuPLg2T97N034l4efU9jbmPuS12rHOLWhiwBZm_xR5d5px39lXGHYHS2fPtRio6sysRhnakYjwP1yizfGOWQpMrNyyWfqhlgZBV1H1mWvmnbZQ');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-9de7-7387-a109-2afcea8cc55c', 'v1.e9t_jEWRTuZd6iRT1uDlWr6zkBFvYNdkiBsnWjQdCdnnskyB41v5JOeEvbfdzgvrWJIv6X52ejEW54WXvcxNe7MAGP_Op0KSdzcuTQKXBK5xzZ0IifrOilUje5dvqLV8dWMTTnDPWREfzK2zb_m1TRWpqdVLxI1pCuXxWfqaaWXwjMcX2KfD1QYo3oTmRkZpG6ZD16KAxtIXrtgOL5LdSfF-CdpKaSdhXQuI3u4zvRiqmhghNjo36-QYgoS7EA3u-zXa3ILoWL1HnKIkqMbm-8qKXXHwxhnUfVT7jgBNbD0Ntkx7PYZxDN90YN3-5V3fdkgjJctfKlG27R2RrAcNUxrqRjo63SJtvzXdUN45p945mASIeHD-_aoSq7Y9as4uqFbLgHCVgeoiRsy8a880I4_6Ki1aDnSWQGzFiMx9538yO0tmPzv9WSIkGgEoFP7scao8VP7Das5Zc-ACNIGrzL0-b0v-IZFIHH77Pgo0PqYuu6JS-qJrDo4v6pBHgrzBBS8V2ptuTDaNok7kx59kq0mMi6cLR0lXIxKutZSgPhX28v4knf5pZNW-QczYLtSkdHHCjVrmbW5xT3W7p2ZtYFMJQC1CrwQigFfzQ6CkYK_3w_tVnbPkSBouT3MCCdCXCnbqg4hAmWfITGgkmM0kC-YfWtPAX7v_k7Y88kmsZeYjhcFEw1iwzewezwvHknzxomSiMq-5vOI_8I640MTdQiaTkQ2FocV9kVlkzR8DArc1hpXFkTtixr0bHUcuNO4LZ3rJ0LnHw9BLFPaddkIodFBUFq1VOJpC4lIXSEk7JR9Nd5fF5nxqLD0KjU29OgDBhCzPwQvp-ZU2ldQInBhTzR83HkpXzbhN6Ei3Xw');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-9e06-7306-8217-069060861102', 'v1.Msy_Wo8-oYjg0ouxNPXAi7r5L6oBRlYIxtNGeIhV7Dr58ZP9XfGOBmoKSJBJO4rWYmKoCpzRDF4AOmJxOkIXGFqGpS48Rrgjb3L2lCMboG5qxWFhB8O04BPDK0ftOdOIaxC-pYBsLBRkhzp4LNHb8UBEGhdXad0bkCAt09FtUVv6hecInnnXZ1MMKRsCbjxP96vViAc0_m0ZYin7D778cml6gP4_ZbGVa1DkpKmxYELnjJHNq4PUBnpZT7Xs1MRamXaMKrP9mmVbcikijOQ3CMfWYHQSqEJKEkNLHcf0PbwQvOMSXLPh9Wh8qfe5nsyeuAIPqPtJgl31K8VWoKa8qIzN-tDMn-DpeLr5uCwL_hHKCmuJaYiT2ws3SOzQTyeaQyD0SshnSVgOraLffaDL2Qd7BBabDxFlnR1pl1-_BAOS8gqrWPj1AQBt0mO2nuUNbnj5mCeq04H6RC6ecirr2z7GMkOkXzveQrBIKJ0E3AtZBEsXzDUEtnKCj9qW69gq77lJxnv-3-tgFdVUndFSVFaOPiUiFihnLIzB7iItY49IPu3zccnY2EqEjGLq_Fh1tegoPtMIl11izndFYazjcr0b4HU-oS62eXnCKHrpXpdUyd3UvjxqCrX39uu8QcyCgKdNGyPy_DpLnfm4inqVS-QLrmJlsPNjgov8HfEllS6NV7KqwnzZqM_WPX4Ab1-UDrknj9__M7Aw4WDDdZiKx5MHGrdKuox7cB71HHrmT-fyTx6oNrfTInXxqmZGR4SY4XAfc2pKNWA9FgZCwluW703LaQ8A7XNlhz6b0k8L4ccUrQ9s8_alzBKKe_jN0QpOXPVpvYtYgzggFatyq6z0ug3ibzyYpcgBzarwFw');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-9e27-76ef-bab3-9a118899afd3', 'v1.Gra6N0oeF2fgqQG4b-9U8y6nUlH-pIuok7s6PVisnuHLzVR3VNg34bxZbHxy0jITrxsmLkdLan38o1Ag2BveDc74oKIuqZx-ufhtw1_RBOWQsYAJbXo47CqqHcCx6OY4ucy6ZQnOpf-Hyenf5FCeYsmX2LQ6PW7DXmI55VEibR18ENSE3mfeaGCQqv4iJU4GLRRH5Dm8ZPO0fQGvs-3p2IDHOzyOYF3fmjIfW4BZDJzheBvWPqyDLrUPZ-58CrYazwqv76qOTKICbHam4Ht1dj0y3pQDI96opLCg0vMcO4fc9zeLOcS4oe4b4W7_F95V3M8ZiR6r-vUR6_Cbn6HmFoCq5iZxcV8lD6oxvP-0OopyRRT9w9bXK7XLWZLDNBuAzlaRS7vmqSmrPBwYdJR7KUa7Wh9kn_53WYpPMeRo');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-9e48-73eb-b61b-16e155c5d5f7', 'v1.gG42UzUX1KT7ggqXCjwcKjZG4aW4CEg4DH23sk7s_AiSDFLodFT4WNu74tEJvFwbtig_6dJtX_aldXKqfbH-g2-xSWTyVGkewaO4jZ25NQnhIkHDK6w5t_1WA8IQQNA-qeEwi_pw5dXD4EhUYpSPvTv3lK5S8D9NpJinnBjOt8Lj39tmNmO1l5a3UArhfQlm2t-Rz6E4Hp6KuQ2_rNeRrpEYW2BK574vaVSLhv29RWX_7Y2zcCxhKfQWzZ6krgUYIrDiO7exmx_5KnkKY-wh8cnfbjGmazV6dbKNhSHLU_g5G13HvuajiKd4FH2DKGeL1lYkuX1tdyz7BqvTU4jINKD396QCeeOj9AbYopxtPYuPWF9ov04Hu07Fy9lreaOraIS0BF96a3oM5LWeT04kIELSy34aE5_neIT1yVI1Vsr-KutW6NjeANwRoPSfAHUeT-y0r0HZeUmuc8UN7HJZbKqhqkB5Y5geS6t3AwHz6K5D34p_e3XjihBQNLcXf9TfRJoUBXUJt6RAeU_c2zarbpQQP90vWjAcU8iiy-NKSsaOOUo9oeSLx8fHJEDyo0k4hP2zePFJKihRrhhGBm0vrn-yAAsWxATqEAYWp4D1zVxem-puW-P1oLwDdHZ9qoWUTk50ue1-jwjSHJLJkoKN93f1AGH4_a-Y2xcozAwSABgLT3FeJ4dqNxngujz7Y0-NHW5fvrxZKk0lUA4YrepOZ3847ObYLsBqyB3B9iGAvfh-O5ERhk3VFt5bqMbAflSpBIKYXtSs7cpxYBPM49OXr7TEHJ7nfsjqPBIaTrp8f-dMn74wRNEQhrCcz3N1qNyz7Ol6ILHcyIwMX5orloaoq4kaOE_r');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-9e64-7637-99da-5732cdabcfc2', 'v1.7c0E_dQY_EeDYMZ9wmBagllmQd4Uy-5-dx95CmsrP4iIisT36eKNJobhUzcOfSbQNpMZ7HibV5rtwgr3VsJPDD-S1nahrcz79HvipWwfY8eOmTVc98xtEY0ej2x2AC-Z5peBKAlFb8BGKcY-J1E5CVGM2XbWSpkHAj8TrNnHpTzAi7Kuvc45sXEObaKaA0I3oVavB4Ld05B0KScgzvP2u22zCdVtBErbghjjflS3J1RaXbwKiRAUpfckGviMwBMhK75gRj6zzHgRNhQMnjsoelPtW6ezzNOB-FT1Jl3bOS2D8iudINHfEeqr14f2Xijt0BSdmy_yvZpJpGqcdoEMOC7g0CE-SfWR-w5iNPlVyATubfePjmNoagSN9XhZ3E8tR3xcNSFv62UYrB7myBq03d-RY22LiyAEW_LRYjC2-pQZpe09jbmR7kQQqpuQrigj9D4YUta8KlAPXGzsN2DqnYL6N6UnhgYBIDSY7-lFxWqKdFj0YVDpC_ZVSbuJ-JSGBCMcLJxo0LCiTMcFFy4-xVh68xJRVLHpnTMopMTH2JY4bphz66uDfPSrlkChK8T3SGjzuf1XHcAcZqT59OlwxkUoWWj-rmLeIM0iHXRLjhem0bX-Yx7E9umb_0DQOMv2qbju6g5PpIXHPKwEk-CHd6VATLkn2kw-4tHM0rqMTIZXu4Hy_pYLFqrzeEAN3uDb-hgGv-lBwODhwIcCQDWVQ5Y7XR55FUJUkgcqgAMVMOmxQWznojutreoa-HEGQOAFJne_r_UDYROIrj9I3iiD6SOWpi_bFTFJm1j9Azco_-tz9emSSEusyGv_nrHF4g1goLlMpVwKAOwuYmsvikF7aFWmJtQk9mFAoI4rxay2NoFcrQ');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-9ec4-77fd-a515-1abefce9b94a', 'v1.VBBHPjzgEjJWt7S8kOGRzok0a2oalq8N4sug3OAqWGyiOJ-H3ez23i4_V7zl9dvpmidtMzgknhX-uiB2GXypnpKty41j-3egIM6bLsmBbK5iDpkYdPwuAxF2TPVDmS1C8I5of4rTmm1UOawwKGtw6eMLW_f8x81nYz-_0VHnJH5SkSgykitIESoXlAuNB84nxlnPWKBLGhejdsYulkfA4mfIYimBVx04OuMXB7sHi7Ixsk_nX0cEPS4jPrKxcCEnr_B5cZAO48hHwOpBJHdtFLVMffmtOh6aTFZ3EBPYpZ0GLcVly9yM0gpT7Ic0F62_mIm79GcOL77MqkhOBnIvlsRMpj7O0klAbXlbMbEgPRhvgOZQZqo6OcAPmhag6YUCUld4z29vEZqh1rjG6tbX47tRGabk75yHP8EQwdvo_KUpXNwZ_KbSOTODGAogwug20MPxIFRnSTsFfIpDJ55uyurXIJ3qoVj4bQNQwiGWsJaqLYnPT3hqI_qG0euT79SdBpMYeByDTn8lGwZBBzk1GmiA_vizMLLauQD_USZ9_tDPbKBfnJlR97ROdCSAgVvR4fRH2kDDxxLiCYFh1X-EjlIVcN_hqdARMzoybTl7F96qgeHYLOH1zKVDGWQ2EaEkiVYOYMYzKERqI1vfKm8YuGVVJUYDfi7my83wkrsLPGRTzSzFrqB65c-6mb01-0B4GjES6FTZ-SZwpTgGPsOIfm4TLzUGNlM2HL9qusa7deeVVY7n42Tyt5coFuWvso4LeZQ16T5WZocP_Pj6HNED82aXixt-6Kj5DW1g7aogDVxpqW16U7nHyGvRyCLAzVUsuTHDjAARyJdZQmTnEOg');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cf98-9fc3-7507-a2f5-7208b5e15d7f', 'v1.5kmxZXblu4vZOXmQ18-flsC1bKaL90daAQwvvThhzSMCijYRu74YlTDcFZn9XBZpBYbpYKQSpBl2aA0EqY_wn7rpIp_RzeLlqDKj-20kBKhxfcFH19WzgUuhPNwReIRsNZLmSZeJzirS0XW56u4ArvSRvDdK4NuHBxzbbWk86GV-RefX0-7p7hLs_2HxVHReanDfxpn7NcZ1s6rkadZ5mE9ucmjG3DZfPFh80sahE-vvTHAEK7GFdJiD7wA-O3WTOap5OIRCDS21UK1kYa3tYA1CN1c2BF8TxWzr5n9KYHwvhO87zB6beJz3W0QVlflaInC1Jtd8v8vuh5OabVuZ3OB-phonXXq7PFMfkQ7kBBO_CNN2Uv-c2sXtNz_R6bxwGmXkInmctJWWkph0D2OeBBg2pICondDWQ56bquy-WelOpcI_vAKxtgnGlHmyb5NGwEFqbyFhNQbDv3y4XrXd9GyRedRsneEqgDJD-CKQBWBTsSbGQ1MLeVbAwOTArZLag7LryA-bdMGAv7k3caTESj0lDFTp-EhUA0aokzx6KQ74aOzz1awA2uOHTJuUH2KREgXliMxnvxUWGP_-TgWRdvU7SPSx4TsQN0NPNlWVVupj9URJxEp8ePPYzFH2euhrC4AuXZStzU9nggqgUAirdClmChuqh_qk-dQDijnLUR9N5mmeBKZVQ7rZPiBSc1NKYpiBxf1GjpNRnm416lO1Tw3Xk_qkfp_5Gf481bjwG1SB-o-hgF78Jq7hIi_aFLByDicbmi1yGwFZH8SgUMomw52t6LkrQYxdVzh8r3WDsg9IhGBxpXnyFQ9bY2kImBjfdmqqnRj_9Mbdvf2iYg');
INSERT INTO docsfra.heartbeats VALUES ('01a2cf98-9c9b-7587-916c-79bbc503701a', 'processor', '2027-01-01 04:53:41.111854+00', '2027-01-01 04:53:36.104364+00', false, NULL, NULL, '4822c08c-a168-4b30-b5ad-4febb91a03f0
', 2, NULL);
INSERT INTO docsfra.heartbeats VALUES ('01a2cf98-9cfa-725e-903d-1062fbbf4234', 'webhooks', '2027-01-01 04:53:41.174482+00', '2027-01-01 04:53:36.168655+00', true, NULL, NULL, '4822c08c-a168-4b30-b5ad-4febb91a03f0
', 2, '{c672dd4107ce0d74}');
INSERT INTO docsfra.idempotency_keys VALUES ('01a2cf98-5de7-74ba-a591-0b762d78ea90', 'order-1', 'f652ecdc2e756f719bca5a9895e56f1cbb51086c04cbefcc72e3c336482466cd', '{01a2cf98-b795-758a-aef5-4aae2cc1f5a6}');
INSERT INTO docsfra.jobs VALUES ('01a2cf98-6014-7515-a1ef-bcefacddbd90', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'pruned', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:19.50201+00', '2027-01-01 04:53:19.520464+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-6463-76f8-a61a-77093185a0a4', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'prunedExhausted', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:20.610645+00', '2027-01-01 04:53:20.616066+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-6788-76ec-8a85-e06bf7cd2e18', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'prunedFailureThenQueued', NULL, 'queued', NULL, false, false, NULL, NULL, '2027-01-01 04:53:21.415772+00', NULL, NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-6a98-7509-8aaf-41e4f5dcf108', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'queued', NULL, 'queued', NULL, false, false, NULL, NULL, '2027-01-01 04:53:22.199499+00', NULL, NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-6a9b-7408-87af-9d62a39b6d32', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, 'http://127.0.0.1:39305/sealed#v1.J75Ru_f119gw2CXRbGuLqCPIjA-eHCEO3aTChEuxMDBppNPIM2KQYthgOYmDNi-RkHdR8CKI7C0-1Y665DjJ1iW0ZrZO9-rSWR-v_ZZV2HA1dSoD4qAbpSB1nwnxOlU', 'processing', NULL, 'processing', NULL, false, false, NULL, NULL, '2027-01-01 04:53:22.202318+00', NULL, 'doc:processing', NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-6aa7-70cd-8a38-ff22d7d0e0b1', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'withDeadline', NULL, 'queued', NULL, false, false, NULL, NULL, '2027-01-01 04:53:22.2137+00', NULL, NULL, '2126-01-01 00:00:00+00', false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-6aab-7437-aa94-768627897d69', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'deadlineExceeded', NULL, 'failed', NULL, false, false, 'deadline_exceeded', 'The document was not finished by its deadline.', '2027-01-01 04:53:22.218772+00', '2027-01-01 04:53:23.26951+00', NULL, '2027-01-01 04:53:22.718+00', false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-6f2e-751c-8f92-013495859458', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'delivered', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:23.359787+00', '2027-01-01 04:53:23.40889+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-6fa7-76ac-8e05-a6c959b3a622', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, 'http://127.0.0.1:39305/sealed#v1.J75Ru_f119gw2CXRbGuLqCPIjA-eHCEO3aTChEuxMDBppNPIM2KQYthgOYmDNi-RkHdR8CKI7C0-1Y665DjJ1iW0ZrZO9-rSWR-v_ZZV2HA1dSoD4qAbpSB1nwnxOlU', 'deliveredToOwnUrl', NULL, 'completed', 2, true, true, NULL, NULL, '2027-01-01 04:53:23.493741+00', '2027-01-01 04:53:23.504879+00', 'doc.own-1', NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-6fd5-72fe-838e-db3cadcb5190', '01a2cf98-5f8a-709b-9f4d-740e526c14db', NULL, 'http://127.0.0.1:39305/own', 'hostsUuid', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:23.53634+00', '2027-01-01 04:53:23.556514+00', '5b1f0c3e-7a52-4d0e-9c11-2f6a8e4b7d90', NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-701a-70bf-a722-4b1f6f18dbc1', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'hostsLinks', NULL, 'completed', 2, false, false, NULL, NULL, '2027-01-01 04:53:23.607874+00', '2027-01-01 04:53:23.620563+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-704d-779e-ae15-fa46d654a1d5', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'failed', NULL, 'failed', 3, false, false, 'first_failure', '"first_failure" çağrı', '2027-01-01 04:53:23.657317+00', '2027-01-01 04:53:23.668462+00', 'doc_failed', NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-7072-748b-83ce-e4a62caa1512', '01a2cf98-5fdb-73e8-a398-45a7ac5c2f0d', NULL, NULL, 'afterRotation', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:23.697437+00', '2027-01-01 04:53:23.701965+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-70a3-7178-9ae6-592d4b16f316', '01a2cf98-5de7-74ba-a591-0b762d78ea90', '01a2cf98-7096-77e5-9fc8-83fd5c9167db', 'http://127.0.0.1:39305/batch#v1.hIxZbSngPcoEhsB_GWxkkr_Re0IWAcxMQqG5fhpRFFwGdK75gfrv7mwdGyY6GcMV8bvdVpF1QGt0hDAdk0s2iOk_gfserNKYosk', 'inBatch', 'January', 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:23.745548+00', '2027-01-01 04:53:23.750833+00', 'doc_in_batch', NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-70c4-7345-b69e-6ce78ba2d53e', '01a2cf98-5de7-74ba-a591-0b762d78ea90', '01a2cf98-7096-77e5-9fc8-83fd5c9167db', 'http://127.0.0.1:39305/batch#v1.hIxZbSngPcoEhsB_GWxkkr_Re0IWAcxMQqG5fhpRFFwGdK75gfrv7mwdGyY6GcMV8bvdVpF1QGt0hDAdk0s2iOk_gfserNKYosk', 'queuedInBatch', 'January', 'queued', NULL, false, false, NULL, NULL, '2027-01-01 04:53:23.779163+00', NULL, NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-70c9-7596-aae7-a3ebc02af28e', '01a2cf98-5de7-74ba-a591-0b762d78ea90', '01a2cf98-709f-715f-ae88-a3db803454e8', NULL, 'exhaustedInBatch', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:23.784076+00', '2027-01-01 04:53:23.788708+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-73e1-757e-ad87-63e0b1899f6f', '01a2cf98-5f8a-709b-9f4d-740e526c14db', NULL, NULL, 'skipped', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:24.576573+00', '2027-01-01 04:53:24.580609+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-73e9-7589-9d61-b1d2415da8f0', '01a2cf98-5fe7-77bc-8f5c-97756fa97751', NULL, NULL, 'skippedThenReplayed', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:24.584247+00', '2027-01-01 04:53:24.58818+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-73f1-76ce-aca5-933979b835fc', '01a2cf98-5fe7-77bc-8f5c-97756fa97751', NULL, NULL, 'skippedBeforeDefault', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:24.592792+00', '2027-01-01 04:53:24.597068+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-7422-7110-a9b1-997bf88446bf', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'exhausted', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:24.641862+00', '2027-01-01 04:53:24.646059+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-7712-746f-9f79-7332f20cb1e1', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, 'http://127.0.0.1:39305/own', 'madeGood', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:25.393696+00', '2027-01-01 04:53:25.397774+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-7a41-7581-859e-b2e259016b2a', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'replayFailed', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:26.20833+00', '2027-01-01 04:53:26.212196+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-8075-763b-a987-b342fb240156', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'replayRetrying', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:27.793545+00', '2027-01-01 04:53:27.803684+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-838d-7408-a5cb-a8d0df37e6cf', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, 'http://127.0.0.1:39305/sealed#v1.J75Ru_f119gw2CXRbGuLqCPIjA-eHCEO3aTChEuxMDBppNPIM2KQYthgOYmDNi-RkHdR8CKI7C0-1Y665DjJ1iW0ZrZO9-rSWR-v_ZZV2HA1dSoD4qAbpSB1nwnxOlU', 'replayWaiting', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:28.57868+00', '2027-01-01 04:53:28.596076+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-86bc-735a-927a-2cbb91041c69', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'deliveredTwice', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:29.40202+00', '2027-01-01 04:53:29.408064+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-86ef-70e9-b365-476c99487d81', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'deliveredThenReplayFailed', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:29.451145+00', '2027-01-01 04:53:29.459968+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-89bd-777e-b96a-9410dc81fa77', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'deliveredThenReplayRetrying', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:30.172363+00', '2027-01-01 04:53:30.17774+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-89e1-75bb-aac2-1a57d6d09492', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'retriedUnfinished', NULL, 'queued', NULL, false, false, NULL, NULL, '2027-01-01 04:53:30.208203+00', NULL, NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-8a04-734b-9ffa-f99c013393d6', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'exhaustedThenRetried', NULL, 'processing', NULL, false, false, NULL, NULL, '2027-01-01 04:53:30.243694+00', NULL, NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-8d03-750c-9819-3ca37eecf7a9', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'failedTwice', NULL, 'failed', NULL, false, false, 'second_failure', '"second_failure" çağrı', '2027-01-01 04:53:31.010681+00', '2027-01-01 04:53:31.05612+00', 'doc_twice', NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-8d51-76ae-bc73-2ce069485115', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'failedThenCompleted', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:31.088543+00', '2027-01-01 04:53:31.150315+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-8dda-7614-9237-0dbb323fb331', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'exhaustedThenCompleted', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:31.223907+00', '2027-01-01 04:53:31.998367+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-9100-7188-a682-ed1037665776', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'failedThenExhausted', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:32.031916+00', '2027-01-01 04:53:32.081565+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-93f4-74b1-af55-be1028776870', '01a2cf98-5fca-756d-8674-3898604935f4', NULL, NULL, 'atFailingLane', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:32.786336+00', '2027-01-01 04:53:32.792578+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-970f-7008-99fc-531d7e2b6bce', '01a2cf98-5fca-756d-8674-3898604935f4', NULL, NULL, 'atFailingLaneToo', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:33.582813+00', '2027-01-01 04:53:33.58683+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-9a59-7488-a91f-19de1bed70fa', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'failedUpload', NULL, 'failed', NULL, false, false, 'corrupt_document', 'It is damaged.', '2027-01-01 04:53:34.424511+00', '2027-01-01 04:53:34.440632+00', NULL, NULL, true);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-9a36-700b-9471-d5dcf50e0d9e', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'readUpload', NULL, 'completed', 1, false, true, NULL, NULL, '2027-01-01 04:53:34.389082+00', '2027-01-01 04:53:34.411606+00', NULL, NULL, true);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-9af4-753d-ba8a-981719104647', '01a2cf98-5fee-7369-8344-552e664fe9f7', NULL, NULL, 'erasing', NULL, 'failed', NULL, false, false, 'x', 'y', '2027-01-01 04:53:34.579707+00', '2027-01-01 04:53:34.582697+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-9afb-751c-a715-b0adb80c8681', '01a2cf98-5fee-7369-8344-552e664fe9f7', NULL, NULL, 'erasing', NULL, 'failed', NULL, false, false, 'x', 'y', '2027-01-01 04:53:34.583829+00', '2027-01-01 04:53:34.59341+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-9b44-770c-a96a-4d713673cef2', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'retrying', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:34.659172+00', '2027-01-01 04:53:34.662817+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-9da0-70fa-af15-6672d70f8e12', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, 'http://127.0.0.1:39305/sealed#v1.J75Ru_f119gw2CXRbGuLqCPIjA-eHCEO3aTChEuxMDBppNPIM2KQYthgOYmDNi-RkHdR8CKI7C0-1Y665DjJ1iW0ZrZO9-rSWR-v_ZZV2HA1dSoD4qAbpSB1nwnxOlU', 'retryingAtOwnUrl', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:35.263181+00', '2027-01-01 04:53:35.26705+00', 'doc_retrying', NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-9dbc-77c5-bdf3-f9a4e3eaa28e', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'cancelled', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:35.291905+00', '2027-01-01 04:53:35.295565+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-9de1-7035-b234-fc6265b6a69d', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'cancelledThenReplayed', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:35.328645+00', '2027-01-01 04:53:35.335873+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-9e25-736c-aecc-4755e50d7864', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'cancelledByRetry', NULL, 'queued', NULL, false, false, NULL, NULL, '2027-01-01 04:53:35.396305+00', NULL, NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-9e82-77f5-b837-b14fa8c200bb', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'postponed', NULL, 'completed', 2, false, false, NULL, NULL, '2027-01-01 04:53:35.488892+00', '2027-01-01 04:53:35.493064+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-9eb4-729c-8067-fa4c20dedb60', '01a2cf98-5fa6-765c-b686-96f48c5fdb76', NULL, NULL, 'paused', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:35.539972+00', '2027-01-01 04:53:35.543748+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-9ebe-7343-98bf-313441fbf714', '01a2cf98-5fbb-752f-90aa-c2b6e7ac887f', NULL, NULL, 'selfPaused', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:35.549495+00', '2027-01-01 04:53:35.55265+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-9ec2-708c-abae-f9550a6da86d', '01a2cf98-5fd7-767a-8839-7ee937912260', NULL, NULL, 'refused', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:35.553694+00', '2027-01-01 04:53:35.556603+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-9edf-7570-80ff-e44b7135031d', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'uploadRetrying', NULL, 'processing', NULL, false, false, NULL, NULL, '2027-01-01 04:53:35.582364+00', NULL, NULL, NULL, true);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-9f77-769c-8e58-6ac2b9d82c09', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'uploadLeased', NULL, 'processing', NULL, false, false, NULL, NULL, '2027-01-01 04:53:35.725952+00', NULL, NULL, NULL, true);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-9fb6-7408-bb9a-65266e2848f8', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'leased', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:35.797261+00', '2027-01-01 04:53:35.811498+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-b771-725c-ab46-6cdfcacf169d', '01a2cf98-5f8a-709b-9f4d-740e526c14db', NULL, 'http://127.0.0.1:39305/own', 'waiting', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:41.871407+00', '2027-01-01 04:53:41.877064+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-b777-77b2-9819-cf70787b414e', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'failureWaiting', NULL, 'failed', NULL, false, false, 'first_failure', '"first_failure" çağrı', '2027-01-01 04:53:41.878334+00', '2027-01-01 04:53:41.881664+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-675f-756a-a313-0fd22d89396b', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'prunedFailureThenWaiting', NULL, 'completed', 2, false, true, NULL, NULL, '2027-01-01 04:53:21.372207+00', '2027-01-01 04:53:41.884175+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-b786-77bf-875c-eafaad21768f', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'cancelledUnsentThenFailed', NULL, 'failed', NULL, false, false, 'second_failure', '"second_failure" çağrı', '2027-01-01 04:53:41.891663+00', '2027-01-01 04:53:41.902574+00', NULL, NULL, false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-b790-7090-b7f2-7e348d985369', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'overdue', NULL, 'queued', NULL, false, false, NULL, NULL, '2027-01-01 04:53:41.903777+00', NULL, NULL, '2027-01-01 04:53:42.203+00', false);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-b795-758a-aef5-4aae2cc1f5a6', '01a2cf98-5de7-74ba-a591-0b762d78ea90', NULL, NULL, 'upload', NULL, 'queued', NULL, false, false, NULL, NULL, '2027-01-01 04:53:41.906861+00', NULL, NULL, NULL, true);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-b7a3-704e-a03f-5b905da7dc0a', '01a2cf98-5de7-74ba-a591-0b762d78ea90', '01a2cf98-b7a2-724d-b0dd-001dacf9cecc', 'http://127.0.0.1:39305/own', 'uploadInBatch', 'February', 'queued', NULL, false, false, NULL, NULL, '2027-01-01 04:53:41.92121+00', NULL, NULL, NULL, true);
INSERT INTO docsfra.jobs VALUES ('01a2cf98-b7a3-704e-a03f-5f35fb4d0f3f', '01a2cf98-5de7-74ba-a591-0b762d78ea90', '01a2cf98-b7a2-724d-b0dd-001dacf9cecc', 'http://127.0.0.1:39305/own', 'uploadInBatchToo', 'February', 'queued', NULL, false, false, NULL, NULL, '2027-01-01 04:53:41.92121+00', NULL, NULL, NULL, true);
INSERT INTO docsfra.lanes VALUES ('01a2cf98-5f8a-709b-9f4d-740e526c14db', 'http://127.0.0.1:39305', '2027-01-01 04:53:23.592326+00', NULL, NULL, NULL, NULL, NULL, false, 0, '{}', NULL, NULL, NULL, NULL, NULL);
INSERT INTO docsfra.lanes VALUES ('01a2cf98-5fdb-73e8-a398-45a7ac5c2f0d', 'http://127.0.0.1:39305', '2027-01-01 04:53:23.711346+00', NULL, NULL, NULL, NULL, NULL, false, 0, '{}', NULL, NULL, NULL, NULL, NULL);
INSERT INTO docsfra.lanes VALUES ('01a2cf98-5fe7-77bc-8f5c-97756fa97751', 'http://127.0.0.1:39305', '2027-01-01 04:53:24.620701+00', NULL, NULL, NULL, NULL, NULL, false, 0, '{}', NULL, NULL, NULL, NULL, NULL);
INSERT INTO docsfra.lanes VALUES ('01a2cf98-5de7-74ba-a591-0b762d78ea90', 'http://127.0.0.1:39305', '2027-01-01 04:53:35.374197+00', '2027-01-01 04:53:35.40685+00', '2027-01-01 04:53:35.468507+00', 500, 'http_status', '2027-01-01 04:53:35.374197+00', false, 12, '{01a2cf98-6788-76ec-8a85-e06bf7cd2e18,01a2cf98-70c9-7596-aae7-a3ebc02af28e,01a2cf98-7422-7110-a9b1-997bf88446bf,01a2cf98-7712-746f-9f79-7332f20cb1e1,01a2cf98-7a41-7581-859e-b2e259016b2a,01a2cf98-7a41-7581-859e-b2e259016b2a,01a2cf98-8075-763b-a987-b342fb240156,01a2cf98-838d-7408-a5cb-a8d0df37e6cf,01a2cf98-86ef-70e9-b365-476c99487d81,01a2cf98-8a04-734b-9ffa-f99c013393d6}', '2027-01-01 04:53:22.147571+00', '2027-01-01 04:53:21.355112+00', NULL, NULL, '2027-01-01 04:53:35.661209+00');
INSERT INTO docsfra.lanes VALUES ('01a2cf98-5fd7-767a-8839-7ee937912260', 'http://127.0.0.1:39305', NULL, '2027-01-01 04:53:35.563432+00', '2027-01-01 04:53:35.563432+00', 429, 'http_status', NULL, false, 0, '{}', NULL, NULL, NULL, '2027-01-01 04:53:36.065383+00', '2027-01-01 04:53:35.661209+00');
INSERT INTO docsfra.lanes VALUES ('01a2cf98-5fca-756d-8674-3898604935f4', 'http://127.0.0.1:39305', NULL, '2027-01-01 04:53:32.798471+00', '2027-01-01 04:53:34.375203+00', 503, 'http_status', NULL, true, 1, '{01a2cf98-970f-7008-99fc-531d7e2b6bce}', '2027-01-01 04:53:34.375203+00', '2027-01-01 04:53:33.57585+00', NULL, NULL, NULL);
INSERT INTO docsfra.lanes VALUES ('01a2cf98-5fee-7369-8344-552e664fe9f7', 'http://127.0.0.1:39305', '2027-01-01 04:53:34.468015+00', NULL, NULL, NULL, NULL, NULL, false, 0, '{}', NULL, NULL, NULL, NULL, NULL);
INSERT INTO docsfra.rate_limits VALUES ('01a2cf98-5de7-74ba-a591-0b762d78ea90', 'replay', '2027-01-01 04:53:41.933468+00', 1);
INSERT INTO docsfra.results VALUES ('01a2cf98-6014-7515-a1ef-bcefacddbd90', '\x23207072756e656420c3a761c49f72c4b10a', '\x7b226e223a227072756e6564227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-6463-76f8-a61a-77093185a0a4', '\x23207072756e656445786861757374656420c3a761c49f72c4b10a', '\x7b226e223a227072756e6564457868617573746564227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-6f2e-751c-8f92-013495859458', '\x232064656c69766572656420c3a761c49f72c4b10a', '\x7b226e223a2264656c697665726564227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-6fa7-76ac-8e05-a6c959b3a622', '\x232064656c697665726564546f4f776e55726c20c3a761c49f72c4b10a', '\x7b226e223a2264656c697665726564546f4f776e55726c227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-6fd5-72fe-838e-db3cadcb5190', '\x2320686f7374735575696420c3a761c49f72c4b10a', '\x7b226e223a22686f73747355756964227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-7072-748b-83ce-e4a62caa1512', '\x23206166746572526f746174696f6e20c3a761c49f72c4b10a', '\x7b226e223a226166746572526f746174696f6e227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-70a3-7178-9ae6-592d4b16f316', '\x2320696e426174636820c3a761c49f72c4b10a', '\x7b226e223a22696e4261746368227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-70c9-7596-aae7-a3ebc02af28e', '\x2320657868617573746564496e426174636820c3a761c49f72c4b10a', '\x7b226e223a22657868617573746564496e4261746368227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-73e1-757e-ad87-63e0b1899f6f', '\x2320736b697070656420c3a761c49f72c4b10a', '\x7b226e223a22736b6970706564227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-73e9-7589-9d61-b1d2415da8f0', '\x2320736b69707065645468656e5265706c6179656420c3a761c49f72c4b10a', '\x7b226e223a22736b69707065645468656e5265706c61796564227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-73f1-76ce-aca5-933979b835fc', '\x2320736b69707065644265666f726544656661756c7420c3a761c49f72c4b10a', '\x7b226e223a22736b69707065644265666f726544656661756c74227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-7422-7110-a9b1-997bf88446bf', '\x232065786861757374656420c3a761c49f72c4b10a', '\x7b226e223a22657868617573746564227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-7712-746f-9f79-7332f20cb1e1', '\x23206d616465476f6f6420c3a761c49f72c4b10a', '\x7b226e223a226d616465476f6f64227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-7a41-7581-859e-b2e259016b2a', '\x23207265706c61794661696c656420c3a761c49f72c4b10a', '\x7b226e223a227265706c61794661696c6564227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-8075-763b-a987-b342fb240156', '\x23207265706c61795265747279696e6720c3a761c49f72c4b10a', '\x7b226e223a227265706c61795265747279696e67227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-838d-7408-a5cb-a8d0df37e6cf', '\x23207265706c617957616974696e6720c3a761c49f72c4b10a', '\x7b226e223a227265706c617957616974696e67227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-86bc-735a-927a-2cbb91041c69', '\x232064656c697665726564547769636520c3a761c49f72c4b10a', '\x7b226e223a2264656c6976657265645477696365227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-86ef-70e9-b365-476c99487d81', '\x232064656c6976657265645468656e5265706c61794661696c656420c3a761c49f72c4b10a', '\x7b226e223a2264656c6976657265645468656e5265706c61794661696c6564227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-89bd-777e-b96a-9410dc81fa77', '\x232064656c6976657265645468656e5265706c61795265747279696e6720c3a761c49f72c4b10a', '\x7b226e223a2264656c6976657265645468656e5265706c61795265747279696e67227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-8d51-76ae-bc73-2ce069485115', '\x23206661696c65645468656e436f6d706c6574656420c3a761c49f72c4b10a', '\x7b226e223a226661696c65645468656e436f6d706c65746564227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-8dda-7614-9237-0dbb323fb331', '\x23206578686175737465645468656e436f6d706c6574656420c3a761c49f72c4b10a', '\x7b226e223a226578686175737465645468656e436f6d706c65746564227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-9100-7188-a682-ed1037665776', '\x23206661696c65645468656e45786861757374656420c3a761c49f72c4b10a', '\x7b226e223a226661696c65645468656e457868617573746564227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-93f4-74b1-af55-be1028776870', '\x232061744661696c696e674c616e6520c3a761c49f72c4b10a', '\x7b226e223a2261744661696c696e674c616e65227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-970f-7008-99fc-531d7e2b6bce', '\x232061744661696c696e674c616e65546f6f20c3a761c49f72c4b10a', '\x7b226e223a2261744661696c696e674c616e65546f6f227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-9a36-700b-9471-d5dcf50e0d9e', '\x52656164206265666f72652074686520757067726164650a', '\x7b7d');
INSERT INTO docsfra.results VALUES ('01a2cf98-9b44-770c-a96a-4d713673cef2', '\x23207265747279696e6720c3a761c49f72c4b10a', '\x7b226e223a227265747279696e67227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-9da0-70fa-af15-6672d70f8e12', '\x23207265747279696e6741744f776e55726c20c3a761c49f72c4b10a', '\x7b226e223a227265747279696e6741744f776e55726c227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-9dbc-77c5-bdf3-f9a4e3eaa28e', '\x232063616e63656c6c656420c3a761c49f72c4b10a', '\x7b226e223a2263616e63656c6c6564227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-9de1-7035-b234-fc6265b6a69d', '\x232063616e63656c6c65645468656e5265706c6179656420c3a761c49f72c4b10a', '\x7b226e223a2263616e63656c6c65645468656e5265706c61796564227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-9eb4-729c-8067-fa4c20dedb60', '\x232070617573656420c3a761c49f72c4b10a', '\x7b226e223a22706175736564227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-9ebe-7343-98bf-313441fbf714', '\x232073656c6650617573656420c3a761c49f72c4b10a', '\x7b226e223a2273656c66506175736564227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-9ec2-708c-abae-f9550a6da86d', '\x23207265667573656420c3a761c49f72c4b10a', '\x7b226e223a2272656675736564227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-9fb6-7408-bb9a-65266e2848f8', '\x23206c656173656420c3a761c49f72c4b10a', '\x7b226e223a226c6561736564227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-b771-725c-ab46-6cdfcacf169d', '\x232077616974696e6720c3a761c49f72c4b10a', '\x7b226e223a2277616974696e67227d');
INSERT INTO docsfra.results VALUES ('01a2cf98-675f-756a-a313-0fd22d89396b', '\x23207072756e65644661696c7572655468656e57616974696e6720c3a761c49f72c4b10a', '\x7b226e223a227072756e65644661696c7572655468656e57616974696e67227d');
INSERT INTO docsfra.scheduler VALUES (true, '01a2cf98-9d2a-7142-a618-b52ac217ba62', '01a2cf98-9cfa-725e-903d-1062fbbf4234', 0, 2, 6);
INSERT INTO docsfra.sign_ins VALUES ('01a2cf98-b7d4-70cf-a335-288f64dd154e', '75b1565b6cc6bf3c473f5c824307b449310ff3451ffa9ff912b4cd625c07afc2', NULL, 'on call', false, NULL, '2027-01-01 04:53:41.972677+00', '2027-01-01 04:53:41.974133+00', '2027-01-01 16:53:41.974133+00');
INSERT INTO docsfra.sign_ins VALUES ('01a2cf98-b7d9-7171-9c2d-cf8d53fe9c02', '1f76d50ffae0e1683961e81bd19cd606827f76514ecd7698dc8101356fb755a5', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'portal user', true, 'https://app.example/settings', '2027-01-01 04:53:41.977877+00', '2027-01-01 04:53:41.978794+00', '2027-01-01 16:53:41.978794+00');
INSERT INTO docsfra.sign_ins VALUES ('01a2cf98-b7db-705b-a999-d4b9b03bd774', 'cdc070297bf8065c5501ea74ad980a6aefae15045c572031ad0ee169109d808b', '01a2cf98-5f8a-709b-9f4d-740e526c14db', 'portal user', false, NULL, '2027-01-01 04:53:41.979913+00', NULL, '2027-01-01 05:08:41.979913+00');
INSERT INTO docsfra.sign_ins VALUES ('01a2cf98-b7dc-72dc-b980-45b42629eb37', '5456ab130280feab362e640de19494394f1a0e7739c09d4662156109369e0713', '01a2cf98-5fee-7369-8344-552e664fe9f7', 'portal user', false, NULL, '2027-01-01 04:53:41.981038+00', NULL, '2027-01-01 05:08:41.981038+00');
INSERT INTO docsfra.tasks VALUES ('01a2cf98-b7b0-72e0-b5a8-4d2d36fb206f', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'done', 6, 0, '2027-01-01 04:53:41.952165+00');
INSERT INTO docsfra.tenants VALUES ('01a2cf98-5de7-74ba-a591-0b762d78ea90', 'Acme', '907bfac85687ece04b8ac1e3630c0d1edf13e327afc47b0f8e9cd2b331686141', 'v1.mKiXzTlK-cKzrysWBtmMfkVEHDgfz6xZfPQ-nbWCuh7-Q4xtDx_M7XsNW04Nx4qQeMJYogHuGfIRaasZNvESv9eJWZVNoc5fwc2q5473', NULL, NULL, 'http://127.0.0.1:39305/default#v1.3Fp3Mny3nRQAsTPTRLriAJXjI7IzvlezFIRZtu4GkaspnMf6ys11QxDFoRuLVW40GnuSzNwxM29PC3SX6PX_sRsAnaOipvbffg5UogHA2XAWfHUFizGQzm7c9Dk', '2027-01-01 04:53:19.292277+00', NULL, 'v1.HSaIenEY9_nq0eksKCrfnfqf490X0qxlIrhdMzaouj0zlcQJjq-4doMwhrDjaR4hKXm_reJk', '{X-Api-Key}', false);
INSERT INTO docsfra.tenants VALUES ('01a2cf98-5fca-756d-8674-3898604935f4', 'down', '7ac84067138f25c96b13cce7fcaca928751da0eada344910fdf9b21321aa7d47', 'v1.w7oWqjhybv3-tPDQWQm98z-CM2Q8nfWEOahPNsslQGesIX5yewOeyi6xMedy3Vvlu3sdWdTWiQWYjumPhpfe6I0y0IqduIZFszI7js8p', NULL, NULL, 'http://127.0.0.1:39305/down', '2027-01-01 04:53:19.434901+00', 'org_down', NULL, '{}', false);
INSERT INTO docsfra.tenants VALUES ('01a2cf98-5fd7-767a-8839-7ee937912260', 'limited', '1d063d99fce7ab262674a81c5a1eb20f103b2a6f81b1fa0f63627f68ae7cceca', 'v1.XvePTYNFSvwU_XzD-0AV9g3MC2Z4BLOg5YucrhZ1FxbTgKrg7uWogSLJjl3XZOWv2_PuyEbLXYl4Ms4VvqveQkR6vCwaa4VijMODvZar', NULL, NULL, 'http://127.0.0.1:39305/limited', '2027-01-01 04:53:19.447689+00', 'org_limited', NULL, '{}', false);
INSERT INTO docsfra.tenants VALUES ('01a2cf98-5fdb-73e8-a398-45a7ac5c2f0d', 'rotated', '0b1c242706804c11d130c02902b890612abfdcbe6ff5b734d33def38fe3a3a2e', 'v1.dkCnV_ZVBnyApGnyuOcUZWKC4am9OwVvdm04zw8_cVh0WSTp9sU2oTyeEST3JtKZhQlnGjE-bn0rphvwZD0SIsOILQEEV-lZlgBotH4x', 'v1.LfyhApxwHN_-NcQmVp8bVnjvSk9sMYqB5Uw4Vhq56S4PVaNkWm5L9HF-nVZrHGlV9q1ZqNG2T0CPmYrSq7i5LjqSZSrO8nTv-moiCfXF', '2027-01-01 04:53:20.482057+00', 'http://127.0.0.1:39305/rotated', '2027-01-01 04:53:19.452066+00', 'org_rotated', NULL, '{}', false);
INSERT INTO docsfra.tenants VALUES ('01a2cf98-5f8a-709b-9f4d-740e526c14db', 'Örnek', 'a5844ff6b67f702e68347b8af6e173f397b33bdd11326939838b93469209c7ba', 'v1.t-1MYctJjwRqoYquB8_V8D4nWrTtBX_5LmgzMcpSR0YNeWhSFTqvEw', 'v1.6HrLc-puQ_RkCYjXILdcA36XaZx3ehkHuducj-10PZStXg_WJG0ak8FhcLlahrwFu0E9cuti79sVWF7QUXvVb9E7Amhit05IwxWTWhFc', '2036-12-29 04:53:19.488834+00', NULL, '2027-01-01 04:53:19.371553+00', 'org_plain', NULL, '{}', false);
INSERT INTO docsfra.tenants VALUES ('01a2cf98-5fe7-77bc-8f5c-97756fa97751', 'late', 'be59a3b01b85b2dec2b6d82bdd8c4a7f585ebf50222adfadb35b45a81cb8e63a', 'v1.hdHQHMc2FlK_D3iuQ-8jY_pGShz3ePO7V1O8YjzdAUUmGATJ2gd0i8VlDddr0SJhEmnyT6mXBSJBpKKmX803ZSh1Grt4YXI15ooMBBFA', NULL, NULL, 'http://127.0.0.1:39305/late', '2027-01-01 04:53:19.463642+00', 'org_late', NULL, '{}', false);
INSERT INTO docsfra.tenants VALUES ('01a2cf98-5fa6-765c-b686-96f48c5fdb76', 'paused', 'c926162acd8078c18a486acc17ecaa72ec275158ee04ee00cf1c1c1a34b21287', 'v1.Nba3Axk9EvbwkLwubEm0XpG8UtfU9oJpDWXk26oPsxadmksccg57Pz8GeJFuykkLIywkT4a-hyoj9sFHA_leSf4v5sqIEoafyWB8--BE', NULL, NULL, 'http://127.0.0.1:39305/paused', '2027-01-01 04:53:19.399102+00', 'org_paused', NULL, '{}', false);
INSERT INTO docsfra.tenants VALUES ('01a2cf98-5fbb-752f-90aa-c2b6e7ac887f', 'selfPaused', '550de569257e7a1075d09dd23abe7837c1147597c6fcca0e40c46f5dca3cde43', 'v1.YSuz3PU5vfr1CRwJ3nWTk_9IKhKFL_CJincUae7DTAN-_hS70CziF3HAi-YsFDLnH21jZr8nPf3TTNrBCQyKtaCZAYErhUbEToGIJ8PA', NULL, NULL, 'http://127.0.0.1:39305/selfPaused', '2027-01-01 04:53:19.419857+00', 'org_selfPaused', NULL, '{}', false);
INSERT INTO docsfra.tenants VALUES ('01a2cf98-5fee-7369-8344-552e664fe9f7', 'erasing', NULL, 'v1.5n6NIPnDUDu7djK1ooMr4-2s3GHtNtihU9cUeUBqxj8v9-8_lMPFI0_9KNnaniiB2j6P0EAKjgKvSQ_zkpTXZoAsxolpzELKqKp8E6YN', NULL, NULL, 'http://127.0.0.1:39305/erasing', '2027-01-01 04:53:19.470868+00', 'org_erasing', NULL, '{}', true);
INSERT INTO docsfra.throttles VALUES ('01a2cf98-5f8a-709b-9f4d-740e526c14db', NULL, 500, 838, '2027-01-01 04:53:19.371553+00');
INSERT INTO docsfra.throttles VALUES ('01a2cf98-5fa6-765c-b686-96f48c5fdb76', 'operator', NULL, 1602, '2027-01-01 04:53:35.505941+00');
INSERT INTO docsfra.throttles VALUES ('01a2cf98-5fbb-752f-90aa-c2b6e7ac887f', 'tenant', NULL, 1605, '2027-01-01 04:53:35.545041+00');
INSERT INTO docsfra.throttles VALUES ('01a2cf98-5fee-7369-8344-552e664fe9f7', 'operator', NULL, 1678, '2027-01-01 04:53:41.984885+00');
INSERT INTO docsfra.upload_chunks VALUES ('01a2cf98-9edf-7570-80ff-e44b7135031d', 0, '\x255044462d312e340a312030206f626a0a3c3c202f54797065202f436174616c6f67202f5061676573203220302052203e3e0a656e646f626a0a322030206f626a0a3c3c202f54797065202f5061676573202f436f756e742031202f4b696473205b33203020525d203e3e0a656e646f626a0a332030206f626a0a3c3c202f54797065202f50616765202f506172656e74203220302052202f4d65646961426f78205b30203020363132203739325d202f5265736f7572636573203c3c202f466f6e74203c3c202f4631203c3c202f54797065202f466f6e74202f53756274797065202f5479706531202f42617365466f6e74202f48656c766574696361203e3e203e3e203e3e202f436f6e74656e7473203420302052203e3e0a656e646f626a0a342030206f626a0a3c3c202f4c656e677468203536203e3e0a73747265616d0a4254202f4631203134205466203732203732302054642028517565756564206265666f72652074686520757067726164652920546a2045540a656e6473747265616d0a656e646f626a0a787265660a3020350a303030303030303030302036353533352066200a30303030303030303039203030303030206e200a30303030303030303538203030303030206e200a30303030303030313135203030303030206e200a30303030303030323930203030303030206e200a747261696c65720a3c3c202f53697a652035202f526f6f74203120302052203e3e0a7374617274787265660a3339360a2525454f460a');
INSERT INTO docsfra.upload_chunks VALUES ('01a2cf98-9f77-769c-8e58-6ac2b9d82c09', 0, '\x255044462d312e340a312030206f626a0a3c3c202f54797065202f436174616c6f67202f5061676573203220302052203e3e0a656e646f626a0a322030206f626a0a3c3c202f54797065202f5061676573202f436f756e742031202f4b696473205b33203020525d203e3e0a656e646f626a0a332030206f626a0a3c3c202f54797065202f50616765202f506172656e74203220302052202f4d65646961426f78205b30203020363132203739325d202f5265736f7572636573203c3c202f466f6e74203c3c202f4631203c3c202f54797065202f466f6e74202f53756274797065202f5479706531202f42617365466f6e74202f48656c766574696361203e3e203e3e203e3e202f436f6e74656e7473203420302052203e3e0a656e646f626a0a342030206f626a0a3c3c202f4c656e677468203536203e3e0a73747265616d0a4254202f4631203134205466203732203732302054642028517565756564206265666f72652074686520757067726164652920546a2045540a656e6473747265616d0a656e646f626a0a787265660a3020350a303030303030303030302036353533352066200a30303030303030303039203030303030206e200a30303030303030303538203030303030206e200a30303030303030313135203030303030206e200a30303030303030323930203030303030206e200a747261696c65720a3c3c202f53697a652035202f526f6f74203120302052203e3e0a7374617274787265660a3339360a2525454f460a');
INSERT INTO docsfra.upload_chunks VALUES ('01a2cf98-b795-758a-aef5-4aae2cc1f5a6', 0, '\x255044462d312e340a312030206f626a0a3c3c202f54797065202f436174616c6f67202f5061676573203220302052203e3e0a656e646f626a0a322030206f626a0a3c3c202f54797065202f5061676573202f436f756e742031202f4b696473205b33203020525d203e3e0a656e646f626a0a332030206f626a0a3c3c202f54797065202f50616765202f506172656e74203220302052202f4d65646961426f78205b30203020363132203739325d202f5265736f7572636573203c3c202f466f6e74203c3c202f4631203c3c202f54797065202f466f6e74202f53756274797065202f5479706531202f42617365466f6e74202f48656c766574696361203e3e203e3e203e3e202f436f6e74656e7473203420302052203e3e0a656e646f626a0a342030206f626a0a3c3c202f4c656e677468203536203e3e0a73747265616d0a4254202f4631203134205466203732203732302054642028517565756564206265666f72652074686520757067726164652920546a2045540a656e6473747265616d0a656e646f626a0a787265660a3020350a303030303030303030302036353533352066200a30303030303030303039203030303030206e200a30303030303030303538203030303030206e200a30303030303030313135203030303030206e200a30303030303030323930203030303030206e200a747261696c65720a3c3c202f53697a652035202f526f6f74203120302052203e3e0a7374617274787265660a3339360a2525454f460a');
INSERT INTO docsfra.upload_chunks VALUES ('01a2cf98-b7a3-704e-a03f-5b905da7dc0a', 0, '\x255044462d312e340a312030206f626a0a3c3c202f54797065202f436174616c6f67202f5061676573203220302052203e3e0a656e646f626a0a322030206f626a0a3c3c202f54797065202f5061676573202f436f756e742031202f4b696473205b33203020525d203e3e0a656e646f626a0a332030206f626a0a3c3c202f54797065202f50616765202f506172656e74203220302052202f4d65646961426f78205b30203020363132203739325d202f5265736f7572636573203c3c202f466f6e74203c3c202f4631203c3c202f54797065202f466f6e74202f53756274797065202f5479706531202f42617365466f6e74202f48656c766574696361203e3e203e3e203e3e202f436f6e74656e7473203420302052203e3e0a656e646f626a0a342030206f626a0a3c3c202f4c656e677468203536203e3e0a73747265616d0a4254202f4631203134205466203732203732302054642028517565756564206265666f72652074686520757067726164652920546a2045540a656e6473747265616d0a656e646f626a0a787265660a3020350a303030303030303030302036353533352066200a30303030303030303039203030303030206e200a30303030303030303538203030303030206e200a30303030303030313135203030303030206e200a30303030303030323930203030303030206e200a747261696c65720a3c3c202f53697a652035202f526f6f74203120302052203e3e0a7374617274787265660a3339360a2525454f460a');
INSERT INTO docsfra.upload_chunks VALUES ('01a2cf98-b7a3-704e-a03f-5f35fb4d0f3f', 0, '\x255044462d312e340a312030206f626a0a3c3c202f54797065202f436174616c6f67202f5061676573203220302052203e3e0a656e646f626a0a322030206f626a0a3c3c202f54797065202f5061676573202f436f756e742031202f4b696473205b33203020525d203e3e0a656e646f626a0a332030206f626a0a3c3c202f54797065202f50616765202f506172656e74203220302052202f4d65646961426f78205b30203020363132203739325d202f5265736f7572636573203c3c202f466f6e74203c3c202f4631203c3c202f54797065202f466f6e74202f53756274797065202f5479706531202f42617365466f6e74202f48656c766574696361203e3e203e3e203e3e202f436f6e74656e7473203420302052203e3e0a656e646f626a0a342030206f626a0a3c3c202f4c656e677468203536203e3e0a73747265616d0a4254202f4631203134205466203732203732302054642028517565756564206265666f72652074686520757067726164652920546a2045540a656e6473747265616d0a656e646f626a0a787265660a3020350a303030303030303030302036353533352066200a30303030303030303039203030303030206e200a30303030303030303538203030303030206e200a30303030303030313135203030303030206e200a30303030303030323930203030303030206e200a747261696c65720a3c3c202f53697a652035202f526f6f74203120302052203e3e0a7374617274787265660a3339360a2525454f460a');
INSERT INTO docsfra.uploads VALUES ('01a2cf98-9edf-7570-80ff-e44b7135031d', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'uploadRetrying.pdf', 1, NULL, '2027-01-01 04:53:35.582364+00', 559, 0, NULL, '2027-01-01 05:53:35.692381+00');
INSERT INTO docsfra.uploads VALUES ('01a2cf98-9f77-769c-8e58-6ac2b9d82c09', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'uploadLeased.pdf', 0, '2027-01-01 04:53:56.701441+00', '2027-01-01 04:53:35.725952+00', 559, 0, '01a2cf98-9f8a-75ae-93f2-83162ae215b7', '2027-01-01 04:53:35.725952+00');
INSERT INTO docsfra.uploads VALUES ('01a2cf98-b795-758a-aef5-4aae2cc1f5a6', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'upload.pdf', 0, NULL, '2027-01-01 04:53:41.906861+00', 559, 0, NULL, '2027-01-01 04:53:41.906861+00');
INSERT INTO docsfra.uploads VALUES ('01a2cf98-b7a3-704e-a03f-5b905da7dc0a', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'uploadInBatch.pdf', 0, NULL, '2027-01-01 04:53:41.92121+00', 559, 0, NULL, '2027-01-01 04:53:41.92121+00');
INSERT INTO docsfra.uploads VALUES ('01a2cf98-b7a3-704e-a03f-5f35fb4d0f3f', '01a2cf98-5de7-74ba-a591-0b762d78ea90', 'uploadInBatchToo.pdf', 0, NULL, '2027-01-01 04:53:41.92121+00', 559, 0, NULL, '2027-01-01 04:53:41.92121+00');
INSERT INTO docsfra_queue._private_jobs OVERRIDING SYSTEM VALUE VALUES (62, NULL, 2, '{}', 1, '2027-01-01 04:58:35.242901+00', 0, 1, NULL, '2027-01-01 04:53:35.242901+00', '2027-01-01 04:53:35.242901+00', '300@8993897576', NULL, NULL, 0, NULL, DEFAULT);
INSERT INTO docsfra_queue._private_jobs OVERRIDING SYSTEM VALUE VALUES (61, NULL, 2, '{}', 1, '2027-01-01 04:54:35.345381+00', 0, 1, NULL, '2027-01-01 04:53:35.214765+00', '2027-01-01 04:53:35.345381+00', '60@8993896376', NULL, NULL, 3, NULL, DEFAULT);
INSERT INTO docsfra_queue._private_jobs OVERRIDING SYSTEM VALUE VALUES (69, NULL, 2, '{}', 1, '2027-01-01 04:54:05.497537+00', 0, 1, NULL, '2027-01-01 04:53:35.497537+00', '2027-01-01 04:53:35.497537+00', '30@8993896227', NULL, NULL, 0, NULL, DEFAULT);
INSERT INTO docsfra_queue._private_jobs OVERRIDING SYSTEM VALUE VALUES (66, NULL, 2, '{}', 1, '2027-01-01 04:54:35.563432+00', 0, 1, NULL, '2027-01-01 04:53:35.40685+00', '2027-01-01 04:53:35.563432+00', '60@8993896377', NULL, NULL, 3, NULL, DEFAULT);
INSERT INTO docsfra_queue._private_tasks OVERRIDING SYSTEM VALUE VALUES (1, 'send');
INSERT INTO docsfra_queue._private_tasks OVERRIDING SYSTEM VALUE VALUES (2, 'retry');
INSERT INTO docsfra_queue.migrations VALUES (1, '2027-01-01 04:53:20.370596+00', true);
INSERT INTO docsfra_queue.migrations VALUES (2, '2027-01-01 04:53:20.381241+00', false);
INSERT INTO docsfra_queue.migrations VALUES (3, '2027-01-01 04:53:20.385022+00', true);
INSERT INTO docsfra_queue.migrations VALUES (4, '2027-01-01 04:53:20.390148+00', false);
INSERT INTO docsfra_queue.migrations VALUES (5, '2027-01-01 04:53:20.392167+00', false);
INSERT INTO docsfra_queue.migrations VALUES (6, '2027-01-01 04:53:20.394049+00', false);
INSERT INTO docsfra_queue.migrations VALUES (7, '2027-01-01 04:53:20.400626+00', false);
INSERT INTO docsfra_queue.migrations VALUES (8, '2027-01-01 04:53:20.402993+00', false);
INSERT INTO docsfra_queue.migrations VALUES (9, '2027-01-01 04:53:20.406898+00', false);
INSERT INTO docsfra_queue.migrations VALUES (10, '2027-01-01 04:53:20.409154+00', false);
INSERT INTO docsfra_queue.migrations VALUES (11, '2027-01-01 04:53:20.410513+00', true);
INSERT INTO docsfra_queue.migrations VALUES (12, '2027-01-01 04:53:20.446777+00', false);
INSERT INTO docsfra_queue.migrations VALUES (13, '2027-01-01 04:53:20.449508+00', true);
INSERT INTO docsfra_queue.migrations VALUES (14, '2027-01-01 04:53:20.453647+00', true);
INSERT INTO docsfra_queue.migrations VALUES (15, '2027-01-01 04:53:20.454992+00', false);
INSERT INTO docsfra_queue.migrations VALUES (16, '2027-01-01 04:53:20.455671+00', true);
INSERT INTO docsfra_queue.migrations VALUES (17, '2027-01-01 04:53:20.457372+00', false);
INSERT INTO docsfra_queue.migrations VALUES (18, '2027-01-01 04:53:20.458724+00', false);
INSERT INTO docsfra_queue.migrations VALUES (19, '2027-01-01 04:53:20.459954+00', true);
SELECT pg_catalog.setval('docsfra.wake_tick', 224847402748, true);
SELECT pg_catalog.setval('docsfra_queue.job_queues_id_seq', 1, false);
SELECT pg_catalog.setval('docsfra_queue.jobs_id_seq1', 70, true);
SELECT pg_catalog.setval('docsfra_queue.tasks_id_seq', 74, true);
ALTER TABLE ONLY docsfra._prisma_migrations
    ADD CONSTRAINT _prisma_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY docsfra.activity
    ADD CONSTRAINT activity_pkey PRIMARY KEY (owner, step_s, started_at);
ALTER TABLE ONLY docsfra.alerts
    ADD CONSTRAINT alerts_pkey PRIMARY KEY (id);
ALTER TABLE ONLY docsfra.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (delivery_id, number);
ALTER TABLE ONLY docsfra.audit_entries
    ADD CONSTRAINT audit_entries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY docsfra.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (id);
ALTER TABLE ONLY docsfra.claims
    ADD CONSTRAINT claims_pkey PRIMARY KEY (lease);
ALTER TABLE docsfra.deliveries
    ADD CONSTRAINT deliveries_fields_fit_state CHECK (docsfra.fits_state(deliveries.*));
ALTER TABLE ONLY docsfra.deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (id);
ALTER TABLE ONLY docsfra.delivery_bodies
    ADD CONSTRAINT delivery_bodies_pkey PRIMARY KEY (delivery_id);
ALTER TABLE ONLY docsfra.heartbeats
    ADD CONSTRAINT heartbeats_pkey PRIMARY KEY (id);
ALTER TABLE ONLY docsfra.idempotency_keys
    ADD CONSTRAINT idempotency_keys_pkey PRIMARY KEY (tenant_id, key);
ALTER TABLE ONLY docsfra.jobs
    ADD CONSTRAINT jobs_pkey PRIMARY KEY (id);
ALTER TABLE ONLY docsfra.lanes
    ADD CONSTRAINT lanes_pkey PRIMARY KEY (tenant_id, origin);
ALTER TABLE ONLY docsfra.rate_limits
    ADD CONSTRAINT rate_limits_pkey PRIMARY KEY (tenant_id, action);
ALTER TABLE ONLY docsfra.reseals
    ADD CONSTRAINT reseals_pkey PRIMARY KEY (due_at);
ALTER TABLE ONLY docsfra.results
    ADD CONSTRAINT results_pkey PRIMARY KEY (job_id);
ALTER TABLE ONLY docsfra.scheduler
    ADD CONSTRAINT scheduler_pkey PRIMARY KEY (id);
ALTER TABLE ONLY docsfra.sign_ins
    ADD CONSTRAINT sign_ins_pkey PRIMARY KEY (id);
ALTER TABLE ONLY docsfra.tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);
ALTER TABLE ONLY docsfra.tenants
    ADD CONSTRAINT tenants_pkey PRIMARY KEY (id);
ALTER TABLE ONLY docsfra.throttles
    ADD CONSTRAINT throttles_pkey PRIMARY KEY (tenant_id);
ALTER TABLE ONLY docsfra.upload_chunks
    ADD CONSTRAINT upload_chunks_pkey PRIMARY KEY (job_id, "position");
ALTER TABLE ONLY docsfra.uploads
    ADD CONSTRAINT uploads_pkey PRIMARY KEY (job_id);
ALTER TABLE ONLY docsfra_queue._private_job_queues
    ADD CONSTRAINT job_queues_pkey1 PRIMARY KEY (id);
ALTER TABLE ONLY docsfra_queue._private_job_queues
    ADD CONSTRAINT job_queues_queue_name_key UNIQUE (queue_name);
ALTER TABLE ONLY docsfra_queue._private_jobs
    ADD CONSTRAINT jobs_key_key1 UNIQUE (key);
ALTER TABLE ONLY docsfra_queue._private_jobs
    ADD CONSTRAINT jobs_pkey1 PRIMARY KEY (id);
ALTER TABLE ONLY docsfra_queue._private_known_crontabs
    ADD CONSTRAINT known_crontabs_pkey PRIMARY KEY (identifier);
ALTER TABLE ONLY docsfra_queue.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY docsfra_queue._private_tasks
    ADD CONSTRAINT tasks_identifier_key UNIQUE (identifier);
ALTER TABLE ONLY docsfra_queue._private_tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);
CREATE INDEX activity_step_s_started_at_idx ON docsfra.activity USING btree (step_s, started_at);
CREATE INDEX activity_tenant_id_idx ON docsfra.activity USING btree (tenant_id);
CREATE INDEX alerts_tenant_id_origin_created_at_idx ON docsfra.alerts USING btree (tenant_id, origin, created_at);
CREATE INDEX audit_entries_tenant_id_id_idx ON docsfra.audit_entries USING btree (tenant_id, id);
CREATE INDEX batches_external_batch_ref_idx ON docsfra.batches USING btree (external_batch_ref) WHERE (external_batch_ref IS NOT NULL);
CREATE UNIQUE INDEX batches_host_id_key ON docsfra.batches USING btree (host_id) WHERE (host_id IS NOT NULL);
CREATE UNIQUE INDEX batches_id_tenant_id_key ON docsfra.batches USING btree (id, tenant_id);
CREATE INDEX batches_tenant_id_idx ON docsfra.batches USING btree (tenant_id);
CREATE INDEX deliveries_finished_late ON docsfra.deliveries USING btree (finished_at, created_at) WHERE ((finished_at - created_at) > '00:01:00'::interval);
CREATE INDEX deliveries_leased ON docsfra.deliveries USING btree (lease_until) WHERE (phase = 'leased'::docsfra.delivery_phase);
CREATE INDEX deliveries_listed ON docsfra.deliveries USING btree (state, made_good, created_at, id);
CREATE INDEX deliveries_listed_by_origin ON docsfra.deliveries USING btree (origin, state, made_good, created_at, id) WHERE (finished_at IS NOT NULL);
CREATE INDEX deliveries_listed_by_tenant ON docsfra.deliveries USING btree (tenant_id, state, made_good, created_at, id);
CREATE INDEX deliveries_queued ON docsfra.deliveries USING btree (queued_xact) WHERE ((phase = 'waiting'::docsfra.delivery_phase) AND (queued_xact IS NOT NULL));
CREATE INDEX deliveries_retries ON docsfra.deliveries USING btree (run_at) WHERE ((phase = 'scheduled'::docsfra.delivery_phase) AND (run_at IS NOT NULL));
CREATE INDEX deliveries_retries_by_lane ON docsfra.deliveries USING btree (tenant_id, origin) WHERE ((phase = 'scheduled'::docsfra.delivery_phase) AND (origin IS NOT NULL));
CREATE UNIQUE INDEX deliveries_subject_id_number_key ON docsfra.deliveries USING btree (subject_id, number);
CREATE INDEX deliveries_unpruned ON docsfra.deliveries USING btree (finished_at) WHERE ((finished_at IS NOT NULL) AND (NOT pruned));
CREATE INDEX deliveries_waiting ON docsfra.deliveries USING btree (tenant_id, origin, run_at) WHERE (phase = 'waiting'::docsfra.delivery_phase);
CREATE INDEX idempotency_keys_job_ids_idx ON docsfra.idempotency_keys USING gin (job_ids);
CREATE INDEX jobs_external_item_ref_idx ON docsfra.jobs USING btree (external_item_ref) WHERE (external_item_ref IS NOT NULL);
CREATE UNIQUE INDEX jobs_host_id_key ON docsfra.jobs USING btree (host_id) WHERE (host_id IS NOT NULL);
CREATE INDEX jobs_listed ON docsfra.jobs USING btree (status, created_at, id);
CREATE INDEX jobs_listed_by_batch ON docsfra.jobs USING btree (batch_id, status, created_at, id) WHERE (batch_id IS NOT NULL);
CREATE INDEX jobs_listed_by_tenant ON docsfra.jobs USING btree (tenant_id, status, created_at, id);
CREATE INDEX jobs_with_deadline ON docsfra.jobs USING btree (deadline) WHERE ((deadline IS NOT NULL) AND (finished_at IS NULL));
CREATE INDEX lanes_exhausted ON docsfra.lanes USING btree (exhausted_since) WHERE (exhausted_since IS NOT NULL);
CREATE INDEX lanes_failing ON docsfra.lanes USING btree (tenant_id, origin) WHERE (failing_since IS NOT NULL);
CREATE INDEX sign_ins_expires_at_idx ON docsfra.sign_ins USING btree (expires_at);
CREATE INDEX sign_ins_tenant_id_id_idx ON docsfra.sign_ins USING btree (tenant_id, id);
CREATE UNIQUE INDEX sign_ins_token_hash_key ON docsfra.sign_ins USING btree (token_hash);
CREATE UNIQUE INDEX tenants_by_api_key ON docsfra.tenants USING btree (api_key_hash) WHERE (api_key_hash IS NOT NULL);
CREATE INDEX tenants_created_at_id_idx ON docsfra.tenants USING btree (created_at, id);
CREATE UNIQUE INDEX tenants_host_id_key ON docsfra.tenants USING btree (host_id);
CREATE INDEX throttles_changed_xact_idx ON docsfra.throttles USING btree (changed_xact);
CREATE INDEX uploads_due ON docsfra.uploads USING btree (tenant_id, run_at, job_id);
CREATE INDEX uploads_leased ON docsfra.uploads USING btree (lease_until) WHERE (lease_until IS NOT NULL);
CREATE INDEX jobs_main_index ON docsfra_queue._private_jobs USING btree (priority, run_at) INCLUDE (id, task_id, job_queue_id) WHERE (is_available = true);
CREATE INDEX jobs_no_queue_index ON docsfra_queue._private_jobs USING btree (priority, run_at) INCLUDE (id, task_id) WHERE ((is_available = true) AND (job_queue_id IS NULL));
CREATE CONSTRAINT TRIGGER wake_processor AFTER INSERT ON docsfra.uploads DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION docsfra.wake_processor();
CREATE CONSTRAINT TRIGGER wake_scheduler AFTER INSERT OR UPDATE OF queued_xact ON docsfra.deliveries DEFERRABLE INITIALLY DEFERRED FOR EACH ROW WHEN ((new.phase = 'waiting'::docsfra.delivery_phase)) EXECUTE FUNCTION docsfra.wake_scheduler();
CREATE CONSTRAINT TRIGGER wake_scheduler AFTER INSERT OR UPDATE ON docsfra.throttles DEFERRABLE INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION docsfra.wake_scheduler();
ALTER TABLE ONLY docsfra.activity
    ADD CONSTRAINT activity_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES docsfra.tenants(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY docsfra.attempts
    ADD CONSTRAINT attempts_delivery_id_fkey FOREIGN KEY (delivery_id) REFERENCES docsfra.deliveries(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY docsfra.audit_entries
    ADD CONSTRAINT audit_entries_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES docsfra.tenants(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY docsfra.batches
    ADD CONSTRAINT batches_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES docsfra.tenants(id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY docsfra.deliveries
    ADD CONSTRAINT deliveries_subject_id_fkey FOREIGN KEY (subject_id) REFERENCES docsfra.jobs(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY docsfra.delivery_bodies
    ADD CONSTRAINT delivery_bodies_delivery_id_fkey FOREIGN KEY (delivery_id) REFERENCES docsfra.deliveries(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY docsfra.idempotency_keys
    ADD CONSTRAINT idempotency_keys_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES docsfra.tenants(id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY docsfra.jobs
    ADD CONSTRAINT jobs_batch_id_tenant_id_fkey FOREIGN KEY (batch_id, tenant_id) REFERENCES docsfra.batches(id, tenant_id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY docsfra.jobs
    ADD CONSTRAINT jobs_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES docsfra.tenants(id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY docsfra.rate_limits
    ADD CONSTRAINT rate_limits_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES docsfra.tenants(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY docsfra.results
    ADD CONSTRAINT results_job_id_fkey FOREIGN KEY (job_id) REFERENCES docsfra.jobs(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY docsfra.sign_ins
    ADD CONSTRAINT sign_ins_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES docsfra.tenants(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY docsfra.tasks
    ADD CONSTRAINT tasks_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES docsfra.tenants(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY docsfra.throttles
    ADD CONSTRAINT throttles_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES docsfra.tenants(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY docsfra.upload_chunks
    ADD CONSTRAINT upload_chunks_job_id_fkey FOREIGN KEY (job_id) REFERENCES docsfra.uploads(job_id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY docsfra.uploads
    ADD CONSTRAINT uploads_job_id_fkey FOREIGN KEY (job_id) REFERENCES docsfra.jobs(id) ON UPDATE CASCADE ON DELETE CASCADE;
