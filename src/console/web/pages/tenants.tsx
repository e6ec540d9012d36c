import { Plus } from "lucide-react";
import { useDeferredValue, useState } from "react";
import { v7 as newId } from "uuid";
import { Link, useLocation } from "wouter";
import type { SignInLink, Tenant } from "../../../index.js";
import { ApiError, withParams } from "../api.js";
import { useFilters } from "../filters.js";
import { dayAndClock, shortId } from "../format.js";
import { useLive } from "../live.js";
import { Badge, Button, Copyable, Field, Notice, Time, Writable } from "../ui/basics.js";
import { Confirm, Done, Modal } from "../ui/dialog.js";
import { DraftForm, useDraft } from "../ui/draft.js";
import { Empty, Page, Section } from "../ui/layout.js";
import { List, type Page as Rows } from "../ui/list.js";
import { type Label, VERDICTS } from "../words.js";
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
        leftAs={filters.search ? undefined : "Erased"}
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
          ["Id", ({ id }) => <code title={id}>{shortId(id)}</code>, "name"],
          ["Default URL", (row) => row.defaultCallbackUrl?.split("?")[0] ?? "—", "name wide"],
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

type Created = { id: string; apiKey: string; webhookSecret: string };

function NewTenant() {
  const [, navigate] = useLocation();
  const [name, setName] = useState("");
  const [typedId, setTypedId] = useState("");
  // The page generates the id, so that a retry after a lost response cannot create a second tenant.
  const [ownId] = useState(() => newId());
  const id = typedId.trim() || ownId;
  const search = useDeferredValue(name.trim());
  const { data: similar } = useLive<Rows<Tenant>>(search ? withParams("/tenants", { search }) : undefined, {
    pollMs: false,
  });
  const nameTaken = similar?.items.some(
    (other) => other.id !== id && other.name.toLowerCase() === search.toLowerCase(),
  );

  const result = ({ apiKey, webhookSecret }: Created) => (
    <>
      <p>Copy the API key now: it is not shown again.</p>
      <Shown name="API key" text={apiKey} />
      <Shown name="Signing secret" text={webhookSecret} />
      <div className="row end">
        <Button steady kind="primary" onClick={() => navigate(`/tenants/${id}`)}>
          Open its settings
        </Button>
      </div>
    </>
  );
  const explain = (error: Error) =>
    error instanceof ApiError &&
    error.code === "id_taken" && (
      <Notice
        tone="warn"
        role="alert"
        title={id === ownId ? "Your first try created this tenant" : "A tenant has this id already"}
      >
        <p>
          <Link href={`/tenants/${id}`}>Open its settings</Link>
          {id === ownId && " to make a new API key, since the first one was lost with the answer."}
        </p>
      </Notice>
    );
  return (
    <Confirm path="/tenants" body={{ name, id }} label="Create" result={result} explain={explain} shownOnce>
      <Field
        label="Name"
        required
        hint={nameTaken ? "Another tenant has this name already." : undefined}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      <Field
        label="Id"
        hint="Optional: its id in your own application."
        value={typedId}
        onChange={({ target }) => setTypedId(target.value)}
      />
    </Confirm>
  );
}

/** The part of a tenant's settings that only operators have. */
export function TenantAdministration({ tenant }: { tenant: Tenant }) {
  const name = useDraft({
    path: `/tenants/${tenant.id}`,
    stored: tenant,
    read: ({ name }) => name,
    write: (name) => ({ name }),
  });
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
        <DraftForm draft={name}>
          <Field
            label="Name"
            required
            value={name.value}
            onChange={({ target }) => name.edit(target.value)}
          />
        </DraftForm>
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
  const result = ({ url, expiresAt }: SignInLink) => (
    <>
      <Shown name="Portal link" text={url} />
      <p>It works once, until {dayAndClock(expiresAt)}, and opens a sign-in of 12 hours.</p>
      <Done />
    </>
  );
  return (
    <Confirm
      path={`/tenants/${id}/portal-link`}
      body={{ name, readOnly }}
      label="Make the link"
      result={result}
    >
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
    </Confirm>
  );
}

function ApiKey({ tenant: { id, hasApiKey } }: { tenant: Tenant }) {
  const result = ({ apiKey }: { apiKey: string }) => (
    <>
      <Shown name="API key" text={apiKey} />
      <p>Copy it now: it is not shown again.</p>
      <Done />
    </>
  );
  return (
    <Confirm
      path={`/tenants/${id}/api-key`}
      label={hasApiKey ? "Rotate" : "Create"}
      danger={hasApiKey}
      result={result}
      shownOnce
    >
      <p>
        {hasApiKey
          ? "The old key stops working at once. The tenant's uploads and polls are refused until it has the new one."
          : "The key lets the tenant upload documents and poll its jobs."}
      </p>
    </Confirm>
  );
}
