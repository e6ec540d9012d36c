-- Every delivery is written by this function. It goes to a saved endpoint or, with no endpoint, to its job's URL or the
-- default. With no URL, the delivery is skipped. A replay passes the delivery that it repeats as `_repeats`. Returns
-- the new delivery's key, or null if that delivery or replay exists already.
CREATE OR REPLACE FUNCTION docsfra.add_delivery(
    _event uuid, _job uuid, _tenant uuid, _endpoint uuid, _url text, _follows_default boolean,
    _id uuid DEFAULT docsfra.new_key(), _trace text DEFAULT NULL, _repeats uuid DEFAULT NULL
) RETURNS uuid LANGUAGE plpgsql AS $$
DECLARE
    _now timestamptz := clock_timestamp();
    _origin text := docsfra.origin_of(_url);
    _number int := 1;
    _made_good boolean := false;
BEGIN
    IF _url IS NULL THEN
        INSERT INTO docsfra.deliveries (id, event_id, subject_id, tenant_id, number, state, created_at, finished_at)
        VALUES (_id, _event, _job, _tenant, _number, 'skipped', _now, _now);
        RETURN _id;
    END IF;

    IF _repeats IS NOT NULL THEN
        SELECT number + 1, made_good OR state = 'delivered' INTO _number, _made_good
        FROM docsfra.deliveries WHERE id = _repeats;
    END IF;

    -- A lane's name does not depend on a URL that can change, so such a change rewrites no pending delivery.
    INSERT INTO docsfra.deliveries (id, event_id, subject_id, tenant_id, endpoint_id, follows_default, number, made_good,
        url, origin, lane, state, phase, run_at, queued_xact, trace, created_at)
    VALUES (_id, _event, _job, _tenant, _endpoint, _follows_default, _number, _made_good,
        _url, _origin, coalesce(_endpoint::text, CASE WHEN _follows_default THEN 'default' ELSE _origin END),
        'pending', 'waiting', _now, docsfra.this_xact(), _trace, _now)
    ON CONFLICT (event_id, endpoint_id, number) WHERE event_id IS NOT NULL DO NOTHING;
    IF NOT FOUND THEN RETURN NULL; END IF;

    IF _repeats IS NOT NULL THEN
        UPDATE docsfra.deliveries SET made_good = true WHERE id = _repeats AND state <> 'delivered';
    END IF;
    RETURN _id;
END $$;
