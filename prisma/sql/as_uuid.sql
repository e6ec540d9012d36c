-- Null for text that is no UUID, where a cast would abort the caller's transaction.
CREATE OR REPLACE FUNCTION docsfra.as_uuid(_text text) RETURNS uuid LANGUAGE sql IMMUTABLE
    RETURN CASE WHEN length(_text) = 36 AND _text ~* '^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$' THEN _text::uuid END;
