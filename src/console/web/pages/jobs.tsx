import { Link, Redirect } from "wouter";
import type { Job } from "../../../index.js";
import type { Matches } from "../../routes/jobs.js";
import { ApiError, useLive, withParams } from "../api.js";
import { useFilters } from "../filters.js";
import { shortId } from "../format.js";
import { inPortal, t } from "../place.js";
import { Badge, JobLink, TenantLink, Time } from "../ui/basics.js";
import { Chip, NoMatch, StateFilter, TenantFilter, TimeFilter } from "../ui/filter-bar.js";
import { Empty, Loaded, Page } from "../ui/layout.js";
import { type Column, List, Table } from "../ui/list.js";
import { DELIVERY_STATES, JOB_STATUSES, type Label, VERDICTS } from "../words.js";
import { FirstSteps } from "./first-steps.js";

export const jobLabel = ({ status, partial }: Job): Label =>
  partial ? [t("Partial", "Kısmi"), "warn"] : JOB_STATUSES[status];

const columnsWith = <Row extends Job>(webhook: (row: Row) => Label | null): (Column<Row> | false)[] => [
  [t("Status", "Durum"), (row) => <Badge label={jobLabel(row)} />, "state"],
  [t("Job", "İş"), (row) => <JobLink id={row.id} name={row.externalItemRef} />, "main"],
  !inPortal && ["Tenant", (row) => <TenantLink {...row} />],
  [t("Batch", "Grup"), (row) => <bdi>{row.externalBatchRef ?? shortId(row.batchId ?? "—")}</bdi>, "wide"],
  [
    "Webhook",
    (row) => {
      const [text, tone] = webhook(row) ?? [];
      return text ? <span className={`dot ${tone}`}>{text}</span> : "—";
    },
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
        keyOf={({ id }) => id}
        columns={columnsWith(({ deliveryState }) => deliveryState && DELIVERY_STATES[deliveryState])}
        empty={Object.values(narrowed).some(Boolean) ? <NoMatch /> : <FirstSteps />}
      />
    </Page>
  );
}

export function SearchResults() {
  const { filters, tenantId } = useFilters();
  const { q = "" } = filters;
  const query = useLive<Matches>(withParams("/search", { q, tenantId }), false);
  return (
    <Page title={t("Search", "Arama")} about={<bdi>“{q}”</bdi>}>
      {query.error instanceof ApiError && query.error.code === "job_not_found" ? (
        <Empty title={t("No job matches", "Eşleşen bir iş yok")}>
          {t(
            "Give a whole job id, ref, batch id, batch ref or webhook-id. Capitals matter.",
            "İş kimliğini, referansı, grup kimliğini ya da webhook-id değerini tam olarak yazın. Büyük/küçük harf önemlidir.",
          )}
        </Empty>
      ) : (
        <Loaded query={query}>{(found) => <Found {...found} q={q.trim()} />}</Loaded>
      )}
    </Page>
  );
}

function Found({ matches, more, q }: Matches & { q: string }) {
  const [first] = matches;
  if (first && matches.length === 1) return <Redirect href={`/jobs/${first.id}`} replace />;
  const all = first?.externalItemRef === q ? { ref: q } : { batch: first?.batchId ?? undefined };
  return (
    <>
      <Table
        columns={columnsWith((row: Matches["matches"][0]) => VERDICTS[row.verdict])}
        rows={matches}
        keyOf={({ id }) => id}
      />
      {more && (
        <Link href={withParams("/jobs", all)}>
          {t("Show more in Jobs", "Devamını İşler sayfasında göster")}
        </Link>
      )}
    </>
  );
}
