import { RotateCw } from "lucide-react";
import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Delivery } from "../../../index.js";
import { type Params, useSession } from "../api.js";
import { useFilters } from "../filters.js";
import { inPortal, t } from "../place.js";
import { Badge, Button, eventPath, JobLink, TenantLink, Time, Writable } from "../ui/basics.js";
import { Modal } from "../ui/dialog.js";
import { Chip, NoMatch, StateFilter, TenantFilter, TimeFilter, TypeFilter } from "../ui/filter-bar.js";
import { Page } from "../ui/layout.js";
import { List } from "../ui/list.js";
import { DELIVERY_STATES, deliveryLabel, outcomeName } from "../words.js";
import { FirstSteps } from "./first-steps.js";
import { ReplayAll } from "./replay-all.js";

function Subject({ eventId, jobId, externalItemRef: ref, event }: Delivery) {
  if (!useSession().hasEvents && jobId) return <JobLink id={jobId} name={ref} />;
  return (
    <Link href={eventPath({ id: eventId, jobId })}>
      <bdi>{event}</bdi>{" "}
      {ref && (
        <small className="under">
          <bdi>{ref}</bdi>
        </small>
      )}
    </Link>
  );
}

/** A saved endpoint always has a URL, so its deliveries are never skipped. */
const { skipped: _, ...AT_ENDPOINT } = DELIVERY_STATES;

function useNarrowed(): Params {
  const { state, origin, type, unresolved, period, since, until } = useFilters().filters;
  return { state, origin, event: type, unresolved, period, since, until };
}

export function Deliveries() {
  const { tenantId } = useFilters();
  const narrowed = useNarrowed();
  const replay = (
    <Button disabled={narrowed.state === "pending"}>
      <RotateCw />
      {t("Replay all…", "Tümünü yeniden gönder…")}
    </Button>
  );
  return (
    <Page
      title={t("Deliveries", "Gönderimler")}
      actions={
        <Writable>
          <Modal title={t("Replay all that match", "Eşleşenlerin tümünü yeniden gönder")} trigger={replay}>
            <ReplayAll params={{ ...narrowed, tenantId }} />
          </Modal>
        </Writable>
      }
    >
      <DeliveryList empty={<FirstSteps />} />
    </Page>
  );
}

/** The deliveries of all endpoints or of one, with filters. `empty` is shown if the unfiltered list is empty. */
export function DeliveryList({ endpointId, empty }: { endpointId?: string; empty: ReactNode }) {
  const { maxAttempts, hasEvents } = useSession();
  const { tenantId, setFilters } = useFilters();
  const narrowed = useNarrowed();
  return (
    <>
      <div className="row">
        <StateFilter name="state" labels={endpointId ? AT_ENDPOINT : DELIVERY_STATES} />
        {(hasEvents || narrowed.event) && <TypeFilter />}
        <TimeFilter />
        {!endpointId && <TenantFilter />}
        <Chip name="origin" label={t("Endpoint", "Uç nokta")} />
        <label className="check">
          <input
            type="checkbox"
            checked={Boolean(narrowed.unresolved)}
            onChange={({ target }) => setFilters({ unresolved: target.checked ? "true" : undefined })}
          />
          {t("Never arrived", "Hiç ulaşmayanlar")}
        </label>
      </div>
      <List<Delivery>
        path="/deliveries"
        params={{ ...narrowed, tenantId, endpointId }}
        isFinal={({ state }) => state !== "pending"}
        keyOf={({ id }) => id}
        columns={[
          [t("Status", "Durum"), (row) => <Badge label={deliveryLabel(row)} />, "state"],
          [hasEvents ? t("Event", "Olay") : t("Job", "İş"), (row) => <Subject {...row} />, "main"],
          !inPortal && !endpointId && ["Tenant", (row) => <TenantLink {...row} />, "name"],
          !endpointId && [
            t("Endpoint", "Uç nokta"),
            (row) => row.origin?.replace("https://", "") ?? "—",
            "name origin wide",
          ],
          [t("Last answer", "Son yanıt"), outcomeName, "answer live"],
          [t("Attempts", "Deneme"), (row) => `${row.attemptCount}/${maxAttempts}`, "number wide live"],
          [t("Created", "Oluşturulma"), (row) => <Time at={row.createdAt} />, "time"],
        ]}
        empty={Object.values(narrowed).some(Boolean) ? <NoMatch /> : empty}
      />
    </>
  );
}
