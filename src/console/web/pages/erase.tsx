import type { UseMutationResult } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { useLocation } from "wouter";
import type { Task, Tenant } from "../../../index.js";
import { queryClient, useChange } from "../api.js";
import { useFilters } from "../filters.js";
import { counted } from "../format.js";
import { useTask } from "../task.js";
import { Button, Failure, Field, Form, Notice } from "../ui/basics.js";
import { Choices, Modal } from "../ui/layout.js";

type Props = { id: string; erase: UseMutationResult<unknown, Error, object>; children: string };

export function ConfirmErasure({ id, erase, children }: Props) {
  const [typed, setTyped] = useState("");
  return (
    <Form onSubmit={() => erase.mutate({ typed })}>
      <p>{children}</p>
      <p>
        Its id is <code>{id}</code>.
      </p>
      <Field label="Type the id to confirm" value={typed} onChange={({ target }) => setTyped(target.value)} />
      <Failure error={erase.error} />
      <Choices>
        <Button type="submit" kind="danger" disabled={typed.trim() !== id} busy={erase.isPending}>
          Erase for good
        </Button>
      </Choices>
    </Form>
  );
}

/** The tenant's own page ends with the tenant, so the list of tenants shows the progress. */
export function EraseTenant({ tenant: { id, name } }: { tenant: Tenant }) {
  const [, navigate] = useLocation();
  const erase = useChange<Task>(`/tenants/${id}/erase`, (task) => navigate(`/tenants?erasure=${task.id}`));
  return (
    <Modal title={`Erase ${name}`} trigger={<Button kind="danger">Erase…</Button>}>
      <ConfirmErasure id={id} erase={erase}>
        Its jobs, results, deliveries, settings and sign-ins are erased for good. Pending webhooks are not
        sent.
      </ConfirmErasure>
    </Modal>
  );
}

export function ErasureProgress() {
  const { data: task } = useTask(useFilters().filters.erasure);
  const done = task?.state === "done";
  useEffect(() => {
    if (done) queryClient.invalidateQueries();
  }, [done]);
  if (!task) return null;
  const jobs = counted(task.count, "job", "jobs", "");
  if (done) return <Notice tone="good" role="status" title={`The tenant is erased, with ${jobs}`} />;
  return task.state === "running" ? (
    <Notice tone="info" role="status" title={`Erasing: ${jobs} so far. It goes on if you leave this page.`} />
  ) : (
    <Notice
      tone="warn"
      role="alert"
      title={`The erasure was interrupted after ${jobs}. Erase the tenant again to finish it.`}
    />
  );
}
