-- The fields of a payload that a retry of the job would change. The event keeps a copy, so that a body which is made
-- later still shows this completion or failure.
CREATE OR REPLACE FUNCTION docsfra.ending_of(_job docsfra.jobs) RETURNS jsonb LANGUAGE sql STABLE
    RETURN jsonb_build_object('status', _job.status, 'pageCount', _job.page_count, 'partial', _job.partial,
        'errorCode', _job.error_code, 'errorMessage', _job.error_message);
