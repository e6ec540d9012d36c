-- From this commit on, every ending writes an event, whichever version calls finish_job, and no worker of 0.2.0 sends.
SET LOCAL search_path TO "docsfra";
SET LOCAL lock_timeout TO '40ms';

-- Ends a job, stores its result and writes its event. It is a function because a host's Prisma client
-- prepares no statements, and would plan all of this on every call. Returns null for an unknown job.
-- The two files are arguments of their own, so that 64 MiB are not escaped into JSON and parsed again.
-- A session keeps its plans, and one made while a table was small would read all of it for ever: so no seqscan.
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

-- For the transactions that began with the earlier finish_job. The last step drops it.
CREATE OR REPLACE FUNCTION docsfra.enqueue(
    _id uuid, _subject uuid, _tenant uuid, _url text, _follows_default boolean,
    _repeats uuid DEFAULT NULL, _trace text DEFAULT NULL
) RETURNS docsfra.delivery_state LANGUAGE plpgsql AS $$
BEGIN
    IF _repeats IS NOT NULL THEN RAISE 'the database has been upgraded: replay with the new version'; END IF;
    PERFORM docsfra.write_event(_id, _tenant, 'document.' || status, finished_at, external_item_ref, _trace,
        _job => id, _ending => docsfra.ending_of(job))
    FROM docsfra.jobs job WHERE id = _subject;
    PERFORM docsfra.add_delivery(_id, _subject, _tenant, NULL, _url, _follows_default, _id, _trace);
    RETURN CASE WHEN _url IS NULL THEN 'skipped' ELSE 'pending' END;
END $$;

INSERT INTO "oldest_sender" VALUES (3);
ALTER TABLE "scheduler" ADD COLUMN "version" INTEGER;
ALTER TABLE "claims" ADD COLUMN "version" INTEGER;
ALTER TABLE "heartbeats" ADD COLUMN "version" INTEGER;
CREATE TRIGGER "refuse_old_worker" BEFORE INSERT ON "scheduler" FOR EACH ROW EXECUTE FUNCTION "refuse_old_worker"();
CREATE TRIGGER "refuse_old_worker" BEFORE INSERT ON "claims" FOR EACH ROW EXECUTE FUNCTION "refuse_old_worker"();
DELETE FROM "scheduler";

-- The earlier enqueue needs this index. With jobs locked, nobody is inside that function.
LOCK TABLE "jobs" IN EXCLUSIVE MODE;
DROP INDEX "deliveries_subject_id_number_key";
