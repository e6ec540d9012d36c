-- It gives up on a lock that it cannot get soon, because every heartbeat would wait behind it.
SET LOCAL lock_timeout TO '500ms';

ALTER TABLE "docsfra"."heartbeats"
    ADD COLUMN "machine" TEXT,
    ADD COLUMN "cores" INTEGER,
    ADD COLUMN "key_ids" TEXT[];
