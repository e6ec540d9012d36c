// The settings that a tenant's default URL and a saved endpoint have in common: a URL, a secret, headers, a pause and
// a rate. Their two tables name these columns alike.
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { empty, type Query, type Sql, sql } from "../db/sql.js";
import { textArray } from "../db/transaction.js";
import type { Keyring } from "../encryption/keyring.js";
import { originOf, sealUrl, shownUrl } from "../encryption/sealed-url.js";
import { headersSchema } from "../transport/headers.js";
import { because, check, DocsfraError, refuseField } from "../values/errors.js";
import { assertWorkersCanRead } from "./key-check.js";
import { NO_THROTTLE, type Throttle, throttleOf } from "./throttles.js";

/** The lane of the webhooks that go to their tenant's default URL. A saved endpoint's lane is its key. */
export const DEFAULT_LANE = "default";

/**
 * An SQL expression for the stored URL that a lane has now. It is null if the URL has been removed, and for a lane of
 * jobs' own URLs.
 */
export const urlOfLane = (tenant: Sql, lane: Sql) => sql`
  case ${lane} when ${DEFAULT_LANE} then docsfra.default_url(${tenant})
  else (select url from docsfra.endpoints where id = docsfra.as_uuid(${lane})) end`;

/** A query for the `tenant_id` and `lane` of each default URL and saved endpoint that is at this origin now. */
export const lanesAt = (origin: string) => sql`
  select id, ${DEFAULT_LANE} from docsfra.tenants where docsfra.origin_of(default_callback_url) = ${origin}
  union all select tenant_id, id::text from docsfra.endpoints where docsfra.origin_of(url) = ${origin}`;

/**
 * Whether the lane is a default URL or a saved endpoint, of which a tenant has few. The other lanes are origins of
 * jobs' own URLs, of which a tenant can have any number.
 */
export const isSavedLane = (lane: string) => lane === DEFAULT_LANE || z.regexes.guid.test(lane);

/** Called in the transaction that takes away a lane's URL. */
export type OnRemoved = (query: Query, tenant: string, lane: string) => Promise<void>;

/** A field that is left out stays as it is. */
export type DestinationChanges = {
  /** Replaces all stored headers. The value `true` keeps that header's stored value. */
  headers?: Record<string, string | true> | null;
  maxPerSecond?: number | null;
  paused?: boolean;
};

const RATE = "must be a number from 0.1 to 100,000, or null";

export const destinationFields = {
  headers: z.record(z.string(), z.union([z.string(), z.literal(true)], "must be text")).nullish(),
  maxPerSecond: z.number(RATE).min(0.1, RATE).max(100_000, RATE).nullish(),
  paused: z.boolean().optional(),
};

export type ChangeOptions = {
  /** The change comes from the tenant, who cannot lift an operator's pause. This implies `fromPage`. */
  asTenant?: boolean;
  /** The caller may not read stored headers, and so cannot take them to another origin. */
  fromPage?: boolean;
  /** The `version` that the caller has read. If the settings differ from it now, the change is refused. */
  ifVersion?: string;
};

/** Strict, because a misspelt `asTenant` would let a tenant lift an operator's pause. */
export const changeOptionsSchema = z.strictObject({
  asTenant: z.boolean().optional(),
  fromPage: z.boolean().optional(),
  ifVersion: z.string().optional(),
});

/** The row as it is before a change. `url` and `headers` are as they are stored. */
export type Current = {
  key: string;
  url: string | null;
  headers: string | null;
  throttle: Throttle | null;
  version: string | null;
};

export const newDestination = (key: string): Current => ({
  key,
  url: null,
  headers: null,
  throttle: null,
  version: null,
});

/** An SQL expression for the `version` of the row `o`: a hash of its headers, its pause and rate limit, and `columns`. */
export const versionOf = (columns: Sql) =>
  sql`md5(json_build_array(${columns}, o.headers, ${throttleOf(sql`o.id`)})::text)`;

/** `url` has been checked, and is undefined if it stays. `urlField` is its name in a refusal. */
type Change = DestinationChanges & { url?: string | null; urlField: string; secret?: string };

