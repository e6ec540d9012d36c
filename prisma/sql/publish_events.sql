-- Writes all of these events or none, and returns each one's outcome: created or exists. If one is refused, the
-- list ends with the refusal. Nothing here may raise an error, which would abort the caller's transaction.
-- For the planner's setting, see finish_job.
CREATE OR REPLACE FUNCTION docsfra.publish_events(_events json, _trace text) RETURNS json
LANGUAGE plpgsql SET enable_seqscan = off AS $$
DECLARE
    _new record;
    _tenant uuid;
    -- The tenant that has an event with this id already, if any.
    _owner uuid;
    _outcome text;
    _outcomes text[] := '{}';
    _created uuid[] := '{}';
BEGIN
    FOR _new IN SELECT * FROM json_to_recordset(_events) AS (key uuid, id text, "tenantId" text, type text, ref text, data text)
    LOOP
        -- The lock keeps the tenant from being erased before the event refers to it. The conditions are tenant_key
        -- written out, because the call would make the caller's transaction a twentieth slower.
        SELECT id INTO _tenant FROM docsfra.tenants
        WHERE id = coalesce((SELECT id FROM docsfra.tenants WHERE host_id = _new."tenantId"), docsfra.as_uuid(_new."tenantId"))
            AND (host_id = _new."tenantId") IS NOT FALSE AND NOT erasing
        FOR KEY SHARE;

        -- An event that was published with no id is known by its key, so a UUID may be taken in that way too.
        _owner := NULL;
        IF docsfra.as_uuid(_new.id) IS NOT NULL THEN
            SELECT tenant_id INTO _owner FROM docsfra.events WHERE id = docsfra.as_uuid(_new.id) AND host_id IS NULL;
        END IF;
        -- For why it writes before it looks for the id, see create_jobs.
        WHILE _tenant IS NOT NULL AND _owner IS NULL LOOP
            EXIT WHEN docsfra.write_event(_new.key, _tenant, _new.type, clock_timestamp(), _new.ref, _trace,
                _host_id => _new.id, _data => _new.data) IS NOT NULL;
            SELECT tenant_id INTO _owner FROM docsfra.events WHERE host_id = _new.id;
        END LOOP;

        _outcome := CASE WHEN _tenant IS NULL THEN 'tenant_not_found' WHEN _owner IS NULL THEN 'created'
            WHEN _owner = _tenant THEN 'exists' ELSE 'id_taken' END;
        _outcomes := _outcomes || _outcome;
        IF _outcome = 'created' THEN
            _created := _created || _new.key;
        ELSIF _outcome <> 'exists' THEN
            DELETE FROM docsfra.events WHERE id = ANY (_created);
            EXIT;
        END IF;
    END LOOP;
    RETURN to_json(_outcomes);
END $$;
