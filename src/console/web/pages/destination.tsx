import { Plus, Send, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Attempt, Tenant } from "../../../index.js";
import { queryClient, useChange } from "../api.js";
import { duration } from "../format.js";
import { t } from "../place.js";
import { Button, Failure, Field, Form, Notice, Writable } from "../ui/basics.js";
import { Section } from "../ui/layout.js";
import { adviceOn, outcomeName } from "../words.js";

type Props = { tenant: Tenant };

/** One setting's form. It shows what is stored until something is typed, so no update overwrites the typing. */
export function useDraft<Value>({ id }: Tenant, stored: Value) {
  const [draft, setDraft] = useState<Value>();
  const save = useChange<Tenant>(`/tenants/${id}`, (tenant) => {
    queryClient.setQueryData([`/tenants/${id}`], tenant);
    setDraft(undefined);
  });
  const edited = draft !== undefined && JSON.stringify(draft) !== JSON.stringify(stored);
  return {
    value: draft ?? stored,
    edit: setDraft,
    save: (changes: object) => edited && save.mutate(changes),
    /** The form's last row, with any other buttons. */
    footer: (others?: ReactNode) => (
      <Writable>
        <Failure error={edited ? save.error : null} />
        <div className="row">
          <Button type="submit" kind={edited ? "primary" : undefined} busy={!edited || save.isPending}>
            {t("Save", "Kaydet")}
          </Button>
          {others}
          <span role="status" className="saved">
            {save.isSuccess && !edited && t("Saved", "Kaydedildi")}
          </span>
        </div>
      </Writable>
    ),
  };
}

export function DefaultUrl({ tenant }: Props) {
  const { value: url, edit, save, footer } = useDraft(tenant, tenant.defaultCallbackUrl ?? "");
  const test = useChange<Attempt>(`/tenants/${tenant.id}/test`);
  return (
    <Section
      title={t("Default URL", "Varsayılan URL")}
      about={t(
        "For jobs without their own callback_url. Pending webhooks follow a change, and are cancelled if it is removed.",
        "Kendi callback_url değeri olmayan işler için. Değiştirirseniz bekleyen webhook'lar yeni adrese gider; kaldırırsanız iptal edilir.",
      )}
    >
      <Form onSubmit={() => save({ defaultCallbackUrl: url.trim() || null })}>
        <Field
          label="URL"
          inputMode="url"
          placeholder="https://example.com/webhooks/docsfra"
          value={url}
          onChange={({ target }) => {
            edit(target.value);
            test.reset();
          }}
        />
        {tenant.headerNames.length > 0 && (
          <p className="about">
            {t(
              "If the URL gets a new origin or is removed, the headers are removed, and must be added again.",
              "URL yeni bir sunucuya ayarlanır ya da kaldırılırsa başlıklar silinir; yeniden eklemeniz gerekir.",
            )}
          </p>
        )}
        {footer(
          <Button disabled={!url.trim()} busy={test.isPending} onClick={() => test.mutate({ url })}>
            <Send />
            {test.isPending ? t("Sending…", "Gönderiliyor…") : t("Send a test", "Test gönder")}
          </Button>,
        )}
        <Failure error={test.error} />
        {test.data && <TestResult attempt={test.data} />}
      </Form>
    </Section>
  );
}

function TestResult({ attempt }: { attempt: Attempt }) {
  const verdict = attempt.error
    ? t("The test failed", "Test başarısız oldu")
    : t("The test arrived", "Test ulaştı");
  const title = `${verdict}: ${outcomeName(attempt)} · ${duration(attempt.durationMs / 1000)}`;
  return (
    <Notice tone={attempt.error ? "bad" : "good"} role="status" title={title}>
      {attempt.error && <p>{adviceOn(attempt)}</p>}
      {attempt.responseExcerpt && <pre className="excerpt">{attempt.responseExcerpt}</pre>}
    </Notice>
  );
}

/** A stored header's value is never sent to the page. Left blank, it stays as it is. */
type HeaderRow = { key: string; name: string; value: string; stored: boolean };

export function Headers({ tenant }: Props) {
  const stored = tenant.headerNames.map((name): HeaderRow => ({ key: name, name, value: "", stored: true }));
  const { value: rows, edit, save, footer } = useDraft(tenant, stored);
  const change = (row: HeaderRow, changes: Partial<HeaderRow>) =>
    edit(rows.map((other) => (other === row ? { ...row, ...changes } : other)));
  const add = () => edit([...rows, { key: `new ${performance.now()}`, name: "", value: "", stored: false }]);
  const nameOf = ({ name }: HeaderRow) => name.trim().toLowerCase();
  const isRepeated = (row: HeaderRow) =>
    nameOf(row) !== "" && rows.find((other) => nameOf(other) === nameOf(row)) !== row;
  const entries = rows
    .filter(({ name, value }) => name.trim() || value)
    .map((row) => [row.name.trim(), row.value || row.stored || ""]);
  return (
    <Section
      title={t("Headers", "Başlıklar")}
      about={t(
        "Sent only to the default URL's origin. A value is never shown again.",
        "Yalnızca varsayılan URL'nin sunucusuna gönderilir. Değerler bir daha gösterilmez.",
      )}
    >
      <Form onSubmit={() => save({ headers: Object.fromEntries(entries) })}>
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
            <button
              type="button"
              className="icon"
              aria-label={`${t("Remove", "Kaldır")} ${row.name}`}
              onClick={() => edit(rows.filter((other) => other !== row))}
            >
              <X />
            </button>
          </div>
        ))}
        {footer(
          <Button onClick={add}>
            <Plus />
            {t("Add a header", "Başlık ekle")}
          </Button>,
        )}
      </Form>
    </Section>
  );
}

/**
 * Either decimal mark will do, so "1.000" is refused: it is 1 in English and 1000 in Turkish. A number field would
 * go by the browser's language, and drop the other mark in silence.
 */
const RATE = String.raw`\s*(\d+|\d*[.,]\d{1,2}|0[.,]\d+)?\s*`;

export function Rate({ tenant }: Props) {
  const { value, edit, save, footer } = useDraft(tenant, String(tenant.maxPerSecond ?? ""));
  return (
    <Section
      title={t("Rate limit", "Hız sınırı")}
      about={t(
        "Even without one, sending slows down when an endpoint answers 429.",
        "Sınır olmasa da uç nokta 429 yanıtı verdiğinde gönderim yavaşlar.",
      )}
    >
      <Form onSubmit={() => save({ maxPerSecond: value.trim() ? Number(value.replace(",", ".")) : null })}>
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
        {footer()}
      </Form>
    </Section>
  );
}
