import type { AuditEntry, SignIn } from "../../../index.js";
import { useSession } from "../api.js";
import { useFilters } from "../filters.js";
import { dayAndClock } from "../format.js";
import { Badge, Button, JobLink, TenantLink, Time } from "../ui/basics.js";
import { Confirm, Modal } from "../ui/dialog.js";
import { TenantFilter } from "../ui/filter-bar.js";
import { Empty, Page } from "../ui/layout.js";
import { List } from "../ui/list.js";

export function SignIns() {
  const { signInId, readOnly } = useSession();
  const { tenantId } = useFilters();
  return (
    <Page
      title="Sign-ins"
      about="Everyone who has come in by a link, and the links that are not yet used."
      actions={<TenantFilter />}
    >
      <List<SignIn>
        path="/sign-ins"
        params={{ tenantId }}
        leftAs="Ended"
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
          [
            "Where",
            (row) => (row.tenantId ? <TenantLink {...row} tenantId={row.tenantId} /> : "Console"),
            "name",
          ],
          ["Access", (row) => (row.readOnly ? "Read-only" : "Full"), "short"],
          ["Ends", (row) => <Time at={row.expiresAt} ago />, "short named live"],
          !readOnly && ["Action", (row) => <Revoke signIn={row} own={row.id === signInId} />, "number live"],
        ]}
        empty={<Empty title="Nobody is signed in by a link" />}
      />
    </Page>
  );
}

function Revoke({ signIn: { id, name, tenantName, openedAt }, own }: { signIn: SignIn; own: boolean }) {
  const where = tenantName === null ? "the console" : `the portal of ${tenantName}`;
  return (
    <Modal title={`Revoke ${name}`} trigger={<Button aria-label={`Revoke… ${name}`}>Revoke…</Button>}>
      <Confirm path={`/sign-ins/${id}/revoke`} label="Revoke" danger>
        <p>
          {openedAt
            ? `One sign-in to ${where}, opened on ${dayAndClock(openedAt)},`
            : `One unused link to ${where}`}{" "}
          stops working at once. {own && <b>It is your own, so you will be signed out.</b>}
        </p>
      </Confirm>
    </Modal>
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

const whatOf = ({ action, confirmed }: AuditEntry) =>
  confirmed ? (
    ACTIONS[action]
  ) : (
    <>
      <s>{ACTIONS[action]}</s> <Badge label={["Failed or cut off", "warn"]} />
    </>
  );

function detailOf({ action, subject, detail }: AuditEntry) {
  if (!subject) return detail ? <bdi>{detail}</bdi> : "—";
  return action.endsWith(".erase") ? <code>{subject}</code> : <JobLink id={subject} />;
}

export const AuditLog = () => (
  <Page
    title="Audit log"
    about="Each change and each reveal in the console and the portal."
    actions={<TenantFilter erased />}
  >
    <List<AuditEntry>
      path="/audit"
      isFinal={() => true}
      params={{ tenantId: useFilters().tenantId }}
      keyOf={({ id }) => id}
      columns={[
        ["What", whatOf, "main"],
        [
          "Who",
          ({ actor, byOperator }) => (
            <>
              <bdi>{actor}</bdi> {!byOperator && <small>portal</small>}
            </>
          ),
          "name",
        ],
        ["Tenant", (row) => (row.tenantId ? <TenantLink {...row} tenantId={row.tenantId} /> : "—"), "name"],
        ["Detail", detailOf, "name"],
        ["When", ({ at }) => <Time at={at} />, "time"],
      ]}
      empty={<Empty title="Nothing has been changed or revealed yet" />}
    />
  </Page>
);
