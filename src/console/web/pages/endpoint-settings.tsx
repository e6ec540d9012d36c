import { useState } from "react";
import { useLocation } from "wouter";
import type { SavedEndpoint } from "../../../index.js";
import { useSession } from "../api.js";
import { waitingAt } from "../backlog.js";
import { webhooks } from "../format.js";
import { originOf } from "../origin.js";
import { t } from "../place.js";
import { Button, Copyable, Writable } from "../ui/basics.js";
import { Confirm, Modal } from "../ui/dialog.js";
import { DraftForm, useDraft } from "../ui/draft.js";
import { Section } from "../ui/layout.js";
import { AddressFields } from "./add-endpoint.js";
import { DroppedHeaders, Headers, Rate } from "./destination.js";
import { endpointsOf } from "./endpoints.js";
import { TypePicker } from "./event-types.js";
import { PauseSection } from "./pause.js";
import { Secret } from "./secret.js";
import { Verifying } from "./settings.js";

type Props = { path: string; endpoint: SavedEndpoint };

export function EndpointSettings({ endpoint }: { endpoint: SavedEndpoint }) {
  const path = `/endpoints/${endpoint.id}`;
  return (
    <div className="columns even">
      <fieldset className="settings" disabled={useSession().readOnly}>
        <Secret path={path} rotatesAt={endpoint.secretRotatesAt} />
        <Address path={path} endpoint={endpoint} />
        <Types path={path} endpoint={endpoint} />
        <Headers path={path} stored={endpoint} />
        <Rate path={path} stored={endpoint} />
        {!endpoint.disabledAt && <PauseSection owner={endpoint} />}
        <Writable>
          <Delete path={path} endpoint={endpoint} />
        </Writable>
      </fieldset>
      <Verifying />
    </div>
  );
}

function Pending({ endpoint, words }: { endpoint: SavedEndpoint; words(count: string): string }) {
  const { total, more } = waitingAt(endpoint);
  return (
    <strong>
      {total > 0
        ? words(webhooks(total, more))
        : t("No webhook is pending for it.", "Bu uç nokta için bekleyen webhook yok.")}
    </strong>
  );
}

function Address({ path, endpoint }: Props) {
  const draft = useDraft({
    path,
    stored: endpoint,
    read: ({ url, description }) => ({ url, description: description ?? "" }),
    write: (address) => address,
    describe: ({ url, description }) => `${url} ${description}`,
  });
  const [asking, setAsking] = useState(false);
  const origin = originOf(draft.value.url.trim());
  const dropsHeaders = endpoint.headerNames.length > 0 && origin !== null && origin !== endpoint.origin;
  return (
    <Section
      title={t("Address", "Adres")}
      about={t(
        "Pending webhooks follow a change of the URL.",
        "URL'yi değiştirirseniz bekleyen webhook'lar yeni adrese gider.",
      )}
    >
      <DraftForm draft={draft} ask={dropsHeaders && (() => setAsking(true))}>
        <AddressFields value={draft.value} onChange={draft.edit} />
        <small>
          {t("Id", "Kimlik")}: <Copyable text={endpoint.id} what={t("endpoint id", "uç nokta kimliği")} />
        </small>
      </DraftForm>
      {asking && (
        <Modal
          title={t("Move to another server", "Başka bir sunucuya taşı")}
          onClose={() => setAsking(false)}
        >
          <Confirm {...draft.request} label={t("Change the URL", "URL'yi değiştir")} danger>
            <Pending
              endpoint={endpoint}
              words={(count) =>
                t(`${count} still pending will go to the new URL.`, `Bekleyen ${count} yeni URL'ye gidecek.`)
              }
            />
            <DroppedHeaders names={endpoint.headerNames} />
          </Confirm>
        </Modal>
      )}
    </Section>
  );
}

function Types({ path, endpoint }: Props) {
  const draft = useDraft({
    path,
    stored: endpoint,
    read: ({ events }) => events.toSorted(),
    write: (events) => ({ events }),
    describe: (events) => events.join(", "),
  });
  return (
    <Section
      title={t("Events", "Olaylar")}
      about={t(
        "A change applies to the events that follow it.",
        "Değişiklik, bundan sonraki olaylar için geçerlidir.",
      )}
    >
      <DraftForm draft={draft}>
        <TypePicker value={draft.value} onChange={draft.edit} />
      </DraftForm>
    </Section>
  );
}

function Delete({ path, endpoint }: Props) {
  const [, navigate] = useLocation();
  const label = t("Delete the endpoint", "Uç noktayı sil");
  return (
    <Section
      title={t("Delete", "Silme")}
      about={t("Its deliveries stay in the history.", "Gönderimleri geçmişte kalır.")}
      actions={
        <Modal title={label} trigger={<Button>{t("Delete…", "Sil…")}</Button>}>
          <Confirm
            path={`${path}/delete`}
            label={label}
            danger
            onDone={() => navigate(endpointsOf(endpoint.tenantId))}
          >
            <code>{endpoint.url}</code>
            <Pending
              endpoint={endpoint}
              words={(count) =>
                t(`${count} still pending will be cancelled.`, `Bekleyen ${count} iptal edilecek.`)
              }
            />
            <p>
              {t(
                "Its secret and its headers are erased. This cannot be undone. To stop it only for a while, pause it.",
                "İmza anahtarı ve başlıkları silinir. Bu işlem geri alınamaz. Geçici olarak durdurmak için duraklatın.",
              )}
            </p>
          </Confirm>
        </Modal>
      }
    />
  );
}
