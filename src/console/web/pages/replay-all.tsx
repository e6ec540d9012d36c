import { useEffect, useState } from "react";
import type { Delivery, Task } from "../../../index.js";
import type { Replays } from "../../routes/lists.js";
import { useAction } from "../action.js";
import type { Params } from "../api.js";
import { timesOf } from "../filters.js";
import { dayAndClock, number, webhooks } from "../format.js";
import { inPortal, t } from "../place.js";
import { useTasks } from "../task.js";
import { Failure, Notice } from "../ui/basics.js";
import { Confirm, Done } from "../ui/dialog.js";
import { useTenantName } from "../ui/filter-bar.js";
import { Facts } from "../ui/layout.js";
import { DELIVERY_STATES } from "../words.js";

type State = Delivery["state"];

const NEVER_ARRIVED: State[] = ["exhausted", "cancelled", "skipped"];

const sum = (tasks: Task[], field: "count" | "noDestination") =>
  tasks.reduce((all, task) => all + task[field], 0);

/** Counts what the list's filters match, and replays only when that count has been confirmed. */
export function ReplayAll({ params }: { params: Params }) {
  const [{ filter, states }] = useState(() => {
    const { period: _, state, ...rest } = params;
    return { filter: { ...rest, ...timesOf(params) }, states: state ? [state as State] : NEVER_ARRIVED };
  });
  // Cancelled and skipped webhooks are preselected only if the filters ask for them, since they may be unwanted.
  const [chosen, setChosen] = useState<State[]>(params.state || params.unresolved ? states : ["exhausted"]);
  const tenantName = useTenantName(filter.tenantId);
  const count = useAction<Replays>("/deliveries/replay");
  useEffect(() => void count.run({ ...filter, states, dryRun: true }), []);
  const { data: tasks = [], error } = useTasks(count.answer?.ids);
  const counted = tasks.length > 0 && tasks.every(({ state }) => state === "done");
  const taken = tasks.filter((_, at) => chosen.includes(states[at] as State));
  const [total, noDestination] = [sum(taken, "count"), sum(taken, "noDestination")];
  const choose = (state: State, on: boolean) =>
    setChosen(states.filter((other) => (other === state ? on : chosen.includes(other))));

  return (
    <Confirm<Replays>
      path="/deliveries/replay"
      body={{ ...filter, states: chosen, until: count.answer?.until, dryRun: false }}
      label={
        counted ? t(`Replay ${webhooks(total)}`, `${webhooks(total)} gönder`) : t("Replay", "Yeniden gönder")
      }
      ready={counted && total > 0}
      result={(started) => <Progress started={started} total={total} />}
    >
      <Facts
        facts={[
          ["Tenant", !inPortal && <bdi key="">{tenantName ?? "All tenants"}</bdi>],
          [t("Endpoint", "Uç nokta"), filter.origin ?? t("All endpoints", "Tüm uç noktalar")],
          [t("Type", "Tür"), filter.event],
          [
            t("From", "Başlangıç"),
            filter.since ? dayAndClock(filter.since) : t("The beginning", "En baştan"),
          ],
          [t("Until", "Bitiş"), filter.until ? dayAndClock(filter.until) : t("Now", "Şimdi")],
        ]}
      />
      <fieldset className="stack" aria-label={t("Status", "Durum")}>
        {states.map((state, at) => (
          <label key={state} className="check">
            <input
              type="checkbox"
              checked={chosen.includes(state)}
              onChange={({ target }) => choose(state, target.checked)}
            />
            {DELIVERY_STATES[state]?.[0]}
            <b>{tasks[at] && number(tasks[at].count)}</b>
          </label>
        ))}
      </fieldset>
      <div role="status">
        {tasks.some(({ state }) => state === "stopped") ? (
          <Interrupted />
        ) : counted ? (
          <Count total={total} noDestination={noDestination} />
        ) : (
          !count.error && <Counting />
        )}
      </div>
      <Failure error={count.error ?? error} />
    </Confirm>
  );
}

export const Counting = () => (
  <Notice tone="plain" title={t("Counting…", "Sayılıyor…")}>
    {!inPortal && <p>A webhook worker does this, so one must be running.</p>}
  </Notice>
);

export const Interrupted = () => (
  <Notice tone="warn" title={t("It was interrupted", "İşlem yarıda kesildi")}>
    <p>{t("Start it again: nothing is replayed twice.", "Yeniden başlatın; hiçbiri iki kez gönderilmez.")}</p>
  </Notice>
);

const Count = ({ total, noDestination }: { total: number; noDestination: number }) => (
  <Notice
    tone="info"
    title={
      total > 0
        ? t(`${webhooks(total)} will be sent again`, `${webhooks(total)} yeniden gönderilecek`)
        : t("There is nothing to replay", "Yeniden gönderilecek bir şey yok")
    }
  >
    <p>
      {t(
        "One that is pending, or has been replayed since, is left out.",
        "Bekleyenler ve daha sonra yeniden gönderilmiş olanlar dahil değildir.",
      )}{" "}
      {noDestination > 0 &&
        t(
          `Another ${number(noDestination)} have no URL, or their endpoint is disabled or deleted.`,
          `URL'si olmadığı ya da uç noktası devre dışı veya silinmiş olduğu için atlanan: ${number(noDestination)}.`,
        )}
    </p>
  </Notice>
);

export function Progress({ started, total }: { started: Replays; total: number }) {
  const { data: tasks, error } = useTasks(started.ids);
  const count = sum(tasks ?? [], "count");
  const others = webhooks(total - count);
  return (
    <>
      <div role="status" className="stack">
        {tasks?.some(({ state }) => state === "stopped") ? (
          <Interrupted />
        ) : tasks?.every(({ state }) => state === "done") ? (
          <Notice
            tone={count > 0 ? "good" : "info"}
            title={
              count > 0
                ? t(`${webhooks(count)} queued`, `${webhooks(count)} sıraya alındı`)
                : t("Nothing was left to replay", "Yeniden gönderilecek bir şey kalmamış")
            }
          >
            {count < total && (
              <p>
                {t(
                  `Since the count, ${others} had been replayed already, or had lost the URL. None is sent twice.`,
                  `Sayımdan sonra ${others} zaten yeniden gönderilmiş ya da URL'si kaldırılmış. Hiçbiri iki kez gönderilmez.`,
                )}
              </p>
            )}
          </Notice>
        ) : (
          <>
            <progress value={count} max={total} aria-label={t("Progress", "İlerleme")} />
            <p>
              {number(count)} / {number(total)}.{" "}
              {t("It goes on if you close this.", "Bu pencereyi kapatsanız da devam eder.")}
            </p>
          </>
        )}
      </div>
      <Failure error={error} />
      <Done />
    </>
  );
}
