-- The key of the batch that users know by this id, or null. A batch with a host's id is not known by its key.
CREATE OR REPLACE FUNCTION docsfra.batch_key(_id text) RETURNS uuid LANGUAGE plpgsql STABLE STRICT AS $$
BEGIN
    RETURN coalesce(
        (SELECT id FROM docsfra.batches WHERE id = docsfra.as_uuid(_id) AND host_id IS NULL),
        (SELECT id FROM docsfra.batches WHERE host_id = _id));
END $$;
