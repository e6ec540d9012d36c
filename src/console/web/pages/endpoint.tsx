import { Send } from "lucide-react";
import { useState } from "react";
import type { Attempt, SavedEndpoint } from "../../../index.js";
import { useAction } from "../action.js";
import { useFilters } from "../filters.js";
import { dayAndClock } from "../format.js";
import { useLive } from "../live.js";
import { inPortal, t } from "../place.js";
import {
  ActionButton,
  Badge,
  Button,
  Copyable,
  Notice,
  Select,
  Tabs,
  TenantLink,
  Time,
  Writable,
} from "../ui/basics.js";
import { Done, Modal } from "../ui/dialog.js";
import { useEventTypes } from "../ui/filter-bar.js";
import { Empty, Facts, Page } from "../ui/layout.js";
import { Loaded, LoadedPage, type Missing } from "../ui/loaded.js";
import { adviceOn, endpointLabel, outcomeName } from "../words.js";
import { DeliveryList } from "./deliveries.js";
import { TestResult } from "./destination.js";
import { EndpointSettings } from "./endpoint-settings.js";
import { backlogOf, paceOf } from "./endpoints.js";
import { covers, descriptionOf, Example, Patterns } from "./event-types.js";
import { Paused, PauseNotice, Resume } from "./pause.js";
import { SendMissed } from "./replay-missed.js";

type Props = { endpoint: SavedEndpoint };

const MISSING: Missing = {
  title: t("Endpoint not found", "Uç nokta bulunamadı"),
  advice: t(
    "No endpoint has this id. It may have been deleted.",
    "Bu kimliğe sahip bir uç nokta yok. Silinmiş olabilir.",
  ),
  back: ["/endpoints", t("Go to the endpoints", "Uç noktalara git")],
};

export const EndpointPage = ({ id }: { id: string }) => (
  <LoadedPage query={useLive<SavedEndpoint>(`/endpoints/${id}`)} missing={MISSING}>
    {(endpoint) => <Endpoint endpoint={endpoint} />}
  </LoadedPage>
);

function Endpoint({ endpoint }: Props) {
  const { id, url, origin, description, disabledAt } = endpoint;
  const { filters, setFilters } = useFilters();
  const example = (
    <Button>
      <Send />
      {t("Send an example…", "Örnek gönder…")}
    </Button>
  );
  const actions = (
    <Writable>
      <Modal title={t("Send an example", "Örnek gönder")} trigger={example}>
        <SendExample endpoint={endpoint} />
      </Modal>
      <SendMissed endpointId={id} since={endpoint.createdAt} disabled={disabledAt !== null} />
    </Writable>
  );
  const empty = (
    <Empty title={t("Nothing has been sent here yet", "Buraya henüz bir şey gönderilmedi")}>
      <p>
        {t(
          "Give your receiver this endpoint's own signing secret, and then send an example.",
          "Bu uç noktanın kendi imza anahtarını alıcınıza tanımlayın, ardından bir örnek gönderin.",
        )}
      </p>
      <Button onClick={() => setFilters({ tab: "settings" })}>
        {t("Go to the secret", "İmza anahtarına git")}
      </Button>
    </Empty>
  );
  return (
    <Page title={description ?? origin} about={<Copyable text={url} what="URL" />} actions={actions}>
      {endpoint.tenantPaused && <PauseNotice tenantId={endpoint.tenantId} />}
      <Trouble endpoint={endpoint} />
      <Standing endpoint={endpoint} />
      <div className="page-tabs">
        <Tabs
          label={t("View", "Görünüm")}
          value={filters.tab ?? ""}
          options={{ "": t("Deliveries", "Gönderimler"), settings: t("Settings", "Ayarlar") }}
          onChange={(tab) => setFilters({ tab })}
        />
      </div>
      {filters.tab === "settings" ? (
        <EndpointSettings endpoint={endpoint} />
      ) : (
        <DeliveryList endpointId={id} empty={empty} />
      )}
    </Page>
  );
}

