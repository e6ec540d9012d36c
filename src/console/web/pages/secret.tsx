import { Eye, EyeOff, RotateCw } from "lucide-react";
import { useState } from "react";
import type { Tenant } from "../../../index.js";
import { useChange } from "../api.js";
import { dayAndClock, relative } from "../format.js";
import { t } from "../place.js";
import { Button, Copyable, Failure, Form, Notice, Writable } from "../ui/basics.js";
import { Choices, Modal, Section } from "../ui/layout.js";

const NEW_SECRET = t("new secret", "yeni anahtar");

export function Secret({ tenant: { id, secretRotatesAt } }: { tenant: Tenant }) {
  const reveal = useChange<{ inForce: string; announced: string | null }>(`/tenants/${id}/secret/reveal`);
  const secrets = reveal.data;
  const rotate = (
    <Button onClick={reveal.reset}>
      <RotateCw />
      {t("Rotate…", "Yenile…")}
    </Button>
  );
  return (
    <Section
      title={t("Signing secret", "İmza anahtarı")}
      about={t(
        "The key of each webhook's X-Signature.",
        "Her webhook'un X-Signature başlığı bu anahtarla hesaplanır.",
      )}
    >
      {secrets ? (
        <Copyable boxed text={secrets.inForce} what={t("secret", "anahtar")} />
      ) : (
        <span className="copyable boxed" role="img" aria-label={t("Hidden", "Gizli")}>
          <code>{"•".repeat(32)}</code>
        </span>
      )}
      {secretRotatesAt && (
        <Takeover at={secretRotatesAt}>
          {secrets?.announced && <Copyable boxed text={secrets.announced} what={NEW_SECRET} />}
        </Takeover>
      )}
      <Failure error={reveal.error} />
      <Writable>
        <div className="row">
          <Button busy={reveal.isPending} onClick={() => (secrets ? reveal.reset() : reveal.mutate({}))}>
            {secrets ? <EyeOff /> : <Eye />}
            {secrets ? t("Hide", "Gizle") : t("Reveal", "Göster")}
          </Button>
          <Modal title={t("Rotate the signing secret", "İmza anahtarını yenile")} trigger={rotate}>
            <Rotate id={id} announced={secretRotatesAt !== null} />
          </Modal>
        </div>
      </Writable>
    </Section>
  );
}

const Takeover = ({ at, children }: { at: string; children?: React.ReactNode }) => (
  <Notice
    tone="info"
    title={t(`A new secret takes over ${relative(at)}`, `Yeni anahtar ${relative(at)} devreye girecek`)}
  >
    <p>
      {t(
        `Accept both secrets until ${dayAndClock(at)}, and then drop the old one.`,
        `${dayAndClock(at)} tarihine kadar iki anahtarı da kabul edin, sonra eskisini kaldırın.`,
      )}
    </p>
    {children}
  </Notice>
);

const GRACES: [seconds: number, text: string][] = [
  [86_400, t("In 24 hours", "24 saat sonra")],
  [3600, t("In 1 hour", "1 saat sonra")],
  [0, t("Now, because the old one has leaked", "Hemen, çünkü eskisi sızdı")],
];

function Rotate({ id, announced }: { id: string; announced: boolean }) {
  const [graceS, setGraceS] = useState(86_400);
  const rotate = useChange<{ webhookSecret: string; activeAt: string }>(`/tenants/${id}/secret/rotate`);
  if (rotate.data) {
    return (
      <>
        <Copyable boxed text={rotate.data.webhookSecret} what={NEW_SECRET} />
        {graceS > 0 ? (
          <Takeover at={rotate.data.activeAt} />
        ) : (
          <Notice
            tone="warn"
            title={t("Webhooks are signed with it from now on", "Webhook'lar artık bu anahtarla imzalanıyor")}
          />
        )}
        <Choices />
      </>
    );
  }
  return (
    <Form onSubmit={() => rotate.mutate({ graceS })}>
      <fieldset className="stack">
        <legend>{t("When should the new secret take over?", "Yeni anahtar ne zaman devreye girsin?")}</legend>
        {GRACES.map(([seconds, text]) => (
          <label key={seconds} className="check">
            <input
              type="radio"
              name="grace"
              checked={seconds === graceS}
              onChange={() => setGraceS(seconds)}
            />
            {text}
          </label>
        ))}
      </fieldset>
      <p className="about">
        {graceS > 0
          ? t(
              "You get it at once, and the old one signs until then.",
              "Yeni anahtarı hemen alırsınız; o zamana kadar eskisi kullanılır.",
            )
          : t(
              "Attempts fail until the endpoint has it, and are retried as usual.",
              "Uç nokta yeni anahtarı alana kadar denemeler başarısız olur ve her zamanki gibi yinelenir.",
            )}{" "}
        {announced &&
          t(
            "It replaces the secret that is waiting to take over.",
            "Devreye girmeyi bekleyen anahtarın yerini alır.",
          )}
      </p>
      <Failure error={rotate.error} />
      <Choices>
        <Button type="submit" kind={graceS > 0 ? "primary" : "danger"} busy={rotate.isPending}>
          {t("Rotate", "Yenile")}
        </Button>
      </Choices>
    </Form>
  );
}
