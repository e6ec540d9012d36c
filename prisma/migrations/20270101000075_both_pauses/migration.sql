-- No table is rewritten. It gives up on a lock that it cannot get soon, because the host's commits would wait behind it.
SET LOCAL lock_timeout TO '40ms';

ALTER TABLE "docsfra"."endpoint_throttles" ADD COLUMN "also_by_tenant" BOOLEAN NOT NULL DEFAULT false;
ALTER TABLE "docsfra"."throttles" ADD COLUMN "also_by_tenant" BOOLEAN NOT NULL DEFAULT false;
