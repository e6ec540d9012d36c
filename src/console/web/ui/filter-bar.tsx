import { Building2, X } from "lucide-react";
import { useDeferredValue, useState } from "react";
import type { Tenant } from "../../../index.js";
import { useLive, withParams } from "../api.js";
import { useFilters } from "../filters.js";
import { shortId } from "../format.js";
import { inPortal, t } from "../place.js";
import { type Label, PERIODS } from "../words.js";
import { Button, Field, Select, Tabs } from "./basics.js";
import { Closes, Empty, Loaded, Modal } from "./layout.js";
import type { Page } from "./list.js";

export function StateFilter({ name, labels }: { name: string; labels: Record<string, Label> }) {
  const { filters, setFilters } = useFilters();
  const options = Object.fromEntries(Object.entries(labels).map(([value, [text]]) => [value, text]));
  return (
    <Tabs
      label={t("Status", "Durum")}
      value={filters[name] ?? ""}
      options={{ "": t("All", "Tümü"), ...options }}
      onChange={(value) => setFilters({ [name]: value })}
    />
  );
}

/** A filter that a link has set. Pressing it removes it. */
export function Chip({ name, label, text }: { name: string; label: string; text?: string }) {
  const { filters, setFilters } = useFilters();
  if (!filters[name]) return null;
  return (
    <button type="button" className="button chip" onClick={() => setFilters({ [name]: undefined })}>
      <span>
        {label}: <bdi>{text ?? filters[name]}</bdi>
      </span>
      <X aria-label={t("Remove", "Kaldır")} role="img" />
    </button>
  );
}

/** An ISO time as a `datetime-local` input takes it. */
function toLocal(time = ""): string {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return "";
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

export function TimeFilter() {
  const { filters, setFilters } = useFilters();
  const period = filters.period ?? (filters.since || filters.until ? "custom" : "");
  const bound = (name: string, label: string) => (
    <input
      type="datetime-local"
      aria-label={label}
      max="9999-12-31T23:59"
      defaultValue={toLocal(filters[name])}
      onChange={({ target: { value } }) =>
        setFilters({ period, [name]: value && new Date(value).toISOString() }, { replace: true })
      }
    />
  );
  return (
    <>
      <Select
        label={t("Time", "Zaman")}
        value={period}
        options={{ "": t("Any time", "Tüm zamanlar"), ...PERIODS, custom: t("Between…", "Tarih aralığı…") }}
        onChange={(value) => setFilters({ period: value, since: undefined, until: undefined })}
      />
      {period === "custom" && bound("since", t("From", "Başlangıç"))}
      {period === "custom" && bound("until", t("Until", "Bitiş"))}
    </>
  );
}

export function TenantFilter() {
  const { tenantId } = useFilters();
  if (inPortal) return null;
  if (tenantId) return <ChosenTenant id={tenantId} />;
  const trigger = (
    <Button>
      <Building2 />
      All tenants
    </Button>
  );
  return (
    <Modal title="Show one tenant" trigger={trigger}>
      <TenantPicker />
    </Modal>
  );
}

function ChosenTenant({ id }: { id: string }) {
  const { data } = useLive<Tenant>(`/tenants/${encodeURIComponent(id)}`, false);
  return <Chip name="tenant" label="Tenant" text={data?.name} />;
}

function TenantPicker() {
  const { setFilters } = useFilters();
  const [search, setSearch] = useState("");
  const query = useLive<Page<Tenant>>(
    withParams("/tenants", { search: useDeferredValue(search.trim()), limit: "8" }),
    false,
  );
  return (
    <>
      <Field label="Name or id" value={search} onChange={({ target }) => setSearch(target.value)} />
      <div className="picker">
        <Loaded query={query}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty title="No tenant matches" />
            ) : (
              items.map(({ id, name }) => (
                <Closes key={id}>
                  <Button kind="quiet" onClick={() => setFilters({ tenant: id })}>
                    <bdi>{name}</bdi>
                    <code>{shortId(id)}</code>
                  </Button>
                </Closes>
              ))
            )
          }
        </Loaded>
      </div>
    </>
  );
}

export const NoMatch = () => (
  <Empty title={t("Nothing matches these filters", "Bu filtrelere uyan kayıt yok")}>
    {t(
      "Try a longer time, or remove a filter.",
      "Daha geniş bir zaman aralığı seçin ya da bir filtreyi kaldırın.",
    )}
  </Empty>
);
