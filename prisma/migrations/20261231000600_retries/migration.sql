-- Blocks no write, and so runs statement by statement, outside a transaction. It can be run again from the start.
SET search_path TO "docsfra";

DROP INDEX CONCURRENTLY IF EXISTS "deliveries_retries";
CREATE INDEX CONCURRENTLY "deliveries_retries" ON "deliveries"("run_at") WHERE ((phase = 'scheduled'::delivery_phase) AND (run_at IS NOT NULL));

DROP INDEX CONCURRENTLY IF EXISTS "deliveries_retries_by_lane";
CREATE INDEX CONCURRENTLY "deliveries_retries_by_lane" ON "deliveries"("tenant_id", "origin") WHERE ((phase = 'scheduled'::delivery_phase) AND (origin IS NOT NULL));

DROP INDEX CONCURRENTLY IF EXISTS "deliveries_scheduled";
DROP INDEX CONCURRENTLY IF EXISTS "deliveries_scheduled_by_lane";
