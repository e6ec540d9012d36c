-- Blocks no write, and so runs statement by statement, outside a transaction. It can be run again from the
-- start: each index is dropped first, because a build that was interrupted leaves one that is not valid.
SET search_path TO "docsfra";

ALTER TABLE "deliveries" VALIDATE CONSTRAINT "deliveries_fields_fit_state";

DROP INDEX CONCURRENTLY IF EXISTS "tenants_host_id_key";
CREATE UNIQUE INDEX CONCURRENTLY "tenants_host_id_key" ON "tenants"("host_id");

DROP INDEX CONCURRENTLY IF EXISTS "tenants_created_at_id_idx";
CREATE INDEX CONCURRENTLY "tenants_created_at_id_idx" ON "tenants"("created_at", "id");

DROP INDEX CONCURRENTLY IF EXISTS "batches_host_id_key";
CREATE UNIQUE INDEX CONCURRENTLY "batches_host_id_key" ON "batches"("host_id") WHERE (host_id IS NOT NULL);

DROP INDEX CONCURRENTLY IF EXISTS "batches_tenant_id_idx";
CREATE INDEX CONCURRENTLY "batches_tenant_id_idx" ON "batches"("tenant_id");

DROP INDEX CONCURRENTLY IF EXISTS "jobs_host_id_key";
CREATE UNIQUE INDEX CONCURRENTLY "jobs_host_id_key" ON "jobs"("host_id") WHERE (host_id IS NOT NULL);

DROP INDEX CONCURRENTLY IF EXISTS "jobs_listed";
CREATE INDEX CONCURRENTLY "jobs_listed" ON "jobs"("status", "created_at", "id");

DROP INDEX CONCURRENTLY IF EXISTS "jobs_listed_by_tenant";
CREATE INDEX CONCURRENTLY "jobs_listed_by_tenant" ON "jobs"("tenant_id", "status", "created_at", "id");

DROP INDEX CONCURRENTLY IF EXISTS "jobs_listed_by_batch";
CREATE INDEX CONCURRENTLY "jobs_listed_by_batch" ON "jobs"("batch_id", "status", "created_at", "id") WHERE (batch_id IS NOT NULL);

DROP INDEX CONCURRENTLY IF EXISTS "jobs_with_deadline";
CREATE INDEX CONCURRENTLY "jobs_with_deadline" ON "jobs"("deadline") WHERE ((deadline IS NOT NULL) AND (finished_at IS NULL));

DROP INDEX CONCURRENTLY IF EXISTS "uploads_due";
CREATE INDEX CONCURRENTLY "uploads_due" ON "uploads"("tenant_id", "run_at", "job_id");

DROP INDEX CONCURRENTLY IF EXISTS "uploads_leased";
CREATE INDEX CONCURRENTLY "uploads_leased" ON "uploads"("lease_until") WHERE (lease_until IS NOT NULL);

DROP INDEX CONCURRENTLY IF EXISTS "idempotency_keys_job_ids_idx";
CREATE INDEX CONCURRENTLY "idempotency_keys_job_ids_idx" ON "idempotency_keys" USING GIN ("job_ids");

DROP INDEX CONCURRENTLY IF EXISTS "deliveries_queued";
CREATE INDEX CONCURRENTLY "deliveries_queued" ON "deliveries"("queued_xact") WHERE ((phase = 'waiting'::delivery_phase) AND (queued_xact IS NOT NULL));

DROP INDEX CONCURRENTLY IF EXISTS "deliveries_scheduled_by_lane";
CREATE INDEX CONCURRENTLY "deliveries_scheduled_by_lane" ON "deliveries"("tenant_id", "origin") WHERE (phase = 'scheduled'::delivery_phase);

DROP INDEX CONCURRENTLY IF EXISTS "deliveries_listed";
CREATE INDEX CONCURRENTLY "deliveries_listed" ON "deliveries"("state", "made_good", "created_at", "id");

DROP INDEX CONCURRENTLY IF EXISTS "deliveries_listed_by_tenant";
CREATE INDEX CONCURRENTLY "deliveries_listed_by_tenant" ON "deliveries"("tenant_id", "state", "made_good", "created_at", "id");

DROP INDEX CONCURRENTLY IF EXISTS "deliveries_listed_by_origin";
CREATE INDEX CONCURRENTLY "deliveries_listed_by_origin" ON "deliveries"("origin", "state", "made_good", "created_at", "id") WHERE (finished_at IS NOT NULL);

DROP INDEX CONCURRENTLY IF EXISTS "deliveries_finished_late";
CREATE INDEX CONCURRENTLY "deliveries_finished_late" ON "deliveries"("finished_at", "created_at") WHERE ((finished_at - created_at) > '00:01:00'::interval);

-- A column with a full unique index counts as a key, and changing it waits for every transaction that refers to the row.
DROP INDEX CONCURRENTLY IF EXISTS "tenants_by_api_key";
CREATE UNIQUE INDEX CONCURRENTLY "tenants_by_api_key" ON "tenants"("api_key_hash") WHERE (api_key_hash IS NOT NULL);

DROP INDEX CONCURRENTLY IF EXISTS "tenants_api_key_hash_key";
DROP INDEX CONCURRENTLY IF EXISTS "jobs_batch_id_idx";
DROP INDEX CONCURRENTLY IF EXISTS "uploads_tenant_id_job_id_idx";
