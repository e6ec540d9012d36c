-- The key of the event that users know by this id, or null. An event with a host's id is not known by its key.
-- For the planner's setting, see finish_job.
CREATE OR REPLACE FUNCTION docsfra.event_key(_id text) RETURNS uuid
LANGUAGE plpgsql STABLE STRICT SET enable_seqscan = off AS $$
BEGIN
    RETURN coalesce(
        (SELECT id FROM docsfra.events WHERE id = docsfra.as_uuid(_id) AND host_id IS NULL),
        (SELECT id FROM docsfra.events WHERE host_id = _id));
END $$;
