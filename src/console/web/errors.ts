// What the page says about an error. The server sends a code and, for each bad field, a `Fault`.
import type { Fault, FaultCode } from "../../values/errors.js";
import { ApiError } from "./api.js";
import { number } from "./format.js";
import { inPortal, t } from "./place.js";

const OUR_FAULT = t("Something went wrong on our side.", "Bizim tarafımızda bir sorun oluştu.");

const REFUSALS: Record<string, string> = {
  signed_out: t("Your sign-in has ended.", "Oturumunuz sona erdi."),
  read_only: t("This sign-in is read-only.", "Bu oturum salt okunurdur."),
  cross_site: t(
    "The server did not recognise this page as its own. Open it at its usual address.",
    "Sunucu bu sayfayı tanımadı. Sayfayı her zamanki adresinden açın.",
  ),
  not_found: t("This does not exist, or no longer does.", "Böyle bir kayıt yok ya da artık yok."),
  tenant_not_found: t("This tenant does not exist, or is being erased.", "Bu hesap yok ya da siliniyor."),
  job_not_found: t("This job was not found.", "Bu iş bulunamadı."),
  event_not_found: t("This event was not found.", "Bu olay bulunamadı."),
  endpoint_not_found: t("This endpoint was not found.", "Bu uç nokta bulunamadı."),
  delivery_not_found: t("This delivery was not found.", "Bu gönderim bulunamadı."),
  id_taken: t("This id is already in use.", "Bu kimlik zaten kullanılıyor."),
  job_unfinished: t("The job has not finished yet.", "İş henüz bitmedi."),
  delivery_pending: t(
    "This webhook is already on its way.",
    "Bu webhook'un bekleyen bir gönderimi zaten var.",
  ),
  delivery_finished: t("This delivery has finished meanwhile.", "Bu gönderim bu arada sonuçlandı."),
  no_destination: t(
    "There is no URL to send to, or its endpoint is disabled.",
    "Gönderilecek bir URL yok ya da uç nokta devre dışı.",
  ),
  endpoint_disabled: t(
    "This endpoint is disabled. Enable it first.",
    "Bu uç nokta devre dışı. Önce etkinleştirin.",
  ),
  event_withdrawn: t(
    "The job has been run again since this failure, so it is no longer sent.",
    "İş bu hatadan sonra yeniden çalıştırıldı; bu olay artık gönderilmez.",
  ),
  too_many_endpoints: t(
    "No more endpoints can be added. Delete one first.",
    "Daha fazla uç nokta eklenemez. Önce birini silin.",
  ),
  changed_meanwhile: t(
    "Someone has just changed these settings, so nothing was saved. Look them over, and try again.",
    "Bu ayarları az önce başka biri değiştirdi, bu yüzden hiçbir şey kaydedilmedi. Gözden geçirip yeniden deneyin.",
  ),
  too_large: t("This is too long to be sent.", "Bu, gönderilemeyecek kadar uzun."),
  rate_limited: t(
    "Too many requests. Try again in a minute.",
    "Çok fazla istek. Bir dakika sonra yeniden deneyin.",
  ),
  paused_by_operator: t(
    "Only the operations team can lift this pause.",
    "Bu duraklatmayı yalnızca operasyon ekibi kaldırabilir.",
  ),
  unavailable: t(
    "The service cannot be reached. Try again shortly.",
    "Servise ulaşılamıyor. Birazdan yeniden deneyin.",
  ),
  no_answer: t(
    "No answer came, so this may or may not have been done. Check before you try again.",
    "Yanıt gelmedi; işlem yapılmış da olabilir, yapılmamış da. Yeniden denemeden önce kontrol edin.",
  ),
  internal: OUR_FAULT,
};

/** Field labels, keyed by the first segment of a fault's `field`. */
const FIELDS: Record<string, string> = {
  url: "URL",
  defaultCallbackUrl: "URL",
  headers: t("Headers", "Başlıklar"),
  maxPerSecond: t("Rate limit", "Hız sınırı"),
  name: t("Name", "Ad"),
  id: t("Id", "Kimlik"),
  description: t("Description", "Açıklama"),
  events: t("Events", "Olaylar"),
  secret: t("Secret", "İmza anahtarı"),
  since: t("From", "Başlangıç"),
  until: t("Until", "Bitiş"),
  origin: t("Endpoint", "Uç nokta"),
  state: t("Status", "Durum"),
  status: t("Status", "Durum"),
  cursor: t("Page", "Sayfa"),
};