function Trouble({ endpoint }: Props) {
  const { disabledAt, pausedBy, health, failingSince, lastFailure } = endpoint;
  const cause = lastFailure && (
    <p>{`${t("Last failure", "Son hata")}: ${outcomeName(lastFailure)}. ${adviceOn(lastFailure)}`}</p>
  );
  if (disabledAt) {
    const locked = inPortal && pausedBy === "operator";
    return (
      <Notice
        tone="bad"
        title={t(
          `Disabled on ${dayAndClock(disabledAt)}, after five days of failures`,
          `Beş gün boyunca hata verdiği için ${dayAndClock(disabledAt)} tarihinde devre dışı bırakıldı`,
        )}
        action={!locked && <Resume owner={endpoint} />}
      >
        {cause}
        <p>
          {t(
            "It gets no new events. Fix it, check it with an example, and enable it. Then send the events that it has missed.",
            "Yeni olay almıyor. Sorunu giderin, bir örnekle deneyin ve etkinleştirin. Ardından kaçırdığı olayları gönderin.",
          )}{" "}
          {locked &&
            t(
              "The operations team has also paused it, so ask them to enable it.",
              "Operasyon ekibi de duraklattığı için etkinleştirmeyi onlardan isteyin.",
            )}
        </p>
      </Notice>
    );
  }
  if (pausedBy) return <Paused owner={endpoint} />;
  if (health !== "failing" || !failingSince) return null;
  return (
    <Notice
      tone="bad"
      title={t(
        `Failing since ${dayAndClock(failingSince)}`,
        `${dayAndClock(failingSince)} tarihinden beri hata veriyor`,
      )}
    >
      {cause}
      <p>
        {t(
          "After five days with no success, it is disabled.",
          "Beş gün boyunca hiç başarılı olmazsa devre dışı bırakılır.",
        )}
      </p>
    </Notice>
  );
}

function Standing({ endpoint }: Props) {
  return (
    <div className="card standing">
      <Facts
        facts={[
          [t("Health", "Durum"), <Badge key="" label={endpointLabel(endpoint)} />],
          [t("Last success", "Son başarı"), <Time key="" at={endpoint.lastSuccessAt} ago />],
          [t("Backlog", "Bekleyen"), backlogOf(endpoint)],
          [t("Pace", "Hız"), paceOf(endpoint)],
          ["Tenant", !inPortal && <TenantLink key="" {...endpoint} />],
          [t("Events", "Olaylar"), <Patterns key="" events={endpoint.events} most={6} />],
        ]}
      />
    </div>
  );
}

const PLAIN_TEST = "webhook.test";

function SendExample({ endpoint: { id, events, headerNames } }: Props) {
  const test = useAction<Attempt>(`/endpoints/${id}/test`);
  const [chosen, choose] = useState<string>();
  return (
    <Loaded query={useEventTypes()}>
      {(all) => {
        const types = all.filter(
          ({ type, example }) => example !== null && events.some((one) => covers(one, type)),
        );
        const type = chosen ?? types[0]?.type ?? PLAIN_TEST;
        const known = types.find((one) => one.type === type);
        return (
          <>
            <p>
              {t(
                "It is signed like any webhook, and has the header X-Webhook-Test. It is not retried or kept.",
                "Her webhook gibi imzalanır ve X-Webhook-Test başlığını taşır. Yeniden denenmez, saklanmaz.",
              )}
            </p>
            <fieldset className="stack" disabled={test.busy}>
              <Select
                label={t("Type", "Tür")}
                value={type}
                options={Object.fromEntries(
                  [...types.map((one) => one.type), PLAIN_TEST].map((name) => [name, name]),
                )}
                onChange={(next) => {
                  choose(next);
                  test.reset();
                }}
              />
            </fieldset>
            {known && (
              <small>
                <bdi>{descriptionOf(known)}</bdi>
              </small>
            )}
            {known && <Example {...known} />}
            <Done>
              <ActionButton kind="primary" action={test} body={{ type }}>
                {t("Send", "Gönder")}
              </ActionButton>
            </Done>
            <TestResult test={test} headerNames={headerNames} withHeaders />
          </>
        );
      }}
    </Loaded>
  );
}
