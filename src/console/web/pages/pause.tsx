import { Pause, Play } from "lucide-react";
import type { SavedEndpoint, Tenant } from "../../../index.js";
import type { TenantBacklog } from "../../routes/backlog.js";
import { useAction } from "../action.js";
import { waitingAt } from "../backlog.js";
import { webhooks } from "../format.js";
import { useLive } from "../live.js";
import { inPortal, t } from "../place.js";
import { ActionButton, Button, Failure, Notice, Writable } from "../ui/basics.js";
import { Confirm, Modal } from "../ui/dialog.js";
import { Section } from "../ui/layout.js";
import { Loaded } from "../ui/loaded.js";

/** A tenant's pause holds all its webhooks, and an endpoint's only its own. */
type Owner = Tenant | SavedEndpoint;
type Props = { owner: Owner };

const isEndpoint = (owner: Owner) => "events" in owner;
const isDisabled = (owner: Owner) => isEndpoint(owner) && owner.disabledAt !== null;
const pathOf = (owner: Owner) => `/${isEndpoint(owner) ? "endpoints" : "tenants"}/${owner.id}`;

export function PauseNotice({ tenantId }: { tenantId: string }) {
  const { data: tenant } = useLive<Tenant>(`/tenants/${tenantId}`);
  // An erasure also pauses its tenant, but that pause cannot be lifted, so no Resume button is offered.
  if (tenant?.erasing) return <Notice tone="bad" title="This tenant is being erased, and gets no webhooks" />;
  return tenant?.paused ? <Paused owner={tenant} /> : null;
}

function pausedTitle(owner: Owner): string {
  const byOperator = owner.pausedBy === "operator";
  if (!inPortal)
    return `${isEndpoint(owner) ? "This endpoint is paused" : "Paused"} by ${byOperator ? "an operator" : "the tenant"}`;
  if (isEndpoint(owner)) {
    return byOperator
      ? t("The operations team has paused this endpoint", "Operasyon ekibi bu uç noktayı duraklattı")
      : t("This endpoint is paused", "Bu uç nokta duraklatıldı");
  }
  return byOperator
    ? t("The operations team has paused your webhooks", "Operasyon ekibi webhook'larınızı duraklattı")
    : t("Your webhooks are paused", "Webhook'larınız duraklatıldı");
}

export function Paused({ owner }: Props) {
  const locked = inPortal && owner.pausedBy === "operator";
  return (
    <Notice tone="warn" title={pausedTitle(owner)} action={!locked && <Resume owner={owner} />}>
      <p>
        {t("Webhooks wait, and none is lost.", "Webhook'lar bekletilir, hiçbiri kaybolmaz.")}{" "}
        {locked && t("Ask the team to resume them.", "Sürdürülmesi için ekiple iletişime geçin.")}
      </p>
    </Notice>
  );
}

/** The button and dialog that lift a pause, or enable a disabled endpoint. */
export function Resume({ owner }: Props) {
  const enables = isDisabled(owner);
  const trigger = (
    <Button>
      <Play />
      {enables ? t("Enable…", "Etkinleştir…") : t("Resume…", "Sürdür…")}
    </Button>
  );
  const title = enables
    ? t("Enable the endpoint", "Uç noktayı etkinleştir")
    : t("Resume sending", "Gönderimi sürdür");
  return (
    <Writable>
      {/* The key closes an open dialog if someone else takes over the pause. */}
      <Modal key={owner.pausedBy} title={title} trigger={trigger}>
        <ConfirmResume owner={owner} />
      </Modal>
    </Writable>
  );
}

function Released({ total, more }: Pick<TenantBacklog, "total" | "more">) {
  const count = webhooks(total, more);
  return (
    <strong>
      {total > 0
        ? t(`${count} will be released.`, `Bekleyen ${count} gönderilecek.`)
        : t("No webhook is waiting.", "Bekleyen webhook yok.")}
    </strong>
  );
}

function ConfirmResume({ owner }: Props) {
  const { version, pausedBy } = owner;
  const backlog = useLive<TenantBacklog>(isEndpoint(owner) ? undefined : `${pathOf(owner)}/backlog`);
  const overrules = !inPortal && pausedBy === "tenant";
  const label = isDisabled(owner) ? t("Enable", "Etkinleştir") : t("Resume", "Sürdür");
  return (
    <Confirm
      path={pathOf(owner)}
      body={{ paused: false, version }}
      label={overrules ? "Lift the tenant's pause" : label}
      danger={overrules}
      ready={isEndpoint(owner) || backlog.data !== undefined}
    >
      {overrules && (
        <Notice tone="warn" title="The tenant set this pause itself">
          <p>Its receiver may not be ready. Webhooks that it refuses use up their attempts.</p>
        </Notice>
      )}
      {!isEndpoint(owner) ? (
        <Loaded query={backlog}>{(data) => <Released {...data} />}</Loaded>
      ) : owner.tenantPaused ? (
        <strong>
          {t(
            "The whole account is paused too, so its webhooks go on waiting.",
            "Hesabın tamamı da duraklatıldığı için webhook'lar beklemeye devam eder.",
          )}
        </strong>
      ) : (
        pausedBy && <Released {...waitingAt(owner)} />
      )}
      {isDisabled(owner) && (
        <p>
          {t(
            "It gets new events from now on. For those that it has missed, press “Send missed events” afterwards.",
            "Bundan sonraki olayları alır. Kaçırdıkları için ardından “Kaçırılanları gönder” düğmesine basın.",
          )}
        </p>
      )}
      {pausedBy === "operator" && (
        <p>
          If the tenant has a pause of its own under this one, that stays, and the webhooks go on waiting.
        </p>
      )}
    </Confirm>
  );
}

export function PauseSection({ owner }: Props) {
  const { version, paused, pausedBy } = owner;
  const pause = useAction(pathOf(owner));
  if (inPortal && pausedBy === "operator") return null;
  const about = isEndpoint(owner)
    ? t(
        "Holds this endpoint's webhooks until you resume. No attempt is used up.",
        "Siz sürdürene kadar bu uç noktanın webhook'larını bekletir; deneme hakkı harcanmaz.",
      )
    : t(
        "Holds every webhook until you resume. No attempt is used up.",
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
      <Confirm path={pathOf(owner)} body={body} label="Take over">
        <p>
          The tenant has paused these webhooks itself. Your pause goes on top of that one, so the tenant can
          no longer resume. When an operator resumes, the tenant's own pause is in force again.
        </p>
      </Confirm>
    </Modal>
  ) : (
    <Resume owner={owner} />
  );
  return (
    <Section
      title={t("Pause", "Duraklatma")}
      about={
        inPortal
          ? about
          : `${about} The tenant cannot lift your pause.${isEndpoint(owner) ? " It can still add another endpoint with the same URL. To stop all sending, pause the tenant." : ""}`
      }
      actions={<Writable>{control}</Writable>}
    >
      <Failure error={pause.error} />
    </Section>
  );
}
