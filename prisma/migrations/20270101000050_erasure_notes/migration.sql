-- The foreign key locks `tenants` for a moment. It gives up on a lock that it cannot get soon, because the host's
-- changes to tenants would wait behind it.
SET LOCAL lock_timeout TO '100ms';

CREATE TABLE "docsfra"."erasure_notes" (
    "id" UUID NOT NULL DEFAULT gen_random_uuid(),
    "tenant_id" UUID NOT NULL,
    "job_id" UUID,
    "batch_id" UUID,

    CONSTRAINT "erasure_notes_pkey" PRIMARY KEY ("id"),
    CONSTRAINT "erasure_notes_tenant_id_fkey" FOREIGN KEY ("tenant_id") REFERENCES "docsfra"."tenants"("id")
        ON DELETE CASCADE ON UPDATE CASCADE
);
