import { Eye } from "lucide-react";
import { Link } from "wouter";
import type { Job, Payload } from "../../../index.js";
import type { JobView } from "../../routes/jobs.js";
import { useAction } from "../action.js";
import { withParams } from "../api.js";
import { shortId } from "../format.js";
import { useLive } from "../live.js";
import { inPortal, t } from "../place.js";
import { ActionButton, Badge, Code, Copyable, Failure, TenantLink, Time, Writable } from "../ui/basics.js";
import { Facts, Page, Section } from "../ui/layout.js";
import { Loaded, LoadedPage, type Missing } from "../ui/loaded.js";
import { EraseJob } from "./erase.js";
import { jobLabel } from "./jobs.js";
import { Destinations, Headline } from "./outcome.js";

const MISSING: Missing = {
  title: t("Job not found", "İş bulunamadı"),
  advice: inPortal
    ? t("This account has no job with this id.", "Bu hesapta bu kimliğe sahip bir iş yok.")
    : "No job has this id. It may be mistyped, erased or past its retention.",
  back: ["/jobs", t("Go to the list of jobs", "İş listesine git")],
};

export const JobPage = ({ id }: { id: string }) => (
  <LoadedPage query={useLive<JobView>(`/jobs/${id}`, { pollMs: 2000 })} missing={MISSING}>
    {(view) => (
      <Page
        title={view.job.externalItemRef ?? view.job.id}
        actions={
          !inPortal && (
            <Writable>
              <EraseJob view={view} />
            </Writable>
          )
        }
      >
        <Headline view={view} />
        <div className="columns">
          <div>
            <Destinations view={view} />
            <PayloadSection key={`${view.job.status} ${view.job.finishedAt}`} job={view.job} />
          </div>
          <Section title={t("Job", "İş")}>
            <JobFacts {...view} />
          </Section>
        </div>
      </Page>
    )}
  </LoadedPage>
);

const JobFacts = ({ job, event }: JobView) => (
  <Facts
    facts={[
      [t("Status", "Durum"), <Badge key="" label={jobLabel(job)} />],
      [t("Error", "Hata"), job.errorCode && `${job.errorCode}: ${job.errorMessage}`],
      [
        t("Ref", "Referans"),
        job.externalItemRef && <Copyable key="" text={job.externalItemRef} what={t("ref", "referans")} />,
      ],
      [t("Job id", "İş kimliği"), <Copyable key="" text={job.id} what={t("job id", "iş kimliği")} />],
      ["webhook-id", event && <Copyable key="" text={event.webhookId} what="webhook-id" />],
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

function PayloadSection({ job }: { job: Job }) {
  const query = useLive<Payload>(`/jobs/${job.id}/payload`, { pollMs: false });
  const reveal = useAction<Payload>(`/jobs/${job.id}/reveal`);
  const button = job.status === "completed" && !reveal.answer && (
    <ActionButton action={reveal}>
      <Eye />
      {t("Reveal result links", "Sonuç bağlantılarını göster")}
    </ActionButton>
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
          <Code text={JSON.stringify(reveal.answer ?? payload, null, 2)} what={t("payload", "içerik")} />
        )}
      </Loaded>
    </Section>
  );
}
