-- The key of the tenant that users know by this id, or null. A tenant with a host's id is not known by its key.
CREATE OR REPLACE FUNCTION docsfra.tenant_key(_id text) RETURNS uuid LANGUAGE plpgsql STABLE STRICT AS $$
BEGIN
    RETURN coalesce(
        (SELECT id FROM docsfra.tenants WHERE id = docsfra.as_uuid(_id) AND host_id IS NULL),
        (SELECT id FROM docsfra.tenants WHERE host_id = _id));
END $$;
