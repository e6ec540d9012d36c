import type { Status } from "../../../index.js";
import type { TenantBacklog } from "../../routes/backlog.js";
import { counted, duration } from "../format.js";
import { useLive } from "../live.js";
import { t } from "../place.js";
import { Notice, withCode } from "../ui/basics.js";
import { Loaded } from "../ui/loaded.js";
import type { Label } from "../words.js";

function labelOf({ stalled, webhookWorkers }: Status): Label {
  if (stalled) return ["DocsFra has stalled", "bad"];
  return webhookWorkers > 0
    ? ["DocsFra is healthy", "good"]
    : ["No worker runs, so no webhook can be sent", "warn"];
}

/** The system's health, for operators. Stale data is shown as unknown, and never as healthy. */
export function Health() {
  const query = useLive<Status>("/status");
  if (query.old) {
    return (
      <Notice tone="bad" role="alert" title="DocsFra's health is unknown">
        <p>
          The server or its database is not answering. {withCode("`docsfra status`")} on the server may say
          why.
        </p>
      </Notice>
    );
  }
  return <Loaded query={query}>{(status) => <HealthNotice status={status} />}</Loaded>;
}

function HealthNotice({ status }: { status: Status }) {
  const [title, tone] = labelOf(status);
  const facts = (
    <span className="about">
      {counted(status.webhookWorkers, "webhook worker", "webhook workers", "")}
      {status.uploads > 0 && ` · ${counted(status.uploads, "upload", "uploads", "")} to process`}
      {status.oldestDueS >= 1 && ` · oldest due for ${duration(status.oldestDueS)}`}
    </span>
  );
  return (
    <Notice tone={tone} title={title} action={facts}>
      {[...status.problems, ...status.notices].map((reason) => (
        <p key={reason} className="sentence">
          {withCode(reason)}
        </p>
      ))}
    </Notice>
  );
}

/** Tells a tenant that a delay is on our side, without giving its cause. */
export function Delay({ tenantId }: { tenantId: string }) {
  if (!useLive<TenantBacklog>(`/tenants/${tenantId}/backlog`).data?.delayed) return null;
  return (
    <Notice
      tone="warn"
      title={t("Your webhooks are delayed on our side", "Webhook'larınız bizim tarafımızda gecikiyor")}
    >
      <p>
        {t(
          "None is lost, and the wait costs no attempt. If it lasts, tell the operations team.",
          "Hiçbiri kaybolmaz ve beklemek deneme hakkı harcamaz. Uzun sürerse operasyon ekibine bildirin.",
        )}
      </p>
    </Notice>
  );
}
