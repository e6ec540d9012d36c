import { Plus, Send, X } from "lucide-react";
import { useState } from "react";
import type { Attempt, Tenant } from "../../../index.js";
import type { TenantBacklog } from "../../routes/backlog.js";
import { type Action, useAction } from "../action.js";
import { counted, duration, webhooks } from "../format.js";
import { useLive } from "../live.js";
import { originOf } from "../origin.js";
import { t } from "../place.js";
import { Button, Excerpt, Failure, Field, Notice } from "../ui/basics.js";
import { Confirm, Modal, type Request } from "../ui/dialog.js";
import { DraftForm, useDraft } from "../ui/draft.js";
import { Section } from "../ui/layout.js";
import { Loaded } from "../ui/loaded.js";
import { adviceOn, outcomeName } from "../words.js";

/** Both a tenant and a saved endpoint have these settings. `path` is the API path that `stored` was fetched from. */
type Props = { path: string; stored: Pick<Tenant, "version" | "headerNames" | "maxPerSecond"> };

export function DefaultUrl({ tenant }: { tenant: Tenant }) {
  const { id, defaultCallbackUrl, headerNames } = tenant;
  const draft = useDraft({
    path: `/tenants/${id}`,
    stored: tenant,
    read: (stored) => stored.defaultCallbackUrl ?? "",
    write: (typed) => ({ defaultCallbackUrl: typed.trim() || null }),
  });
  const url = draft.value.trim();
  const [asking, setAsking] = useState(false);
  const test = useAction<Attempt>(`/tenants/${id}/test`);
  // A test's result is shown only beside the URL and the settings that it was sent with.
  const settings = `${tenant.version} ${url}`;
  const [tested, setTested] = useState("");
  const removes = !url && defaultCallbackUrl !== null;
  const keepsHeaders = originOf(url) !== null && originOf(url) === originOf(defaultCallbackUrl);
  const dropsHeaders = headerNames.length > 0 && originOf(url) !== null && !keepsHeaders;
  const testButton = (
    <Button
      steady
      disabled={!url || test.busy}
      onClick={() => {
        setTested(settings);
        test.run({ url });
      }}
    >
      <Send />
      {t("Send a test", "Test gönder")}
    </Button>
  );
  return (
    <Section
      title={t("Default URL", "Varsayılan URL")}
      about={t(
        "For jobs without their own callback_url. Pending webhooks follow a change, and are cancelled if it is removed.",
        "Kendi callback_url değeri olmayan işler için. Değiştirirseniz bekleyen webhook'lar yeni adrese gider; kaldırırsanız iptal edilir.",
      )}
    >
      <DraftForm
        draft={draft}
        ask={(removes || dropsHeaders) && (() => setAsking(true))}
        buttons={testButton}
      >
        <Field
          label="URL"
          inputMode="url"
          placeholder="https://example.com/webhooks/docsfra"
          value={draft.value}
          onChange={({ target }) => draft.edit(target.value)}
        />
      </DraftForm>
      {tested === settings && <TestResult test={test} headerNames={headerNames} withHeaders={keepsHeaders} />}
      {asking && (
        <Modal
          title={
            removes
              ? t("Remove the default URL", "Varsayılan URL'yi kaldır")
              : t("Move to another server", "Başka bir sunucuya taşı")
          }
          onClose={() => setAsking(false)}
        >
          <ConfirmUrl tenant={tenant} request={draft.request} removes={removes} />
        </Modal>
      )}
    </Section>
  );
}

function ConfirmUrl({
  tenant,
  request,
  removes,
}: {
  tenant: Tenant;
  request: Request<Tenant>;
  removes: boolean;
}) {
  const backlog = useLive<TenantBacklog>(`/tenants/${tenant.id}/backlog`);
  function pending({ atDefault, more }: TenantBacklog) {
    if (atDefault === 0 && !more)
      return t("No webhook is pending for it.", "Bu URL için bekleyen webhook yok.");
    const count = webhooks(atDefault, more);
    return removes
      ? t(`${count} still pending will be cancelled.`, `Bekleyen ${count} iptal edilecek.`)
      : t(`${count} still pending will go to the new URL.`, `Bekleyen ${count} yeni URL'ye gidecek.`);
  }
  return (
    <Confirm
      {...request}
      label={removes ? t("Remove the URL", "URL'yi kaldır") : t("Change the URL", "URL'yi değiştir")}
      danger
      ready={backlog.data !== undefined}
    >
      <Loaded query={backlog}>{(data) => <strong>{pending(data)}</strong>}</Loaded>
      {removes && (
        <p>
          {t(
            "From then on, a job without its own callback_url gets no webhook.",
            "Bundan sonra kendi callback_url değeri olmayan işler için webhook gönderilmez.",
          )}
        </p>
      )}
      <DroppedHeaders names={tenant.headerNames} />
    </Confirm>
  );
}

export function DroppedHeaders({ names }: { names: string[] }) {
  if (names.length === 0) return null;
  const headers = counted(names.length, "stored header", "stored headers", "kayıtlı başlık");
  return (
    <p>
      {t(`${headers} will be deleted:`, `${headers} silinecek:`)} <code>{names.join(", ")}</code>
    </p>
  );
}

type TestProps = { test: Action<Attempt>; headerNames: string[]; withHeaders: boolean };

