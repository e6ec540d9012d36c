-- Creates all of these jobs or none, and returns each one's outcome: created or exists. If one is refused, the
-- list ends with the refusal. Nothing here may raise an error, which would abort the caller's transaction.
-- For the planner's setting, see finish_job.
CREATE OR REPLACE FUNCTION docsfra.create_jobs(_jobs json) RETURNS json LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    _new record;
    _tenant uuid;
    _batch docsfra.batches;
    _owner uuid;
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
        WHERE id = (SELECT docsfra.batch_key(_new."batchId")) AND tenant_id = _tenant FOR KEY SHARE;

        _outcome := CASE WHEN _tenant IS NULL THEN 'tenant_not_found'
            WHEN _batch.id IS NULL AND _new."batchId" IS NOT NULL THEN 'batch_not_found' END;
        -- A second round follows only if another transaction has taken the id between the look and the insert.
        WHILE _outcome IS NULL LOOP
            SELECT tenant_id INTO _owner FROM docsfra.jobs WHERE id = (SELECT docsfra.job_key(_new.id));
            IF FOUND THEN
                _outcome := CASE _owner WHEN _tenant THEN 'exists' ELSE 'id_taken' END;
                EXIT;
            END IF;
            INSERT INTO docsfra.jobs (id, host_id, tenant_id, batch_id, callback_url, external_item_ref,
                external_batch_ref, deadline)
            VALUES (_new.key, _new.id, _tenant, _batch.id, coalesce(_new."callbackUrl", _batch.callback_url),
                _new."externalItemRef", _batch.external_batch_ref, _new.deadline)
            ON CONFLICT (host_id) WHERE host_id IS NOT NULL DO NOTHING;
            IF FOUND THEN
                _outcome := 'created';
                _created := _created || _new.key;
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
