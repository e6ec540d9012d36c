-- Where a webhook goes now: to its own URL, else to its tenant's default, else nowhere. The body has no subquery, so
-- that PostgreSQL can inline it.
CREATE OR REPLACE FUNCTION docsfra.destination(_own_url text, _tenant uuid) RETURNS text LANGUAGE sql STABLE
    RETURN coalesce(_own_url, docsfra.default_url(_tenant));
