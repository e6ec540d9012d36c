import { Pause, Play } from "lucide-react";
import type { Tenant } from "../../../index.js";
import type { TenantBacklog } from "../../routes/backlog.js";
import { useAction } from "../action.js";
import { webhooks } from "../format.js";
import { useLive } from "../live.js";
import { inPortal, t } from "../place.js";
import { ActionButton, Button, Failure, Notice, Writable } from "../ui/basics.js";
import { Confirm, Modal } from "../ui/dialog.js";
import { Section } from "../ui/layout.js";
import { Loaded } from "../ui/loaded.js";

type Props = { tenant: Tenant };

export function PauseNotice({ tenantId }: { tenantId: string }) {
  const { data: tenant } = useLive<Tenant>(`/tenants/${tenantId}`);
  // An erasure pauses its tenant, and nobody can resume that.
  if (tenant?.erasing) return <Notice tone="bad" title="This tenant is being erased, and gets no webhooks" />;
  if (!tenant?.paused) return null;
  const byOperator = tenant.pausedBy === "operator";
  const inPortalWords = byOperator
    ? t("The operations team has paused your webhooks", "Operasyon ekibi webhook'larınızı duraklattı")
    : t("Your webhooks are paused", "Webhook'larınız duraklatıldı");
  const locked = inPortal && byOperator;
  return (
    <Notice
      tone="warn"
      title={inPortal ? inPortalWords : `Paused by ${byOperator ? "an operator" : "the tenant"}`}
      action={!locked && <Resume key={tenant.pausedBy} tenant={tenant} />}
    >
      <p>
        {t("Webhooks wait, and none is lost.", "Webhook'lar bekletilir, hiçbiri kaybolmaz.")}{" "}
        {locked && t("Ask the team to resume them.", "Sürdürülmesi için ekiple iletişime geçin.")}
      </p>
    </Notice>
  );
}

function Resume({ tenant }: Props) {
  const trigger = (
    <Button>
      <Play />
      {t("Resume…", "Sürdür…")}
    </Button>
  );
  return (
    <Writable>
      <Modal title={t("Resume sending", "Gönderimi sürdür")} trigger={trigger}>
        <ConfirmResume tenant={tenant} />
      </Modal>
    </Writable>
  );
}

function ConfirmResume({ tenant: { id, version, pausedBy } }: Props) {
  const backlog = useLive<TenantBacklog>(`/tenants/${id}/backlog`);
  const overrules = !inPortal && pausedBy === "tenant";
  return (
    <Confirm
      path={`/tenants/${id}`}
      body={{ paused: false, version }}
      label={overrules ? "Lift the tenant's pause" : t("Resume", "Sürdür")}
      danger={overrules}
      ready={backlog.data !== undefined}
    >
      {overrules && (
        <Notice tone="warn" title="The tenant set this pause itself">
          <p>Its receiver may not be ready. Webhooks that it refuses use up their attempts.</p>
        </Notice>
      )}
      <Loaded query={backlog}>
        {({ total, more }) => (
          <p>
            {total > 0
              ? t(
                  `${webhooks(total, more)} will be released.`,
                  `Bekleyen ${webhooks(total, more)} gönderilecek.`,
                )
              : t("No webhook is waiting.", "Bekleyen webhook yok.")}{" "}
            {!inPortal &&
              !overrules &&
              "If the tenant had paused before an operator did, its pause ends too."}
          </p>
        )}
      </Loaded>
    </Confirm>
  );
}

export function PauseSection({ tenant }: Props) {
  const { id, version, paused, pausedBy } = tenant;
  const pause = useAction(`/tenants/${id}`);
  if (inPortal && pausedBy === "operator") return null;
  const about = t(
    "Holds every webhook until you resume, at no attempt.",
    "Siz sürdürene kadar tüm webhook'ları bekletir; deneme hakkı harcanmaz.",
  );
  const body = { paused: true, version };
  const control = !paused ? (
    <ActionButton action={pause} body={body}>
      <Pause />
      {t("Pause", "Duraklat")}
    </ActionButton>
  ) : !inPortal && pausedBy === "tenant" ? (
    <Modal title="Take over the tenant's pause" trigger={<Button>Take over…</Button>}>
      <Confirm path={`/tenants/${id}`} body={body} label="Take over">
        <p>
          The tenant has paused its webhooks itself. Your pause replaces that one: the tenant can no longer
          resume, and sending starts when an operator does.
        </p>
      </Confirm>
    </Modal>
  ) : (
    <Resume tenant={tenant} />
  );
  return (
    <Section
      title={t("Pause", "Duraklatma")}
      about={inPortal ? about : `${about} The tenant cannot lift your pause.`}
      actions={<Writable>{control}</Writable>}
    >
      <Failure error={pause.error} />
    </Section>
  );
}
