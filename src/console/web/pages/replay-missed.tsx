import { History } from "lucide-react";
import { useEffect, useState } from "react";
import type { Replays } from "../../routes/lists.js";
import { useAction } from "../action.js";
import { dayAndClock, webhooks } from "../format.js";
import { t } from "../place.js";
import { useTasks } from "../task.js";
import { Button, Failure, Notice, Select } from "../ui/basics.js";
import { Confirm, Modal } from "../ui/dialog.js";
import { PERIODS } from "../words.js";
import { Counting, Interrupted, Progress } from "./replay-all.js";

/** `since` is a suggested start, such as the endpoint's creation, and is offered as the first choice. */
type Props = { endpointId: string; since?: string | null };

/** `outdated` hides the button but keeps an open dialog, because that dialog's own replay is what makes it outdated. */
export function SendMissed({
  disabled,
  outdated,
  ...props
}: Props & { disabled?: boolean; outdated?: boolean }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      {!outdated && (
        <Button disabled={disabled} onClick={() => setOpen(true)}>
          <History />
          {t("Send missed events…", "Kaçırılanları gönder…")}
        </Button>
      )}
      {open && (
        <Modal
          title={t("Send what this endpoint has missed", "Bu uç noktanın kaçırdıklarını gönder")}
          onClose={() => setOpen(false)}
        >
          <ChoosePeriod {...props} />
        </Modal>
      )}
    </>
  );
}

/** The start times are computed once, when the dialog opens, so that the count and the replay use the same one. */
function startsFrom(since: Props["since"]): Record<string, string> {
  const ago = (hours: number) => new Date(Date.now() - hours * 3_600_000).toISOString();
  return {
    ...(since && { [since]: t(`Since ${dayAndClock(since)}`, `${dayAndClock(since)} tarihinden beri`) }),
    [ago(24)]: PERIODS.day,
    [ago(24 * 7)]: PERIODS.week,
    [new Date(0).toISOString()]: t("All that are kept", "Saklanan tüm olaylar"),
  };
}

function ChoosePeriod({ endpointId, since: given }: Props) {
  const [starts] = useState(() => startsFrom(given));
  const [since = "", setSince] = useState(Object.keys(starts)[0]);
  const [started, setStarted] = useState(false);
  return (
    <>
      <p>
        {t(
          "This sends each event of its types that has not arrived there and is not pending, also from before it was added.",
          "Seçili türlerden, bu uç noktaya ulaşmamış ve beklemede olmayan her olay gönderilir; uç nokta eklenmeden öncekiler de dahildir.",
        )}
      </p>
      {!started && <Select label={t("Time", "Zaman")} value={since} options={starts} onChange={setSince} />}
      <CountAndSend
        key={since}
        path={`/endpoints/${endpointId}/replay-missed`}
        since={since}
        onDone={() => setStarted(true)}
      />
    </>
  );
}

function CountAndSend({ path, since, onDone }: { path: string; since: string; onDone(): void }) {
  const count = useAction<Replays>(path);
  useEffect(() => void count.run({ since, dryRun: true }), []);
  const { data: [task] = [], error } = useTasks(count.answer?.ids);
  const total = task?.state === "done" ? task.count : undefined;
  const many = webhooks(total ?? 0);
  return (
    <Confirm<Replays>
      path={path}
      body={{ since, until: count.answer?.until, dryRun: false }}
      label={total ? t(`Send ${many}`, `${many} gönder`) : t("Send", "Gönder")}
      ready={Boolean(total)}
      onDone={onDone}
      result={(started) => <Progress started={started} total={total ?? 0} />}
    >
      <div role="status">
        {task?.state === "stopped" ? (
          <Interrupted />
        ) : total === undefined ? (
          !count.error && <Counting />
        ) : (
          <Notice
            tone="info"
            title={
              total > 0
                ? t(`${many} will be sent`, `${many} gönderilecek`)
                : t("It has missed nothing in this time", "Bu sürede kaçırdığı bir olay yok")
            }
          />
        )}
      </div>
      <Failure error={count.error ?? error} />
    </Confirm>
  );
}
