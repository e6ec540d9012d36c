export type { Activity, ActivityFilter } from "./admin/activity.js";
export type { AuditEntry, NewAuditEntry } from "./admin/audit.js";
export type { ConsoleLinkOptions, PortalLinkOptions, SignIn, SignInLink } from "./admin/sign-ins.js";
export type { Page, Paging, Time } from "./db/page.js";
export type { Transaction } from "./db/transaction.js";
export { DELIVERY_STATES, type DeliveryState } from "./deliveries/list.js";
export type { HeadersFor } from "./deliveries/request.js";
export { createDocsfra, type Docsfra, type WorkerRole } from "./docsfra.js";
export type { Document, ProcessDocument, Reading } from "./documents/process-document.js";
export type { Submission } from "./documents/submit.js";
export type { FormatEvent } from "./events/body.js";
export type { EventType } from "./events/catalogue.js";
export type { Declaration, Declarations, NewEvent } from "./events/declaration.js";
export type { FeedEvent, FeedOptions, FeedPage } from "./events/feed.js";
export type { Event, EventFilter, EventWithBody } from "./events/read.js";
export type { WaitOptions } from "./events/waiting.js";
export type { NewBatch, NewJob } from "./jobs/create.js";
export type { ImportedJob } from "./jobs/import.js";
export type { JobStatus, Payload } from "./jobs/payload.js";
export { JOB_STATUSES } from "./jobs/payload.js";
export type { Job, JobFilter } from "./jobs/read.js";
export type { Link, Links, ResultLinks } from "./jobs/result-links.js";
export type { Completion, Failure, Finished, Retried, Started } from "./jobs/transition.js";
export type { Alert, OnAlert } from "./operations/alerts.js";
export type { Attempt, Delivery, DeliveryFilter, DeliveryWithAttempts } from "./operations/deliveries.js";
export type { Endpoint, EndpointFilter, SavedEndpoint } from "./operations/endpoints.js";
export type { Adopted } from "./operations/environment.js";
export type { EraseOptions } from "./operations/erase.js";
export type {
  EndpointJudgement,
  Explained,
  ExplainOptions,
  Explanation,
  Matches,
} from "./operations/explain.js";
export type { Health } from "./operations/health.js";
export type { Absence } from "./operations/overall-verdict.js";
export type { Period, Replayed, ReplayOptions } from "./operations/replay.js";
export type { Reencrypted } from "./operations/reseal.js";
export type { TestOptions } from "./operations/send-test.js";
export type { Status } from "./operations/status.js";
export type { Task, TaskRequest } from "./operations/tasks.js";
export type { Action, Verdict } from "./operations/verdict.js";
export type { Options } from "./options.js";
export type { Logger } from "./telemetry/log.js";
export type { ChangeOptions } from "./tenants/destination.js";
export type { Scope } from "./tenants/lookup.js";
export type { Tenant } from "./tenants/read.js";
export type { NewTenant, TenantChanges } from "./tenants/write.js";
export type { NewEndpoint } from "./tenants/write-endpoints.js";
export { ATTEMPT_ERRORS, type AttemptError } from "./transport/blame.js";
export { DocsfraError, type ErrorCode, type Fault, type FaultCode } from "./values/errors.js";
export type { Created } from "./values/ids.js";
