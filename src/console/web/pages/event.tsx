import { Eye } from "lucide-react";
import { Link, Redirect } from "wouter";
import type { Event } from "../../../index.js";
import type { Body, EventView } from "../../routes/events.js";
import { useAction } from "../action.js";
import { withParams } from "../api.js";
import { useLive } from "../live.js";
import { inPortal, t } from "../place.js";
import { ActionButton, Code, Copyable, Failure, TenantLink, Time, Writable } from "../ui/basics.js";
import { Facts, Page, Section } from "../ui/layout.js";
import { Loaded, LoadedPage, type Missing } from "../ui/loaded.js";
import { Destinations, Headline } from "./outcome.js";

const MISSING: Missing = {
  title: t("Event not found", "Olay bulunamadı"),
  advice: t(
    "No event has this id. It may be mistyped, erased or too old to be kept.",
    "Bu kimliğe sahip bir olay yok. Yanlış yazılmış, silinmiş ya da saklama süresi dolmuş olabilir.",
  ),
  back: ["/events", t("Go to the list of events", "Olay listesine git")],
};

export const EventPage = ({ id }: { id: string }) => (
  <LoadedPage query={useLive<EventView>(`/events/${id}`, { pollMs: 2000 })} missing={MISSING}>
    {(view) =>
      view.job ? (
        <Redirect href={`/jobs/${view.job.id}`} replace />
      ) : (
        <Page title={view.event.type} about={view.event.ref && <bdi>{view.event.ref}</bdi>}>
          <Headline view={view} />
          <div className="columns">
            <div>
              <Destinations view={view} />
              <BodySection id={view.event.id} />
            </div>
            <Section title={t("Event", "Olay")}>
              <EventFacts event={view.event} />
            </Section>
          </div>
        </Page>
      )
    }
  </LoadedPage>
);

const EventFacts = ({ event }: { event: Event }) => (
  <Facts
    facts={[
      [
        t("Type", "Tür"),
        <Link
          key=""
          translate="no"
          href={withParams("/events", { type: event.type, tenant: inPortal ? undefined : event.tenantId })}
        >
          {event.type}
        </Link>,
      ],
      [t("Ref", "Referans"), event.ref && <Copyable key="" text={event.ref} what={t("ref", "referans")} />],
      [
        t("Event id", "Olay kimliği"),
        <Copyable key="" text={event.id} what={t("event id", "olay kimliği")} />,
      ],
      ["webhook-id", <Copyable key="" text={event.webhookId} what="webhook-id" />],
      ["Tenant", !inPortal && <TenantLink key="" {...event} />],
      [t("Created", "Oluşturulma"), <Time key="" at={event.createdAt} />],
    ]}
  />
);

/** The body is fetched separately, so that the rest of the page still shows if a host's hook fails to build it. */
function BodySection({ id }: { id: string }) {
  const query = useLive<Body>(`/events/${id}/payload`, { pollMs: false });
  const reveal = useAction<Body>(`/events/${id}/reveal`);
  const button = query.data?.hasLinks && !reveal.answer && (
    <ActionButton action={reveal}>
      <Eye />
      {t("Reveal links", "Bağlantıları göster")}
    </ActionButton>
  );
  return (
    <Section
      title={t("Body", "Gövde")}
      about={t("As a replay would send it now.", "Şu an yeniden gönderildiğinde alacağınız hâli.")}
      actions={<Writable>{button}</Writable>}
    >
      <Failure error={reveal.error} />
      <Loaded query={query}>
        {(body) => (
          <Code text={JSON.stringify((reveal.answer ?? body).payload, null, 2)} what={t("body", "gövde")} />
        )}
      </Loaded>
    </Section>
  );
}
