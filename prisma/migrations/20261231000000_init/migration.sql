SET search_path TO "docsfra";


CREATE TYPE "job_status" AS ENUM ('queued', 'processing', 'completed', 'failed');

CREATE TYPE "delivery_state" AS ENUM ('pending', 'delivered', 'exhausted', 'skipped');

CREATE TYPE "delivery_phase" AS ENUM ('waiting', 'leased', 'scheduled');

CREATE TYPE "attempt_error" AS ENUM ('http_status', 'timeout', 'dns', 'connection_refused', 'connection_reset', 'tls', 'blocked_destination', 'invalid_response');

CREATE TABLE "tenants" (
    "id" UUID NOT NULL,
    "name" TEXT NOT NULL,
    "api_key_hash" TEXT NOT NULL,
    "webhook_secret" TEXT NOT NULL,
    "next_secret" TEXT,
    "next_secret_at" TIMESTAMPTZ,
    "default_callback_url" TEXT,
    "created_at" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "tenants_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "batches" (
    "id" UUID NOT NULL,
    "tenant_id" UUID NOT NULL,
    "callback_url" TEXT,
    "external_batch_ref" TEXT,
    "created_at" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "batches_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "jobs" (
    "id" UUID NOT NULL,
    "tenant_id" UUID NOT NULL,
    "batch_id" UUID,
    "callback_url" TEXT,
    "external_item_ref" TEXT,
    "external_batch_ref" TEXT,
    "status" "job_status" NOT NULL DEFAULT 'queued',
    "page_count" INTEGER,
    "partial" BOOLEAN NOT NULL DEFAULT false,
    "result_stored" BOOLEAN NOT NULL DEFAULT false,
    "error_code" TEXT,
    "error_message" TEXT,
    "created_at" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finished_at" TIMESTAMPTZ,

    CONSTRAINT "jobs_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "results" (
    "job_id" UUID NOT NULL,
    "markdown" BYTEA NOT NULL,
    "json" BYTEA NOT NULL,

    CONSTRAINT "results_pkey" PRIMARY KEY ("job_id")
);

CREATE TABLE "uploads" (
    "job_id" UUID NOT NULL,
    "tenant_id" UUID NOT NULL,
    "filename" TEXT NOT NULL,
    "tries" INTEGER NOT NULL DEFAULT 0,
    "lease_until" TIMESTAMPTZ,
    "created_at" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "uploads_pkey" PRIMARY KEY ("job_id")
);

CREATE TABLE "upload_chunks" (
    "job_id" UUID NOT NULL,
    "position" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "upload_chunks_pkey" PRIMARY KEY ("job_id","position")
);

CREATE TABLE "idempotency_keys" (
    "tenant_id" UUID NOT NULL,
    "key" TEXT NOT NULL,
    "fingerprint" TEXT NOT NULL,
    "job_ids" UUID[],

    CONSTRAINT "idempotency_keys_pkey" PRIMARY KEY ("tenant_id","key")
);

CREATE TABLE "deliveries" (
    "id" UUID NOT NULL,
    "job_id" UUID NOT NULL,
    "tenant_id" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "url" TEXT,
    "origin" TEXT,
    "state" "delivery_state" NOT NULL,
    "phase" "delivery_phase",
    "run_at" TIMESTAMPTZ,
    "lease" UUID,
    "lease_until" TIMESTAMPTZ,
    "attempt_count" INTEGER NOT NULL DEFAULT 0,
    "status_code" INTEGER,
    "error" "attempt_error",
    "fault" TEXT,
    "pruned" BOOLEAN NOT NULL DEFAULT false,
    "created_at" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "finished_at" TIMESTAMPTZ,

    CONSTRAINT "deliveries_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "delivery_bodies" (
    "delivery_id" UUID NOT NULL,
    "text" TEXT NOT NULL,

    CONSTRAINT "delivery_bodies_pkey" PRIMARY KEY ("delivery_id")
);

CREATE TABLE "attempts" (
    "delivery_id" UUID NOT NULL,
    "number" INTEGER NOT NULL,
    "started_at" TIMESTAMPTZ NOT NULL,
    "duration_ms" INTEGER NOT NULL,
    "status_code" INTEGER,
    "error" "attempt_error",
    "response_excerpt" TEXT,

    CONSTRAINT "attempts_pkey" PRIMARY KEY ("delivery_id","number")
);

CREATE TABLE "relay" (
    "id" BOOLEAN NOT NULL DEFAULT true,
    "pass" BIGINT NOT NULL DEFAULT 0,
    "tenant_id" UUID,

    CONSTRAINT "relay_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "origin_turns" (
    "tenant_id" UUID NOT NULL,
    "origin" TEXT NOT NULL,
    "moved_at" TIMESTAMPTZ NOT NULL,

    CONSTRAINT "origin_turns_pkey" PRIMARY KEY ("tenant_id")
);

CREATE TABLE "heartbeats" (
    "id" UUID NOT NULL,
    "role" TEXT NOT NULL,
    "seen_at" TIMESTAMPTZ NOT NULL,
    "worked_at" TIMESTAMPTZ NOT NULL,

    CONSTRAINT "heartbeats_pkey" PRIMARY KEY ("id")
);

CREATE UNIQUE INDEX "tenants_api_key_hash_key" ON "tenants"("api_key_hash");

CREATE INDEX "batches_external_batch_ref_idx" ON "batches"("external_batch_ref") WHERE (external_batch_ref IS NOT NULL);

CREATE UNIQUE INDEX "batches_id_tenant_id_key" ON "batches"("id", "tenant_id");

