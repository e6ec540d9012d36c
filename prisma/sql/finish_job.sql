-- Ends a job, stores its result and writes its outbox row. It is a function because a host's Prisma client
-- prepares no statements, and would plan all of this on every call. Returns null for an unknown job.
-- The two files are arguments of their own, so that 64 MiB are not escaped into JSON and parsed again.
-- A session keeps its plans, and one made while a table was small would read all of it for ever: so no seqscan.
CREATE OR REPLACE FUNCTION docsfra.finish_job(_ending jsonb, _markdown text, _json text)
RETURNS text LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    _key uuid := docsfra.job_key(_ending ->> 'id');
    _job docsfra.jobs;
    _state docsfra.delivery_state;
BEGIN
    IF _ending ? 'tenantId' THEN
        SELECT id INTO _key FROM docsfra.jobs
        WHERE id = _key AND tenant_id = (SELECT docsfra.tenant_key(_ending ->> 'tenantId'));
    END IF;

    -- Of racing endings, the first takes the row's lock and the others then match nothing.
    UPDATE docsfra.jobs
    SET status = (_ending ->> 'status')::docsfra.job_status, finished_at = clock_timestamp(),
        page_count = (_ending ->> 'pageCount')::int, partial = (_ending ->> 'partial')::boolean,
        result_stored = (_ending ->> 'resultStored')::boolean,
        error_code = _ending ->> 'code', error_message = _ending ->> 'message'
    WHERE id = _key AND finished_at IS NULL
    RETURNING * INTO _job;
    IF NOT FOUND THEN
        RETURN (SELECT 'already_final' FROM docsfra.jobs WHERE id = _key);
    END IF;

    IF _markdown IS NOT NULL THEN
        INSERT INTO docsfra.results (job_id, markdown, json)
        VALUES (_key, convert_to(_markdown, 'UTF8'), convert_to(_json, 'UTF8'));
    END IF;
    IF _job.uploaded THEN
        DELETE FROM docsfra.uploads WHERE job_id = _key;
    END IF;

    _state := docsfra.enqueue(
        _id => (_ending ->> 'deliveryId')::uuid, _subject => _key, _tenant => _job.tenant_id,
        _url => docsfra.destination(_job.callback_url, _job.tenant_id),
        _follows_default => _job.callback_url IS NULL, _trace => _ending ->> 'trace');
    RETURN CASE _state WHEN 'skipped' THEN 'skipped' ELSE 'enqueued' END;
END $$;
