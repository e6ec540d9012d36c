// The labels and advice that the pages show for the API's codes.
import type { Absence, Attempt, Delivery, Endpoint, Job, Verdict } from "../../index.js";
import { t } from "./place.js";

export type Tone = "good" | "bad" | "warn" | "info" | "plain";
export type Label = [text: string, tone: Tone];
type Outcome = Pick<Attempt, "statusCode" | "error">;

export const JOB_STATUSES: Record<Job["status"], Label> = {
  completed: [t("Completed", "Tamamlandı"), "good"],
  failed: [t("Failed", "Başarısız"), "bad"],
  processing: [t("Processing", "İşleniyor"), "info"],
  queued: [t("Queued", "Sırada"), "plain"],
};

export const DELIVERY_STATES: Record<Delivery["state"], Label> = {
  delivered: [t("Delivered", "İletildi"), "good"],
  exhausted: [t("Exhausted", "İletilemedi"), "bad"],
  pending: [t("Pending", "Bekliyor"), "info"],
  skipped: [t("No URL", "URL yok"), "plain"],
  cancelled: [t("Cancelled", "İptal edildi"), "plain"],
};

export const VERDICTS: Record<Verdict | Absence, Label> = {
  ...DELIVERY_STATES,
  filtered: [t("Not subscribed", "Abone değil"), "plain"],
  made_later: [t("Added later", "Sonradan eklendi"), "plain"],
  disabled: [t("Disabled", "Devre dışı"), "bad"],
  missed: [t("Missed", "Kaçırıldı"), "warn"],
  imported: [t("No webhook", "Webhook yok"), "plain"],
  unfinished: [t("Not finished", "Henüz bitmedi"), "plain"],
  no_destination: DELIVERY_STATES.skipped,
  waiting: [t("Waiting", "Sırada"), "info"],
  paced: [t("Paced", "Yavaşlatıldı"), "info"],
  paused: [t("Paused", "Duraklatıldı"), "warn"],
  sending: [t("Sending", "Gönderiliyor"), "info"],
  retrying: [t("Retrying", "Yeniden denenecek"), "warn"],
  overdue: ["Overdue", "bad"],
  postponed: ["Postponed", "bad"],
};

export function deliveryLabel({ state, attemptCount, resolved }: Delivery): Label {
  if (resolved) return [t("Delivered later", "Sonradan iletildi"), "plain"];
  return state === "pending" && attemptCount > 0 ? VERDICTS.retrying : DELIVERY_STATES[state];
}

export const HEALTH: Record<Endpoint["health"], Label> = {
  new: [t("New", "Yeni"), "plain"],
  healthy: [t("Healthy", "Sağlıklı"), "good"],
  paced: VERDICTS.paced,
  disabled: VERDICTS.disabled,
  failing: [t("Failing", "Hata veriyor"), "bad"],
};

export const endpointLabel = ({ health, paused, tenantPaused }: Endpoint): Label =>
  (paused || tenantPaused) && health !== "disabled" ? VERDICTS.paused : HEALTH[health];

export const PERIODS = {
  hour: t("Last hour", "Son 1 saat"),
  day: t("Last 24 hours", "Son 24 saat"),
  week: t("Last 7 days", "Son 7 gün"),
};

const ERRORS: Record<Exclude<Attempt["error"], "http_status" | null>, [name: string, advice: string]> = {
  timeout: [
    t("Timed out", "Zaman aşımı"),
    t(
      "No answer came in time. Answer first, and do slow work afterwards.",
      "Zamanında yanıt gelmedi. Önce yanıt verin, uzun süren işleri sonra yapın.",
    ),
  ],
  dns: [
    t("Name not found", "Alan adı bulunamadı"),
    t(
      "Check the host name's spelling and its DNS record.",
      "Alan adının yazımını ve DNS kaydını kontrol edin.",
    ),
  ],
  connection_refused: [
    t("Connection refused", "Bağlantı reddedildi"),
    t(
      "Nothing accepts connections at that address and port.",
      "Bu adres ve portta bağlantı kabul eden bir servis yok.",
    ),
  ],
  connection_reset: [
    t("Connection reset", "Bağlantı koptu"),
    t("The server closed the connection before it answered.", "Sunucu yanıt vermeden bağlantıyı kapattı."),
  ],
  tls: [
    t("TLS error", "TLS hatası"),
    t(
      "The certificate may be expired, self-signed or for another name.",
      "Sertifikanın süresi dolmuş, kendinden imzalı ya da başka bir ada ait olabilir.",
    ),
  ],
  blocked_destination: [
    t("Address not allowed", "Adrese izin verilmiyor"),
    t("The name must resolve to a public address.", "Alan adı herkese açık bir IP adresine çözümlenmelidir."),
  ],
  invalid_response: [
    t("Invalid answer", "Geçersiz yanıt"),
    t("The answer was not HTTP. Check the port.", "Gelen yanıt HTTP değildi. Portu kontrol edin."),
  ],
};

export function outcomeName({ statusCode, error }: Outcome): string {
  if (error && error !== "http_status") return ERRORS[error][0];
  return statusCode ? `HTTP ${statusCode}` : "—";
}

/** Some platforms run the handler, and then redirect to its output. */
export const mayHaveRun = ({ statusCode }: Pick<Outcome, "statusCode">) =>
  statusCode === 302 || statusCode === 303;

/** The usual cause of a failed attempt. */
export function adviceOn({ statusCode, error }: Outcome): string {
  if (error && error !== "http_status") return ERRORS[error][1];
  if (!error || !statusCode) return "";
  if (mayHaveRun({ statusCode })) {
    return t(
      "Redirects are not followed, but the handler may have run at each attempt. Check that before you send it again. Make this URL answer 2xx, or use the final URL.",
      "Yönlendirmeler izlenmez, ancak işleyici her denemede çalışmış olabilir. Yeniden göndermeden önce bunu kontrol edin. Bu URL'nin 2xx yanıtı vermesini sağlayın ya da son URL'yi kullanın.",
    );
  }
  if (statusCode < 400) {
    return t(
      "Redirects are not followed. Use the final URL.",
      "Yönlendirmeler izlenmez. Son URL'yi kullanın.",
    );
  }
  if (statusCode >= 500) {
    return t(
      "The endpoint failed or is down. Its own log may say why.",
      "Uç nokta hata verdi ya da kapalı. Nedeni kendi kayıtlarında olabilir.",
    );
  }
  const known: Record<number, string> = {
    401: t(
      "Check the secret, and that the signature is computed over the raw body.",
      "İmza anahtarını ve imzanın ham gövde üzerinden hesaplandığını kontrol edin.",
    ),
    403: t("A firewall may be blocking the request.", "Bir güvenlik duvarı isteği engelliyor olabilir."),
    404: t("Check the URL's path.", "URL'nin yolunu kontrol edin."),
    429: t("The endpoint asks for fewer requests.", "Uç nokta daha az istek gönderilmesini istiyor."),
  };
  return (
    known[statusCode] ??
    t("Only a 2xx status counts as delivered.", "Yalnızca 2xx yanıtları başarılı sayılır.")
  );
}
