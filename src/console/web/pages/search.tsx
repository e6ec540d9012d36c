import { Link, Redirect } from "wouter";
import type { Event, Job } from "../../../index.js";
import type { Found, Matches } from "../../routes/jobs.js";
import { ApiError, useSession, withParams } from "../api.js";
import { useFilters } from "../filters.js";
import { shortId } from "../format.js";
import { useLive } from "../live.js";
import { t } from "../place.js";
import { Badge, Notice } from "../ui/basics.js";
import { Empty, Page, Section } from "../ui/layout.js";
import { Table } from "../ui/list.js";
import { Loaded, OtherAccount } from "../ui/loaded.js";
import { VERDICTS } from "../words.js";
import { EVENT_COLUMNS } from "./events.js";
import { columnsWith } from "./jobs.js";

export function SearchResults() {
  const { filters, tenantId } = useFilters();
  const { hasEvents } = useSession();
  const { q = "" } = filters;
  const query = useLive<Matches>(withParams("/search", { q, tenantId }), { pollMs: false });
  return (
    <Page title={t("Search", "Arama")} about={<bdi>“{q}”</bdi>}>
      {query.error instanceof ApiError && query.error.code === "job_not_found" ? (
        <Empty
          title={
            hasEvents
              ? t("No event or job matches", "Eşleşen bir olay ya da iş yok")
              : t("No job matches", "Eşleşen bir iş yok")
          }
        >
          <p>
            {t(
              "Give a whole id, ref, batch id, batch ref or webhook-id. Capitals matter.",
              "Kimliği, referansı, grup kimliğini ya da webhook-id değerini tam olarak yazın. Büyük/küçük harf önemlidir.",
            )}
          </p>
          <OtherAccount />
          <Link className="button" href={hasEvents ? "/events" : "/jobs"}>
            {hasEvents
              ? t("Go to the list of events", "Olay listesine git")
              : t("Go to the list of jobs", "İş listesine git")}
          </Link>
        </Empty>
      ) : (
        <Loaded query={query}>{(found) => <Results {...found} q={q.trim()} />}</Loaded>
      )}
    </Page>
  );
}

function Results({ matches, events, more, q }: Matches & { q: string }) {
  const [only, ...rest] = [
    ...matches.map(({ id }) => `/jobs/${id}`),
    ...events.map(({ id }) => `/events/${id}`),
  ];
  if (only && rest.length === 0) return <Redirect href={only} replace />;
  const jobs = (
    <Table
      columns={columnsWith(({ verdict }: Found<Job>) => (verdict ? VERDICTS[verdict] : null))}
      rows={matches}
      keyOf={({ id }) => id}
    />
  );
  return (
    <>
      {events.length > 0 && (
        <Section title={t("Events", "Olaylar")}>
          <Table<Found<Event>>
            columns={[
              [
                t("Status", "Durum"),
                ({ verdict }) => (verdict ? <Badge label={VERDICTS[verdict]} /> : "—"),
                "state",
              ],
              ...EVENT_COLUMNS,
            ]}
            rows={events}
            keyOf={({ id }) => id}
          />
        </Section>
      )}
      {matches.length > 0 &&
        (events.length > 0 ? <Section title={t("Jobs", "İşler")}>{jobs}</Section> : jobs)}
      {more && <WholeLists matches={matches} events={events} q={q} />}
    </>
  );
}

/**
 * Links to the full lists when a search has too many results. No single list filters by both ref and batch, so each
 * gets its own link.
 */
function WholeLists({ matches, events, q }: { matches: Job[]; events: Event[]; q: string }) {
  const inBatch = matches.filter(
    ({ batchId, externalBatchRef }) => batchId === q || externalBatchRef?.trim() === q,
  );
  const batches = [...new Set(inBatch.map(({ batchId }) => batchId ?? ""))];
  const ref = matches.find(({ externalItemRef }) => externalItemRef?.trim() === q)?.externalItemRef;
  const eventRef = events.find((event) => event.ref?.trim() === q)?.ref;
  return (
    <Notice
      tone="info"
      title={t(
        `More match than these newest ${matches.length + events.length}`,
        `En yeni ${matches.length + events.length} eşleşme gösteriliyor; daha fazlası var`,
      )}
    >
      {ref && (
        <Link href={withParams("/jobs", { ref })}>
          {t("All jobs with this ref", "Bu referansa sahip tüm işler")}
        </Link>
      )}
      {eventRef && (
        <Link href={withParams("/events", { ref: eventRef })}>
          {t("All events with this ref", "Bu referansa sahip tüm olaylar")}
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
