-- Catches up on what was written during the long step. Like that one, it blocks no write and can be run again.
SET search_path TO "docsfra";

CALL docsfra.wait_for_old_work();
CALL docsfra.backfill_events();

-- Of a job's deliveries that never arrived, only the last is still open, and only if its event has not arrived.
UPDATE "deliveries" d SET made_good = true
FROM "deliveries" later
WHERE later.number > 1 AND d.subject_id = later.subject_id AND d.number < later.number
    AND d.state NOT IN ('delivered', 'pending') AND NOT d.made_good;
UPDATE "deliveries" d SET made_good = true
FROM "deliveries" arrived
WHERE d.number > 1 AND d.state <> 'delivered' AND NOT d.made_good
    AND arrived.event_id = d.event_id AND arrived.state = 'delivered';

SET lock_timeout TO '40ms';
ALTER TABLE "deliveries"
    DROP CONSTRAINT IF EXISTS "deliveries_have_an_event", DROP CONSTRAINT IF EXISTS "deliveries_event_id_fkey",
    ADD CONSTRAINT "deliveries_have_an_event" CHECK (event_id IS NOT NULL) NOT VALID,
    ADD CONSTRAINT "deliveries_event_id_fkey" FOREIGN KEY ("event_id") REFERENCES "events"("id")
        ON DELETE CASCADE ON UPDATE CASCADE NOT VALID;
RESET lock_timeout;
ALTER TABLE "deliveries" VALIDATE CONSTRAINT "deliveries_have_an_event", VALIDATE CONSTRAINT "deliveries_event_id_fkey";

DROP INDEX CONCURRENTLY IF EXISTS "deliveries_waiting";
DROP INDEX CONCURRENTLY IF EXISTS "deliveries_retries_by_lane";
