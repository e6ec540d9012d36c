import { Link } from "wouter";
import type { AuditEntry, SignIn } from "../../../index.js";
import { useSession } from "../api.js";
import { useFilters } from "../filters.js";
import { dayAndClock, shortId } from "../format.js";
import { Badge, Button, TenantLink, Time } from "../ui/basics.js";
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
  "event.replay": "Replayed an event",
  "event.send_now": "Sent an event early",
  "event.cancel": "Cancelled an event's delivery",
  "event.reveal_links": "Revealed an event's links",
  "endpoint.create": "Added an endpoint",
  "endpoint.update": "Changed an endpoint",
  "endpoint.delete": "Deleted an endpoint",
  "endpoint.test": "Sent an example",
  "endpoint.replay_missed": "Sent missed events",
  "endpoint.reveal_secret": "Revealed an endpoint's secret",
  "endpoint.rotate_secret": "Rotated an endpoint's secret",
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
  const [kind, deed] = action.split(".");
  const list = kind === "event" || kind === "endpoint" ? kind : "job";
  const isGone = deed === "erase" || deed === "delete";
  return (
    <>
      {isGone ? (
        <code>{subject}</code>
      ) : (
        <Link href={`/${list}s/${subject}`} title={subject}>
          {shortId(subject)}
        </Link>
      )}{" "}
      {detail && <bdi>{detail}</bdi>}
    </>
  );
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
