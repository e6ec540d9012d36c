-- Scheme, host and port of a normalised URL.
CREATE OR REPLACE FUNCTION docsfra.origin_of(url text) RETURNS text LANGUAGE sql IMMUTABLE
    RETURN split_part(url, '/', 1) || '//' || split_part(split_part(url, '/', 3), '@', -1);
