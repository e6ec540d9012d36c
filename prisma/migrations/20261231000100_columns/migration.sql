-- Only adds, and rewrites no table, so processes of 0.1.0 go on working. It gives up on a lock that it cannot
-- get soon, because every other statement on that table would wait behind it.
SET LOCAL search_path TO "docsfra";
SET LOCAL lock_timeout TO '500ms';

ALTER TYPE "delivery_state" ADD VALUE 'cancelled';

CREATE TYPE "paused_by" AS ENUM ('operator', 'tenant');

ALTER TABLE "jobs"
    ADD COLUMN "host_id" TEXT,
    ADD COLUMN "deadline" TIMESTAMPTZ,
    ADD COLUMN "uploaded" BOOLEAN NOT NULL DEFAULT false;

ALTER TABLE "uploads"
    ADD COLUMN "size" INTEGER NOT NULL DEFAULT 0,
    ADD COLUMN "deaths" INTEGER NOT NULL DEFAULT 0,
    ADD COLUMN "lease" UUID,
    ADD COLUMN "run_at" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP;

ALTER TABLE "deliveries"
    ADD COLUMN "event_id" UUID,
    ADD COLUMN "follows_default" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "made_good" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "queued_xact" BIGINT DEFAULT 0,
    ADD COLUMN "trace" TEXT;

-- The CHECK on deliveries. PostgreSQL parses and plans a table's checks anew for every statement, which made them
-- the dearest part of a caller's insert. A function's plan is kept.
CREATE OR REPLACE FUNCTION docsfra.fits_state(d docsfra.deliveries) RETURNS boolean LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    IF d.state = 'pending' THEN
        RETURN num_nulls(d.url, d.origin, d.phase, d.run_at) = 0 AND d.finished_at IS NULL
            AND num_nonnulls(d.lease, d.lease_until) = CASE d.phase WHEN 'leased' THEN 2 ELSE 0 END;
    END IF;
    RETURN num_nonnulls(d.phase, d.run_at, d.lease, d.lease_until) = 0 AND d.finished_at IS NOT NULL
        AND num_nonnulls(d.url, d.origin) = CASE d.state WHEN 'skipped' THEN 0 ELSE 2 END
        AND (d.attempt_count > 0 OR d.state NOT IN ('delivered', 'exhausted'));
END $$;

ALTER TABLE "deliveries"
    DROP CONSTRAINT "deliveries_fields_fit_state",
    DROP CONSTRAINT "deliveries_lease_fits_phase",
    ADD CONSTRAINT "deliveries_fields_fit_state" CHECK (fits_state("deliveries")) NOT VALID;

ALTER TABLE "batches" ADD COLUMN "host_id" TEXT;

ALTER TABLE "tenants"
    ADD COLUMN "host_id" TEXT,
    ADD COLUMN "headers" TEXT,
    ADD COLUMN "header_names" TEXT[] DEFAULT ARRAY[]::TEXT[],
    ADD COLUMN "erasing" BOOLEAN NOT NULL DEFAULT false,
    ALTER COLUMN "api_key_hash" DROP NOT NULL;

ALTER TABLE "heartbeats"
    ADD COLUMN "handles_alerts" BOOLEAN NOT NULL DEFAULT false,
    ADD COLUMN "blocked_ms" INTEGER,
    ADD COLUMN "blocked_at" TIMESTAMPTZ;

CREATE TABLE "scheduler" (
    "id" BOOLEAN NOT NULL DEFAULT true,
    "term" UUID NOT NULL,
    "worker_id" UUID NOT NULL,
    "counted_waiting" INTEGER NOT NULL DEFAULT 0,
    "counted_paused" INTEGER NOT NULL DEFAULT 0,
    "counted_scheduled" INTEGER NOT NULL DEFAULT 0,

    CONSTRAINT "scheduler_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "scheduler_has_one_row" CHECK (id)
);

CREATE TABLE "claims" (
    "lease" UUID NOT NULL,
    "worker_id" UUID,
    "created_at" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "claims_pkey" PRIMARY KEY ("lease")
);

CREATE TABLE "throttles" (
    "tenant_id" UUID NOT NULL,
    "paused_by" "paused_by",
    "max_per_second" DOUBLE PRECISION,
    "changed_xact" BIGINT NOT NULL,
    "changed_at" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "throttles_pkey" PRIMARY KEY ("tenant_id"),
    CONSTRAINT "throttles_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE
);
CREATE INDEX "throttles_changed_xact_idx" ON "throttles"("changed_xact");

CREATE TABLE "lanes" (
    "tenant_id" UUID NOT NULL,
    "origin" TEXT NOT NULL,
    "succeeded_at" TIMESTAMPTZ,
    "failing_since" TIMESTAMPTZ,
    "failed_at" TIMESTAMPTZ,
    "status_code" INTEGER,
    "error" "attempt_error",
    "recovered_at" TIMESTAMPTZ,
    "alerted" BOOLEAN NOT NULL DEFAULT false,
    "exhausted_count" INTEGER NOT NULL DEFAULT 0,
    "exhausted_ids" UUID[] DEFAULT ARRAY[]::UUID[],
    "exhausted_since" TIMESTAMPTZ,
    "exhausted_alert_at" TIMESTAMPTZ,
    "per_second" DOUBLE PRECISION,
    "held_until" TIMESTAMPTZ,
    "paced_at" TIMESTAMPTZ,

    CONSTRAINT "lanes_pkey" PRIMARY KEY ("tenant_id","origin")
);
CREATE INDEX "lanes_failing" ON "lanes"("tenant_id", "origin") WHERE (failing_since IS NOT NULL);
CREATE INDEX "lanes_exhausted" ON "lanes"("exhausted_since") WHERE (exhausted_since IS NOT NULL);

CREATE TABLE "alerts" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "type" TEXT NOT NULL,
    "tenant_id" UUID NOT NULL,
    "origin" TEXT NOT NULL,
    "since" TIMESTAMPTZ NOT NULL,
    "status_code" INTEGER,
    "error" "attempt_error",
    "count" INTEGER NOT NULL,
    "subject_ids" UUID[],
    "tries" INTEGER NOT NULL DEFAULT 0,
    "run_at" TIMESTAMPTZ NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "created_at" TIMESTAMPTZ NOT NULL,

    CONSTRAINT "alerts_pkey" PRIMARY KEY ("id")
);
CREATE INDEX "alerts_tenant_id_origin_created_at_idx" ON "alerts"("tenant_id", "origin", "created_at");

CREATE TABLE "rate_limits" (
    "tenant_id" UUID NOT NULL,
    "action" TEXT NOT NULL,
    "started_at" TIMESTAMPTZ NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "rate_limits_pkey" PRIMARY KEY ("tenant_id","action"),
    CONSTRAINT "rate_limits_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "tenants"("id") ON DELETE CASCADE ON UPDATE CASCADE
);

CREATE TABLE "reseals" (
    "due_at" TIMESTAMPTZ NOT NULL,
    "step" TEXT NOT NULL,
    "after_id" UUID NOT NULL DEFAULT '00000000-0000-0000-0000-000000000000',

    CONSTRAINT "reseals_pkey" PRIMARY KEY ("due_at")
);
