import { useState } from "react";
import { Link } from "wouter";
import type { Tenant } from "../../../index.js";
import { useSession, withParams } from "../api.js";
import { useLive } from "../live.js";
import { inPortal, t } from "../place.js";
import { VERIFYING } from "../snippets.js";
import { Code, Copyable, Notice, Tabs, Writable } from "../ui/basics.js";
import { Page, Section } from "../ui/layout.js";
import { LoadedPage, type Missing } from "../ui/loaded.js";
import { DefaultUrl, Headers, Rate } from "./destination.js";
import { EraseTenant } from "./erase.js";
import { PauseNotice, PauseSection } from "./pause.js";
import { Secret } from "./secret.js";
import { TenantAdministration } from "./tenants.js";

export const settingsPath = (tenantId: string) => (inPortal ? "/settings" : `/tenants/${tenantId}`);

export function SettingsPage({ id }: { id: string }) {
  const missing: Missing = {
    title: t("Tenant not found", "Hesap bulunamadı"),
    advice: t(
      "No tenant has this id. The audit log says whether one was erased.",
      "Bu kimliğe sahip bir hesap yok.",
    ),
    back: inPortal
      ? ["/", t("Go to the overview", "Genel bakışa git")]
      : [withParams("/audit", { tenant: id }), "Look in the audit log"],
  };
  return (
    <LoadedPage query={useLive<Tenant>(`/tenants/${id}`)} missing={missing}>
      {(tenant) => (tenant.erasing ? <Erasing tenant={tenant} /> : <Settings tenant={tenant} />)}
    </LoadedPage>
  );
}

function Settings({ tenant }: { tenant: Tenant }) {
  const { id } = tenant;
  const { readOnly } = useSession();
  const path = `/tenants/${id}`;
  const pages = {
    "/": "Overview",
    "/deliveries": "Deliveries",
    "/jobs": "Jobs",
    "/endpoints": "Endpoints",
    "/audit": "Audit log",
  };
  const links = Object.entries(pages).map(([to, name]) => (
    <Link key={to} className="button" href={withParams(to, { tenant: id })}>
      {name}
    </Link>
  ));
  return (
    <Page
      title={inPortal ? t("Settings", "Ayarlar") : tenant.name}
      about={!inPortal && <Copyable text={id} what="tenant id" />}
      actions={!inPortal && links}
    >
      <PauseNotice tenantId={id} />
      <div className="columns even">
        <fieldset className="settings" disabled={readOnly}>
          <DefaultUrl tenant={tenant} />
          <Secret path={path} rotatesAt={tenant.secretRotatesAt} />
          <Headers path={path} stored={tenant} />
          <Rate path={path} stored={tenant} />
          <PauseSection owner={tenant} />
          {!inPortal && !readOnly && <TenantAdministration tenant={tenant} />}
        </fieldset>
        <Verifying />
      </div>
    </Page>
  );
}

/** The page of a tenant that is being erased. Its settings cannot be changed, and its portal sign-ins have ended. */
const Erasing = ({ tenant }: { tenant: Tenant }) => (
  <Page title={tenant.name} about={<Copyable text={tenant.id} what="tenant id" />}>
    <Notice
      tone="bad"
      title="This tenant is being erased"
      action={
        <Writable>
          <EraseTenant tenant={tenant} />
        </Writable>
      }
    >
      <p>
        It gets no webhooks, and cannot be brought back. If the erasure was interrupted, erase it again to
        finish.
      </p>
    </Notice>
  </Page>
);

export function Verifying() {
  const [shown, setShown] = useState("Node");
  const { timeoutS } = useSession();
  return (
    <Section
      title={t("Verify the signature", "İmzayı doğrulayın")}
      actions={
        <Tabs
          label={t("Language", "Dil")}
          value={shown}
          options={{ Node: "Node", Python: "Python" }}
          onChange={setShown}
        />
      }
    >
      <Code text={VERIFYING[shown as keyof typeof VERIFYING]} what={t("code", "kod")} />
      <p className="about">
        {t(
          `Answer with a 2xx within ${timeoutS} seconds. A webhook can arrive twice, so drop duplicates by event and id.`,
          `${timeoutS} saniye içinde 2xx ile yanıt verin. Bir webhook iki kez gelebilir; tekrarları event ve id alanlarına göre yok sayın.`,
        )}
      </p>
    </Section>
  );
}
