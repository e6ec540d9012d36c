-- Whether an endpoint's filter takes this type of event. A filter lists exact types, `prefix.*` and `*`.
CREATE OR REPLACE FUNCTION docsfra.matches(_filter text[], _type text) RETURNS boolean LANGUAGE plpgsql IMMUTABLE AS $$
DECLARE
    _pattern text;
BEGIN
    FOREACH _pattern IN ARRAY _filter LOOP
        IF _pattern = _type OR (right(_pattern, 1) = '*' AND starts_with(_type, left(_pattern, -1))) THEN
            RETURN true;
        END IF;
    END LOOP;
    RETURN false;
END $$;
