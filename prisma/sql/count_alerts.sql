-- Adds to a tenant's count of alerts of one type in its current time window, and returns that window. If the tenant has
-- no window, one of `_length` starts. The caller must have called `lock_lanes`.
CREATE OR REPLACE FUNCTION docsfra.count_alerts(_tenant uuid, _type text, _count int, _length interval)
RETURNS docsfra.alert_windows LANGUAGE sql AS $$
    DELETE FROM docsfra.alert_windows WHERE ends_at <= now();
    INSERT INTO docsfra.alert_windows AS w (tenant_id, type, count, ends_at) VALUES (_tenant, _type, _count, now() + _length)
    ON CONFLICT (tenant_id, type) DO UPDATE SET count = w.count + _count
    RETURNING *;
$$;
