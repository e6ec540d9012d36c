import { Link, Redirect } from "wouter";
import type { Job } from "../../../index.js";
import type { Matches } from "../../routes/jobs.js";
import { ApiError, withParams } from "../api.js";
import { useFilters } from "../filters.js";
import { shortId } from "../format.js";
import { useLive } from "../live.js";
import { inPortal, t } from "../place.js";
import { Badge, JobLink, Notice, TenantLink, Time } from "../ui/basics.js";
import { Chip, NoMatch, StateFilter, TenantFilter, TimeFilter } from "../ui/filter-bar.js";
import { Empty, Page } from "../ui/layout.js";
import { type Column, List, Table } from "../ui/list.js";
import { Loaded, OtherAccount } from "../ui/loaded.js";
import { DELIVERY_STATES, JOB_STATUSES, type Label, VERDICTS } from "../words.js";
import { FirstSteps } from "./first-steps.js";

export const jobLabel = ({ status, partial }: Job): Label =>
  partial ? [t("Partial", "Kısmi"), "warn"] : JOB_STATUSES[status];

const columnsWith = <Row extends Job>(webhook: (row: Row) => Label | null): (Column<Row> | false)[] => [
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
        empty={Object.values(narrowed).some(Boolean) ? <NoMatch /> : <FirstSteps />}
      />
    </Page>
  );
}

export function SearchResults() {
  const { filters, tenantId } = useFilters();
  const { q = "" } = filters;
  const query = useLive<Matches>(withParams("/search", { q, tenantId }), { pollMs: false });
  return (
    <Page title={t("Search", "Arama")} about={<bdi>“{q}”</bdi>}>
      {query.error instanceof ApiError && query.error.code === "job_not_found" ? (
        <Empty title={t("No job matches", "Eşleşen bir iş yok")}>
          <p>
            {t(
              "Give a whole job id, ref, batch id, batch ref or webhook-id. Capitals matter.",
              "İş kimliğini, referansı, grup kimliğini ya da webhook-id değerini tam olarak yazın. Büyük/küçük harf önemlidir.",
            )}
          </p>
          <OtherAccount />
          <Link className="button" href="/jobs">
            {t("Go to the list of jobs", "İş listesine git")}
          </Link>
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
  return (
    <>
      <Table
        columns={columnsWith((row: Matches["matches"][0]) => VERDICTS[row.verdict])}
        rows={matches}
        keyOf={({ id }) => id}
      />
      {more && <WholeLists matches={matches} q={q} />}
    </>
  );
}

/** A search matches refs and batches at once, and no one list of jobs does. So each list is named for what it holds. */
function WholeLists({ matches, q }: { matches: Job[]; q: string }) {
  const inBatch = matches.filter(
    ({ batchId, externalBatchRef }) => batchId === q || externalBatchRef?.trim() === q,
  );
  const batches = [...new Set(inBatch.map(({ batchId }) => batchId ?? ""))];
  const ref = matches.find(({ externalItemRef }) => externalItemRef?.trim() === q)?.externalItemRef;
  return (
    <Notice
      tone="info"
      title={t(
        `More match than these newest ${matches.length}`,
        `En yeni ${matches.length} eşleşme gösteriliyor; daha fazlası var`,
      )}
    >
      {ref && (
        <Link href={withParams("/jobs", { ref })}>
          {t("All jobs with this ref", "Bu referansa sahip tüm işler")}
        </Link>
      )}
      {batches.map((batch) => (
        <Link key={batch} href={withParams("/jobs", { batch })}>
          {t(`All jobs of the batch ${shortId(batch)}`, `${shortId(batch)} grubundaki tüm işler`)}
        </Link>
      ))}
    </Notice>
  );
}
