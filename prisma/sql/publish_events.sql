-- Writes all of these events or none, and returns each one's outcome: created or exists. If one is refused, the
-- list ends with the refusal. Nothing here may raise an error, which would abort the caller's transaction.
-- For the planner's setting, see finish_job.
CREATE OR REPLACE FUNCTION docsfra.publish_events(_events json, _trace text) RETURNS json
LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    _new record;
    _tenant uuid;
    _outcome text;
    _outcomes text[] := '{}';
    _created uuid[] := '{}';
BEGIN
    FOR _new IN SELECT * FROM json_to_recordset(_events) AS (key uuid, id text, "tenantId" text, type text, ref text, data text)
    LOOP
        -- The lock keeps the tenant from being erased before the event refers to it.
        SELECT id INTO _tenant FROM docsfra.tenants
        WHERE id = (SELECT docsfra.tenant_key(_new."tenantId")) AND NOT erasing FOR KEY SHARE;
        _outcome := CASE WHEN _tenant IS NULL THEN 'tenant_not_found' END;

        -- For why it writes before it looks for the id, see create_jobs.
        WHILE _outcome IS NULL LOOP
            -- An event with no host's id is known by its key.
            PERFORM FROM docsfra.events WHERE id = docsfra.as_uuid(_new.id) AND host_id IS NULL;
            IF NOT FOUND AND docsfra.write_event(_new.key, _tenant, _new.type, clock_timestamp(), _new.ref, _trace,
                _host_id => _new.id, _data => _new.data) IS NOT NULL
            THEN
                _outcome := 'created';
                _created := _created || _new.key;
            ELSE
                SELECT CASE tenant_id WHEN _tenant THEN 'exists' ELSE 'id_taken' END INTO _outcome
                FROM docsfra.events WHERE id = (SELECT docsfra.event_key(_new.id));
            END IF;
        END LOOP;

        _outcomes := _outcomes || _outcome;
        IF _outcome NOT IN ('created', 'exists') THEN
            DELETE FROM docsfra.events WHERE id = ANY (_created);
            EXIT;
        END IF;
    END LOOP;
    RETURN to_json(_outcomes);
END $$;
