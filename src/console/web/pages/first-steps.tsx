import { Link } from "wouter";
import { useSession, withParams } from "../api.js";
import { useFilters } from "../filters.js";
import { inPortal, t } from "../place.js";
import { uploadCommand } from "../snippets.js";
import { Code } from "../ui/basics.js";
import { settingsPath } from "./settings.js";

/** Shown instead of figures and lists until the first job or event exists. */
export const FirstSteps = () => (useSession().hasEvents ? <FirstEvent /> : <FirstDocument />);

const TenantStep = () =>
  !useFilters().tenantId && (
    <li>
      <Link href="/tenants">Create or choose a tenant</Link>
      <p>Each has its own API key and signing secret.</p>
    </li>
  );

function FirstEvent() {
  const { tenant } = useFilters().filters;
  return (
    <section className="card steps">
      <h2>{t("Receive your first event", "İlk olayınızı alın")}</h2>
      <ol>
        <TenantStep />
        <li>
          <Link href={withParams("/events", { tab: "catalogue", tenant })}>
            {t("See which events there are", "Hangi olayların olduğuna bakın")}
          </Link>
          <p>{t("The catalogue describes each type.", "Katalog her türü açıklar.")}</p>
        </li>
        <li>
          <Link href={withParams("/endpoints", { tenant })}>
            {t("Add an endpoint", "Bir uç nokta ekleyin")}
          </Link>
          <p>
            {t(
              "Give its URL, and choose the events that it gets.",
              "URL'sini yazın ve alacağı olayları seçin.",
            )}
          </p>
        </li>
        <li>
          <strong>{t("Send it an example", "Bir örnek gönderin")}</strong>
          <p>
            {t(
              "You see at once what it answers. Real events appear here as they happen.",
              "Yanıtını hemen görürsünüz. Gerçek olaylar, gerçekleştikçe burada görünür.",
            )}
            {!inPortal && (
              <>
                {" "}
                In your own code, call <code>publish</code>.
              </>
            )}
          </p>
        </li>
      </ol>
    </section>
  );
}

export function FirstDocument() {
  const { publicUrl } = useSession();
  const { tenantId } = useFilters();
  const setUrl = t("Set the default URL", "Varsayılan URL'yi ayarlayın");
  return (
    <section className="card steps">
      <h2>{t("Send your first webhook", "İlk webhook'unuzu gönderin")}</h2>
      <ol>
        <TenantStep />
        <li>
          {tenantId ? <Link href={settingsPath(tenantId)}>{setUrl}</Link> : <strong>{setUrl}</strong>}
          <p>
            {t(
              "Then press “Send a test” to see what the endpoint answers.",
              "Ardından uç noktanızın yanıtını görmek için “Test gönder” düğmesine basın.",
            )}
            {!inPortal && (
              <>
                {" "}
                <code>npx docsfra listen</code> is a ready receiver.
              </>
            )}
          </p>
        </li>
        <li>
          <strong>{t("Upload a document", "Bir belge yükleyin")}</strong>
          <p>
            {t(
              "Its webhook is sent when it completes or fails.",
              "Belge tamamlandığında ya da başarısız olduğunda webhook'u gönderilir.",
            )}
            {!inPortal && (
              <>
                {" "}
                In your own code, call <code>createJob</code> and <code>completeJob</code>.
              </>
            )}
          </p>
          <Code text={uploadCommand(publicUrl)} what={t("command", "komut")} />
        </li>
      </ol>
    </section>
  );
}
