import { RotateCw } from "lucide-react";
import { useEffect, useState } from "react";
import type { Delivery, Task } from "../../../index.js";
import { type Params, useChange, useSession } from "../api.js";
import { timesOf, useFilters } from "../filters.js";
import { counted, dayAndClock, number } from "../format.js";
import { inPortal, t } from "../place.js";
import { useTask } from "../task.js";
import { Badge, Button, Failure, JobLink, Notice, TenantLink, Time, Writable } from "../ui/basics.js";
import { Chip, NoMatch, StateFilter, TenantFilter, TimeFilter } from "../ui/filter-bar.js";
import { Choices, Facts, Modal, Page } from "../ui/layout.js";
import { List } from "../ui/list.js";
import { DELIVERY_STATES, deliveryLabel, outcomeName } from "../words.js";
import { FirstSteps } from "./first-steps.js";

export function Deliveries() {
  const { maxAttempts } = useSession();
  const { filters, tenantId, setFilters } = useFilters();
  const { state, origin, unresolved, period, since, until } = filters;
  const narrowed = { state, origin, unresolved, period, since, until };
  const replay = (
    <Button disabled={state === "pending"}>
      <RotateCw />
      {t("Replay all…", "Tümünü yeniden gönder…")}
    </Button>
  );
  return (
    <Page
      title={t("Deliveries", "Gönderimler")}
      actions={
        <Writable>
          <Modal title={t("Replay all that match", "Eşleşenlerin tümünü yeniden gönder")} trigger={replay}>
            <ReplayAll params={{ ...narrowed, tenantId }} />
          </Modal>
        </Writable>
      }
    >
      <div className="row">
        <StateFilter name="state" labels={DELIVERY_STATES} />
        <TimeFilter />
        <TenantFilter />
        <Chip name="origin" label={t("Endpoint", "Uç nokta")} />
        <label className="check">
          <input
            type="checkbox"
            checked={Boolean(unresolved)}
            onChange={({ target }) => setFilters({ unresolved: target.checked ? "true" : undefined })}
          />
          {t("Never arrived", "Hiç ulaşmayanlar")}
        </label>
      </div>
      <List<Delivery>
        path="/deliveries"
        params={{ ...narrowed, tenantId }}
        keyOf={({ id }) => id}
        columns={[
          [t("Status", "Durum"), (row) => <Badge label={deliveryLabel(row)} />, "state"],
          [
            t("Job", "İş"),
            (row) => <JobLink id={row.jobId ?? row.eventId} name={row.externalItemRef} />,
            "main",
          ],
          !inPortal && ["Tenant", (row) => <TenantLink {...row} />],
          [t("Endpoint", "Uç nokta"), (row) => row.origin?.replace("https://", "") ?? "—", "long wide"],
          [t("Last answer", "Son yanıt"), outcomeName],
          [t("Attempts", "Deneme"), (row) => `${row.attemptCount}/${maxAttempts}`, "number wide"],
          [t("Created", "Oluşturulma"), (row) => <Time at={row.createdAt} />, "time"],
        ]}
        empty={Object.values(narrowed).some(Boolean) ? <NoMatch /> : <FirstSteps />}
      />
    </Page>
  );
}

const webhooks = (count: number) => counted(count, "webhook", "webhooks", "webhook");

/** Counts first, and replays only when that count has been confirmed. */
function ReplayAll({ params }: { params: Params }) {
  const { period: _, ...rest } = params;
  const [filter] = useState<Params>(() => ({
    ...rest,
    ...timesOf(params),
    state: params.state ?? "exhausted",
  }));
  const count = useChange<Task & { until: string }>("/deliveries/replay");
  const replay = useChange<Task>("/deliveries/replay");
  const { mutate: startCount } = count;
  useEffect(() => startCount({ ...filter, dryRun: true }), [startCount, filter]);
  const counting = useTask(count.data?.id);
  const replaying = useTask(replay.data?.id);
  const [found, sent] = [counting.data, replaying.data];
  const error = count.error ?? counting.error ?? replay.error ?? replaying.error;
  const start = () => replay.mutate({ ...filter, until: count.data?.until, dryRun: false });

  return (
    <>
      <Facts
        facts={[
          [t("Status", "Durum"), DELIVERY_STATES[filter.state as Delivery["state"]]?.[0]],
          ["Tenant", !inPortal && (filter.tenantId ?? "All tenants")],
          [t("Endpoint", "Uç nokta"), filter.origin],
          [
            t("From", "Başlangıç"),
            filter.since ? dayAndClock(filter.since) : t("The beginning", "En baştan"),
          ],
          [t("Until", "Bitiş"), filter.until ? dayAndClock(filter.until) : t("Now", "Şimdi")],
        ]}
      />
      <div role="status" className="stack">
        {found?.state === "stopped" || sent?.state === "stopped" ? (
          <Notice tone="warn" title={t("It was interrupted", "İşlem yarıda kesildi")}>
            <p>
              {t(
                "Start it again: nothing is replayed twice.",
                "Yeniden başlatın; hiçbiri iki kez gönderilmez.",
              )}
            </p>
          </Notice>
        ) : sent && found ? (
          <Progress sent={sent} total={found.count} />
        ) : found?.state === "done" ? (
          <Count found={found} />
        ) : (
          !error && <p>{`${t("Counting…", "Sayılıyor…")} ${found?.count ? number(found.count) : ""}`}</p>
        )}
      </div>
      <Failure error={error} />
      {found?.state === "done" && found.count > 0 && !replay.data ? (
        <Choices key="confirm">
          <Button kind="primary" busy={replay.isPending} onClick={start}>
            {t(`Replay ${webhooks(found.count)}`, `${webhooks(found.count)} gönder`)}
          </Button>
        </Choices>
      ) : (
        <Choices />
      )}
    </>
  );
}

const Count = ({ found: { count, noDestination } }: { found: Task }) => (
  <Notice
    tone="info"
    title={
      count > 0
        ? t(`${webhooks(count)} will be sent again`, `${webhooks(count)} yeniden gönderilecek`)
        : t("There is nothing to replay", "Yeniden gönderilecek bir şey yok")
    }
  >
    <p>
      {t("Only each job's last delivery counts.", "Her işin yalnızca son gönderimi dikkate alınır.")}{" "}
      {noDestination > 0 &&
        t(
          `Another ${number(noDestination)} would have no URL to go to.`,
          `URL'si olmadığı için atlanan: ${number(noDestination)}.`,
        )}
    </p>
  </Notice>
);

const Progress = ({ sent: { state, count }, total }: { sent: Task; total: number }) =>
  state === "done" ? (
    <Notice tone="good" title={t(`${webhooks(count)} queued`, `${webhooks(count)} sıraya alındı`)} />
  ) : (
    <>
      <progress value={count} max={total} aria-label={t("Progress", "İlerleme")} />
      <p>
        {number(count)} / {number(total)}.{" "}
        {t("It goes on if you close this.", "Bu pencereyi kapatsanız da devam eder.")}
      </p>
    </>
  );
