-- A trigger on `scheduler` and `claims`, which workers must write before anything is sent. An older worker would not
-- know what newer rows mean, and might sign a webhook with the wrong secret. To shut a version out, raise the number in
-- `oldest_sender`.
CREATE OR REPLACE FUNCTION docsfra.refuse_old_worker() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF coalesce(NEW.version, 0) < (SELECT max(version) FROM docsfra.oldest_sender) THEN
        RAISE 'the database has been upgraded, so this worker sends nothing more: replace it with the new version';
    END IF;
    RETURN NEW;
END $$;