CREATE INDEX "jobs_batch_id_idx" ON "jobs"("batch_id") WHERE (batch_id IS NOT NULL);

CREATE INDEX "jobs_external_item_ref_idx" ON "jobs"("external_item_ref") WHERE (external_item_ref IS NOT NULL);

CREATE INDEX "uploads_tenant_id_job_id_idx" ON "uploads"("tenant_id", "job_id");

CREATE INDEX "deliveries_waiting" ON "deliveries"("tenant_id", "origin", "run_at") WHERE (phase = 'waiting'::delivery_phase);

CREATE INDEX "deliveries_leased" ON "deliveries"("lease_until") WHERE (phase = 'leased'::delivery_phase);

CREATE INDEX "deliveries_scheduled" ON "deliveries"("run_at") WHERE (phase = 'scheduled'::delivery_phase);

CREATE INDEX "deliveries_unpruned" ON "deliveries"("finished_at") WHERE ((finished_at IS NOT NULL) AND (NOT pruned));

CREATE UNIQUE INDEX "deliveries_job_id_number_key" ON "deliveries"("job_id", "number");

ALTER TABLE "batches" ADD CONSTRAINT "batches_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "jobs" ADD CONSTRAINT "jobs_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "jobs" ADD CONSTRAINT "jobs_batch_id_tenant_id_fkey" FOREIGN KEY ("batch_id", "tenant_id") REFERENCES "batches"("id", "tenant_id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "results" ADD CONSTRAINT "results_job_id_fkey" FOREIGN KEY ("job_id") REFERENCES "jobs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "uploads" ADD CONSTRAINT "uploads_job_id_fkey" FOREIGN KEY ("job_id") REFERENCES "jobs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "upload_chunks" ADD CONSTRAINT "upload_chunks_job_id_fkey" FOREIGN KEY ("job_id") REFERENCES "uploads"("job_id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "idempotency_keys" ADD CONSTRAINT "idempotency_keys_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "deliveries" ADD CONSTRAINT "deliveries_job_id_fkey" FOREIGN KEY ("job_id") REFERENCES "jobs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "delivery_bodies" ADD CONSTRAINT "delivery_bodies_delivery_id_fkey" FOREIGN KEY ("delivery_id") REFERENCES "deliveries"("id") ON DELETE CASCADE ON UPDATE CASCADE;

ALTER TABLE "attempts" ADD CONSTRAINT "attempts_delivery_id_fkey" FOREIGN KEY ("delivery_id") REFERENCES "deliveries"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- From here on: what schema.prisma cannot express.

ALTER TABLE "tenants"
    ADD CONSTRAINT "tenants_rotation_is_whole" CHECK ((next_secret IS NULL) = (next_secret_at IS NULL));

ALTER TABLE "jobs"
    ADD CONSTRAINT "jobs_final_has_time" CHECK ((status IN ('completed', 'failed')) = (finished_at IS NOT NULL)),
    ADD CONSTRAINT "jobs_fields_fit_status" CHECK (CASE status
        WHEN 'completed' THEN coalesce(page_count, 0) > 0 AND num_nonnulls(error_code, error_message) = 0
        WHEN 'failed' THEN num_nonnulls(error_code, error_message) = 2 AND NOT (partial OR result_stored)
        ELSE num_nonnulls(page_count, error_code, error_message) = 0 AND NOT (partial OR result_stored)
    END);

ALTER TABLE "deliveries"
    ADD CONSTRAINT "deliveries_fields_fit_state" CHECK (CASE state
        WHEN 'pending' THEN num_nonnulls(url, origin, phase, run_at) = 4 AND finished_at IS NULL
        WHEN 'skipped' THEN num_nonnulls(url, origin, phase, run_at) = 0 AND finished_at IS NOT NULL
        ELSE num_nonnulls(url, origin, finished_at) = 3 AND num_nonnulls(phase, run_at) = 0 AND attempt_count > 0
    END),
    ADD CONSTRAINT "deliveries_lease_fits_phase"
        CHECK (num_nonnulls(lease, lease_until) = CASE phase WHEN 'leased' THEN 2 ELSE 0 END);

ALTER TABLE "attempts"
    ADD CONSTRAINT "attempts_only_2xx_succeeds"
        CHECK ((error IS NULL) = coalesce(status_code BETWEEN 200 AND 299, false));

ALTER TABLE "relay" ADD CONSTRAINT "relay_has_one_row" CHECK (id);
INSERT INTO "relay" DEFAULT VALUES;

-- The relay steps over the dead index entries of sent rows, so vacuum goes by their number, not by table size.
ALTER TABLE "deliveries" SET (
    autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 50000, vacuum_index_cleanup = on
);

-- Uncompressed: a slice of a result must cost no more than its length, and documents are compressed already.
ALTER TABLE "results" ALTER "markdown" SET STORAGE EXTERNAL, ALTER "json" SET STORAGE EXTERNAL;
ALTER TABLE "upload_chunks" ALTER "bytes" SET STORAGE EXTERNAL;

-- Scheme, host and port of a normalised URL.
CREATE FUNCTION "origin_of"(url text) RETURNS text LANGUAGE sql IMMUTABLE
    RETURN split_part(url, '/', 1) || '//' || split_part(split_part(url, '/', 3), '@', -1);

-- Ends a job and writes its outbox row. A function, because a host's Prisma client prepares no statements
-- and would plan all of this on every call. Returns null for an unknown job.
CREATE FUNCTION "finish_job"(
    _job uuid, _delivery uuid, _status docsfra.job_status, _page_count int, _partial boolean,
    _markdown text, _json text, _error_code text, _error_message text
) RETURNS text LANGUAGE plpgsql AS $$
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
