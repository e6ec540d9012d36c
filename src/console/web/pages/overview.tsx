import type { ReactNode } from "react";
import { Link } from "wouter";
import type { Activity, Endpoint, Status } from "../../../index.js";
import type { TenantBacklog } from "../../routes/backlog.js";
import { withParams } from "../api.js";
import { useFilters } from "../filters.js";
import { counted, duration, number, percent } from "../format.js";
import { useLive } from "../live.js";
import { inPortal, t } from "../place.js";
import { Tabs } from "../ui/basics.js";
import { Chart } from "../ui/chart.js";
import { TenantFilter } from "../ui/filter-bar.js";
import { Empty, Page, Section } from "../ui/layout.js";
import { type Page as Rows, Table } from "../ui/list.js";
import { Loaded } from "../ui/loaded.js";
import { PERIODS } from "../words.js";
import { endpointKey, FAILING_COLUMNS } from "./endpoints.js";
import { FirstSteps } from "./first-steps.js";
import { Delay, Health } from "./health.js";
import { PauseNotice } from "./pause.js";

export function Overview() {
  const { filters, tenantId, setFilters } = useFilters();
  const period = filters.period && Object.hasOwn(PERIODS, filters.period) ? filters.period : "hour";
  const activity = useLive<Activity>(withParams("/activity", { period, tenantId }));
  const jobs = useLive<Rows<unknown>>(withParams("/jobs", { tenantId, limit: "1" }));
  const noJobs = jobs.data?.items.length === 0;
  const events = useLive<Rows<unknown>>(noJobs ? withParams("/events", { tenantId, limit: "1" }) : undefined);
  const isNew = noJobs && events.data?.items.length === 0;
  const periods = { hour: t("Hour", "Saat"), day: t("Day", "Gün"), week: t("Week", "Hafta") };
  return (
    <Page title={t("Overview", "Genel bakış")} actions={<TenantFilter />}>
      {inPortal && tenantId ? <Delay tenantId={tenantId} /> : <Health />}
      {tenantId && <PauseNotice tenantId={tenantId} />}
      {isNew ? (
        <FirstSteps />
      ) : (
        <>
          <Section
            title={PERIODS[period as keyof typeof PERIODS]}
            actions={
              <Tabs
                label={t("Period", "Dönem")}
                value={period}
                options={periods}
                onChange={(value) => setFilters({ period: value })}
              />
            }
          >
            <div className="activity">
              <Loaded query={activity}>{(data) => <Figures activity={data} period={period} />}</Loaded>
            </div>
          </Section>
          <FailingEndpoints />
        </>
      )}
    </Page>
  );
}

/** The line may break between the parts, but not inside one. */
const inOneLine = (parts: string[]) => parts.map((part) => part.replaceAll(" ", "\u00a0")).join(" · ");

const Figure = (props: { name: string; value: string; to?: string; children: ReactNode }) => (
  <div>
    <dt>{props.name}</dt>
    <dd className="value">{props.to ? <Link href={props.to}>{props.value}</Link> : props.value}</dd>
    <dd>{props.children}</dd>
  </div>
);

function Figures({ activity, period }: { activity: Activity; period: string }) {
  const { filters, tenantId } = useFilters();
  const { delivered, failed, exhausted, deliveredWithinS } = activity;
  const listOf = (state: string) => withParams("/deliveries", { state, period, tenant: filters.tenant });
  const within = (seconds: number | null) => (seconds ? `≤ ${duration(seconds)}` : `> ${duration(86_400)}`);
  const rate = delivered + failed > 0 && percent(delivered / (delivered + failed));
  return (
    <div className="card">
      <dl className="figures">
        <Figure name={t("Delivered", "İletilen")} value={number(delivered)} to={listOf("delivered")}>
          {rate ? t(`${rate} of attempts`, `Başarı oranı ${rate}`) : t("No attempts", "Deneme yok")}
        </Figure>
        <Figure name={t("Exhausted", "İletilemeyen")} value={number(exhausted)} to={listOf("exhausted")}>
          {counted(failed, "failed attempt", "failed attempts", "başarısız deneme")}
        </Figure>
        <Figure
          name={t("Median time to deliver", "Ortanca iletim süresi")}
          value={delivered ? within(deliveredWithinS.p50) : "—"}
        >
          {delivered > 0 &&
            inOneLine([`p95 ${within(deliveredWithinS.p95)}`, `p99 ${within(deliveredWithinS.p99)}`])}
        </Figure>
        {tenantId ? <TenantsBacklog /> : <WholeBacklog />}
      </dl>
      <Chart activity={activity} />
    </div>
  );
}

const BACKLOG = t("Backlog now", "Şu an bekleyen");

function WholeBacklog() {
  const { data } = useLive<Status>("/status");
  const phases = (["waiting", "sending", "retrying", "postponed", "paused"] as const).filter(
    (name) => data?.[name],
  );
  const total = phases.reduce((sum, name) => sum + (data?.[name] ?? 0), 0);
  const value = data ? `${data.approximate ? "≈ " : ""}${number(total)}` : "—";
  return (
    <Figure name={BACKLOG} value={value} to="/deliveries?state=pending">
      {inOneLine(phases.map((name) => `${number(data?.[name] ?? 0)} ${name}`))}
    </Figure>
  );
}

function TenantsBacklog() {
  const { filters, tenantId } = useFilters();
  const { data } = useLive<TenantBacklog>(`/tenants/${tenantId}/backlog`);
  const value = data ? `${number(data.total)}${data.more ? "+" : ""}` : "—";
  const where = data?.endpoints ? counted(data.endpoints, "endpoint", "endpoints", "uç noktada") : "";
  return (
    <Figure
      name={BACKLOG}
      value={value}
      to={withParams("/deliveries", { state: "pending", tenant: filters.tenant })}
    >
      {where && t(`At ${where}`, where)}
    </Figure>
  );
}

function FailingEndpoints() {
  const { filters, tenantId } = useFilters();
  const query = useLive<Rows<Endpoint>>(withParams("/endpoints", { tenantId, failing: "true", limit: "8" }));
  const all = withParams("/endpoints", { failing: "true", tenant: filters.tenant });
  return (
    <Section
      title={t("Endpoints failing now", "Şu an hata veren uç noktalar")}
      actions={query.data?.next && <Link href={all}>{t("Show all", "Tümünü göster")}</Link>}
    >
      <Loaded query={query}>
        {({ items }) =>
          items.length > 0 ? (
            <Table columns={FAILING_COLUMNS} rows={items} keyOf={endpointKey} />
          ) : (
            <Empty
              title={
                inPortal ? t("None of yours is failing", "Hata veren uç noktanız yok") : "None is failing"
              }
            />
          )
        }
      </Loaded>
    </Section>
  );
}
