-- The long step. Workers of 0.2.0 still send during it. It blocks no write, and so runs statement by statement,
-- outside a transaction. It can be run again from the start.
SET search_path TO "docsfra";

CALL docsfra.backfill_events();

DROP INDEX CONCURRENTLY IF EXISTS "deliveries_of_event";
CREATE UNIQUE INDEX CONCURRENTLY "deliveries_of_event" ON "deliveries"("event_id", "endpoint_id", "number") NULLS NOT DISTINCT WHERE (event_id IS NOT NULL);

DROP INDEX CONCURRENTLY IF EXISTS "deliveries_of_job";
CREATE INDEX CONCURRENTLY "deliveries_of_job" ON "deliveries"("subject_id") WHERE (subject_id IS NOT NULL);

DROP INDEX CONCURRENTLY IF EXISTS "deliveries_waiting_in_lane";
CREATE INDEX CONCURRENTLY "deliveries_waiting_in_lane" ON "deliveries"("tenant_id", "lane", "run_at") WHERE (phase = 'waiting'::delivery_phase);

DROP INDEX CONCURRENTLY IF EXISTS "deliveries_retries_in_lane";
CREATE INDEX CONCURRENTLY "deliveries_retries_in_lane" ON "deliveries"("tenant_id", "lane") WHERE ((phase = 'scheduled'::delivery_phase) AND (lane IS NOT NULL));

DROP INDEX CONCURRENTLY IF EXISTS "deliveries_listed_by_endpoint";
CREATE INDEX CONCURRENTLY "deliveries_listed_by_endpoint" ON "deliveries"("endpoint_id", "state", "made_good", "created_at", "id") WHERE (endpoint_id IS NOT NULL);
