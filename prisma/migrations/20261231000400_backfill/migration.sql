-- Fills the new columns for the rows of 0.1.0. It locks no table, and writes only the few rows that need it.
SET LOCAL search_path TO "docsfra";

-- A failed upload has lost its file already, so it is known by its idempotency key, or by the words of the built-in reader.
UPDATE "jobs" SET uploaded = true
WHERE id IN (SELECT job_id FROM "uploads") OR (status = 'failed' AND error_code || ': ' || error_message LIKE ANY (ARRAY[
    'unsupported_format: The file is not a PDF.',
    'corrupt_document: The PDF is damaged and cannot be opened.',
    'encrypted_document: The PDF is encrypted and needs a password.',
    'no_readable_pages: No page has a text layer. Scanned pages need OCR.',
    'document_too_large: The document has more than % characters.',
    'document_too_large: Reading the document takes more than % MiB of memory.',
    'processing_timeout: The document was not read within % s.',
    'processing_failed: The reader failed on this document in each of 3 tries.']));

UPDATE "jobs" SET uploaded = true
WHERE status = 'failed' AND NOT uploaded AND id IN (SELECT unnest(job_ids) FROM "idempotency_keys");

-- 0.1.0 counted a try when it began. One that is under way cannot be finished now, and is refunded.
UPDATE "uploads" SET try_count = greatest(0, try_count - 1), lease_until = NULL WHERE lease_until IS NOT NULL AND lease IS NULL;

UPDATE "uploads" u SET run_at = created_at,
    size = (SELECT coalesce(sum(octet_length(bytes)), 0) FROM "upload_chunks" c WHERE c.job_id = u.job_id);

UPDATE "deliveries" d SET follows_default = true
WHERE state = 'pending' AND EXISTS (SELECT FROM "jobs" WHERE id = d.subject_id AND callback_url IS NULL);

-- A replay of 0.1.0 was sent under its own id, which it keeps.
UPDATE "deliveries" SET event_id = id WHERE number > 1 AND event_id IS NULL;

UPDATE "deliveries" d SET made_good = true
FROM "deliveries" later
WHERE later.number > 1 AND later.state = 'delivered' AND d.subject_id = later.subject_id
    AND d.number < later.number AND d.state IN ('exhausted', 'skipped');

-- URLs and bodies can be encrypted only with the key, so a worker does that. It does so again after an hour and a
-- day, for the jobs that a host still on 0.1.0 has created meanwhile.
INSERT INTO "reseals" (due_at, step)
SELECT now() + wait, 'tenants.webhook_secret' FROM unnest('{0, 1 hour, 1 day}'::interval[]) wait
WHERE EXISTS (SELECT FROM "tenants");
