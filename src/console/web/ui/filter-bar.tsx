import { Building2, X } from "lucide-react";
import { useDeferredValue, useEffect, useRef, useState } from "react";
import type { EventType, Tenant } from "../../../index.js";
import { withParams } from "../api.js";
import { useFilters } from "../filters.js";
import { shortId, zone } from "../format.js";
import { useLive } from "../live.js";
import { inPortal, t } from "../place.js";
import { type Label, PERIODS } from "../words.js";
import { Button, Field, Select, Tabs } from "./basics.js";
import { Modal, useModal } from "./dialog.js";
import { Empty } from "./layout.js";
import type { Page } from "./list.js";
import { Loaded } from "./loaded.js";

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

/** Shows a filter that a link has set, as a button that removes the filter. */
export function Chip({ name, label, text }: { name: string; label: string; text?: string }) {
  const { filters, setFilters } = useFilters();
  if (!filters[name]) return null;
  return (
    <button
      type="button"
      className="button chip"
      title={text ?? filters[name]}
      onClick={() => setFilters({ [name]: undefined })}
    >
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

const fromLocal = (value: string) => value && new Date(value).toISOString();

function TimeBound({ name, label }: { name: string; label: string }) {
  const { filters, setFilters } = useFilters();
  const time = filters[name] ?? "";
  const input = useRef<HTMLInputElement>(null);
  // The input is uncontrolled, so that typing is not disturbed. It is set only when the URL differs, as after Back.
  useEffect(() => {
    if (input.current && fromLocal(input.current.value) !== time) input.current.value = toLocal(time);
  }, [time]);
  return (
    <label className="bound">
      <span>{`${label} (${zone()})`}</span>
      <input
        ref={input}
        type="datetime-local"
        max="9999-12-31T23:59"
        onChange={({ target }) =>
          setFilters({ period: "custom", [name]: fromLocal(target.value) }, { replace: true })
        }
      />
    </label>
  );
}

export function TimeFilter() {
  const { filters, setFilters } = useFilters();
  const period = filters.period ?? (filters.since || filters.until ? "custom" : "");
  return (
    <>
      <Select
        label={t("Time", "Zaman")}
        value={period}
        options={{ "": t("Any time", "Tüm zamanlar"), ...PERIODS, custom: t("Between…", "Tarih aralığı…") }}
        onChange={(value) => setFilters({ period: value, since: undefined, until: undefined })}
      />
      {period === "custom" && <TimeBound name="since" label={t("From", "Başlangıç")} />}
      {period === "custom" && <TimeBound name="until" label={t("Until", "Bitiş")} />}
    </>
  );
}

export const useEventTypes = () => useLive<EventType[]>("/event-types", { pollMs: false });

export function TypeFilter() {
  const { filters, setFilters } = useFilters();
  const known = useEventTypes().data?.map(({ type }) => type) ?? [];
  // A link may name a type that is stored, but no longer declared.
  const types = [...known, ...(filters.type ? [filters.type] : [])].sort();
  return (
    <Select
      label={t("Type", "Tür")}
      value={filters.type ?? ""}
      options={{ "": t("All types", "Tüm türler"), ...Object.fromEntries(types.map((type) => [type, type])) }}
      onChange={(type) => setFilters({ type })}
    />
  );
}

/** With `erased`, the filter also accepts the id of a tenant that no longer exists. */
export function TenantFilter({ erased }: { erased?: boolean }) {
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
      <TenantFilterPicker erased={erased} />
    </Modal>
  );
}

/** A tenant's name, for the console. Returns the id while the name loads, or if the tenant has been erased. */
export function useTenantName(id: string | undefined): string | undefined {
  const path = id && !inPortal ? `/tenants/${encodeURIComponent(id)}` : undefined;
  return useLive<Tenant>(path, { pollMs: false }).data?.name ?? id;
}

const ChosenTenant = ({ id }: { id: string }) => (
  <Chip name="tenant" label="Tenant" text={useTenantName(id)} />
);

type Choosing = { onChoose(id: string): void };

function TenantFilterPicker({ erased }: { erased?: boolean }) {
  const { setFilters } = useFilters();
  const { close } = useModal();
  function choose(tenant: string): void {
    close();
    setFilters({ tenant });
  }
  return <TenantPicker erased={erased} onChoose={choose} />;
}

export function TenantPicker({ erased, onChoose }: Choosing & { erased?: boolean }) {
  const [typed, setTyped] = useState("");
  const search = useDeferredValue(typed.trim());
  return (
    <>
      <Field label="Name or id" value={typed} onChange={({ target }) => setTyped(target.value)} />
      <div className="picker">
        <TenantChoices key={search} search={search} onChoose={onChoose} />
      </div>
      {erased && search && (
        <TenantChoice id={search} name="Look for an erased tenant with this id" onChoose={onChoose} />
      )}
    </>
  );
}

function TenantChoices({ search, cursor, onChoose }: Choosing & { search: string; cursor?: string }) {
  const [more, setMore] = useState(false);
  const query = useLive<Page<Tenant>>(withParams("/tenants", { search, cursor }), { pollMs: false });
  return (
    <Loaded query={query}>
      {({ items, next }) => (
        <>
          {items.length === 0 && <Empty title="No tenant matches" />}
          {items.map(({ id, name }) => (
            <TenantChoice key={id} id={id} name={name} onChoose={onChoose} />
          ))}
          {next && more && <TenantChoices search={search} cursor={next} onChoose={onChoose} />}
          {next && !more && <Button onClick={() => setMore(true)}>Show more tenants</Button>}
        </>
      )}
    </Loaded>
  );
}

function TenantChoice({ id, name, onChoose }: Choosing & { id: string; name: string }) {
  return (
    <Button kind="quiet" title={`${name} (${id})`} onClick={() => onChoose(id)}>
      <bdi>{name}</bdi>
      <code>{shortId(id)}</code>
    </Button>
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
