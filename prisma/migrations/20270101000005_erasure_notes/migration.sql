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

CREATE INDEX "erasure_notes_batch_id_idx" ON "docsfra"."erasure_notes"("batch_id");

-- True of a batch whose last job has been erased, and that no worker has removed yet. Nothing may use it again, or
-- a new job would get the erased ones' URL and ref.
CREATE OR REPLACE FUNCTION docsfra.is_erased_batch(_key uuid) RETURNS boolean
LANGUAGE plpgsql STABLE STRICT SET enable_seqscan = off AS $$
BEGIN
    -- The notes come first: at Serializable, a look at the batch's jobs would conflict with every caller that adds one.
    IF NOT EXISTS (SELECT FROM docsfra.erasure_notes WHERE batch_id = _key) THEN RETURN false; END IF;
    RETURN NOT EXISTS (SELECT FROM docsfra.jobs WHERE batch_id = _key);
END $$;