/** Keyed by `FaultCode`, so that a new code does not compile until it has a message here. */
const CAUSES: Record<FaultCode, (values: Record<string, string>) => string> = {
  invalid: () => t("This value is not valid.", "Bu değer geçerli değil."),
  required: () => t("This must be filled in.", "Bu alan boş bırakılamaz."),
  too_long: ({ max }) => t(`Use at most ${max} characters.`, `En fazla ${max} karakter kullanın.`),
  too_many: ({ max }) => t(`There may be at most ${max}.`, `En fazla ${max} tane olabilir.`),
  too_many_bytes: ({ max }) => t(`Use at most ${max} bytes in all.`, `Toplam en fazla ${max} bayt olabilir.`),
  too_high: ({ max }) => t(`It must be at most ${max}.`, `En fazla ${max} olabilir.`),
  too_low: ({ min }) => t(`It must be at least ${min}.`, `En az ${min} olmalıdır.`),
  hidden_character: ({ character }) =>
    t(
      `It holds the invisible character ${character}. Type it again instead of pasting it.`,
      `Görünmeyen ${character} karakterini içeriyor. Yapıştırmak yerine yeniden yazın.`,
    ),
  not_a_name: ({ max }) =>
    t(`Use 1 to ${max} characters, on one line.`, `Tek satırda 1 ile ${max} arasında karakter kullanın.`),
  not_an_id: () =>
    t(
      "Use up to 128 of A-Z a-z 0-9 _ - . : and start with a letter or digit.",
      "En fazla 128 karakter (A-Z a-z 0-9 _ - . :) kullanın ve bir harf ya da rakamla başlayın.",
    ),
  not_one_line: ({ max }) =>
    t(`Use at most ${max} characters, on one line.`, `Tek satırda en fazla ${max} karakter kullanın.`),
  secret_not_base64: () =>
    t(
      "After whsec_ it must be base64, with its = padding.",
      "whsec_ önekinden sonrası, = dolgusuyla birlikte base64 olmalıdır.",
    ),
  events_none: () => t("Choose at least one.", "En az birini seçin."),
  events_pattern: () =>
    t(
      "Give a type such as invoice.paid, or invoice.*, or *",
      "invoice.paid gibi bir tür, invoice.* ya da * yazın.",
    ),
  events_unknown: ({ patterns }) =>
    t(`No type of event matches ${patterns}.`, `${patterns} ile eşleşen bir olay türü yok.`),
  url_no_scheme: () => t("Start it with https://", "https:// ile başlamalıdır."),
  url_scheme: ({ scheme }) => t(`Use https, not ${scheme}.`, `${scheme} değil, https kullanın.`),
  url_backslash: () =>
    t("It holds a backslash. Write / or %5C.", "Ters eğik çizgi içeriyor. Yerine / ya da %5C yazın."),
  url_host: () =>
    t(
      "Its host or port is not valid. In a password, percent-encode any # / ?",
      "Sunucu adı ya da port geçerli değil. Paroladaki # / ? karakterlerini yüzde işaretiyle kodlayın.",
    ),
  url_port_zero: () => t("Its port cannot be 0.", "Port 0 olamaz."),
  url_long_host: ({ max }) =>
    t(`Its host may have at most ${max} characters.`, `Sunucu adı en fazla ${max} karakter olabilir.`),
  url_percent: () =>
    t("In a user name or password, write % as %25.", "Kullanıcı adında ya da parolada % yerine %25 yazın."),
  url_not_public: () => t("It must be a public address.", "Herkese açık bir adres olmalıdır."),
  url_masked_password: () =>
    t("Type the password again in place of ***.", "*** yerine parolayı yeniden yazın."),
  header_name: ({ position }) =>
    t(
      `The name of header ${position} must be one word such as X-Api-Key, with no space or colon.`,
      `${position}. başlığın adı X-Api-Key gibi tek sözcük olmalı, boşluk ya da iki nokta içermemelidir.`,
    ),
  header_reserved: ({ name }) =>
    t(`${name} is reserved for the sender.`, `${name} göndericiye ayrılmıştır, değiştirilemez.`),
  header_repeated: ({ name }) => t(`${name} is given twice.`, `${name} iki kez verilmiş.`),
  header_empty: ({ name }) => t(`${name} needs a value.`, `${name} için bir değer girin.`),
  header_value: ({ name }) =>
    t(
      `The value of ${name} may hold only plain ASCII, on one line.`,
      `${name} değeri tek satır olmalı ve yalnızca ASCII içermelidir; ç, ğ, ı, ö, ş, ü kullanılamaz.`,
    ),
  header_new_origin: () =>
    t(
      "Type each value again, since the URL moves to another server.",
      "URL başka bir sunucuya taşındığı için her değeri yeniden yazın.",
    ),
};

function faultText({ field, code, values }: Fault): string {
  const written = Object.entries(values).map(([name, value]) => [
    name,
    typeof value === "number" ? number(value) : value,
  ]);
  // During a deploy, a newer server may send a code that this page does not know.
  const cause = (CAUSES[code] ?? CAUSES.invalid)(Object.fromEntries(written));
  const name = FIELDS[field.split(".")[0] ?? ""] ?? field;
  return name ? `${name}: ${cause}` : cause;
}

export function errorText(error: Error): string {
  if (!(error instanceof ApiError)) return OUR_FAULT;
  const { code, message, faults } = error;
  if (faults.length > 0) return faults.map(faultText).join(" ");
  // The message for an unlisted code may name one of our settings or keys, so only operators see it, in English.
  return REFUSALS[code] ?? (inPortal ? OUR_FAULT : `${message.charAt(0).toUpperCase()}${message.slice(1)}.`);
}
