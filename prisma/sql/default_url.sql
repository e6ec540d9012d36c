-- A tenant's default callback URL, or null.
CREATE OR REPLACE FUNCTION docsfra.default_url(_tenant uuid) RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
    RETURN (SELECT default_callback_url FROM docsfra.tenants WHERE id = _tenant);
END $$;
