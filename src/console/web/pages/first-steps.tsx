import { Link } from "wouter";
import { useSession } from "../api.js";
import { useFilters } from "../filters.js";
import { inPortal, t } from "../place.js";
import { uploadCommand } from "../snippets.js";
import { Code } from "../ui/basics.js";
import { settingsPath } from "./settings.js";

/** In place of figures and lists, until there is a job. */
export function FirstSteps() {
  const { publicUrl } = useSession();
  const { tenantId } = useFilters();
  const setUrl = t("Set the default URL", "Varsayılan URL'yi ayarlayın");
  return (
    <section className="card steps">
      <h2>{t("Send your first webhook", "İlk webhook'unuzu gönderin")}</h2>
      <ol>
        {!tenantId && (
          <li>
            <Link href="/tenants">Create or choose a tenant</Link>
            <p>Each has its own API key and signing secret.</p>
          </li>
        )}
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
