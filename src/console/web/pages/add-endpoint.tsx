import { Plus } from "lucide-react";
import { useState } from "react";
import { v7 as newId } from "uuid";
import { useLocation } from "wouter";
import type { Created } from "../../../index.js";
import { useSession } from "../api.js";
import { useFilters } from "../filters.js";
import { inPortal, t } from "../place.js";
import { Button, Field, Writable } from "../ui/basics.js";
import { Confirm, Modal } from "../ui/dialog.js";
import { TenantPicker, useTenantName } from "../ui/filter-bar.js";
import { Facts } from "../ui/layout.js";
import { TypePicker } from "./event-types.js";

export type Address = { url: string; description: string };

export const AddressFields = ({ value, onChange }: { value: Address; onChange(value: Address): void }) => (
  <>
    <Field
      label="URL"
      required
      inputMode="url"
      placeholder="https://example.com/webhooks"
      value={value.url}
      onChange={({ target }) => onChange({ ...value, url: target.value })}
    />
    <Field
      label={t("Description", "Açıklama")}
      placeholder={t("Optional: what it is for", "İsteğe bağlı: ne için kullanıldığı")}
      value={value.description}
      onChange={({ target }) => onChange({ ...value, description: target.value })}
    />
  </>
);

/** If the host declares no events, most tenants need only their default URL, so the button is less prominent. */
export function AddEndpoint() {
  const trigger = (
    <Button kind={useSession().hasEvents ? "primary" : "quiet"}>
      <Plus />
      {t("Add an endpoint…", "Uç nokta ekle…")}
    </Button>
  );
  return (
    <Writable>
      <Modal title={t("Add an endpoint", "Uç nokta ekle")} trigger={trigger}>
        <ForTenant />
      </Modal>
    </Writable>
  );
}

function ForTenant() {
  const [tenantId, setTenantId] = useState(useFilters().tenantId);
  if (tenantId) return <NewEndpoint tenantId={tenantId} />;
  return (
    <>
      <p>Which tenant is it for?</p>
      <TenantPicker onChoose={setTenantId} />
    </>
  );
}

function NewEndpoint({ tenantId }: { tenantId: string }) {
  const [, navigate] = useLocation();
  const tenantName = useTenantName(tenantId);
  const [address, setAddress] = useState<Address>({ url: "", description: "" });
  const [events, setEvents] = useState<string[]>([]);
  // The server derives the endpoint's id from this nonce, so a retry after a lost response adds no second endpoint.
  const [nonce] = useState(() => newId());
  return (
    <Confirm<Created>
      path="/endpoints"
      body={{ ...address, events, tenantId, nonce }}
      label={t("Add the endpoint", "Uç noktayı ekle")}
      onDone={({ id }) => navigate(`/endpoints/${id}`)}
    >
      {!inPortal && <Facts facts={[["Tenant", <bdi key="">{tenantName}</bdi>]]} />}
      <AddressFields value={address} onChange={setAddress} />
      <fieldset className="field">
        <legend>{t("Events", "Olaylar")}</legend>
        <TypePicker value={events} onChange={setEvents} />
      </fieldset>
    </Confirm>
  );
}
