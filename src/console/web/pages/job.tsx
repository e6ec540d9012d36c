import { Eye } from "lucide-react";
import { Link, useLocation } from "wouter";
import type { Attempt, DeliveryWithAttempts, Job, Payload } from "../../../index.js";
import type { JobView } from "../../routes/jobs.js";
import { useChange, useLive, withParams } from "../api.js";
import { duration, shortId } from "../format.js";
import { inPortal, t } from "../place.js";
import { Badge, Button, Code, Copyable, Failure, TenantLink, Time, Writable } from "../ui/basics.js";
import { Empty, Facts, Loaded, Modal, Page, Section } from "../ui/layout.js";
import { deliveryLabel, outcomeName } from "../words.js";
import { ConfirmErasure } from "./erase.js";
import { jobLabel } from "./jobs.js";
import { VerdictNotice } from "./verdict.js";

export const JobPage = ({ id }: { id: string }) => (
  <Loaded query={useLive<JobView>(`/jobs/${id}`, 2000)}>
    {(view) => (
      <Page
        title={view.job.externalItemRef ?? view.job.id}
        actions={
          !inPortal && (
            <Writable>
              <EraseJob id={id} />
            </Writable>
          )
        }
      >
        <VerdictNotice view={view} />
        <div className="columns">
          <div>
            <Section title={t("Deliveries", "Gönderimler")}>
              {view.deliveries.map((delivery) => (
                <Timeline key={delivery.id} delivery={delivery} paused={view.verdict === "paused"} />
              ))}
              {view.deliveries.length === 0 && <Empty title={t("No delivery yet", "Henüz gönderim yok")} />}
            </Section>
            <PayloadSection key={view.job.status} job={view.job} />
          </div>
          <Section title={t("Job", "İş")}>
            <JobFacts {...view} />
          </Section>
        </div>
      </Page>
    )}
  </Loaded>
);

const JobFacts = ({ job, deliveries: [last] }: JobView) => (
  <Facts
    facts={[
      [t("Status", "Durum"), <Badge key="" label={jobLabel(job)} />],
      [t("Error", "Hata"), job.errorCode && `${job.errorCode}: ${job.errorMessage}`],
      [t("Job id", "İş kimliği"), <Copyable key="" text={job.id} what={t("job id", "iş kimliği")} />],
      ["webhook-id", last && <Copyable key="" text={last.webhookId} what="webhook-id" />],
      ["Tenant", !inPortal && <TenantLink key="" {...job} />],
      [
        t("Batch", "Grup"),
        job.batchId && (
          <Link key="" href={withParams("/jobs", { batch: job.batchId })}>
            <bdi>{job.externalBatchRef ?? shortId(job.batchId)}</bdi>
          </Link>
        ),
      ],
      [t("Pages", "Sayfa"), job.pageCount?.toString()],
      [t("Created", "Oluşturulma"), <Time key="" at={job.createdAt} />],
      [t("Deadline", "Son tarih"), job.deadline && <Time key="" at={job.deadline} />],
      [t("Finished", "Bitiş"), job.finishedAt && <Time key="" at={job.finishedAt} />],
    ]}
  />
);

/** Newest first, so the next attempt is at the top. */
function Timeline({ delivery, paused }: { delivery: DeliveryWithAttempts; paused: boolean }) {
  const { url, nextAttemptAt, attempts, attemptCount, pruned } = delivery;
  const scheduled = nextAttemptAt && !paused && Date.parse(nextAttemptAt) > Date.now();
  return (
    <article className="card">
      <header className="row">
        <Badge label={deliveryLabel(delivery)} />
        {url && <code>POST {url}</code>}
      </header>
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
    </article>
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
    {attempt.responseExcerpt && <pre className="excerpt">{attempt.responseExcerpt}</pre>}
  </li>
);

function PayloadSection({ job }: { job: Job }) {
  const query = useLive<Payload>(`/jobs/${job.id}/payload`, false);
  const reveal = useChange<Payload>(`/jobs/${job.id}/reveal`);
  const button = job.status === "completed" && !reveal.data && (
    <Button busy={reveal.isPending} onClick={() => reveal.mutate({})}>
      <Eye />
      {t("Reveal result links", "Sonuç bağlantılarını göster")}
    </Button>
  );
  return (
    <Section
      title={t("Payload", "İçerik")}
      about={t(
        "As a poll or a replay would give it now.",
        "Şu an sorgulandığında ya da yeniden gönderildiğinde alacağınız hâli.",
      )}
      actions={<Writable>{button}</Writable>}
    >
      <Failure error={reveal.error} />
      <Loaded query={query}>
        {(payload) => (
          <Code text={JSON.stringify(reveal.data ?? payload, null, 2)} what={t("payload", "içerik")} />
        )}
      </Loaded>
    </Section>
  );
}

function EraseJob({ id }: { id: string }) {
  const [, navigate] = useLocation();
  const erase = useChange(`/jobs/${id}/erase`, () => navigate("/jobs", { replace: true }));
  return (
    <Modal title="Erase this job" trigger={<Button>Erase…</Button>}>
      <ConfirmErasure id={id} erase={erase}>
        Its document, result, deliveries and attempts are erased for good.
      </ConfirmErasure>
    </Modal>
  );
}
