-- Writes an event, and a delivery for each saved endpoint that wants it. Returns the number of deliveries, or null if
-- an event already has this `_host_id`. A published event has `_data`. A job's completion or failure has `_job` and
-- `_ending`.
CREATE OR REPLACE FUNCTION docsfra.write_event(
    _key uuid, _tenant uuid, _type text, _at timestamptz, _ref text, _trace text,
    _host_id text DEFAULT NULL, _data text DEFAULT NULL, _job uuid DEFAULT NULL, _ending jsonb DEFAULT NULL
) RETURNS int LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO docsfra.events (id, host_id, tenant_id, type, ref, data, job_id, ending, created_at)
    VALUES (_key, _host_id, _tenant, _type, _ref, _data, _job, _ending, _at)
    ON CONFLICT (host_id) WHERE host_id IS NOT NULL DO NOTHING;
    IF NOT FOUND THEN RETURN NULL; END IF;

    -- The event gets its position in the feed after the commit, from place_events.
    INSERT INTO docsfra.feed_queue (tenant_id, event_id, created_at) VALUES (_tenant, _key, _at);

    RETURN (
        SELECT count(docsfra.add_delivery(_key, _job, _tenant, id, url, _follows_default => false, _trace => _trace))
        FROM docsfra.endpoints
        WHERE tenant_id = _tenant AND deleted_at IS NULL AND disabled_at IS NULL AND docsfra.matches(filter, _type));
END $$;
