import { z } from "zod";
import { AGE_POSITION, allOf, olderThan, type Page, type Paging, pageOf, pagingByAge } from "../db/page.js";
import { type Query, type Sql, sql } from "../db/sql.js";
import type { Keyring } from "../encryption/keyring.js";
import { shownUrl } from "../encryption/sealed-url.js";
import { check } from "../values/errors.js";
import { storable } from "../values/text.js";
import { versionOf } from "./destination.js";
import { tenantKey } from "./lookup.js";
import { type PausedBy, type Throttle, throttleOf } from "./throttles.js";

/** A tenant's settings. It holds no secret, password or header value. */
export type Tenant = {
  id: string;
  name: string;
  defaultCallbackUrl: string | null;
  headerNames: string[];
  maxPerSecond: number | null;
  paused: boolean;
  pausedBy: PausedBy | null;
  hasApiKey: boolean;
  /** When the new secret of a rotation takes over. */
  secretRotatesAt: string | null;
  /** `deleteTenant` has begun, and has not finished. */
  erasing: boolean;
  createdAt: string;
  /** Changes whenever the settings do. See the option `ifVersion`. */
  version: string;
};

export const TENANT_VERSION = versionOf(sql`name, default_callback_url`);

type Row = Pick<Tenant, "id" | "name" | "headerNames" | "hasApiKey" | "erasing" | "version"> & {
  url: string | null;
  throttle: Throttle | null;
  rotatesAt: Date | null;
  createdAt: Date;
  position: string;
};

const filterSchema = z.strictObject({
  search: z.string().trim().transform(storable).optional(),
  ...pagingByAge,
});

/**
 * A case-insensitive search of the name and the id. With the C locale, `lower` handles only ASCII, so `translate` first
 * lowers the letters that the search contains.
 */
function matching(search: string): Sql {
  const letters = [...search.toLowerCase()]
    .filter((letter) => [...letter.toUpperCase()].length === 1)
    .join("");
  const folded = (text: Sql) => sql`lower(translate(${text}, ${letters.toUpperCase()}, ${letters}))`;
  return sql`strpos(${folded(sql`name || ' ' || coalesce(host_id, id::text)`)}, ${folded(sql`${search}::text`)}) > 0`;
}

export function tenantReading(query: Query, keyring: Keyring) {
  const select = (where: Sql, count: number) =>
    query<Row>(sql`
      select coalesce(host_id, id::text) as id, name, default_callback_url as url, header_names as "headerNames",
        api_key_hash is not null as "hasApiKey", erasing, ${throttleOf(sql`o.id`)} as throttle, ${TENANT_VERSION} as version,
        case when next_secret_at > now() then next_secret_at end as "rotatesAt", created_at as "createdAt", ${AGE_POSITION}
      from docsfra.tenants o where ${where} order by created_at desc, o.id desc limit ${count}`);

  const describe = ({
    id,
    name,
    url,
    headerNames,
    throttle,
    hasApiKey,
    rotatesAt,
    erasing,
    createdAt,
    version,
  }: Row): Tenant => ({
    id,
    name,
    defaultCallbackUrl: url && shownUrl(keyring, url),
    headerNames,
    maxPerSecond: throttle?.maxPerSecond ?? null,
    paused: Boolean(throttle?.pausedBy),
    pausedBy: throttle?.pausedBy ?? null,
    hasApiKey,
    secretRotatesAt: rotatesAt?.toISOString() ?? null,
    erasing,
    createdAt: createdAt.toISOString(),
    version,
  });

  return {
    async getTenant(id: string): Promise<Tenant | null> {
      const [row] = await select(sql`id = ${tenantKey(id)}`, 1);
      return row ? describe(row) : null;
    },

    /** `search` is any part of the name or the id, in either case. */
    async listTenants(filter: { search?: string } & Paging = {}): Promise<Page<Tenant>> {
      const { search, cursor, limit } = check(filterSchema, filter);
      const page = pageOf(
        await select(allOf(search ? matching(search) : undefined, olderThan(cursor)), limit + 1),
        limit,
      );
      return { ...page, items: page.items.map(describe) };
    },
  };
}
