-- A database that release 0.1.0 (commit 8828c71) wrote through its library, CLI and API, with rows in every state.
-- It was taken with pg_dump --inserts after its worker was killed. 0.1.0.json has what its users were given. Never edit it.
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
    'skipped'
);
CREATE TYPE docsfra.job_status AS ENUM (
    'queued',
    'processing',
    'completed',
    'failed'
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
CREATE FUNCTION docsfra.finish_job(_job uuid, _delivery uuid, _status docsfra.job_status, _page_count integer, _partial boolean, _markdown text, _json text, _error_code text, _error_message text) RETURNS text
    LANGUAGE plpgsql
    AS $$
DECLARE
    _now timestamptz := clock_timestamp();
    _tenant uuid;
    _url text;
BEGIN
    -- Of racing transitions, the first takes the row's lock and the others then match nothing.
    UPDATE docsfra.jobs
    SET status = _status, page_count = _page_count, partial = _partial, result_stored = _markdown IS NOT NULL,
        error_code = _error_code, error_message = _error_message, finished_at = _now
    WHERE id = _job AND finished_at IS NULL
    RETURNING tenant_id, callback_url INTO _tenant, _url;
    IF NOT FOUND THEN
        RETURN (SELECT 'already_final' FROM docsfra.jobs WHERE id = _job AND finished_at IS NOT NULL);
    END IF;
    IF _markdown IS NOT NULL THEN
        INSERT INTO docsfra.results (job_id, markdown, json)
        VALUES (_job, convert_to(_markdown, 'UTF8'), convert_to(_json, 'UTF8'));
    END IF;
    DELETE FROM docsfra.uploads WHERE job_id = _job;
    IF _url IS NULL THEN
        SELECT default_callback_url INTO _url FROM docsfra.tenants WHERE id = _tenant;
    END IF;
    IF _url IS NULL THEN
        INSERT INTO docsfra.deliveries (id, job_id, tenant_id, number, state, created_at, finished_at)
        VALUES (_delivery, _job, _tenant, 1, 'skipped', _now, _now);
        RETURN 'skipped';
    END IF;
    INSERT INTO docsfra.deliveries (id, job_id, tenant_id, number, url, origin, state, phase, run_at, created_at)
    VALUES (_delivery, _job, _tenant, 1, _url, docsfra.origin_of(_url), 'pending', 'waiting', _now, _now);
    NOTIFY docsfra_webhooks;
    RETURN 'enqueued';
END $$;
CREATE FUNCTION docsfra.origin_of(url text) RETURNS text
    LANGUAGE sql IMMUTABLE
    RETURN ((split_part(url, '/'::text, 1) || '//'::text) || split_part(split_part(url, '/'::text, 3), '@'::text, '-1'::integer));
SET default_tablespace = '';
SET default_table_access_method = heap;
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
      perform pg_notify('jobs:insert', '{"r":' || random()::text || ',"count":1}');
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
  perform pg_notify('jobs:insert', '{"r":' || random()::text || ',"count":' || array_length(specs, 1)::text || '}');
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
    perform pg_notify('jobs:insert', '{"r":' || random()::text || ',"count":-1}');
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
CREATE TABLE docsfra.batches (
    id uuid NOT NULL,
    tenant_id uuid NOT NULL,
    callback_url text,
    external_batch_ref text,
    created_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
CREATE TABLE docsfra.deliveries (
    id uuid NOT NULL,
    job_id uuid NOT NULL,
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
    CONSTRAINT deliveries_fields_fit_state CHECK (
CASE state
    WHEN 'pending'::docsfra.delivery_state THEN ((num_nonnulls(url, origin, phase, run_at) = 4) AND (finished_at IS NULL))
    WHEN 'skipped'::docsfra.delivery_state THEN ((num_nonnulls(url, origin, phase, run_at) = 0) AND (finished_at IS NOT NULL))
    ELSE ((num_nonnulls(url, origin, finished_at) = 3) AND (num_nonnulls(phase, run_at) = 0) AND (attempt_count > 0))
END),
    CONSTRAINT deliveries_lease_fits_phase CHECK ((num_nonnulls(lease, lease_until) =
CASE phase
    WHEN 'leased'::docsfra.delivery_phase THEN 2
    ELSE 0
END))
)
WITH (autovacuum_vacuum_scale_factor='0', autovacuum_vacuum_threshold='50000', vacuum_index_cleanup='on');
CREATE TABLE docsfra.delivery_bodies (
    delivery_id uuid NOT NULL,
    text text NOT NULL
);
CREATE TABLE docsfra.heartbeats (
    id uuid NOT NULL,
    role text NOT NULL,
    seen_at timestamp with time zone NOT NULL,
    worked_at timestamp with time zone NOT NULL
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
    CONSTRAINT jobs_fields_fit_status CHECK (
CASE status
    WHEN 'completed'::docsfra.job_status THEN ((COALESCE(page_count, 0) > 0) AND (num_nonnulls(error_code, error_message) = 0))
    WHEN 'failed'::docsfra.job_status THEN ((num_nonnulls(error_code, error_message) = 2) AND (NOT (partial OR result_stored)))
    ELSE ((num_nonnulls(page_count, error_code, error_message) = 0) AND (NOT (partial OR result_stored)))
END),
    CONSTRAINT jobs_final_has_time CHECK (((status = ANY (ARRAY['completed'::docsfra.job_status, 'failed'::docsfra.job_status])) = (finished_at IS NOT NULL)))
);
CREATE TABLE docsfra.origin_turns (
    tenant_id uuid NOT NULL,
    origin text NOT NULL,
    moved_at timestamp with time zone NOT NULL
);
CREATE TABLE docsfra.relay (
    id boolean DEFAULT true NOT NULL,
    pass bigint DEFAULT 0 NOT NULL,
    tenant_id uuid,
    CONSTRAINT relay_has_one_row CHECK (id)
);
CREATE TABLE docsfra.results (
    job_id uuid NOT NULL,
    markdown bytea NOT NULL,
    json bytea NOT NULL
);
ALTER TABLE ONLY docsfra.results ALTER COLUMN markdown SET STORAGE EXTERNAL;
ALTER TABLE ONLY docsfra.results ALTER COLUMN json SET STORAGE EXTERNAL;
CREATE TABLE docsfra.tenants (
    id uuid NOT NULL,
    name text NOT NULL,
    api_key_hash text NOT NULL,
    webhook_secret text NOT NULL,
    next_secret text,
    next_secret_at timestamp with time zone,
    default_callback_url text,
    created_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL,
    CONSTRAINT tenants_rotation_is_whole CHECK (((next_secret IS NULL) = (next_secret_at IS NULL)))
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
    tries integer DEFAULT 0 NOT NULL,
    lease_until timestamp with time zone,
    created_at timestamp with time zone DEFAULT CURRENT_TIMESTAMP NOT NULL
);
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
INSERT INTO docsfra._prisma_migrations VALUES ('0d9fac20-dd9f-4109-8e88-c4ce2acdc7dc', 'b9d21d1dd832f8bfdc683c06fc5aa760d9b72bb550adf10bc3d5d0df055a2d6b', '2026-12-31 09:48:25.238+00', '20261231000000_init', NULL, NULL, '2026-12-31 09:48:25.069+00', 1);
INSERT INTO docsfra.attempts VALUES ('01a2cb80-62dd-75c6-8315-ba3673488073', 1, '2026-12-31 09:48:39.429+00', 47, 200, NULL, 'words');
INSERT INTO docsfra.attempts VALUES ('01a2cb80-6783-706c-aeea-33bb46f34be4', 1, '2026-12-31 09:48:39.732+00', 24, 200, NULL, 'words');
INSERT INTO docsfra.attempts VALUES ('01a2cb80-682e-73df-9f43-f26f35e6536d', 1, '2026-12-31 09:48:39.91+00', 17, 500, 'http_status', 'Cannot POST /echo?token=old-query {"event":"document.completed","id":"01a2cb80-6817-7290-b088-ba599d50a5cd","batch_id":null,"external_item_ref":"exhausted","external_batch_ref":null,"status":"completed","page_count":2,"partial":false,"result":{"markdown_url":"https://docsfra.example/v1/results/01a2cb80-6817-7290-b088-ba599d50a5cd/document.md?expires=1830246520&signature=68d23c8e19ff299694d96c4949c26895f2332780b18ffb7ea9f7a32fb067ecaa","json_url":"https://docsfra.example/v1/results/01a2cb80-6817-7290-b088-ba599d50a5cd/document.json?expires=1830246520&signature=760ffe0fcfeda8a7483762ff4fd1aa95da823e83650c242c8751bf6853dd0108"},"error":null}');
INSERT INTO docsfra.attempts VALUES ('01a2cb80-682e-73df-9f43-f26f35e6536d', 2, '2026-12-31 09:48:40.168+00', 19, 500, 'http_status', 'Cannot POST /echo?token=old-query {"event":"document.completed","id":"01a2cb80-6817-7290-b088-ba599d50a5cd","batch_id":null,"external_item_ref":"exhausted","external_batch_ref":null,"status":"completed","page_count":2,"partial":false,"result":{"markdown_url":"https://docsfra.example/v1/results/01a2cb80-6817-7290-b088-ba599d50a5cd/document.md?expires=1830246520&signature=68d23c8e19ff299694d96c4949c26895f2332780b18ffb7ea9f7a32fb067ecaa","json_url":"https://docsfra.example/v1/results/01a2cb80-6817-7290-b088-ba599d50a5cd/document.json?expires=1830246520&signature=760ffe0fcfeda8a7483762ff4fd1aa95da823e83650c242c8751bf6853dd0108"},"error":null}');
INSERT INTO docsfra.attempts VALUES ('01a2cb80-682e-73df-9f43-f26f35e6536d', 3, '2026-12-31 09:48:40.489+00', 11, 500, 'http_status', 'Cannot POST /echo?token=old-query {"event":"document.completed","id":"01a2cb80-6817-7290-b088-ba599d50a5cd","batch_id":null,"external_item_ref":"exhausted","external_batch_ref":null,"status":"completed","page_count":2,"partial":false,"result":{"markdown_url":"https://docsfra.example/v1/results/01a2cb80-6817-7290-b088-ba599d50a5cd/document.md?expires=1830246520&signature=68d23c8e19ff299694d96c4949c26895f2332780b18ffb7ea9f7a32fb067ecaa","json_url":"https://docsfra.example/v1/results/01a2cb80-6817-7290-b088-ba599d50a5cd/document.json?expires=1830246520&signature=760ffe0fcfeda8a7483762ff4fd1aa95da823e83650c242c8751bf6853dd0108"},"error":null}');
INSERT INTO docsfra.attempts VALUES ('01a2cb80-682e-73df-9f43-f26f35e6536d', 4, '2026-12-31 09:48:41.483+00', 8, 500, 'http_status', 'Cannot POST /echo?token=old-query {"event":"document.completed","id":"01a2cb80-6817-7290-b088-ba599d50a5cd","batch_id":null,"external_item_ref":"exhausted","external_batch_ref":null,"status":"completed","page_count":2,"partial":false,"result":{"markdown_url":"https://docsfra.example/v1/results/01a2cb80-6817-7290-b088-ba599d50a5cd/document.md?expires=1830246520&signature=68d23c8e19ff299694d96c4949c26895f2332780b18ffb7ea9f7a32fb067ecaa","json_url":"https://docsfra.example/v1/results/01a2cb80-6817-7290-b088-ba599d50a5cd/document.json?expires=1830246520&signature=760ffe0fcfeda8a7483762ff4fd1aa95da823e83650c242c8751bf6853dd0108"},"error":null}');
INSERT INTO docsfra.attempts VALUES ('01a2cb80-6ecf-71c7-a54f-7e5934cfa1d6', 1, '2026-12-31 09:48:41.6+00', 8, 500, 'http_status', 'words');
INSERT INTO docsfra.attempts VALUES ('01a2cb80-6ecf-71c7-a54f-7e5934cfa1d6', 2, '2026-12-31 09:48:41.867+00', 12, 500, 'http_status', 'words');
INSERT INTO docsfra.attempts VALUES ('01a2cb80-6ecf-71c7-a54f-7e5934cfa1d6', 3, '2026-12-31 09:48:42.147+00', 22, 500, 'http_status', 'words');
INSERT INTO docsfra.attempts VALUES ('01a2cb80-6ecf-71c7-a54f-7e5934cfa1d6', 4, '2026-12-31 09:48:43.157+00', 19, 500, 'http_status', 'words');
INSERT INTO docsfra.attempts VALUES ('01a2cb80-85c1-73f9-b820-142bfe6d6e66', 1, '2026-12-31 09:48:47.531+00', 941, 200, NULL, 'words');
INSERT INTO docsfra.attempts VALUES ('01a2cb80-8a3b-754b-8b2d-0138d66f1736', 1, '2026-12-31 09:48:48.625+00', 12, 500, 'http_status', 'words');
INSERT INTO docsfra.attempts VALUES ('01a2cb80-8a3b-754b-8b2d-0138d66f1736', 2, '2026-12-31 09:48:48.952+00', 15, 500, 'http_status', 'words');
INSERT INTO docsfra.attempts VALUES ('01a2cb80-8a3b-754b-8b2d-0138d66f1736', 3, '2026-12-31 09:48:49.248+00', 7, 500, 'http_status', 'words');
INSERT INTO docsfra.attempts VALUES ('01a2cb80-9b77-768a-8244-0e249b0e899a', 1, '2026-12-31 09:48:53.059+00', 26, 200, NULL, 'words');
INSERT INTO docsfra.batches VALUES ('01a2cb80-6269-715a-8c1b-411d1900bdca', '01a2cb80-301a-748a-827b-7db6687d978c', 'http://user:old-password@127.0.0.1:38222/ok?token=old-query', 'december', '2026-12-31 09:48:38.351235+00');
INSERT INTO docsfra.deliveries VALUES ('01a2cb80-62dd-75c6-8315-ba3673488073', '01a2cb80-629b-757e-a909-b9ad7b47eab2', '01a2cb80-301a-748a-827b-7db6687d978c', 1, 'http://user:old-password@127.0.0.1:38222/ok?token=old-query', 'http://127.0.0.1:38222', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2026-12-31 09:48:38.494416+00', '2026-12-31 09:48:39.541907+00');
INSERT INTO docsfra.deliveries VALUES ('01a2cb80-6756-741f-ab35-2ae73d9fc78b', '01a2cb80-6742-73bd-a6f6-8b0f092ed3e3', '01a2cb80-3657-727d-b5bf-7204ba0c9a6a', 1, NULL, NULL, 'skipped', NULL, NULL, NULL, NULL, 0, NULL, NULL, NULL, false, '2026-12-31 09:48:39.648868+00', '2026-12-31 09:48:39.648868+00');
INSERT INTO docsfra.deliveries VALUES ('01a2cb80-6783-706c-aeea-33bb46f34be4', '01a2cb80-6770-72cc-9de6-652bb78537f9', '01a2cb80-301a-748a-827b-7db6687d978c', 1, 'http://127.0.0.1:38222/ok', 'http://127.0.0.1:38222', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2026-12-31 09:48:39.684646+00', '2026-12-31 09:48:39.756839+00');
INSERT INTO docsfra.deliveries VALUES ('01a2cb80-682e-73df-9f43-f26f35e6536d', '01a2cb80-6817-7290-b088-ba599d50a5cd', '01a2cb80-301a-748a-827b-7db6687d978c', 1, 'http://user:old-password@127.0.0.1:38222/echo?token=old-query', 'http://127.0.0.1:38222', 'exhausted', NULL, NULL, NULL, NULL, 4, 500, 'http_status', NULL, false, '2026-12-31 09:48:39.855481+00', '2026-12-31 09:48:41.495176+00');
INSERT INTO docsfra.deliveries VALUES ('01a2cb80-6ecf-71c7-a54f-7e5934cfa1d6', '01a2cb80-6ec0-7499-a87c-e55e1bfb6c29', '01a2cb80-301a-748a-827b-7db6687d978c', 1, 'http://user:old-password@127.0.0.1:38222/later?token=old-query', 'http://127.0.0.1:38222', 'exhausted', NULL, NULL, NULL, NULL, 4, 500, 'http_status', NULL, false, '2026-12-31 09:48:41.55268+00', '2026-12-31 09:48:43.187521+00');
INSERT INTO docsfra.deliveries VALUES ('01a2cb80-85c1-73f9-b820-142bfe6d6e66', '01a2cb80-6ec0-7499-a87c-e55e1bfb6c29', '01a2cb80-301a-748a-827b-7db6687d978c', 2, 'http://user:old-password@127.0.0.1:38222/later?token=old-query', 'http://127.0.0.1:38222', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2026-12-31 09:48:47.430266+00', '2026-12-31 09:48:48.476096+00');
INSERT INTO docsfra.deliveries VALUES ('01a2cb80-8a3b-754b-8b2d-0138d66f1736', '01a2cb80-8a27-75cd-b9fa-43e35720525f', '01a2cb80-301a-748a-827b-7db6687d978c', 1, 'http://user:old-password@127.0.0.1:38222/default?token=old-query', 'http://127.0.0.1:38222', 'pending', 'scheduled', '2026-12-31 11:48:49.256405+00', NULL, NULL, 3, 500, 'http_status', NULL, false, '2026-12-31 09:48:48.572548+00', NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cb80-9b77-768a-8244-0e249b0e899a', '01a2cb80-9487-706e-9b9e-c6e995b5390e', '01a2cb80-301a-748a-827b-7db6687d978c', 1, 'http://127.0.0.1:38222/ok', 'http://127.0.0.1:38222', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, false, '2026-12-31 09:48:52.993955+00', '2026-12-31 09:48:53.086797+00');
INSERT INTO docsfra.deliveries VALUES ('01a2cb80-8d44-763e-8150-0b257d5935e9', '01a2cb80-8d28-779f-86d7-e4b8849b2301', '01a2cb80-301a-748a-827b-7db6687d978c', 1, 'http://127.0.0.1:38222/ok', 'http://127.0.0.1:38222', 'delivered', NULL, NULL, NULL, NULL, 1, 200, NULL, NULL, true, '2026-11-21 09:48:49.349444+00', '2026-11-21 09:48:49.388123+00');
INSERT INTO docsfra.deliveries VALUES ('01a2cb80-b46a-7521-bd6d-2413bb0e89c2', '01a2cb80-b439-7669-9f93-99e290c31f39', '01a2cb80-301a-748a-827b-7db6687d978c', 1, 'http://127.0.0.1:38222/hang', 'http://127.0.0.1:38222', 'pending', 'leased', '2026-12-31 09:48:59.37259+00', '11a32b2c-8c16-4f89-a78d-e1a6974f86d4', '2026-12-31 09:50:09.382874+00', 0, NULL, NULL, NULL, false, '2026-12-31 09:48:59.37259+00', NULL);
INSERT INTO docsfra.deliveries VALUES ('01a2cb80-b5d0-72ef-a122-ad29ea8a1c9e', '01a2cb80-b5bc-747f-a009-b8e6dc88ce4e', '01a2cb80-3657-727d-b5bf-7204ba0c9a6a', 1, 'http://127.0.0.1:38222/ok', 'http://127.0.0.1:38222', 'pending', 'waiting', '2026-12-31 09:48:59.729468+00', NULL, NULL, 0, NULL, NULL, NULL, false, '2026-12-31 09:48:59.729468+00', NULL);
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cb80-62dd-75c6-8315-ba3673488073', '{"event":"document.completed","id":"01a2cb80-629b-757e-a909-b9ad7b47eab2","batch_id":"01a2cb80-6269-715a-8c1b-411d1900bdca","external_item_ref":"delivered","external_batch_ref":"december","status":"completed","page_count":2,"partial":false,"result":{"markdown_url":"https://docsfra.example/v1/results/01a2cb80-629b-757e-a909-b9ad7b47eab2/document.md?expires=1830246520&signature=67a37e72b9566e7118f5c196091240f644167d05657dc09e3363ba91880c30bb","json_url":"https://docsfra.example/v1/results/01a2cb80-629b-757e-a909-b9ad7b47eab2/document.json?expires=1830246520&signature=3826fb599f41fc56ba34940bf22077dc46a1f123a4fea72584ead6e432c4a376"},"error":null}');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cb80-6783-706c-aeea-33bb46f34be4', '{"event":"document.failed","id":"01a2cb80-6770-72cc-9de6-652bb78537f9","batch_id":null,"external_item_ref":"failed","external_batch_ref":null,"status":"failed","page_count":null,"partial":false,"result":null,"error":{"code":"corrupt_document","message":"The host could not read it."}}');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cb80-682e-73df-9f43-f26f35e6536d', '{"event":"document.completed","id":"01a2cb80-6817-7290-b088-ba599d50a5cd","batch_id":null,"external_item_ref":"exhausted","external_batch_ref":null,"status":"completed","page_count":2,"partial":false,"result":{"markdown_url":"https://docsfra.example/v1/results/01a2cb80-6817-7290-b088-ba599d50a5cd/document.md?expires=1830246520&signature=68d23c8e19ff299694d96c4949c26895f2332780b18ffb7ea9f7a32fb067ecaa","json_url":"https://docsfra.example/v1/results/01a2cb80-6817-7290-b088-ba599d50a5cd/document.json?expires=1830246520&signature=760ffe0fcfeda8a7483762ff4fd1aa95da823e83650c242c8751bf6853dd0108"},"error":null}');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cb80-6ecf-71c7-a54f-7e5934cfa1d6', '{"event":"document.completed","id":"01a2cb80-6ec0-7499-a87c-e55e1bfb6c29","batch_id":null,"external_item_ref":"madeGood","external_batch_ref":null,"status":"completed","page_count":2,"partial":false,"result":{"markdown_url":"https://docsfra.example/v1/results/01a2cb80-6ec0-7499-a87c-e55e1bfb6c29/document.md?expires=1830246522&signature=c9a7ea9d1f7b80cad6122e03e7982664d2feafad0f7b3586828177112405cfbf","json_url":"https://docsfra.example/v1/results/01a2cb80-6ec0-7499-a87c-e55e1bfb6c29/document.json?expires=1830246522&signature=974d09f6754cb8ef7e8654bf010125c6a738bc511c8a8c0a135b1a06ad4b6c23"},"error":null}');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cb80-85c1-73f9-b820-142bfe6d6e66', '{"event":"document.completed","id":"01a2cb80-6ec0-7499-a87c-e55e1bfb6c29","batch_id":null,"external_item_ref":"madeGood","external_batch_ref":null,"status":"completed","page_count":2,"partial":false,"result":{"markdown_url":"https://docsfra.example/v1/results/01a2cb80-6ec0-7499-a87c-e55e1bfb6c29/document.md?expires=1830246528&signature=0e6780947fff6ca3a88998cb684eeb6b8b105800de41afed646b7c4e389e0406","json_url":"https://docsfra.example/v1/results/01a2cb80-6ec0-7499-a87c-e55e1bfb6c29/document.json?expires=1830246528&signature=e2607bcada9b8afd830c6eadcd504756fdd36c18a2c93864098be8a3a8e54277"},"error":null}');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cb80-8a3b-754b-8b2d-0138d66f1736', '{"event":"document.completed","id":"01a2cb80-8a27-75cd-b9fa-43e35720525f","batch_id":null,"external_item_ref":"retrying","external_batch_ref":null,"status":"completed","page_count":2,"partial":false,"result":{"markdown_url":"https://docsfra.example/v1/results/01a2cb80-8a27-75cd-b9fa-43e35720525f/document.md?expires=1830246529&signature=ebee3af7ec272ce2ae82f2d0812a987ac77d541aec747eb6a544cb5f61a24242","json_url":"https://docsfra.example/v1/results/01a2cb80-8a27-75cd-b9fa-43e35720525f/document.json?expires=1830246529&signature=9126dcf9f77cc41fe7faf508acd2995165ccb7cf786bad8fc36a6ab1f5fc8b2e"},"error":null}');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cb80-9b77-768a-8244-0e249b0e899a', '{"event":"document.failed","id":"01a2cb80-9487-706e-9b9e-c6e995b5390e","batch_id":null,"external_item_ref":null,"external_batch_ref":null,"status":"failed","page_count":null,"partial":false,"result":null,"error":{"code":"unsupported_format","message":"The file is not a PDF."}}');
INSERT INTO docsfra.delivery_bodies VALUES ('01a2cb80-b46a-7521-bd6d-2413bb0e89c2', '{"event":"document.completed","id":"01a2cb80-b439-7669-9f93-99e290c31f39","batch_id":null,"external_item_ref":"leased","external_batch_ref":null,"status":"completed","page_count":2,"partial":false,"result":{"markdown_url":"https://docsfra.example/v1/results/01a2cb80-b439-7669-9f93-99e290c31f39/document.md?expires=1830246540&signature=6ac55744d89f2fb705b18b4194e4ca9be2174f85a8c6f0f664488685725c5f55","json_url":"https://docsfra.example/v1/results/01a2cb80-b439-7669-9f93-99e290c31f39/document.json?expires=1830246540&signature=e7a7f9f9eabd62d0f849caa7290bd4e9a596975e82a2a2e1eb809de78ca27454"},"error":null}');
INSERT INTO docsfra.heartbeats VALUES ('01a2cb80-62ed-756d-bbff-8ae6ead6b073', 'webhooks', '2026-12-31 09:48:52.824299+00', '2026-12-31 09:48:49.51234+00');
INSERT INTO docsfra.heartbeats VALUES ('01a2cb80-5f18-754d-a65a-d8fd12c98481', 'processor', '2026-12-31 09:48:52.825885+00', '2026-12-31 09:48:39.356328+00');
INSERT INTO docsfra.heartbeats VALUES ('01a2cb80-a944-7108-9e38-09eb87636326', 'webhooks', '2026-12-31 09:48:59.161021+00', '2026-12-31 09:48:56.72301+00');
INSERT INTO docsfra.idempotency_keys VALUES ('01a2cb80-301a-748a-827b-7db6687d978c', 'failed-upload', '76a078fd5564f020c6b1147d9d52f03a4c4147cd20b2b61f25cc0d615a6793b9', '{01a2cb80-9487-706e-9b9e-c6e995b5390e}');
INSERT INTO docsfra.idempotency_keys VALUES ('01a2cb80-301a-748a-827b-7db6687d978c', 'order-1', 'f652ecdc2e756f719bca5a9895e56f1cbb51086c04cbefcc72e3c336482466cd', '{01a2cb80-b105-7474-b6e1-73f6780d69b2}');
INSERT INTO docsfra.jobs VALUES ('01a2cb80-60e4-73e5-9505-6651da833b2d', '01a2cb80-301a-748a-827b-7db6687d978c', NULL, NULL, 'queued', NULL, 'queued', NULL, false, false, NULL, NULL, '2026-12-31 09:48:37.95586+00', NULL);
INSERT INTO docsfra.jobs VALUES ('01a2cb80-6171-76bc-8902-bf3d99d93f57', '01a2cb80-301a-748a-827b-7db6687d978c', NULL, 'http://user:old-password@127.0.0.1:38222/ok?token=old-query', 'processing', NULL, 'processing', NULL, false, false, NULL, NULL, '2026-12-31 09:48:38.093534+00', NULL);
INSERT INTO docsfra.jobs VALUES ('01a2cb80-629b-757e-a909-b9ad7b47eab2', '01a2cb80-301a-748a-827b-7db6687d978c', '01a2cb80-6269-715a-8c1b-411d1900bdca', 'http://user:old-password@127.0.0.1:38222/ok?token=old-query', 'delivered', 'december', 'completed', 2, false, true, NULL, NULL, '2026-12-31 09:48:38.404806+00', '2026-12-31 09:48:38.494416+00');
INSERT INTO docsfra.jobs VALUES ('01a2cb80-6742-73bd-a6f6-8b0f092ed3e3', '01a2cb80-3657-727d-b5bf-7204ba0c9a6a', NULL, NULL, 'skipped', NULL, 'completed', 2, false, true, NULL, NULL, '2026-12-31 09:48:39.61761+00', '2026-12-31 09:48:39.648868+00');
INSERT INTO docsfra.jobs VALUES ('01a2cb80-6770-72cc-9de6-652bb78537f9', '01a2cb80-301a-748a-827b-7db6687d978c', NULL, 'http://127.0.0.1:38222/ok', 'failed', NULL, 'failed', NULL, false, false, 'corrupt_document', 'The host could not read it.', '2026-12-31 09:48:39.655086+00', '2026-12-31 09:48:39.684646+00');
INSERT INTO docsfra.jobs VALUES ('01a2cb80-6817-7290-b088-ba599d50a5cd', '01a2cb80-301a-748a-827b-7db6687d978c', NULL, 'http://user:old-password@127.0.0.1:38222/echo?token=old-query', 'exhausted', NULL, 'completed', 2, false, true, NULL, NULL, '2026-12-31 09:48:39.831231+00', '2026-12-31 09:48:39.855481+00');
INSERT INTO docsfra.jobs VALUES ('01a2cb80-6ec0-7499-a87c-e55e1bfb6c29', '01a2cb80-301a-748a-827b-7db6687d978c', NULL, 'http://user:old-password@127.0.0.1:38222/later?token=old-query', 'madeGood', NULL, 'completed', 2, false, true, NULL, NULL, '2026-12-31 09:48:41.530938+00', '2026-12-31 09:48:41.55268+00');
INSERT INTO docsfra.jobs VALUES ('01a2cb80-8a27-75cd-b9fa-43e35720525f', '01a2cb80-301a-748a-827b-7db6687d978c', NULL, NULL, 'retrying', NULL, 'completed', 2, false, true, NULL, NULL, '2026-12-31 09:48:48.548651+00', '2026-12-31 09:48:48.572548+00');
INSERT INTO docsfra.jobs VALUES ('01a2cb80-8d28-779f-86d7-e4b8849b2301', '01a2cb80-301a-748a-827b-7db6687d978c', NULL, 'http://127.0.0.1:38222/ok', 'pruned', NULL, 'completed', 2, false, true, NULL, NULL, '2026-12-31 09:48:49.316224+00', '2026-12-31 09:48:49.349444+00');
INSERT INTO docsfra.jobs VALUES ('01a2cb80-9487-706e-9b9e-c6e995b5390e', '01a2cb80-301a-748a-827b-7db6687d978c', NULL, 'http://127.0.0.1:38222/ok', NULL, NULL, 'failed', NULL, false, false, 'unsupported_format', 'The file is not a PDF.', '2026-12-31 09:48:51.043802+00', '2026-12-31 09:48:52.993955+00');
INSERT INTO docsfra.jobs VALUES ('01a2cb80-b105-7474-b6e1-73f6780d69b2', '01a2cb80-301a-748a-827b-7db6687d978c', NULL, NULL, 'upload', NULL, 'queued', NULL, false, false, NULL, NULL, '2026-12-31 09:48:58.293778+00', NULL);
INSERT INTO docsfra.jobs VALUES ('01a2cb80-b439-7669-9f93-99e290c31f39', '01a2cb80-301a-748a-827b-7db6687d978c', NULL, 'http://127.0.0.1:38222/hang', 'leased', NULL, 'completed', 2, false, true, NULL, NULL, '2026-12-31 09:48:59.27639+00', '2026-12-31 09:48:59.37259+00');
INSERT INTO docsfra.jobs VALUES ('01a2cb80-b5bc-747f-a009-b8e6dc88ce4e', '01a2cb80-3657-727d-b5bf-7204ba0c9a6a', NULL, 'http://127.0.0.1:38222/ok', 'waiting', NULL, 'completed', 2, false, true, NULL, NULL, '2026-12-31 09:48:59.707158+00', '2026-12-31 09:48:59.729468+00');
INSERT INTO docsfra.relay VALUES (true, 17, '01a2cb80-301a-748a-827b-7db6687d978c');
INSERT INTO docsfra.results VALUES ('01a2cb80-629b-757e-a909-b9ad7b47eab2', '\x232064656c69766572656420c3a761c49f72c4b10a', '\x7b226e223a2264656c697665726564227d');
INSERT INTO docsfra.results VALUES ('01a2cb80-6742-73bd-a6f6-8b0f092ed3e3', '\x2320736b697070656420c3a761c49f72c4b10a', '\x7b226e223a22736b6970706564227d');
INSERT INTO docsfra.results VALUES ('01a2cb80-6817-7290-b088-ba599d50a5cd', '\x232065786861757374656420c3a761c49f72c4b10a', '\x7b226e223a22657868617573746564227d');
INSERT INTO docsfra.results VALUES ('01a2cb80-6ec0-7499-a87c-e55e1bfb6c29', '\x23206d616465476f6f6420c3a761c49f72c4b10a', '\x7b226e223a226d616465476f6f64227d');
INSERT INTO docsfra.results VALUES ('01a2cb80-8a27-75cd-b9fa-43e35720525f', '\x23207265747279696e6720c3a761c49f72c4b10a', '\x7b226e223a227265747279696e67227d');
INSERT INTO docsfra.results VALUES ('01a2cb80-8d28-779f-86d7-e4b8849b2301', '\x23207072756e656420c3a761c49f72c4b10a', '\x7b226e223a227072756e6564227d');
INSERT INTO docsfra.results VALUES ('01a2cb80-b439-7669-9f93-99e290c31f39', '\x23206c656173656420c3a761c49f72c4b10a', '\x7b226e223a226c6561736564227d');
INSERT INTO docsfra.results VALUES ('01a2cb80-b5bc-747f-a009-b8e6dc88ce4e', '\x232077616974696e6720c3a761c49f72c4b10a', '\x7b226e223a2277616974696e67227d');
INSERT INTO docsfra.tenants VALUES ('01a2cb80-301a-748a-827b-7db6687d978c', 'Acme', '2f650726cb1d8d009453c8ab2885e357b72ae23832a8dabfb017ad283987a85f', 'v1.s7NqmExteuMeukWkgZw5OUM1SsprNjTG7iWfLRu18p2GCyaWdtbyoCkMN5Jm_kykb1B3KWUGwnlMUjzmz4HVFfOjyKwQPVkCNgUgrtpw', NULL, NULL, 'http://user:old-password@127.0.0.1:38222/default?token=old-query', '2026-12-31 09:48:26.791+00');
INSERT INTO docsfra.tenants VALUES ('01a2cb80-3657-727d-b5bf-7204ba0c9a6a', 'Örnek', 'deb2891e90dedebbe3b46fdd0b7cd48c17a74e34b32c86b08fa201f226ba4ff1', 'v1.edkape6_yZxHP7N4QW0VoLQDr2JzDzlxTU4-p5JMoLyQsnXJrx9w9Q', 'v1.5kBR9VyWzFl7ZCZI7t5WFU4jEq4bM9CSu0t_BWSyHzB-l_aO9y67IBnxeOZeAAWTbBlZKoPNPN5rDllnyEp5tHHht1rN0rCV0ydVS6s8', '2109-02-19 09:48:31.915917+00', NULL, '2026-12-31 09:48:27.098+00');
INSERT INTO docsfra.upload_chunks VALUES ('01a2cb80-b105-7474-b6e1-73f6780d69b2', 0, '\x255044462d312e340a312030206f626a0a3c3c202f54797065202f436174616c6f67202f5061676573203220302052203e3e0a656e646f626a0a322030206f626a0a3c3c202f54797065202f5061676573202f436f756e742031202f4b696473205b33203020525d203e3e0a656e646f626a0a332030206f626a0a3c3c202f54797065202f50616765202f506172656e74203220302052202f4d65646961426f78205b30203020363132203739325d202f5265736f7572636573203c3c202f466f6e74203c3c202f4631203c3c202f54797065202f466f6e74202f53756274797065202f5479706531202f42617365466f6e74202f48656c766574696361203e3e203e3e203e3e202f436f6e74656e7473203420302052203e3e0a656e646f626a0a342030206f626a0a3c3c202f4c656e677468203536203e3e0a73747265616d0a4254202f4631203134205466203732203732302054642028517565756564206265666f72652074686520757067726164652920546a2045540a656e6473747265616d0a656e646f626a0a787265660a3020350a303030303030303030302036353533352066200a30303030303030303039203030303030206e200a30303030303030303538203030303030206e200a30303030303030313135203030303030206e200a30303030303030323930203030303030206e200a747261696c65720a3c3c202f53697a652035202f526f6f74203120302052203e3e0a7374617274787265660a3339360a2525454f460a');
INSERT INTO docsfra.uploads VALUES ('01a2cb80-b105-7474-b6e1-73f6780d69b2', '01a2cb80-301a-748a-827b-7db6687d978c', 'a.pdf', 0, NULL, '2026-12-31 09:48:58.664+00');
INSERT INTO docsfra_queue._private_jobs OVERRIDING SYSTEM VALUE VALUES (8, NULL, 3, '{}', 1, '2026-12-31 11:48:40.512152+00', 0, 1, NULL, '2026-12-31 09:48:40.512152+00', '2026-12-31 09:48:40.512152+00', '7200@8993588602', NULL, NULL, 0, NULL, DEFAULT);
INSERT INTO docsfra_queue._private_jobs OVERRIDING SYSTEM VALUE VALUES (15, NULL, 3, '{}', 1, '2026-12-31 11:48:42.170791+00', 0, 1, NULL, '2026-12-31 09:48:42.170791+00', '2026-12-31 09:48:42.170791+00', '7200@8993588610', NULL, NULL, 0, NULL, DEFAULT);
INSERT INTO docsfra_queue._private_jobs OVERRIDING SYSTEM VALUE VALUES (23, NULL, 3, '{}', 1, '2026-12-31 11:48:49.256405+00', 0, 1, NULL, '2026-12-31 09:48:49.256405+00', '2026-12-31 09:48:49.256405+00', '7200@8993588646', NULL, NULL, 0, NULL, DEFAULT);
INSERT INTO docsfra_queue._private_tasks OVERRIDING SYSTEM VALUE VALUES (1, 'process');
INSERT INTO docsfra_queue._private_tasks OVERRIDING SYSTEM VALUE VALUES (2, 'deliver');
INSERT INTO docsfra_queue._private_tasks OVERRIDING SYSTEM VALUE VALUES (3, 'retry');
INSERT INTO docsfra_queue.migrations VALUES (1, '2026-12-31 09:48:38.111695+00', true);
INSERT INTO docsfra_queue.migrations VALUES (2, '2026-12-31 09:48:38.618358+00', false);
INSERT INTO docsfra_queue.migrations VALUES (3, '2026-12-31 09:48:38.671426+00', true);
INSERT INTO docsfra_queue.migrations VALUES (4, '2026-12-31 09:48:38.740451+00', false);
INSERT INTO docsfra_queue.migrations VALUES (5, '2026-12-31 09:48:38.780286+00', false);
INSERT INTO docsfra_queue.migrations VALUES (6, '2026-12-31 09:48:38.829942+00', false);
INSERT INTO docsfra_queue.migrations VALUES (7, '2026-12-31 09:48:38.868211+00', false);
INSERT INTO docsfra_queue.migrations VALUES (8, '2026-12-31 09:48:38.881607+00', false);
INSERT INTO docsfra_queue.migrations VALUES (9, '2026-12-31 09:48:38.912554+00', false);
INSERT INTO docsfra_queue.migrations VALUES (10, '2026-12-31 09:48:38.918448+00', false);
INSERT INTO docsfra_queue.migrations VALUES (11, '2026-12-31 09:48:38.93017+00', true);
INSERT INTO docsfra_queue.migrations VALUES (12, '2026-12-31 09:48:39.003726+00', false);
INSERT INTO docsfra_queue.migrations VALUES (13, '2026-12-31 09:48:39.019088+00', true);
INSERT INTO docsfra_queue.migrations VALUES (14, '2026-12-31 09:48:39.047188+00', true);
INSERT INTO docsfra_queue.migrations VALUES (15, '2026-12-31 09:48:39.07586+00', false);
INSERT INTO docsfra_queue.migrations VALUES (16, '2026-12-31 09:48:39.096453+00', true);
INSERT INTO docsfra_queue.migrations VALUES (17, '2026-12-31 09:48:39.122905+00', false);
INSERT INTO docsfra_queue.migrations VALUES (18, '2026-12-31 09:48:39.191608+00', false);
INSERT INTO docsfra_queue.migrations VALUES (19, '2026-12-31 09:48:39.197994+00', true);
SELECT pg_catalog.setval('docsfra_queue.job_queues_id_seq', 1, false);
SELECT pg_catalog.setval('docsfra_queue.jobs_id_seq1', 27, true);
SELECT pg_catalog.setval('docsfra_queue.tasks_id_seq', 32, true);
ALTER TABLE ONLY docsfra._prisma_migrations
    ADD CONSTRAINT _prisma_migrations_pkey PRIMARY KEY (id);
ALTER TABLE ONLY docsfra.attempts
    ADD CONSTRAINT attempts_pkey PRIMARY KEY (delivery_id, number);
ALTER TABLE ONLY docsfra.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (id);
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
ALTER TABLE ONLY docsfra.origin_turns
    ADD CONSTRAINT origin_turns_pkey PRIMARY KEY (tenant_id);
ALTER TABLE ONLY docsfra.relay
    ADD CONSTRAINT relay_pkey PRIMARY KEY (id);
ALTER TABLE ONLY docsfra.results
    ADD CONSTRAINT results_pkey PRIMARY KEY (job_id);
ALTER TABLE ONLY docsfra.tenants
    ADD CONSTRAINT tenants_pkey PRIMARY KEY (id);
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
CREATE INDEX batches_external_batch_ref_idx ON docsfra.batches USING btree (external_batch_ref) WHERE (external_batch_ref IS NOT NULL);
CREATE UNIQUE INDEX batches_id_tenant_id_key ON docsfra.batches USING btree (id, tenant_id);
CREATE UNIQUE INDEX deliveries_job_id_number_key ON docsfra.deliveries USING btree (job_id, number);
CREATE INDEX deliveries_leased ON docsfra.deliveries USING btree (lease_until) WHERE (phase = 'leased'::docsfra.delivery_phase);
CREATE INDEX deliveries_scheduled ON docsfra.deliveries USING btree (run_at) WHERE (phase = 'scheduled'::docsfra.delivery_phase);
CREATE INDEX deliveries_unpruned ON docsfra.deliveries USING btree (finished_at) WHERE ((finished_at IS NOT NULL) AND (NOT pruned));
CREATE INDEX deliveries_waiting ON docsfra.deliveries USING btree (tenant_id, origin, run_at) WHERE (phase = 'waiting'::docsfra.delivery_phase);
CREATE INDEX jobs_batch_id_idx ON docsfra.jobs USING btree (batch_id) WHERE (batch_id IS NOT NULL);
CREATE INDEX jobs_external_item_ref_idx ON docsfra.jobs USING btree (external_item_ref) WHERE (external_item_ref IS NOT NULL);
CREATE UNIQUE INDEX tenants_api_key_hash_key ON docsfra.tenants USING btree (api_key_hash);
CREATE INDEX uploads_tenant_id_job_id_idx ON docsfra.uploads USING btree (tenant_id, job_id);
CREATE INDEX jobs_main_index ON docsfra_queue._private_jobs USING btree (priority, run_at) INCLUDE (id, task_id, job_queue_id) WHERE (is_available = true);
CREATE INDEX jobs_no_queue_index ON docsfra_queue._private_jobs USING btree (priority, run_at) INCLUDE (id, task_id) WHERE ((is_available = true) AND (job_queue_id IS NULL));
ALTER TABLE ONLY docsfra.attempts
    ADD CONSTRAINT attempts_delivery_id_fkey FOREIGN KEY (delivery_id) REFERENCES docsfra.deliveries(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY docsfra.batches
    ADD CONSTRAINT batches_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES docsfra.tenants(id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY docsfra.deliveries
    ADD CONSTRAINT deliveries_job_id_fkey FOREIGN KEY (job_id) REFERENCES docsfra.jobs(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY docsfra.delivery_bodies
    ADD CONSTRAINT delivery_bodies_delivery_id_fkey FOREIGN KEY (delivery_id) REFERENCES docsfra.deliveries(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY docsfra.idempotency_keys
    ADD CONSTRAINT idempotency_keys_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES docsfra.tenants(id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY docsfra.jobs
    ADD CONSTRAINT jobs_batch_id_tenant_id_fkey FOREIGN KEY (batch_id, tenant_id) REFERENCES docsfra.batches(id, tenant_id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY docsfra.jobs
    ADD CONSTRAINT jobs_tenant_id_fkey FOREIGN KEY (tenant_id) REFERENCES docsfra.tenants(id) ON UPDATE CASCADE ON DELETE RESTRICT;
ALTER TABLE ONLY docsfra.results
    ADD CONSTRAINT results_job_id_fkey FOREIGN KEY (job_id) REFERENCES docsfra.jobs(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY docsfra.upload_chunks
    ADD CONSTRAINT upload_chunks_job_id_fkey FOREIGN KEY (job_id) REFERENCES docsfra.uploads(job_id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE ONLY docsfra.uploads
    ADD CONSTRAINT uploads_job_id_fkey FOREIGN KEY (job_id) REFERENCES docsfra.jobs(id) ON UPDATE CASCADE ON DELETE CASCADE;
ALTER TABLE docsfra_queue._private_job_queues ENABLE ROW LEVEL SECURITY;
ALTER TABLE docsfra_queue._private_jobs ENABLE ROW LEVEL SECURITY;
ALTER TABLE docsfra_queue._private_known_crontabs ENABLE ROW LEVEL SECURITY;
ALTER TABLE docsfra_queue._private_tasks ENABLE ROW LEVEL SECURITY;
