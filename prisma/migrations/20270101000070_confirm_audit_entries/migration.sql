-- It gives up on a lock that it cannot get soon, because the console's actions would wait behind it.
SET LOCAL lock_timeout TO '500ms';

-- An audit entry is written before its work, and confirmed after it.
ALTER TABLE "docsfra"."audit_entries" ADD COLUMN "confirmed" BOOLEAN NOT NULL DEFAULT true;
