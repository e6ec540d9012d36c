import { Link } from "wouter";
import type { Endpoint } from "../../../index.js";
import { useSession, withParams } from "../api.js";
import { waitingAt } from "../backlog.js";
import { useFilters } from "../filters.js";
import { moment, number } from "../format.js";
import { inPortal, t } from "../place.js";
import { Badge, TenantLink, Time } from "../ui/basics.js";
import { StateFilter, TenantFilter } from "../ui/filter-bar.js";
import { Empty, Page } from "../ui/layout.js";
import { type Column, List } from "../ui/list.js";
import { adviceOn, endpointLabel, HEALTH, outcomeName } from "../words.js";
import { AddEndpoint } from "./add-endpoint.js";
import { Patterns } from "./event-types.js";

export const endpointKey = ({ tenantId, id, isDefault, origin }: Endpoint) =>
  id ?? `${tenantId} ${isDefault} ${origin}`;

export const endpointsOf = (tenantId: string) =>
  withParams("/endpoints", { tenant: inPortal ? undefined : tenantId });

/** A saved endpoint links to its own page. A default URL or an origin has no page, and links to its deliveries. */
function Name({ endpoint }: { endpoint: Endpoint }) {
  const { origin, tenantId, isDefault } = endpoint;
  if (endpoint.id === null) {
    return (
      <>
        <Link
          href={withParams("/deliveries", { origin, tenant: inPortal ? undefined : tenantId })}
          title={origin}
        >
          {origin}
        </Link>
        <small className="under">
          {isDefault ? t("The default URL", "Varsayılan URL") : t("Jobs' own URLs", "İşlerin kendi URL'leri")}
        </small>
      </>
    );
  }
  return (
    <>
      <Link href={`/endpoints/${endpoint.id}`}>
        <bdi>{endpoint.url.split("?")[0]}</bdi>
      </Link>
      <small className="under">
        {endpoint.description && <bdi>{endpoint.description}</bdi>}{" "}
        <Patterns events={endpoint.events} most={3} />
      </small>
    </>
  );
}

const ORIGIN: Column<Endpoint> = [t("Endpoint", "Uç nokta"), (row) => <Name endpoint={row} />, "main"];
const TENANT: Column<Endpoint> | false = !inPortal && ["Tenant", (row) => <TenantLink {...row} />, "name"];

export const backlogOf = (endpoint: Endpoint) =>
  `${number(endpoint.backlog)}${waitingAt(endpoint).more ? "+" : ""}`;

const BACKLOG: Column<Endpoint> = [t("Backlog", "Bekleyen"), backlogOf, "number named live"];
const LAST_FAILURE: Column<Endpoint> = [
  t("Last failure", "Son hata"),
  ({ lastFailure }) =>
    lastFailure ? (
      <span title={adviceOn(lastFailure)}>
        {outcomeName(lastFailure)}{" "}
        <small>
          · <Time at={lastFailure.at} ago />
        </small>
      </span>
    ) : (
      "—"
    ),
  "long named live",
];

export const FAILING_COLUMNS: (Column<Endpoint> | false)[] = [
  ORIGIN,
  TENANT,
  LAST_FAILURE,
  [t("Failing since", "Hata başlangıcı"), ({ failingSince }) => <Time at={failingSince} />, "time wide"],
  BACKLOG,
];

export function paceOf(endpoint: Endpoint) {
  const { perSecond, heldUntil } = endpoint;
  if (endpoint.paused || endpoint.tenantPaused || endpoint.health === "disabled") return "—";
  if (heldUntil && Date.parse(heldUntil) > Date.now() + 2000) {
    return <span title={`${t("Until", "Bitiş:")} ${moment(heldUntil)}`}>{t("On hold", "Beklemede")}</span>;
  }
  const limit = Math.min(perSecond ?? Infinity, (endpoint.id !== null && endpoint.maxPerSecond) || Infinity);
  return limit < Infinity ? `${number(limit)}/${t("s", "sn")}` : t("Full speed", "Tam hız");
}

export function Endpoints() {
  const { filters, tenantId } = useFilters();
  const { hasEvents } = useSession();
  return (
    <Page title={t("Endpoints", "Uç noktalar")} actions={<AddEndpoint />}>
      <div className="row">
        <StateFilter name="failing" labels={{ true: HEALTH.failing }} />
        <TenantFilter />
      </div>
      <List<Endpoint>
        path="/endpoints"
        params={{ tenantId, failing: filters.failing }}
        keyOf={endpointKey}
        columns={[
          [t("Health", "Durum"), (row) => <Badge label={endpointLabel(row)} />, "state"],
          ORIGIN,
          TENANT,
          [t("Pace", "Hız"), paceOf, "short named wide live"],
          [t("Last success", "Son başarı"), (row) => <Time at={row.lastSuccessAt} ago />, "short wide live"],
          LAST_FAILURE,
          BACKLOG,
        ]}
        empty={
          filters.failing ? (
            <Empty title={t("No endpoint is failing", "Hata veren uç nokta yok")} />
          ) : (
            <Empty title={t("No endpoints yet", "Henüz uç nokta yok")}>
              {hasEvents
                ? t(
                    "Add one, and choose the events that it gets.",
                    "Bir uç nokta ekleyin ve alacağı olayları seçin.",
                  )
                : t(
                    "An endpoint appears with its first webhook.",
                    "Bir uç nokta, ilk webhook'u ile birlikte burada görünür.",
                  )}
            </Empty>
          )
        }
      />
    </Page>
  );
}
