import type { Page, Paging } from "../db/page.js";
import { type Query, sql } from "../db/sql.js";
import { keyOfTenant, publicTenantId, type Scope, tenantName } from "../tenants/lookup.js";
import { DocsfraError } from "../values/errors.js";
import { newId } from "../values/ids.js";
import { storable } from "../values/text.js";
import { listNewest } from "./tenant-rows.js";

export type AuditAction =
  | `tenant.${"create" | "update" | "erase"}`
  | `secret.${"reveal" | "rotate"}`
  | `job.${"replay" | "reveal_links" | "erase"}`
  | `event.${"replay" | "send_now" | "cancel" | "reveal_links"}`
  | `endpoint.${"create" | "update" | "delete" | "test" | "replay_missed" | "reveal_secret" | "rotate_secret"}`
  | `delivery.${"send_now" | "cancel"}`
  | "deliveries.replay"
  | "test.send"
  | "api_key.rotate"
  | "portal_link.create"
  | "sign_in.revoke";

export type NewAuditEntry = {
  actor: string;
  byOperator: boolean;
  action: AuditAction;
  /** The entry is erased with this tenant. */
  tenantId?: string;
  /** The id of the job, the event or the endpoint, or of the tenant that was erased. */
  subject?: string;
  /** Kept after a job is erased, and shown to read-only operators: no secret, ref or full URL belongs here. */
  detail?: string;
};

export type AuditEntry = Pick<NewAuditEntry, "actor" | "byOperator" | "action"> &
  Record<"id" | "at", string> & {
    /** False if the work failed or was cut off. It then had no effect, unless only the database's answer was lost. */
    confirmed: boolean;
  } & Record<"tenantId" | "tenantName" | "subject" | "detail", string | null>;

export function createAuditLog(query: Query) {
  return {
    /**
     * Does `work` with an entry in the audit log. The entry is written first, so that no crash can leave a
     * change without one. It is confirmed when the work is done, and taken back if the work is refused.
     */
    async audit<T>(entry: NewAuditEntry, work: () => Promise<T>): Promise<T> {
      const { actor, byOperator, action, tenantId, subject = null, detail = null } = entry;
      const id = newId();
      const key = tenantId === undefined ? null : await keyOfTenant(query, tenantId);
      await query(sql`
        insert into docsfra.audit_entries (id, actor, by_operator, action, tenant_id, subject, detail, confirmed)
        values (${id}, ${storable(actor)}, ${byOperator}, ${action}, ${key}, ${subject}, ${detail && storable(detail)}, false)`);
      let result: T;
      try {
        result = await work();
      } catch (error) {
        if (error instanceof DocsfraError)
          await query(sql`delete from docsfra.audit_entries where id = ${id}`);
        throw error;
      }
      // The result may be a key that is shown only once, so a failure here must not take it from the caller.
      await query(sql`update docsfra.audit_entries set confirmed = true where id = ${id}`).catch(() => {});
      return result;
    },

    async listAuditEntries(filter: Scope & Paging = {}): Promise<Page<AuditEntry>> {
      const rows = sql`
        select id, at, actor, by_operator as "byOperator", action, subject, detail, confirmed,
          ${publicTenantId(sql`a.tenant_id`)} as "tenantId",
          ${tenantName(sql`a.tenant_id`)} as "tenantName"
        from docsfra.audit_entries a where true`;
      // The entry for a tenant's erasure has outlived the tenant's key, and holds its id.
      const erasureOf = (id: string) =>
        sql`tenant_id is null and action = 'tenant.erase' and subject = ${id}`;
      const { items, next } = await listNewest<Omit<AuditEntry, "at"> & { at: Date }>(
        query,
        rows,
        filter,
        erasureOf,
      );
      return { items: items.map((row) => ({ ...row, at: row.at.toISOString() })), next };
    },
  };
}
