import type { Job } from "../../../index.js";
import { useFilters } from "../filters.js";
import { shortId } from "../format.js";
import { inPortal, t } from "../place.js";
import { Badge, JobLink, TenantLink, Time } from "../ui/basics.js";
import { Chip, NoMatch, StateFilter, TenantFilter, TimeFilter } from "../ui/filter-bar.js";
import { Page } from "../ui/layout.js";
import { type Column, List } from "../ui/list.js";
import { DELIVERY_STATES, JOB_STATUSES, type Label } from "../words.js";
import { FirstDocument } from "./first-steps.js";

export const jobLabel = ({ status, partial }: Job): Label =>
  partial ? [t("Partial", "Kısmi"), "warn"] : JOB_STATUSES[status];

export const columnsWith = <Row extends Job>(
  webhook: (row: Row) => Label | null,
): (Column<Row> | false)[] => [
  [t("Status", "Durum"), (row) => <Badge label={jobLabel(row)} />, "state"],
  [t("Job", "İş"), (row) => <JobLink id={row.id} name={row.externalItemRef} />, "main"],
  !inPortal && ["Tenant", (row) => <TenantLink {...row} />, "name"],
  [
    t("Batch", "Grup"),
    (row) => <bdi>{row.externalBatchRef ?? shortId(row.batchId ?? "—")}</bdi>,
    "name wide",
  ],
  [
    "Webhook",
    (row) => {
      const [text, tone] = webhook(row) ?? [];
      return text ? <span className={`dot ${tone}`}>{text}</span> : "—";
    },
    "answer live",
  ],
  [t("Pages", "Sayfa"), (row) => row.pageCount ?? "—", "number wide"],
  [t("Created", "Oluşturulma"), (row) => <Time at={row.createdAt} />, "time"],
];

export function Jobs() {
  const { filters, tenantId } = useFilters();
  const { status, batch, ref, period, since, until } = filters;
  const narrowed = { status, batchId: batch, ref, period, since, until };
  return (
    <Page title={t("Jobs", "İşler")}>
      <div className="row">
        <StateFilter name="status" labels={JOB_STATUSES} />
        <TimeFilter />
        <TenantFilter />
        <Chip name="batch" label={t("Batch", "Grup")} text={shortId(batch ?? "")} />
        <Chip name="ref" label={t("Ref", "Referans")} />
      </div>
      <List<Job>
        path="/jobs"
        params={{ ...narrowed, tenantId }}
        isFinal={({ deliveryState }) => deliveryState !== null && deliveryState !== "pending"}
        keyOf={({ id }) => id}
        columns={columnsWith(({ deliveryState }) => deliveryState && DELIVERY_STATES[deliveryState])}
        empty={Object.values(narrowed).some(Boolean) ? <NoMatch /> : <FirstDocument />}
      />
    </Page>
  );
}
