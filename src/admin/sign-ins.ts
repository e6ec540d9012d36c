import { createHash, randomBytes } from "node:crypto";
import { z } from "zod";
import type { Page, Paging } from "../db/page.js";
import { only, type Query, sql } from "../db/sql.js";
import { keyOfTenant, publicTenantId, type Scope, tenantName } from "../tenants/lookup.js";
import { check, DocsfraError } from "../values/errors.js";
import { newId } from "../values/ids.js";
import { storable } from "../values/text.js";
import { listNewest } from "./tenant-rows.js";

/** One row is first an unused link, and becomes a browser's sign-in when the link is opened. */
export type SignIn = {
  id: string;
  /** Null for an operator. */
  tenantId: string | null;
  tenantName: string | null;
  name: string;
  readOnly: boolean;
  returnUrl: string | null;
  createdAt: string;
  openedAt: string | null;
  expiresAt: string;
};
export type SignInLink = { id: string; url: string; expiresAt: string };
/** `name` identifies the person in the audit log. */
export type ConsoleLinkOptions = { name?: string; readOnly?: boolean };
export type PortalLinkOptions = ConsoleLinkOptions & { returnUrl?: string | null };

export type Area = "console" | "portal";
type Row = Omit<SignIn, "createdAt" | "openedAt" | "expiresAt"> & {
  createdAt: Date;
  openedAt: Date | null;
  expiresAt: Date;
};

const linkOptions = z.strictObject({
  name: z.string().trim().max(200).transform(storable).optional(),
  readOnly: z.boolean().default(false),
  returnUrl: z
    .url({ protocol: /^https?$/, normalize: true, error: "must be an http or https URL" })
    .max(2048)
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), "must not hold a user name or password")
    .nullish(),
});

const COLUMNS = sql`s.id, ${publicTenantId(sql`s.tenant_id`)} as "tenantId",
  ${tenantName(sql`s.tenant_id`)} as "tenantName", s.name, s.read_only as "readOnly",
  s.return_url as "returnUrl", s.created_at as "createdAt", s.opened_at as "openedAt", s.expires_at as "expiresAt"`;

const toSignIn = (row: Row): SignIn => ({
  ...row,
  createdAt: row.createdAt.toISOString(),
  openedAt: row.openedAt?.toISOString() ?? null,
  expiresAt: row.expiresAt.toISOString(),
});

const newToken = () => randomBytes(32).toString("base64url");
const hashOf = (token: string) => createHash("sha256").update(token).digest("hex");

/** A tenant's token never opens the console, nor an operator's the portal. */
const validFor = (token: string, area: Area) => sql`
  s.token_hash = ${hashOf(token)} and s.expires_at > now() and (s.tenant_id is null) = ${area === "console"}
  and not exists (select from docsfra.tenants where id = s.tenant_id and erasing)`;

export const pruneSignIns = (query: Query) =>
  query(sql`delete from docsfra.sign_ins where expires_at < now()`);

export function createSignIns(query: Query, publicUrl: () => string) {
  async function createLink(tenantKey: string | null, options: PortalLinkOptions): Promise<SignInLink> {
    const { name, readOnly, returnUrl } = check(linkOptions, options);
    const [id, token] = [newId(), newToken()];
    const url = `${publicUrl()}/${tenantKey ? "portal" : "console"}#link=${token}`;
    const { expiresAt } = await only(
      query<{ expiresAt: Date }>(sql`
      insert into docsfra.sign_ins (id, token_hash, tenant_id, name, read_only, return_url, expires_at)
      values (${id}, ${hashOf(token)}, ${tenantKey}, ${name || (tenantKey ? "portal user" : "operator")},
        ${readOnly}, ${returnUrl ?? null}, now() + interval '15 minutes')
      returning expires_at as "expiresAt"`),
    );
    return { id, url, expiresAt: expiresAt.toISOString() };
  }

  return {
    /** A link into the portal of one tenant. It works once, within 15 minutes. */
    createPortalLink: async (tenantId: string, options: PortalLinkOptions = {}) =>
      createLink(await keyOfTenant(query, tenantId), options),

    /** A link into the console, over all tenants. It works once, within 15 minutes. */
    createConsoleLink: (options: ConsoleLinkOptions = {}) => createLink(null, options),

    /** Exchanges a link's single-use token for the token of a 12-hour sign-in. */
    async openSignIn(link: string, area: Area): Promise<{ token: string; expiresAt: string }> {
      const token = newToken();
      const [row] = await query<{ expiresAt: Date }>(sql`
        update docsfra.sign_ins s
        set token_hash = ${hashOf(token)}, opened_at = now(), expires_at = now() + interval '12 hours'
        where ${validFor(link, area)} and s.opened_at is null
        returning expires_at as "expiresAt"`);
      if (!row) throw new DocsfraError("invalid_link", "this link has been used or has expired");
      return { token, expiresAt: row.expiresAt.toISOString() };
    },

    async getSignIn(token: string, area: Area): Promise<SignIn | null> {
      const [row] = await query<Row>(sql`
        select ${COLUMNS} from docsfra.sign_ins s where ${validFor(token, area)} and s.opened_at is not null`);
      return row ? toSignIn(row) : null;
    },

    /** The sign-ins and unopened links that still work. */
    async listSignIns(filter: Scope & Paging = {}): Promise<Page<SignIn>> {
      const rows = sql`select ${COLUMNS} from docsfra.sign_ins s where s.expires_at > now()`;
      const { items, next } = await listNewest<Row>(query, rows, filter);
      return { items: items.map(toSignIn), next };
    },

    /** Ends a sign-in or an unopened link at once, and returns it. Returns null if the id is unknown. */
    async revokeSignIn(id: string): Promise<SignIn | null> {
      if (!z.regexes.guid.test(id)) return null;
      const [row] = await query<Row>(
        sql`delete from docsfra.sign_ins s where id = ${id} returning ${COLUMNS}`,
      );
      return row ? toSignIn(row) : null;
    },
  };
}
