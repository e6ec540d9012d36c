import type { AuditEntry, SignIn } from "../../../index.js";
import { useChange, useSession } from "../api.js";
import { useFilters } from "../filters.js";
import { Badge, Button, Failure, JobLink, TenantLink, Time } from "../ui/basics.js";
import { TenantFilter } from "../ui/filter-bar.js";
import { Empty, Page } from "../ui/layout.js";
import { List } from "../ui/list.js";

export function SignIns() {
  const { signInId, readOnly } = useSession();
  const { tenantId } = useFilters();
  const revoke = useChange<unknown, { id: string }>(({ id }) => `/sign-ins/${id}/revoke`);
  return (
    <Page
      title="Sign-ins"
      about="Everyone who has come in by a link, and the links that are not yet used."
      actions={<TenantFilter />}
    >
      <Failure error={revoke.error} />
      <List<SignIn>
        path="/sign-ins"
        params={{ tenantId }}
        showsChanges
        keyOf={({ id }) => id}
        columns={[
          [
            "Status",
            (row) => <Badge label={row.openedAt ? ["Signed in", "good"] : ["Unused link", "plain"]} />,
            "state",
          ],
          [
            "Who",
            ({ id, name }) => (
              <>
                <bdi>{name}</bdi> {id === signInId && <small>you</small>}
              </>
            ),
            "main",
          ],
          ["Where", (row) => (row.tenantId ? <TenantLink {...row} tenantId={row.tenantId} /> : "Console")],
          ["Access", (row) => (row.readOnly ? "Read-only" : "Full")],
          ["Ends", (row) => <Time at={row.expiresAt} ago />, "named"],
          !readOnly && [
            "Action",
            ({ id, name }) => (
              <Button
                aria-label={`Revoke ${name}`}
                busy={revoke.isPending}
                onClick={() => revoke.mutate({ id })}
              >
                Revoke
              </Button>
            ),
            "number",
          ],
        ]}
        empty={<Empty title="Nobody is signed in by a link" />}
      />
    </Page>
  );
}

const ACTIONS: Record<AuditEntry["action"], string> = {
  "tenant.create": "Created the tenant",
  "tenant.update": "Changed settings",
  "tenant.erase": "Erased a tenant",
  "secret.reveal": "Revealed the secret",
  "secret.rotate": "Rotated the secret",
  "job.replay": "Replayed a job",
  "job.reveal_links": "Revealed result links",
  "job.erase": "Erased a job",
  "delivery.send_now": "Sent a delivery early",
  "delivery.cancel": "Cancelled a delivery",
  "deliveries.replay": "Replayed in bulk",
  "test.send": "Sent a test",
  "api_key.rotate": "Made a new API key",
  "portal_link.create": "Made a portal link",
  "sign_in.revoke": "Revoked a sign-in",
};

function detailOf({ action, subject, detail }: AuditEntry) {
  if (!subject) return detail ? <bdi>{detail}</bdi> : "—";
  return action.endsWith(".erase") ? <code>{subject}</code> : <JobLink id={subject} />;
}

export const AuditLog = () => (
  <Page
    title="Audit log"
    about="Each change and each reveal in the console and the portal."
    actions={<TenantFilter />}
  >
    <List<AuditEntry>
      path="/audit"
      params={{ tenantId: useFilters().tenantId }}
      keyOf={({ id }) => id}
      columns={[
        ["What", ({ action }) => ACTIONS[action], "main"],
        [
          "Who",
          ({ actor, byOperator }) => (
            <>
              <bdi>{actor}</bdi> {!byOperator && <small>portal</small>}
            </>
          ),
        ],
        ["Tenant", (row) => (row.tenantId ? <TenantLink {...row} tenantId={row.tenantId} /> : "—")],
        ["Detail", detailOf, "wraps"],
        ["When", ({ at }) => <Time at={at} />, "time"],
      ]}
      empty={<Empty title="Nothing has been changed or revealed yet" />}
    />
  </Page>
);
