-- Where a webhook goes now: to its own URL, else to its tenant's default, else nowhere.
-- With no query of its own, PostgreSQL puts this expression in place of the call.
CREATE OR REPLACE FUNCTION docsfra.destination(_own_url text, _tenant uuid) RETURNS text LANGUAGE sql STABLE
    RETURN coalesce(_own_url, docsfra.default_url(_tenant));
