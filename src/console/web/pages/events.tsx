import { Link } from "wouter";
import type { Event } from "../../../index.js";
import { useFilters } from "../filters.js";
import { shortId } from "../format.js";
import { inPortal, t } from "../place.js";
import { eventPath, Tabs, TenantLink, Time } from "../ui/basics.js";
import { NoMatch, TenantFilter, TimeFilter, TypeFilter } from "../ui/filter-bar.js";
import { Page } from "../ui/layout.js";
import { type Column, List } from "../ui/list.js";
import { Catalogue } from "./event-types.js";
import { FirstSteps } from "./first-steps.js";

export const EVENT_COLUMNS: (Column<Event> | false)[] = [
  [
    t("Type", "Tür"),
    (row) => (
      <Link href={eventPath(row)} translate="no">
        {row.type}
      </Link>
    ),
    "main",
  ],
  [t("Ref", "Referans"), ({ ref }) => (ref === null ? "—" : <bdi>{ref}</bdi>), "name"],
  !inPortal && ["Tenant", (row) => <TenantLink {...row} />, "name"],
  [t("Id", "Kimlik"), ({ id }) => <code title={id}>{shortId(id)}</code>, "name wide"],
  [t("Created", "Oluşturulma"), (row) => <Time at={row.createdAt} />, "time"],
];

export function Events() {
  const { filters, setFilters } = useFilters();
  const tabs = (
    <Tabs
      label={t("View", "Görünüm")}
      value={filters.tab ?? ""}
      options={{ "": t("History", "Geçmiş"), catalogue: t("Catalogue", "Katalog") }}
      onChange={(tab) => setFilters({ tab })}
    />
  );
  return (
    <Page title={t("Events", "Olaylar")} actions={tabs}>
      {filters.tab === "catalogue" ? <Catalogue /> : <History />}
    </Page>
  );
}

function History() {
  const { filters, tenantId, setFilters } = useFilters();
  const { type, ref, period, since, until } = filters;
  const narrowed = { type, ref: ref?.trim() ? ref : undefined, period, since, until };
  const byRef = t("Filter by a whole ref", "Tam referansa göre süz");
  return (
    <>
      <div className="row">
        <input
          type="search"
          aria-label={byRef}
          placeholder={byRef}
          spellCheck={false}
          value={ref ?? ""}
          onChange={({ target }) => setFilters({ ref: target.value }, { replace: true })}
        />
        <TypeFilter />
        <TimeFilter />
        <TenantFilter />
      </div>
      <List<Event>
        path="/events"
        params={{ ...narrowed, tenantId }}
        isFinal={() => true}
        keyOf={({ id }) => id}
        columns={EVENT_COLUMNS}
        empty={Object.values(narrowed).some(Boolean) ? <NoMatch /> : <FirstSteps />}
      />
    </>
  );
}
