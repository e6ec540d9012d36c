-- A UUID of version 7. It begins with the time, so that new rows land at the end of an index.
CREATE OR REPLACE FUNCTION docsfra.new_key() RETURNS uuid LANGUAGE sql
    RETURN (lpad(to_hex((1000 * date_part('epoch', clock_timestamp()))::bigint), 12, '0')
        || '7' || substr(replace(gen_random_uuid()::text, '-', ''), 14))::uuid;