/** Checks a change against the row, so that a refusal comes before any write. Returns what is to be stored. */
export function resolveChange(
  keyring: Keyring,
  given: Change,
  current: Current,
  options: ChangeOptions = {},
) {
  const change = { ...given, url: unmasked(keyring, given.urlField, given.url, current.url) };
  if (options.ifVersion !== undefined && options.ifVersion !== current.version)
    throw new DocsfraError("changed_meanwhile", "the settings have changed since they were read");
  const throttle = throttleAfter(change, current.throttle ?? NO_THROTTLE, options);
  const headers = headersAfter(keyring, change, current, options);
  const names = Object.keys(headers ?? {});
  const url = change.url === undefined ? current.url : change.url && sealUrl(keyring, change.url);
  const secret = change.secret && keyring.encrypt(change.secret, current.key);
  const storedHeaders = names.length > 0 ? keyring.encrypt(JSON.stringify(headers), current.key) : null;
  return {
    url,
    /** The new pause and rate limit, or undefined if neither changes. */
    throttle,
    /** The values of a new row's `webhook_secret`, `headers` and `header_names`. */
    values: sql`${secret ?? null}::text, ${storedHeaders}::text, ${textArray(names)}`,
    /** The assignments of an update, each after a comma. A secret that is given ends a rotation. */
    assignments: sql`
      ${headers ? sql`, headers = ${storedHeaders}::text, header_names = ${textArray(names)}` : empty}
      ${secret ? sql`, webhook_secret = ${secret}::text, next_secret = null, next_secret_at = null` : empty}`,
    async assertReadable(query: Query): Promise<void> {
      if (secret || storedHeaders || (url && url !== current.url)) await assertWorkersCanRead(query, keyring);
    },
  };
}

function throttleAfter(change: Change, was: Throttle, { asTenant }: ChangeOptions): Throttle | undefined {
  const { paused, maxPerSecond = was.maxPerSecond } = change;
  const byOperator = was.pausedBy === "operator";
  if (asTenant && byOperator && paused === false) {
    throw new DocsfraError(
      "paused_by_operator",
      "an operator has paused these webhooks, and only one can resume them",
    );
  }
  // An operator's resume lifts the operator's pause if there is one, and otherwise the tenant's.
  let [operator, tenant] = [byOperator, was.alsoByTenant || was.pausedBy === "tenant"];
  if (paused !== undefined) {
    if (asTenant || (!paused && !byOperator)) tenant = paused;
    else operator = paused;
  }
  const pausedBy = operator ? "operator" : tenant ? "tenant" : null;
  const throttle = { pausedBy, alsoByTenant: operator && tenant, maxPerSecond } as const;
  return isDeepStrictEqual(throttle, was) ? undefined : throttle;
}

/**
 * URLs are shown with `***` for their password, and a caller may send one back. Returns undefined (no change) if it
 * matches the `stored` URL, and refuses any other masked URL. A URL with no mask is returned as it is.
 */
export function unmasked<Url extends string | null | undefined>(
  keyring: Keyring,
  field: string,
  url: Url,
  stored: string | null,
) {
  if (!url || !/^[^/]*\/\/([^/]*:)?\*\*\*@/.test(url)) return url;
  if (stored && url === shownUrl(keyring, stored)) return undefined;
  throw refuseField(field, because("url_masked_password", "type the password again in place of ***"));
}

/** The headers to store after a change, or undefined if they stay as they are. */
function headersAfter(
  keyring: Keyring,
  { url, headers: given }: Change,
  current: Current,
  { asTenant, fromPage = asTenant }: ChangeOptions,
): Record<string, string> | undefined {
  // Stored headers are secrets meant for one origin, so they are dropped when the URL moves to another. They are also
  // dropped when the URL is removed, or removing it and then setting a new one would move them. Headers that were
  // stored with no URL are kept for the first URL only if the host's own code sets it.
  const leavesOrigin =
    url !== undefined &&
    (current.url !== null || fromPage) &&
    (url && originOf(url)) !== (current.url && originOf(current.url));
  if (!given) return given === null || leavesOrigin ? {} : undefined;
  if (leavesOrigin && fromPage && Object.values(given).includes(true)) {
    throw refuseField(
      "headers",
      because("header_new_origin", "type each value again, since the URL moves to another origin"),
    );
  }

  function stored(name: string): string {
    const all: Record<string, string> = current.headers
      ? JSON.parse(keyring.decrypt(current.headers, current.key, "the stored headers"))
      : {};
    const value = Object.entries(all).find(
      ([other]) => other.toLowerCase() === name.trim().toLowerCase(),
    )?.[1];
    if (value === undefined)
      throw new DocsfraError("invalid_field", "headers: one that is to keep its value has none");
    return value;
  }
  const entries = Object.entries(given).map(([name, value]) => [name, value === true ? stored(name) : value]);
  return check(z.object({ headers: headersSchema }), { headers: Object.fromEntries(entries) }).headers;
}
