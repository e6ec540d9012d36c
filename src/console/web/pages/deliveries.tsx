import { RotateCw } from "lucide-react";
import type { Delivery } from "../../../index.js";
import { useSession } from "../api.js";
import { useFilters } from "../filters.js";
import { inPortal, t } from "../place.js";
import { Badge, Button, JobLink, TenantLink, Time, Writable } from "../ui/basics.js";
import { Modal } from "../ui/dialog.js";
import { Chip, NoMatch, StateFilter, TenantFilter, TimeFilter } from "../ui/filter-bar.js";
import { Page } from "../ui/layout.js";
import { List } from "../ui/list.js";
import { DELIVERY_STATES, deliveryLabel, outcomeName } from "../words.js";
import { FirstSteps } from "./first-steps.js";
import { ReplayAll } from "./replay-all.js";

const subjectOf = ({ jobId, externalItemRef, event }: Delivery) =>
  jobId ? <JobLink id={jobId} name={externalItemRef} /> : <bdi>{externalItemRef ?? event}</bdi>;

export function Deliveries() {
  const { maxAttempts } = useSession();
  const { filters, tenantId, setFilters } = useFilters();
  const { state, origin, unresolved, period, since, until } = filters;
  const narrowed = { state, origin, unresolved, period, since, until };
  const replay = (
    <Button disabled={state === "pending"}>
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
      <div className="row">
        <StateFilter name="state" labels={DELIVERY_STATES} />
        <TimeFilter />
        <TenantFilter />
        <Chip name="origin" label={t("Endpoint", "Uç nokta")} />
        <label className="check">
          <input
            type="checkbox"
            checked={Boolean(unresolved)}
            onChange={({ target }) => setFilters({ unresolved: target.checked ? "true" : undefined })}
          />
          {t("Never arrived", "Hiç ulaşmayanlar")}
        </label>
      </div>
      <List<Delivery>
        path="/deliveries"
        params={{ ...narrowed, tenantId }}
        isFinal={({ state }) => state !== "pending"}
        keyOf={({ id }) => id}
        columns={[
          [t("Status", "Durum"), (row) => <Badge label={deliveryLabel(row)} />, "state"],
          [t("Job", "İş"), subjectOf, "main"],
          !inPortal && ["Tenant", (row) => <TenantLink {...row} />, "name"],
          [
            t("Endpoint", "Uç nokta"),
            (row) => row.origin?.replace("https://", "") ?? "—",
            "name origin wide",
          ],
          [t("Last answer", "Son yanıt"), outcomeName, "answer live"],
          [t("Attempts", "Deneme"), (row) => `${row.attemptCount}/${maxAttempts}`, "number wide live"],
          [t("Created", "Oluşturulma"), (row) => <Time at={row.createdAt} />, "time"],
        ]}
        empty={Object.values(narrowed).some(Boolean) ? <NoMatch /> : <FirstSteps />}
      />
    </Page>
  );
}