export function TestResult({ test: { busy, error, answer: attempt }, headerNames, withHeaders }: TestProps) {
  if (error) return <Failure error={error} />;
  if (!attempt) return busy && <Notice tone="plain" role="status" title={t("Sending…", "Gönderiliyor…")} />;
  const verdict = attempt.error
    ? t("The test failed", "Test başarısız oldu")
    : t("The test arrived", "Test ulaştı");
  const title = `${verdict}: ${outcomeName(attempt)} · ${duration(attempt.durationMs / 1000)}`;
  return (
    <Notice tone={attempt.error ? "bad" : "good"} role="status" title={title}>
      {attempt.error && <p>{adviceOn(attempt)}</p>}
      {headerNames.length > 0 && (
        <p>
          {withHeaders
            ? t("Sent with the saved headers:", "Kayıtlı başlıklarla gönderildi:")
            : t(
                "Sent without these headers, which go only to the saved URL's server:",
                "Yalnızca kayıtlı URL'nin sunucusuna giden şu başlıklar olmadan gönderildi:",
              )}{" "}
          <code>{headerNames.join(", ")}</code>
        </p>
      )}
      <Excerpt text={attempt.responseExcerpt} />
    </Notice>
  );
}

/** The server never sends a stored header's value to the page. A stored row that is left blank keeps its value. */
type HeaderRow = { key: string; name: string; value: string; stored: boolean };

export function Headers({ path, stored }: Props) {
  const draft = useDraft({
    path,
    stored,
    read: ({ headerNames }) =>
      headerNames.map((name): HeaderRow => ({ key: name, name, value: "", stored: true })),
    write: (typed) => ({
      headers: Object.fromEntries(
        typed
          .filter(({ name, value }) => name.trim() || value)
          .map((row) => [row.name.trim(), row.value || row.stored || ""]),
      ),
    }),
    describe: (theirs) => theirs.map(({ name }) => name).join(", "),
  });
  const { value: rows, edit } = draft;
  const change = (row: HeaderRow, changes: Partial<HeaderRow>) =>
    edit(rows.map((other) => (other === row ? { ...row, ...changes } : other)));
  const add = () => edit([...rows, { key: `new ${performance.now()}`, name: "", value: "", stored: false }]);
  const nameOf = ({ name }: HeaderRow) => name.trim().toLowerCase();
  const isRepeated = (row: HeaderRow) =>
    nameOf(row) !== "" && rows.find((other) => nameOf(other) === nameOf(row)) !== row;
  const addButton = (
    <Button onClick={add}>
      <Plus />
      {t("Add a header", "Başlık ekle")}
    </Button>
  );
  return (
    <Section
      title={t("Headers", "Başlıklar")}
      about={t(
        "Sent only to the server of the URL above. A value is never shown again.",
        "Yalnızca yukarıdaki URL'nin sunucusuna gönderilir. Değerler bir daha gösterilmez.",
      )}
    >
      <DraftForm draft={draft} buttons={addButton}>
        {rows.length === 0 && <p className="about">{t("None are set.", "Tanımlı başlık yok.")}</p>}
        {rows.map((row) => (
          <div key={row.key} className="header-row">
            <Field
              label={t("Name", "Ad")}
              value={row.name}
              readOnly={row.stored}
              ref={(input) =>
                input?.setCustomValidity(
                  isRepeated(row)
                    ? t("This header is already in the list.", "Bu başlık listede zaten var.")
                    : "",
                )
              }
              autoFocus={!row.stored}
              onChange={({ target }) => change(row, { name: target.value })}
            />
            <Field
              label={t("Value", "Değer")}
              value={row.value}
              required={!row.stored && row.name.trim() !== ""}
              placeholder={row.stored ? "••••••••" : ""}
              onChange={({ target }) => change(row, { value: target.value })}
            />
            <Button
              steady
              className="icon"
              aria-label={`${t("Remove", "Kaldır")} ${row.name}`}
              onClick={() => edit(rows.filter((other) => other !== row))}
            >
              <X />
            </Button>
          </div>
        ))}
      </DraftForm>
    </Section>
  );
}

/**
 * Accepts both decimal marks, and so refuses "1.000", which is 1 in English and 1000 in Turkish. An input of type
 * "number" would follow the browser's language, and silently drop the other mark.
 */
const RATE = String.raw`\s*(\d+|\d*[.,]\d{1,2}|0[.,]\d+)?\s*`;

export function Rate({ path, stored }: Props) {
  const draft = useDraft({
    path,
    stored,
    read: ({ maxPerSecond }) => String(maxPerSecond ?? ""),
    write: (typed) => ({ maxPerSecond: typed.trim() ? Number(typed.replace(",", ".")) : null }),
  });
  const { value, edit } = draft;
  return (
    <Section
      title={t("Rate limit", "Hız sınırı")}
      about={t(
        "Even without one, sending slows down when an endpoint answers 429.",
        "Sınır olmasa da uç nokta 429 yanıtı verdiğinde gönderim yavaşlar.",
      )}
    >
      <DraftForm draft={draft}>
        <Field
          label={t("Webhooks a second, at most", "Saniyede en fazla webhook")}
          inputMode="decimal"
          pattern={RATE}
          title={t(
            "A number such as 0.5 or 1000, with nothing between thousands",
            "0,5 ya da 1000 gibi, binlik ayırıcısı olmayan bir sayı",
          )}
          placeholder={t("No limit", "Sınırsız")}
          value={value}
          onChange={({ target }) => edit(target.value)}
        />
      </DraftForm>
    </Section>
  );
}
