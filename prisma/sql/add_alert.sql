-- Writes an alert about a lane and its last failure. It names at most ten of the jobs or events in `_subjects`.
CREATE OR REPLACE FUNCTION docsfra.add_alert(_type text, _lane docsfra.lanes, _subjects uuid[]) RETURNS void LANGUAGE sql AS $$
    INSERT INTO docsfra.alerts (type, tenant_id, lane, origin, since, status_code, error, count, subjects, created_at)
    VALUES (_type, _lane.tenant_id, _lane.lane, _lane.origin, _lane.failing_since, _lane.status_code, _lane.error,
        cardinality(_subjects), _subjects[:10], clock_timestamp());
$$;
