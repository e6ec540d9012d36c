-- The CHECK on deliveries. PostgreSQL parses and plans a table's checks again for every statement, which is the slowest
-- part of a caller's insert if they are written inline. A function's plan is cached.
CREATE OR REPLACE FUNCTION docsfra.fits_state(d docsfra.deliveries) RETURNS boolean LANGUAGE plpgsql IMMUTABLE AS $$
BEGIN
    IF d.state = 'pending' THEN
        RETURN num_nulls(d.url, d.origin, d.lane, d.phase, d.run_at) = 0 AND d.finished_at IS NULL
            AND num_nonnulls(d.lease, d.lease_until) = CASE d.phase WHEN 'leased' THEN 2 ELSE 0 END;
    END IF;
    RETURN num_nonnulls(d.phase, d.run_at, d.lease, d.lease_until) = 0 AND d.finished_at IS NOT NULL
        AND num_nonnulls(d.url, d.origin) = CASE d.state WHEN 'skipped' THEN 0 ELSE 2 END
        AND (d.attempt_count > 0 OR d.state NOT IN ('delivered', 'exhausted'));
END $$;
