-- True of a batch whose last job has been erased, and that no worker has removed yet. Nothing may use the batch again,
-- or a new job would inherit the erased jobs' URL and ref.
CREATE OR REPLACE FUNCTION docsfra.is_erased_batch(_key uuid) RETURNS boolean
LANGUAGE plpgsql STABLE STRICT SET enable_seqscan = off AS $$
BEGIN
    -- The notes come first: at Serializable, a look at the batch's jobs would conflict with every caller that adds one.
    IF NOT EXISTS (SELECT FROM docsfra.erasure_notes WHERE batch_id = _key) THEN RETURN false; END IF;
    RETURN NOT EXISTS (SELECT FROM docsfra.jobs WHERE batch_id = _key);
END $$;
