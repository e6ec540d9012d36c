import { Link } from "wouter";
import type { Endpoint } from "../../../index.js";
import { withParams } from "../api.js";
import { useFilters } from "../filters.js";
import { moment, number } from "../format.js";
import { inPortal, t } from "../place.js";
import { Badge, TenantLink, Time } from "../ui/basics.js";
import { StateFilter, TenantFilter } from "../ui/filter-bar.js";
import { Empty, Page } from "../ui/layout.js";
import { type Column, List } from "../ui/list.js";
import { adviceOn, HEALTH, outcomeName, VERDICTS } from "../words.js";

export const endpointKey = ({ tenantId, id, isDefault, origin }: Endpoint) =>
  `${tenantId} ${id} ${isDefault} ${origin}`;

const ORIGIN: Column<Endpoint> = [
  t("Endpoint", "Uç nokta"),
  ({ origin, tenantId }) => (
    <Link
      href={withParams("/deliveries", { origin, tenant: inPortal ? undefined : tenantId })}
      title={origin}
    >
      {origin}
    </Link>
  ),
  "main",
];
const TENANT: Column<Endpoint> | false = !inPortal && ["Tenant", (row) => <TenantLink {...row} />, "name"];
const BACKLOG: Column<Endpoint> = [
  t("Backlog", "Bekleyen"),
  ({ backlog }) => `${number(backlog)}${backlog >= 10_000 ? "+" : ""}`,
  "number named live",
];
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

function paceOf({ perSecond, heldUntil }: Endpoint) {
  if (heldUntil && Date.parse(heldUntil) > Date.now() + 2000) {
    return <span title={`${t("Until", "Bitiş:")} ${moment(heldUntil)}`}>{t("On hold", "Beklemede")}</span>;
  }
  return perSecond ? `${number(perSecond)}/${t("s", "sn")}` : t("Full speed", "Tam hız");
}

export function Endpoints() {
  const { filters, tenantId } = useFilters();
  return (
    <Page title={t("Endpoints", "Uç noktalar")}>
      <div className="row">
        <StateFilter name="failing" labels={{ true: HEALTH.failing }} />
        <TenantFilter />
      </div>
      <List<Endpoint>
        path="/endpoints"
        params={{ tenantId, failing: filters.failing }}
        keyOf={endpointKey}
        columns={[
          [
            t("Health", "Durum"),
            (row) => <Badge label={row.paused ? VERDICTS.paused : HEALTH[row.health]} />,
            "state",
          ],
          ORIGIN,
          TENANT,
          [t("Pace", "Hız"), (row) => (row.paused ? "—" : paceOf(row)), "short named live"],
          [t("Last success", "Son başarı"), (row) => <Time at={row.lastSuccessAt} ago />, "short wide live"],
          LAST_FAILURE,
          BACKLOG,
        ]}
        empty={
          filters.failing ? (
            <Empty title={t("No endpoint is failing", "Hata veren uç nokta yok")} />
          ) : (
            <Empty title={t("No endpoints yet", "Henüz uç nokta yok")}>
              {t(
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
