-- No table is rewritten. It gives up on a lock that it cannot get soon, because the host's commits would wait behind it.
SET LOCAL lock_timeout TO '100ms';

ALTER TABLE "docsfra"."deliveries" ADD COLUMN "by_hand" BOOLEAN NOT NULL DEFAULT false;

ALTER TABLE "docsfra"."heartbeats" ADD COLUMN "environment" TEXT;

ALTER TABLE "docsfra"."tasks" ADD COLUMN "rest" TEXT;

-- These ran in a process that has since ended.
UPDATE "docsfra"."tasks" SET "state" = 'stopped' WHERE "state" = 'running' AND "seen_at" < now() - interval '30 seconds';
