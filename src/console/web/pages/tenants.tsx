import { Plus } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import type { SignInLink, Tenant } from "../../../index.js";
import { useChange } from "../api.js";
import { useFilters } from "../filters.js";
import { clock, shortId } from "../format.js";
import { Badge, Button, Copyable, Failure, Field, Form, Time, Writable } from "../ui/basics.js";
import { Choices, Empty, Modal, Page, Section } from "../ui/layout.js";
import { List } from "../ui/list.js";
import { type Label, VERDICTS } from "../words.js";
import { useDraft } from "./destination.js";
import { EraseTenant, ErasureProgress } from "./erase.js";

function labelOf({ erasing, paused }: Tenant): Label {
  if (erasing) return ["Erasing", "bad"];
  return paused ? VERDICTS.paused : ["Active", "good"];
}

export function Tenants() {
  const { filters, setFilters } = useFilters();
  const create = (
    <Button kind="primary">
      <Plus />
      New tenant
    </Button>
  );
  return (
    <Page
      title="Tenants"
      actions={
        <Writable>
          <Modal title="New tenant" trigger={create}>
            <NewTenant />
          </Modal>
        </Writable>
      }
    >
      <ErasureProgress />
      <div className="row">
        <input
          type="search"
          aria-label="Filter by name or id"
          placeholder="Filter by name or id"
          value={filters.search ?? ""}
          onChange={({ target }) => setFilters({ search: target.value }, { replace: true })}
        />
      </div>
      <List<Tenant>
        path="/tenants"
        params={{ search: filters.search?.trim() }}
        showsChanges
        keyOf={({ id }) => id}
        columns={[
          ["Status", (row) => <Badge label={labelOf(row)} />, "state"],
          [
            "Name",
            ({ id, name }) => (
              <Link href={`/tenants/${id}`}>
                <bdi>{name}</bdi>
              </Link>
            ),
            "main",
          ],
          ["Id", ({ id }) => <code>{shortId(id)}</code>],
          ["Default URL", (row) => row.defaultCallbackUrl?.split("?")[0] ?? "—", "wraps wide"],
          ["Created", (row) => <Time at={row.createdAt} />, "time wide"],
        ]}
        empty={
          filters.search ? (
            <Empty title="No tenant matches" />
          ) : (
            <Empty title="No tenants yet">
              A tenant is one customer, with its own API key, secret and default URL.
            </Empty>
          )
        }
      />
    </Page>
  );
}

const Shown = ({ name, text }: { name: string; text: string }) => (
  <div className="field">
    <strong>{name}</strong>
    <Copyable boxed text={text} what={name} />
  </div>
);

function NewTenant() {
  const [name, setName] = useState("");
  const [id, setId] = useState("");
  const create = useChange<{ id: string; apiKey: string; webhookSecret: string }>("/tenants");
  if (create.data) {
    return (
      <>
        <p>Copy the API key now: it is not shown again.</p>
        <Shown name="API key" text={create.data.apiKey} />
        <Shown name="Signing secret" text={create.data.webhookSecret} />
        <div className="row end">
          <Link className="button primary" href={`/tenants/${create.data.id}`}>
            Open its settings
          </Link>
        </div>
      </>
    );
  }
  return (
    <Form onSubmit={() => create.mutate({ name, id: id.trim() || undefined })}>
      <Field label="Name" required value={name} onChange={({ target }) => setName(target.value)} />
      <Field
        label="Id"
        hint="Optional: its id in your own application."
        value={id}
        onChange={({ target }) => setId(target.value)}
      />
      <Failure error={create.error} />
      <Choices>
        <Button type="submit" kind="primary" busy={create.isPending}>
          Create
        </Button>
      </Choices>
    </Form>
  );
}

/** The part of a tenant's settings that only operators have. */
export function TenantAdministration({ tenant }: { tenant: Tenant }) {
  const { value: name, edit, save, footer } = useDraft(tenant, tenant.name);
  const newKey = tenant.hasApiKey ? "Rotate the API key" : "Create an API key";
  return (
    <>
      <Section
        title="Portal"
        about="A link that lets the tenant see its webhooks and change the settings above."
        actions={
          <Modal title="Make a portal link" trigger={<Button>Make a link…</Button>}>
            <PortalLink id={tenant.id} />
          </Modal>
        }
      />
      <Section
        title="API key"
        about={
          tenant.hasApiKey ? "For uploads and polling. Only its hash is stored." : "This tenant has none."
        }
        actions={
          <Modal title={newKey} trigger={<Button>{tenant.hasApiKey ? "Rotate…" : "Create…"}</Button>}>
            <ApiKey tenant={tenant} />
          </Modal>
        }
      />
      <Section title="Tenant">
        <Form onSubmit={() => save({ name })}>
          <Field label="Name" required value={name} onChange={({ target }) => edit(target.value)} />
          {footer()}
        </Form>
      </Section>
      <Section
        title="Erase"
        about="Removes the tenant and all that we hold of it."
        actions={<EraseTenant tenant={tenant} />}
      />
    </>
  );
}

function PortalLink({ id }: { id: string }) {
  const [name, setName] = useState("");
  const [readOnly, setReadOnly] = useState(false);
  const create = useChange<SignInLink>(`/tenants/${id}/portal-link`);
  if (create.data) {
    return (
      <>
        <Shown name="Portal link" text={create.data.url} />
        <p>It works once, until {clock(create.data.expiresAt)}, and opens a sign-in of 12 hours.</p>
        <Choices />
      </>
    );
  }
  return (
    <Form onSubmit={() => create.mutate({ name, readOnly })}>
      <Field
        label="Who is it for?"
        hint="Optional: the name in the audit log."
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <label className="check">
        <input type="checkbox" checked={readOnly} onChange={({ target }) => setReadOnly(target.checked)} />
        Read-only: no changes, secrets or result links
      </label>
      <Failure error={create.error} />
      <Choices>
        <Button type="submit" kind="primary" busy={create.isPending}>
          Make the link
        </Button>
      </Choices>
    </Form>
  );
}

function ApiKey({ tenant: { id, hasApiKey } }: { tenant: Tenant }) {
  const rotate = useChange<{ apiKey: string }>(`/tenants/${id}/api-key`);
  if (rotate.data) {
    return (
      <>
        <Shown name="API key" text={rotate.data.apiKey} />
        <p>Copy it now: it is not shown again.</p>
        <Choices />
      </>
    );
  }
  return (
    <Form onSubmit={() => rotate.mutate({})}>
      <p>
        {hasApiKey
          ? "The old key stops working at once."
          : "The key lets the tenant upload documents and poll its jobs."}
      </p>
      <Failure error={rotate.error} />
      <Choices>
        <Button type="submit" kind={hasApiKey ? "danger" : "primary"} busy={rotate.isPending}>
          {hasApiKey ? "Rotate" : "Create"}
        </Button>
      </Choices>
    </Form>
  );
}
