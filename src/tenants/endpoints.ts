// Saved endpoints: finding them, and reading their settings.
import { type Query, type Sql, sql } from "../db/sql.js";
import { DocsfraError } from "../values/errors.js";
import { soughtId } from "../values/ids.js";
import { versionOf } from "./destination.js";
import { inScope, type Scope } from "./lookup.js";
import { type Throttle, throttleOf } from "./throttles.js";

/**
 * An SQL expression for the key of the endpoint with this id or, if there is none, of the last deleted one that had it.
 */
export const endpointKey = (id: string): Sql => sql`(
  select id from docsfra.endpoints
  where host_id = ${soughtId(id)}::text or (id = docsfra.as_uuid(${soughtId(id)}::text) and host_id is null)
  order by deleted_at desc nulls first limit 1)`;

/** An SQL expression for the id of the endpoint with this key, even a deleted one. */
export const publicEndpointId = (key: Sql): Sql =>
  sql`(select coalesce(host_id, id::text) from docsfra.endpoints where id = ${key})`;

/** An SQL expression for the stored URL of this endpoint, or null if it takes no new deliveries. */
export const urlIfEnabled = (key: Sql): Sql =>
  sql`(select url from docsfra.endpoints where id = ${key} and disabled_at is null)`;

/** A query for the lanes of all saved endpoints. */
export const SAVED_LANES = sql`select tenant_id, id::text as lane from docsfra.endpoints where deleted_at is null`;

export const noEndpoint = () => new DocsfraError("endpoint_not_found", "no endpoint has this id");

/**
 * `url` and `headers` are as stored, and not decrypted. Times are text, because the row may be read through a host's
 * Prisma, whose versions disagree on timestamps.
 */
export type EndpointRow = {
  key: string;
  id: string;
  tenantKey: string;
  url: string;
  filter: string[];
  description: string | null;
  headers: string | null;
  headerNames: string[];
  throttle: Throttle | null;
  version: string;
  secretRotatesAt: string | null;
  disabledAt: string | null;
  createdAt: string;
};

/** The endpoints that meet this condition and are not deleted, oldest first. */
export async function endpointsWhere(query: Query, condition: Sql): Promise<EndpointRow[]> {
  const rows = await query<{ endpoint: EndpointRow }>(sql`
    select to_json(found) as endpoint from (
      select id as key, coalesce(host_id, id::text) as id, tenant_id as "tenantKey", url, filter, description, headers,
        header_names as "headerNames", ${throttleOf(sql`o.id`)} as throttle,
        ${versionOf(sql`url, filter, description, disabled_at is null`)} as version,
        case when next_secret_at > now() then next_secret_at end as "secretRotatesAt", disabled_at as "disabledAt",
        created_at as "createdAt"
      from docsfra.endpoints o where ${condition} and deleted_at is null order by created_at) found`);
  return rows.map(({ endpoint }) => endpoint);
}

export const hasId = (id: string, scope: Scope = {}) => sql`id = ${endpointKey(id)} and ${inScope(scope)}`;

/** The endpoint with this id, if it takes new deliveries. */
export async function findEnabled(query: Query, id: string, scope: Scope): Promise<EndpointRow> {
  const [endpoint] = await endpointsWhere(query, hasId(id, scope));
  if (!endpoint) throw noEndpoint();
  if (endpoint.disabledAt)
    throw new DocsfraError("endpoint_disabled", "the endpoint is disabled; resume it first");
  return endpoint;
}

/**
 * Removes the rows of deleted endpoints that nothing refers to any more. `isNamed` makes the SQL condition that
 * something refers to a given key.
 */
export const pruneEndpoints = (query: Query, isNamed: (key: Sql) => Sql) =>
  query(sql`
    delete from docsfra.endpoints where id = any (array(
      -- A transaction that began before the deletion may still add a delivery.
      select id from docsfra.endpoints o where deleted_at < now() - interval '1 day' and not ${isNamed(sql`o.id`)}
      limit 1000 for update skip locked))`);
