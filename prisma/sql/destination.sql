-- Where a webhook goes now: to its own URL, else to its tenant's default, else nowhere.
CREATE OR REPLACE FUNCTION docsfra.destination(_own_url text, _tenant uuid) RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
    IF _own_url IS NOT NULL THEN
        RETURN _own_url;
    END IF;
    RETURN (SELECT default_callback_url FROM docsfra.tenants WHERE id = _tenant);
END $$;
