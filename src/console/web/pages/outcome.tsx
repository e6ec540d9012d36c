// Shows the outcome of a job's or an event's webhook, as one headline and for each destination.
import { Link } from "wouter";
import type { EndpointJudgement } from "../../../index.js";
import type { Judged, Outcome } from "../../routes/outcome.js";
import { counted } from "../format.js";
import { t } from "../place.js";
import { Badge, Notice } from "../ui/basics.js";
import { Empty, Section } from "../ui/layout.js";
import { type Tone, VERDICTS } from "../words.js";
import { endpointsOf } from "./endpoints.js";
import { DeliveryCard, Timeline } from "./timeline.js";
import { VerdictNotice } from "./verdict.js";

type Props = { view: Outcome };

const pathOf = ({ job, event }: Outcome) => (job ? `/jobs/${job.id}` : `/events/${event?.id}`);

/**
 * The current event's deliveries to one destination. A retried job also has those of its earlier event, which the
 * verdicts ignore.
 */
const judgedAt = ({ deliveries, event }: Outcome, endpointId: string | null) =>
  deliveries.filter((one) => one.endpointId === endpointId && one.eventId === event?.id);

/** These endpoints were never meant to get the event. */
const isBystander = ({ verdict }: Judged) => verdict === "filtered" || verdict === "made_later";

/**
 * The verdicts that the headline sums up. For a job with its own or a default URL, the view's verdict is that URL's.
 */
function destinationsOf(view: Outcome) {
  const [own] = judgedAt(view, null);
  return {
    own: own && own.state !== "skipped" ? view : undefined,
    saved: view.endpoints.filter((one) => !isBystander(one)),
  };
}

const OwnVerdict = ({ view }: Props) => (
  <VerdictNotice path={pathOf(view)} judged={view} deliveries={judgedAt(view, null)} />
);

const WORST_FIRST: Tone[] = ["bad", "warn", "info", "plain", "good"];

export function Headline({ view }: Props) {
  const { own, saved } = destinationsOf(view);
  if (view.job && saved.length === 0) return <OwnVerdict view={view} />;
  if (saved.length === 0) {
    return (
      <Notice
        tone="plain"
        title={t("No endpoint took this event", "Bu olayı hiçbir uç nokta almadı")}
        action={
          <Link className="button" href={view.event ? endpointsOf(view.event.tenantId) : "/endpoints"}>
            {t("Go to the endpoints", "Uç noktalara git")}
          </Link>
        }
      >
        <p>
          {t(
            "It is kept, so an endpoint that takes its type can still be sent it.",
            "Olay saklanıyor; bu türü alan bir uç noktaya sonradan gönderilebilir.",
          )}
        </p>
      </Notice>
    );
  }
  const all = [...(own ? [own] : []), ...saved].map(({ verdict }) => verdict);
  const others = all.filter((verdict) => verdict !== "delivered").map((verdict) => VERDICTS[verdict]);
  const arrived = all.length - others.length;
  const total = counted(all.length, "endpoint", "endpoints", "uç nokta");
  const tally = [...new Set(others)].map(
    (label) => `${label[0]}: ${others.filter((one) => one === label).length}`,
  );
  return (
    <Notice
      tone={WORST_FIRST.find((tone) => others.some((label) => label[1] === tone)) ?? "good"}
      title={
        others.length === 0
          ? t(`Delivered to ${total}`, `${total}ya iletildi`)
          : t(`Delivered to ${arrived} of ${total}`, `İletilen: ${arrived} / ${total}`)
      }
    >
      {tally.length > 0 && <p>{tally.join(" · ")}</p>}
    </Notice>
  );
}

export function Destinations({ view }: Props) {
  const { own, saved } = destinationsOf(view);
  const { endpoints } = view;
  const rest = view.deliveries.filter(
    (one) => !endpoints.some(({ endpointId }) => endpointId === one.endpointId),
  );
  return (
    <>
      {view.job && (
        <Section
          title={
            endpoints.length > 0
              ? t("The job's URL, or the default", "İşin URL'si ya da varsayılan URL")
              : t("Deliveries", "Gönderimler")
          }
        >
          {own && saved.length > 0 && <OwnVerdict view={view} />}
          {rest.map((delivery) => (
            <DeliveryCard key={delivery.id} delivery={delivery} paused={view.verdict === "paused"} />
          ))}
          {rest.length === 0 && <Empty title={t("No delivery yet", "Henüz gönderim yok")} />}
        </Section>
      )}
      {endpoints.length > 0 && (
        <Section title={t("Endpoints", "Uç noktalar")}>
          {endpoints.map((endpoint, at) => (
            <AtEndpoint
              key={`${endpoint.endpointId} ${endpoint.url ?? at}`}
              view={view}
              endpoint={endpoint}
            />
          ))}
        </Section>
      )}
    </>
  );
}

function AtEndpoint({ view, endpoint }: Props & { endpoint: EndpointJudgement }) {
  const { endpointId, url, verdict } = endpoint;
  const deliveries = view.deliveries.filter((one) => one.endpointId === endpointId);
  return (
    <article className="card at-endpoint" aria-label={url ?? endpointId}>
      <header className="row">
        <Badge label={VERDICTS[verdict]} />
        {url ? (
          <Link href={`/endpoints/${endpointId}`}>
            <code>{url}</code>
          </Link>
        ) : (
          <>
            <code>{deliveries[0]?.url}</code>
            <small>{t("This endpoint has been deleted.", "Bu uç nokta silindi.")}</small>
          </>
        )}
      </header>
      {verdict !== "filtered" && (
        <VerdictNotice
          path={pathOf(view)}
          judged={{ ...endpoint, verdict }}
          deliveries={judgedAt(view, endpointId)}
        />
      )}
      {deliveries.map((delivery) => (
        <Timeline key={delivery.id} delivery={delivery} paused={verdict === "paused"} />
      ))}
    </article>
  );
}
