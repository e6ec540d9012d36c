-- Ends a job, stores its result and writes its outbox row. It is a function because a host's Prisma client
-- prepares no statements, and would plan all of this on every call. Returns null for an unknown job.
-- The two files are arguments of their own, so that 64 MiB are not escaped into JSON and parsed again.
-- A session keeps its plans, and one made while a table was small would read all of it for ever: so no seqscan.
CREATE OR REPLACE FUNCTION docsfra.finish_job(_ending jsonb, _markdown text, _json text)
RETURNS text LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    _id text := _ending ->> 'id';
    _scope uuid;
    _key uuid;
    _tenant uuid;
    _own_url text;
    _uploaded boolean;
BEGIN
    IF _ending ? 'tenantId' THEN
        _scope := docsfra.tenant_key(_ending ->> 'tenantId');
        IF _scope IS NULL THEN RETURN NULL; END IF;
    END IF;

    -- Of racing endings, the first takes the row's lock and the others then match nothing.
    UPDATE docsfra.jobs
    SET status = (_ending ->> 'status')::docsfra.job_status, finished_at = clock_timestamp(),
        page_count = (_ending ->> 'pageCount')::int, partial = (_ending ->> 'partial')::boolean,
        result_stored = (_ending ->> 'resultStored')::boolean,
        error_code = _ending ->> 'code', error_message = _ending ->> 'message'
    -- This is job_key written out, since a call would cost the caller a statement more.
    WHERE id = coalesce((SELECT id FROM docsfra.jobs WHERE host_id = _id), docsfra.as_uuid(_id))
        AND (host_id = _id) IS NOT FALSE AND (tenant_id = _scope) IS NOT FALSE AND finished_at IS NULL
    RETURNING id, tenant_id, callback_url, uploaded INTO _key, _tenant, _own_url, _uploaded;
    IF NOT FOUND THEN
        -- A job that is unfinished now was made or retried since the update looked.
        RETURN (
            SELECT CASE WHEN finished_at IS NULL THEN docsfra.finish_job(_ending, _markdown, _json) ELSE 'already_final' END
            FROM docsfra.jobs WHERE id = (SELECT docsfra.job_key(_id)) AND (tenant_id = _scope) IS NOT FALSE);
    END IF;

    IF _markdown IS NOT NULL THEN
        INSERT INTO docsfra.results (job_id, markdown, json)
        VALUES (_key, convert_to(_markdown, 'UTF8'), convert_to(_json, 'UTF8'));
    END IF;
    IF _uploaded THEN
        DELETE FROM docsfra.uploads WHERE job_id = _key;
    END IF;

    RETURN CASE WHEN docsfra.enqueue(
        _id => (_ending ->> 'deliveryId')::uuid, _subject => _key, _tenant => _tenant,
        _url => docsfra.destination(_own_url, _tenant), _follows_default => _own_url IS NULL,
        _trace => _ending ->> 'trace') = 'skipped' THEN 'skipped' ELSE 'enqueued' END;
END $$;
