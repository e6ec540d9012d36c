-- Creates all of these jobs or none, and returns each one's outcome: created or exists. If one is refused, the
-- list ends with the refusal. Nothing here may raise an error, which would abort the caller's transaction.
-- For the planner's setting, see finish_job.
CREATE OR REPLACE FUNCTION docsfra.create_jobs(_jobs json) RETURNS json LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    _new record;
    _tenant uuid;
    _batch docsfra.batches;
    _outcome text;
    _outcomes text[] := '{}';
    _created uuid[] := '{}';
BEGIN
    FOR _new IN SELECT * FROM json_to_recordset(_jobs) AS (key uuid, id text, "tenantId" text, "batchId" text,
        "callbackUrl" text, "externalItemRef" text, deadline timestamptz)
    LOOP
        SELECT id INTO _tenant FROM docsfra.tenants
        WHERE id = (SELECT docsfra.tenant_key(_new."tenantId")) AND NOT erasing;
        -- The lock keeps the erasure of the batch's last other job from taking the batch with it.
        SELECT * INTO _batch FROM docsfra.batches
        WHERE id = (SELECT docsfra.batch_key(_new."batchId")) AND tenant_id = _tenant
            AND NOT docsfra.is_erased_batch(id) FOR KEY SHARE;

        _outcome := CASE WHEN _tenant IS NULL THEN 'tenant_not_found'
            WHEN _batch.id IS NULL AND _new."batchId" IS NOT NULL THEN 'batch_not_found' END;
        -- It inserts before it looks for the id. At Serializable, a look would conflict with every caller that adds
        -- an id to the same page of the index. A second round follows only if the job is erased between the two.
        WHILE _outcome IS NULL LOOP
            INSERT INTO docsfra.jobs (id, host_id, tenant_id, batch_id, callback_url, external_item_ref,
                external_batch_ref, deadline)
            SELECT _new.key, _new.id, _tenant, _batch.id, coalesce(_new."callbackUrl", _batch.callback_url),
                _new."externalItemRef", _batch.external_batch_ref, _new.deadline
            -- A job with no host's id is known by its key.
            WHERE NOT EXISTS (SELECT FROM docsfra.jobs WHERE id = docsfra.as_uuid(_new.id) AND host_id IS NULL)
            ON CONFLICT (host_id) WHERE host_id IS NOT NULL DO NOTHING;
            IF FOUND THEN
                _outcome := 'created';
                _created := _created || _new.key;
            ELSE
                SELECT CASE tenant_id WHEN _tenant THEN 'exists' ELSE 'id_taken' END INTO _outcome
                FROM docsfra.jobs WHERE id = (SELECT docsfra.job_key(_new.id));
            END IF;
        END LOOP;

        _outcomes := _outcomes || _outcome;
        IF _outcome NOT IN ('created', 'exists') THEN
            DELETE FROM docsfra.jobs WHERE id = ANY (_created);
            EXIT;
        END IF;
    END LOOP;
    RETURN to_json(_outcomes);
END $$;
