import { useRef } from "react";
import { Link } from "wouter";
import type { Delivery } from "../../../index.js";
import type { Judged } from "../../routes/outcome.js";
import { useAction } from "../action.js";
import { useSession } from "../api.js";
import { counted, duration, moment, relative, useTicking } from "../format.js";
import { t } from "../place.js";
import { ActionButton, Button, Failure, Notice, Writable, withCode } from "../ui/basics.js";
import { Confirm, Modal } from "../ui/dialog.js";
import { adviceOn, mayHaveRun, outcomeName, VERDICTS } from "../words.js";
import { SendMissed } from "./replay-missed.js";
import { settingsPath } from "./settings.js";

/** The verdict "filtered" has no notice, because its badge says enough. */
type Worded = Judged & { verdict: Exclude<Judged["verdict"], "filtered"> };

/**
 * The verdict at one destination, and the event's deliveries there, newest first. `path` is the API path of the job
 * or event.
 */
type Props = { path: string; judged: Worded; deliveries: Delivery[] };

/**
 * Returns a headline and its explanation. Except for faults on our side, they are built from data that a tenant may
 * see.
 */
function inWords({ verdict, waitS, summary, nextStep }: Worded, deliveries: Delivery[]): [string, string] {
  // A webhook that has arrived stays delivered, even if a replay of it has failed since.
  const last = deliveries.find(({ state }) => verdict !== "delivered" || state === "delivered");
  const outcome = last ? outcomeName(last) : "";
  const advice = last ? adviceOn(last) : "";
  const wait = waitS
    ? t(`It should go in about ${duration(waitS)}.`, `Yaklaşık ${duration(waitS)} içinde gönderilecek.`)
    : "";
  switch (verdict) {
    case "delivered": {
      const at = moment(last?.finishedAt ?? 0);
      return [
        t("The webhook was delivered", "Webhook iletildi"),
        t(
          `The endpoint answered ${outcome} on ${at}.`,
          `Uç nokta ${at} tarihinde ${outcome} yanıtını verdi.`,
        ),
      ];
    }
    case "retrying": {
      const due = last?.nextAttemptAt;
      const dueInS = (Date.parse(due ?? "") - Date.now()) / 1000;
      // `waitS` does not count down between polls, so it is used only if pacing makes the wait clearly longer.
      const at = waitS && waitS > dueInS + 30 ? new Date(Date.now() + 1000 * waitS).toISOString() : due;
      const next = at && Date.parse(at) > Date.now() ? relative(at) : t("soon", "birazdan");
      return [
        t(`The webhook will be tried again ${next}`, `Webhook ${next} yeniden denenecek`),
        `${outcome}. ${advice}`,
      ];
    }
    case "exhausted":
      if (last && mayHaveRun(last))
        return [t("Every attempt failed", "Tüm denemeler başarısız oldu"), `${outcome}. ${advice}`];
      return [
        t(
          "The webhook never arrived: every attempt failed",
          "Webhook iletilemedi: tüm denemeler başarısız oldu",
        ),
        `${outcome}. ${advice} ${t("Replay it once the endpoint is fixed.", "Sorunu giderdikten sonra yeniden gönderin.")}`,
      ];
    case "unfinished":
      return [
        t("The job has not finished", "İş henüz bitmedi"),
        t(
          "Its webhook is sent when it completes or fails.",
          "Tamamlandığında ya da başarısız olduğunda webhook'u gönderilir.",
        ),
      ];
    case "imported":
      return [
        t("The job has no webhook", "İşin webhook'u yok"),
        t("It was imported, or its event was erased.", "İş içe aktarılmış ya da olayı silinmiş."),
      ];
    case "no_destination":
      return [
        t("No webhook was sent: there was no URL", "Webhook gönderilmedi: URL yoktu"),
        t(
          "The job had no callback_url, and no default URL was set. With one set, it can be replayed.",
          "İşin callback_url değeri yoktu ve varsayılan URL ayarlanmamıştı. Ayarladıktan sonra yeniden gönderebilirsiniz.",
        ),
      ];
    case "waiting":
      return [t("The webhook is waiting for its turn", "Webhook sırasını bekliyor"), wait];
    case "paced":
      return [
        t(
          "The webhook is waiting for the endpoint's rate limit",
          "Webhook, uç noktanın hız sınırı nedeniyle bekliyor",
        ),
        `${t("Waiting costs no attempt.", "Beklemek deneme hakkı harcamaz.")} ${wait}`,
      ];
    case "paused":
      return [
        t("The webhook is waiting: sending is paused", "Webhook bekliyor: gönderim duraklatıldı"),
        t(
          "It goes when sending is resumed, and loses no attempt.",
          "Gönderim sürdürüldüğünde iletilir; deneme hakkı harcanmaz.",
        ),
      ];
    case "sending":
      return [
        t("The webhook is being sent", "Webhook gönderiliyor"),
        t("The endpoint has not answered yet.", "Uç nokta henüz yanıt vermedi."),
      ];
    case "cancelled":
      return [
        t("The webhook was cancelled", "Webhook iptal edildi"),
        t("No more attempts will be made.", "Başka deneme yapılmayacak."),
      ];
    case "made_later":
      return [
        t("Not sent here", "Buraya gönderilmedi"),
        t("The endpoint was added after this event.", "Uç nokta bu olaydan sonra eklendi."),
      ];
    case "disabled":
      return [
        t("Not sent: the endpoint is disabled", "Gönderilmedi: uç nokta devre dışı"),
        t(
          "Fix it and enable it, and then send what it has missed.",
          "Sorunu giderip etkinleştirin, ardından kaçırdığı olayları gönderin.",
        ),
      ];
    case "missed":
      return [
        t("The endpoint missed this event", "Uç nokta bu olayı kaçırdı"),
        t(
          "At that time it was disabled, or did not take this type.",
          "O sırada devre dışıydı ya da bu türü almıyordu.",
        ),
      ];
    case "overdue":
    case "postponed":
      return ["The webhook is held up on our side", `${summary} ${nextStep}`];
  }
}

