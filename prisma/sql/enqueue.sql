-- The one way into the outbox. It writes the subject's next delivery, and returns its state: skipped if there is
-- no URL. A replay names the delivery that it repeats, and gets null if another has followed that one already.
CREATE OR REPLACE FUNCTION docsfra.enqueue(
    _id uuid, _subject uuid, _tenant uuid, _url text, _follows_default boolean,
    _repeats uuid DEFAULT NULL, _trace text DEFAULT NULL
) RETURNS docsfra.delivery_state LANGUAGE plpgsql AS $$
DECLARE
    _now timestamptz := clock_timestamp();
    _number int := 1;
    _event uuid;
BEGIN
    IF _repeats IS NOT NULL THEN
        SELECT number + 1, coalesce(event_id, id) INTO _number, _event FROM docsfra.deliveries WHERE id = _repeats;
    END IF;

    -- Nearly every delivery is its subject's first, so trying that number is cheaper than looking for a free one.
    LOOP
        IF _url IS NULL THEN
            INSERT INTO docsfra.deliveries (id, subject_id, tenant_id, number, state, created_at, finished_at)
            VALUES (_id, _subject, _tenant, _number, 'skipped', _now, _now)
            ON CONFLICT (subject_id, number) DO NOTHING;
            IF FOUND THEN RETURN 'skipped'; END IF;
        ELSE
            INSERT INTO docsfra.deliveries (id, subject_id, tenant_id, number, event_id, url, origin, follows_default,
                state, phase, run_at, queued_xact, trace, created_at)
            VALUES (_id, _subject, _tenant, _number, _event, _url, docsfra.origin_of(_url), _follows_default,
                'pending', 'waiting', _now, docsfra.this_xact(), _trace, _now)
            ON CONFLICT (subject_id, number) DO NOTHING;
            IF FOUND THEN RETURN 'pending'; END IF;
        END IF;
        IF _repeats IS NOT NULL THEN RETURN NULL; END IF;
        SELECT max(number) + 1 INTO _number FROM docsfra.deliveries WHERE subject_id = _subject;
    END LOOP;
END $$;
