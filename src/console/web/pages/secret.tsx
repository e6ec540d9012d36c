import { Eye, EyeOff, RotateCw } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Revealed } from "../../routes/changes.js";
import { useAction } from "../action.js";
import { dayAndClock, relative } from "../format.js";
import { useLive } from "../live.js";
import { t } from "../place.js";
import { ActionButton, Button, Copyable, Failure, Notice, Writable } from "../ui/basics.js";
import { Confirm, Done, Modal } from "../ui/dialog.js";
import { Section } from "../ui/layout.js";

const NEW_SECRET = t("new secret", "yeni anahtar");

/** `path` is the API path of the tenant or endpoint that owns the secret. */
export function Secret({ path, rotatesAt: secretRotatesAt }: { path: string; rotatesAt: string | null }) {
  const reveal = useAction<Revealed>(`${path}/secret/reveal`);
  // Poll while the secret is shown, because someone may replace it, or a scheduled rotation may take effect.
  const { data: now } = useLive<Pick<Revealed, "stamp">>(reveal.answer && `${path}/secret`);
  const replaced = now !== undefined && now.stamp !== reveal.answer?.stamp;
  const secrets = replaced ? undefined : reveal.answer;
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
      {replaced && (
        <Notice
          tone="warn"
          role="alert"
          title={t(
            "The secret has changed since you revealed it",
            "Anahtar, siz görüntüledikten sonra değişti",
          )}
        />
      )}
      <Failure error={reveal.error} />
      <Writable>
        <div className="row">
          {secrets ? (
            <Button steady onClick={reveal.reset}>
              <EyeOff />
              {t("Hide", "Gizle")}
            </Button>
          ) : (
            <ActionButton action={reveal}>
              <Eye />
              {t("Reveal", "Göster")}
            </ActionButton>
          )}
          <Modal title={t("Rotate the signing secret", "İmza anahtarını yenile")} trigger={rotate}>
            <Rotate path={path} announced={secretRotatesAt !== null} />
          </Modal>
        </div>
      </Writable>
    </Section>
  );
}

const Takeover = ({ at, children }: { at: string; children?: ReactNode }) => (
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

type Rotated = { webhookSecret: string; activeAt: string };

function Rotate({ path, announced }: { path: string; announced: boolean }) {
  const [graceS, setGraceS] = useState(86_400);
  const result = ({ webhookSecret, activeAt }: Rotated) => (
    <>
      <Copyable boxed text={webhookSecret} what={NEW_SECRET} />
      {graceS > 0 ? (
        <Takeover at={activeAt} />
      ) : (
        <Notice
          tone="warn"
          title={t("Webhooks are signed with it from now on", "Webhook'lar artık bu anahtarla imzalanıyor")}
        />
      )}
      <Done />
    </>
  );
  return (
    <Confirm
      path={`${path}/secret/rotate`}
      body={{ graceS }}
      label={t("Rotate", "Yenile")}
      danger={graceS === 0}
      result={result}
    >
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
    </Confirm>
  );
}