const BUTTONS = {
  replay: t("Replay", "Yeniden gönder"),
  replayDelivery: t("Replay", "Yeniden gönder"),
  sendNow: t("Send now", "Şimdi gönder"),
  cancelDelivery: t("Cancel delivery…", "Gönderimi iptal et…"),
  setDefaultUrl: t("Set the default URL", "Varsayılan URL'yi ayarla"),
  resumeEndpoint: t("Open the endpoint", "Uç noktayı aç"),
  resume: t("Open settings", "Ayarları aç"),
};

function CancelDelivery({ path, delivery }: { path: string; delivery: Delivery }) {
  const left = counted(
    Math.max(1, useSession().maxAttempts - delivery.attemptCount),
    "attempt",
    "attempts",
    "deneme",
  );
  const title = t("Cancel this delivery", "Bu gönderimi iptal et");
  return (
    <Modal title={title} trigger={<Button>{BUTTONS.cancelDelivery}</Button>}>
      <Confirm path={path} label={t("Cancel delivery", "Gönderimi iptal et")} danger>
        <p>
          {t(
            `This one webhook to ${delivery.origin} gives up the ${left} that it has left. You can replay it later. A request that is under way may still arrive.`,
            `${delivery.origin} adresine giden bu webhook için kalan ${left} yapılmayacak. Daha sonra yeniden gönderebilirsiniz. Yola çıkmış bir istek yine de ulaşabilir.`,
          )}
        </p>
      </Confirm>
    </Modal>
  );
}

export function VerdictNotice({ path: ownerPath, judged: view, deliveries }: Props) {
  useTicking();
  const [title, text] = inWords(view, deliveries);
  // The actions live here and not in their buttons, so that an error stays when the next verdict removes the button.
  // All of a verdict's actions concern the same delivery.
  const deliveryPath = `${ownerPath}/deliveries/${view.actions.find((action) => "deliveryId" in action)?.deliveryId}`;
  const actions = {
    replay: useAction(`${ownerPath}/replay`),
    replayDelivery: useAction(`${deliveryPath}/replayDelivery`),
    sendNow: useAction(`${deliveryPath}/sendNow`),
  };
  const missed = view.actions.find((action) => action.type === "replayMissed");
  const remembered = useRef(missed);
  remembered.current ??= missed;
  const lastMissed = remembered.current;
  const buttons = view.actions.map((action, index) => {
    if (action.type === "replayMissed") return null;
    if (action.type === "resumeEndpoint") {
      return (
        <Link key={action.type} className="button" href={`/endpoints/${action.endpointId}`}>
          {BUTTONS[action.type]}
        </Link>
      );
    }
    if ("tenantId" in action) {
      return (
        <Link key={action.type} className="button" href={settingsPath(action.tenantId)}>
          {BUTTONS[action.type]}
        </Link>
      );
    }
    if (action.type === "cancelDelivery") {
      const delivery = deliveries.find(({ id }) => id === action.deliveryId);
      const path = `${deliveryPath}/cancelDelivery`;
      return delivery && <CancelDelivery key={path} path={path} delivery={delivery} />;
    }
    return (
      <ActionButton
        key={action.type}
        kind={index === 0 && view.verdict !== "delivered" ? "primary" : undefined}
        action={actions[action.type]}
      >
        {BUTTONS[action.type]}
      </ActionButton>
    );
  });
  return (
    <>
      <Notice
        tone={VERDICTS[view.verdict][1]}
        title={title}
        action={
          <Writable>
            {buttons}
            {lastMissed && (
              <SendMissed endpointId={lastMissed.endpointId} since={lastMissed.since} outdated={!missed} />
            )}
          </Writable>
        }
      >
        <p>{withCode(text)}</p>
        {view.summary && !text.includes(view.summary) && (
          <details>
            <summary>Details for operators</summary>
            <p>{withCode(`${view.summary} ${view.nextStep}`)}</p>
          </details>
        )}
      </Notice>
      <Failure error={Object.values(actions).find(({ error }) => error)?.error} />
    </>
  );
}
