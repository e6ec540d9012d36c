-- Completes or fails a job, stores its result and writes its event. Returns null for an unknown job. This is a function
-- because a host's Prisma client prepares no statements, and would plan all of it on every call. The two files are
-- separate arguments, so that 64 MiB are not escaped into JSON and parsed again.
--
-- Sequential scans are off because a session caches its plans: one made while a table was small would go on scanning
-- the whole table as it grows.
CREATE OR REPLACE FUNCTION docsfra.finish_job(_ending jsonb, _markdown text, _json text)
RETURNS text LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    _id text := _ending ->> 'id';
    _scope uuid;
    _job docsfra.jobs;
    -- The event's key. It is the webhook-id, and also the id of the delivery to the job's own destination.
    _event uuid := _ending ->> 'deliveryId';
    _endpoints int;
    _url text;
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
    RETURNING * INTO _job;
    IF NOT FOUND THEN
        -- A job that is unfinished now was made or retried since the update looked.
        RETURN (
            SELECT CASE WHEN finished_at IS NULL THEN docsfra.finish_job(_ending, _markdown, _json) ELSE 'already_final' END
            FROM docsfra.jobs WHERE id = (SELECT docsfra.job_key(_id)) AND (tenant_id = _scope) IS NOT FALSE);
    END IF;

    IF _markdown IS NOT NULL THEN
        INSERT INTO docsfra.results (job_id, markdown, json)
        VALUES (_job.id, convert_to(_markdown, 'UTF8'), convert_to(_json, 'UTF8'));
    END IF;
    IF _job.uploaded THEN
        DELETE FROM docsfra.uploads WHERE job_id = _job.id;
    END IF;

    _endpoints := docsfra.write_event(_event, _job.tenant_id, 'document.' || _job.status, _job.finished_at,
        _job.external_item_ref, _ending ->> 'trace', _job => _job.id, _ending => docsfra.ending_of(_job));

    -- A skipped delivery shows that the webhook went nowhere, so there is none if an endpoint has it.
    _url := docsfra.destination(_job.callback_url, _job.tenant_id);
    IF _url IS NOT NULL OR _endpoints = 0 THEN
        PERFORM docsfra.add_delivery(_event, _job.id, _job.tenant_id, _endpoint => NULL, _url => _url,
            _follows_default => _job.callback_url IS NULL, _id => _event, _trace => _ending ->> 'trace');
    END IF;
    RETURN CASE WHEN _url IS NOT NULL OR _endpoints > 0 THEN 'enqueued' ELSE 'skipped' END;
END $$;
