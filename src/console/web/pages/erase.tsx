import { useEffect } from "react";
import { useLocation } from "wouter";
import type { Task, Tenant } from "../../../index.js";
import type { TenantBacklog } from "../../routes/backlog.js";
import type { JobView } from "../../routes/jobs.js";
import { queryClient } from "../api.js";
import { useFilters } from "../filters.js";
import { counted, webhooks } from "../format.js";
import { useLive } from "../live.js";
import { useTasks } from "../task.js";
import { Button, Notice } from "../ui/basics.js";
import { Confirm, Modal } from "../ui/dialog.js";
import { Loaded } from "../ui/loaded.js";

const ERASE = { label: "Erase for good", danger: true };
const jobs = (count: number) => counted(count, "job", "jobs", "");

export function EraseJob({ view: { job, deliveries } }: { view: JobView }) {
  const [, navigate] = useLocation();
  const pending = deliveries.filter(({ state }) => state === "pending").length;
  return (
    <Modal title="Erase this job" trigger={<Button>Erase…</Button>}>
      <Confirm
        {...ERASE}
        path={`/jobs/${job.id}/erase`}
        typed={job.id}
        onDone={() => navigate("/jobs", { replace: true })}
      >
        <p>
          Its document, its result and its {counted(deliveries.length, "delivery", "deliveries", "")} are
          erased for good. {pending > 0 && `${webhooks(pending)} will never be sent.`}
        </p>
      </Confirm>
    </Modal>
  );
}

export const EraseTenant = ({ tenant: { id, name } }: { tenant: Tenant }) => (
  <Modal title={`Erase ${name}`} trigger={<Button kind="danger">Erase…</Button>}>
    <ConfirmTenantErasure id={id} />
  </Modal>
);

/** The tenant's page disappears with the tenant, so the list of tenants shows the erasure's progress. */
function ConfirmTenantErasure({ id }: { id: string }) {
  const [, navigate] = useLocation();
  const size = useLive<{ jobs: number; events?: number }>(`/tenants/${id}/erase`, { pollMs: false });
  const { data: backlog } = useLive<TenantBacklog>(`/tenants/${id}/backlog`);
  return (
    <Confirm<Task>
      {...ERASE}
      path={`/tenants/${id}/erase`}
      typed={id}
      ready={size.data !== undefined && backlog !== undefined}
      onDone={(task) => navigate(`/tenants?erasure=${task.id}`)}
    >
      <Loaded query={size}>
        {(data) => (
          <p>
            Its <b>{jobs(data.jobs)}</b>
            {data.events ? " " : ", "}
            {data.events && (
              <>
                and <b>{counted(data.events, "published event", "published events", "")}</b>,{" "}
              </>
            )}
            with their results and deliveries, and its endpoints, settings and sign-ins are erased for good.{" "}
            {backlog && backlog.total > 0 && (
              <b>{webhooks(backlog.total, backlog.more)} will never be sent.</b>
            )}
          </p>
        )}
      </Loaded>
    </Confirm>
  );
}

export function ErasureProgress() {
  const { erasure } = useFilters().filters;
  const task = useTasks(erasure ? [erasure] : undefined).data?.[0];
  const done = task?.state === "done";
  useEffect(() => {
    if (done) queryClient.invalidateQueries();
  }, [done]);
  if (!task) return null;
  const count = jobs(task.count);
  if (done) return <Notice tone="good" role="status" title={`The tenant is erased, with ${count}`} />;
  return task.state === "running" ? (
    <Notice
      tone="info"
      role="status"
      title={`Erasing: ${count} so far. It goes on if you leave this page.`}
    />
  ) : (
    <Notice
      tone="warn"
      role="alert"
      title={`The erasure was interrupted after ${count}. Erase the tenant again to finish it.`}
    />
  );
}
