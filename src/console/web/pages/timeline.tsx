import type { Attempt, DeliveryWithAttempts } from "../../../index.js";
import { duration } from "../format.js";
import { t } from "../place.js";
import { Badge, Excerpt, Time } from "../ui/basics.js";
import { deliveryLabel, outcomeName } from "../words.js";

type Props = { delivery: DeliveryWithAttempts; paused: boolean };

export const DeliveryCard = ({ delivery, paused }: Props) => (
  <article className="card">
    <header className="row">
      <Badge label={deliveryLabel(delivery)} />
      {delivery.url && <code>POST {delivery.url}</code>}
    </header>
    <Timeline delivery={delivery} paused={paused} />
  </article>
);

/** Newest first, so the next attempt is at the top. */
export function Timeline({ delivery, paused }: Props) {
  const { url, nextAttemptAt, attempts, attemptCount, pruned } = delivery;
  const scheduled = nextAttemptAt && !paused && Date.parse(nextAttemptAt) > Date.now();
  return (
    <ol className="timeline">
      {delivery.state === "pending" && (
        <li className="next">
          <div className="line">
            <strong>{t(`Attempt ${attemptCount + 1}`, `${attemptCount + 1}. deneme`)}</strong>
            <small>{scheduled ? <Time at={nextAttemptAt} ago /> : t("is next", "sırada")}</small>
            {scheduled && <Time at={nextAttemptAt} />}
          </div>
        </li>
      )}
      {attempts.toReversed().map((attempt) => (
        <AttemptItem key={attempt.number} attempt={attempt} />
      ))}
      {pruned && attemptCount > 0 && (
        <li>
          {t("Its attempts are too old to be kept. The last:", "Denemeler artık saklanmıyor. Sonuncusu:")}{" "}
          {outcomeName(delivery)}
        </li>
      )}
      <li>
        <div className="line">
          {url ? t("Queued", "Sıraya alındı") : t("Not sent", "Gönderilmedi")}
          <Time at={delivery.createdAt} />
        </div>
      </li>
    </ol>
  );
}

const AttemptItem = ({ attempt }: { attempt: Attempt }) => (
  <li className={attempt.error ? "bad" : "good"}>
    <div className="line">
      <strong>{outcomeName(attempt)}</strong>
      <small>
        {t(`attempt ${attempt.number}`, `${attempt.number}. deneme`)} · {duration(attempt.durationMs / 1000)}
      </small>
      <Time at={attempt.startedAt} />
    </div>
    <Excerpt text={attempt.responseExcerpt} />
  </li>
);
