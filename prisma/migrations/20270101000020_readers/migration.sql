-- Notes that a processor has run here, so that the upload routes stay open. It only reads the other tables, so no
-- statement of a running host waits for it.
SET LOCAL search_path TO "docsfra";

-- An upload that is still queued and untried proves nothing: it may have come to a host that reads none.
-- Nothing shows for certain whose reader ran, and a wrong `host` would stop `docsfra serve` from reading uploads.
INSERT INTO "readers" (kind)
SELECT 'unknown'
WHERE EXISTS (SELECT FROM "heartbeats" WHERE role = 'processor')
    OR EXISTS (SELECT FROM "jobs" WHERE uploaded AND status <> 'queued')
ON CONFLICT DO NOTHING;
