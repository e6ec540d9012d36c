-- Disables the saved endpoint of this lane if it has only failed for five days, and says whether it did. The days
-- start again when the endpoint is moved, resumed or enabled, and when its tenant is resumed.
CREATE OR REPLACE FUNCTION docsfra.disable_if_dead(_lane docsfra.lanes) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    UPDATE docsfra.endpoints SET disabled_at = now()
    WHERE id = (
        SELECT id FROM docsfra.endpoints
        WHERE id = docsfra.as_uuid(_lane.lane) AND deleted_at IS NULL AND disabled_at IS NULL
            AND now() - interval '5 days' >= greatest(_lane.failing_since, enabled_at,
                (SELECT changed_at FROM docsfra.throttles WHERE tenant_id = _lane.tenant_id))
        FOR NO KEY UPDATE SKIP LOCKED);
    RETURN FOUND;
END $$;
