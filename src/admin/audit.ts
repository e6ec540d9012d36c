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
  /** Erasing this tenant also erases the entry. */
  tenantId?: string;
  /** The id of the job, the event or the endpoint, or of the tenant that was erased. */
  subject?: string;
  /** Must not contain a secret, a ref or a full URL: it outlives an erased job, and read-only operators see it. */
  detail?: string;
};

export type AuditEntry = Pick<NewAuditEntry, "actor" | "byOperator" | "action"> &
  Record<"id" | "at", string> & {
    /**
     * False if the action failed or was interrupted. It may still have taken effect, if only the database's reply was
     * lost.
     */
    confirmed: boolean;
  } & Record<"tenantId" | "tenantName" | "subject" | "detail", string | null>;

export function createAuditLog(query: Query) {
  return {
    /**
     * Runs `work` and records it in the audit log. The entry is written first, so that a crash cannot leave a change
     * without one. The entry is confirmed when `work` succeeds, and deleted if `work` throws a `DocsfraError`.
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
      // The result may be a key that is shown only once, so the caller must get it even if this update fails.
      await query(sql`update docsfra.audit_entries set confirmed = true where id = ${id}`).catch(() => {});
      return result;
    },

    async listAuditEntries(filter: Scope & Paging = {}): Promise<Page<AuditEntry>> {
      const rows = sql`
        select id, at, actor, by_operator as "byOperator", action, subject, detail, confirmed,
          ${publicTenantId(sql`a.tenant_id`)} as "tenantId",
          ${tenantName(sql`a.tenant_id`)} as "tenantName"
        from docsfra.audit_entries a where true`;
      // The entry for a tenant's erasure must outlive the tenant, so it has no `tenant_id` and names it in `subject`.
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
