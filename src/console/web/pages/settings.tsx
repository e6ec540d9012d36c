import { Pause, Play } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import type { Tenant } from "../../../index.js";
import { useChange, useLive, useSession, withParams } from "../api.js";
import { inPortal, t } from "../place.js";
import { VERIFYING } from "../snippets.js";
import { Button, Code, Copyable, Failure, Notice, Tabs, Writable } from "../ui/basics.js";
import { Loaded, Page, Section } from "../ui/layout.js";
import { DefaultUrl, Headers, Rate } from "./destination.js";
import { Secret } from "./secret.js";
import { TenantAdministration } from "./tenants.js";

export const settingsPath = (tenantId: string) => (inPortal ? "/settings" : `/tenants/${tenantId}`);

const useTenant = (id: string) => useLive<Tenant>(`/tenants/${id}`);

export function SettingsPage({ id }: { id: string }) {
  const { readOnly } = useSession();
  const pages = { "/": "Overview", "/deliveries": "Deliveries", "/jobs": "Jobs", "/audit": "Audit log" };
  const links = Object.entries(pages).map(([path, name]) => (
    <Link key={path} className="button" href={withParams(path, { tenant: id })}>
      {name}
    </Link>
  ));
  return (
    <Loaded query={useTenant(id)}>
      {(tenant) => (
        <Page
          title={inPortal ? t("Settings", "Ayarlar") : tenant.name}
          about={!inPortal && <Copyable text={id} what="tenant id" />}
          actions={!inPortal && links}
        >
          {tenant.erasing && (
            <Notice
              tone="bad"
              title="This tenant is being erased. If that was interrupted, erase it again."
            />
          )}
          <PauseNotice tenantId={id} />
          <div className="columns even">
            <fieldset className="settings" disabled={readOnly}>
              <DefaultUrl tenant={tenant} />
              <Secret tenant={tenant} />
              <Headers tenant={tenant} />
              <Rate tenant={tenant} />
              <PauseSection tenant={tenant} />
              {!inPortal && !readOnly && <TenantAdministration tenant={tenant} />}
            </fieldset>
            <Verifying />
          </div>
        </Page>
      )}
    </Loaded>
  );
}

export function PauseNotice({ tenantId }: { tenantId: string }) {
  const { data: tenant } = useTenant(tenantId);
  const resume = useChange(`/tenants/${tenantId}`);
  if (!tenant?.paused) return null;
  const byOperator = tenant.pausedBy === "operator";
  const inPortalWords = byOperator
    ? t("The operations team has paused your webhooks", "Operasyon ekibi webhook'larınızı duraklattı")
    : t("Your webhooks are paused", "Webhook'larınız duraklatıldı");
  const locked = inPortal && byOperator;
  const button = (
    <Button busy={resume.isPending} onClick={() => resume.mutate({ paused: false })}>
      <Play />
      {t("Resume", "Sürdür")}
    </Button>
  );
  return (
    <>
      <Notice
        tone="warn"
        title={inPortal ? inPortalWords : `Paused by ${byOperator ? "an operator" : "the tenant"}`}
        action={!locked && <Writable>{button}</Writable>}
      >
        <p>
          {t("Webhooks wait, and none is lost.", "Webhook'lar bekletilir, hiçbiri kaybolmaz.")}{" "}
          {locked && t("Ask the team to resume them.", "Sürdürülmesi için ekiple iletişime geçin.")}
        </p>
      </Notice>
      <Failure error={resume.error} />
    </>
  );
}

function PauseSection({ tenant }: { tenant: Tenant }) {
  const pause = useChange(`/tenants/${tenant.id}`);
  // An operator can take over a tenant's own pause, so that the tenant cannot lift it.
  const paused = inPortal ? tenant.paused : tenant.pausedBy === "operator";
  if (inPortal && tenant.pausedBy === "operator") return null;
  const about = t(
    "Holds every webhook until you resume, at no attempt.",
    "Siz sürdürene kadar tüm webhook'ları bekletir; deneme hakkı harcanmaz.",
  );
  return (
    <Section
      title={t("Pause", "Duraklatma")}
      about={inPortal ? about : `${about} The tenant cannot lift your pause.`}
      actions={
        <Writable>
          <Button busy={pause.isPending} onClick={() => pause.mutate({ paused: !paused })}>
            {paused ? <Play /> : <Pause />}
            {paused ? t("Resume", "Sürdür") : t("Pause", "Duraklat")}
          </Button>
        </Writable>
      }
    >
      <Failure error={pause.error} />
    </Section>
  );
}

function Verifying() {
  const [shown, setShown] = useState("Node");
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
          "Answer with a 2xx within 10 seconds. A webhook can arrive twice, so drop duplicates by id and status.",
          "10 saniye içinde 2xx ile yanıt verin. Bir webhook iki kez gelebilir; tekrarları id ve status alanlarına göre yok sayın.",
        )}
      </p>
    </Section>
  );
}
