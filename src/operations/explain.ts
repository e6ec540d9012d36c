// Says what became of a job's or a published event's webhook at each of its destinations.

import { z } from "zod";
import { only, type Query, sql } from "../db/sql.js";
import { tenantsCutOff } from "../deliveries/cut-off.js";
import { waitOf } from "../deliveries/lanes.js";
import { type DeliveryRow, historyOf, ofEvent, ofJob } from "../deliveries/list.js";
import { isStuck } from "../dispatch/stuck.js";
import type { Keyring } from "../encryption/keyring.js";
import { shownUrl } from "../encryption/sealed-url.js";
import { describeEvent, type Event, type EventRow, endingOf } from "../events/read.js";
import { describeJob, type Job } from "../jobs/read.js";
import { workersOf } from "../queue/presence.js";
import { endpointsWhere } from "../tenants/endpoints.js";
import { filterMatches } from "../tenants/filter.js";
import { eitherScope, hasDefaultUrl, type Scope, scopeSchema } from "../tenants/lookup.js";
import { check, DocsfraError } from "../values/errors.js";
import type { Settings } from "../values/settings.js";
import type { Deliveries, DeliveryWithAttempts } from "./deliveries.js";
import { judgeFinished } from "./finished-verdict.js";
import { type Absence, judgeAbsence, judgeOverall, judgeWithoutEvent } from "./overall-verdict.js";
import { judgePending } from "./pending-verdict.js";
import { byRef, distinct, eventsById, jobById, MAX_MATCHES, type Match, tenantOf } from "./search.js";
import type { Circumstances, Judgement, Verdict } from "./verdict.js";

/** `url` is null if the endpoint has been deleted. */
export type EndpointJudgement = Judgement<Verdict | Absence> & { endpointId: string; url: string | null };

/** The top-level verdict is the one for a job's own destination or, without one, the worst for any saved endpoint. */
export type Explained = Judgement & {
  /** Null for a published event. */
  job: Job | null;
  /** For a job, this is the event of its completion or failure, or null if it has none. */
  event: Event | null;
  endpoints: EndpointJudgement[];
  deliveries: DeliveryWithAttempts[];
  /** The tenant's other jobs and events that the search text also matches. */
  others: { jobs: Job[]; events: Event[] };
  matches?: undefined;
};

/** The answer when several jobs or published events match. A match by id comes first, and the rest are newest first. */
export type Matches = {
  matches: (Job & { verdict: Verdict })[];
  events: (Event & { verdict: Verdict })[];
  more: boolean;
};

export type Explanation = Explained | Matches;

/** With `as`, the text is the id of a job or of an event, and nothing else is looked for. */
export type ExplainOptions = Scope & { as?: "job" | "event" };

const optionsSchema = scopeSchema.extend({ as: z.enum(["job", "event"]).optional() });

type Needs = { query: Query; keyring: Keyring; settings: Settings; deliveries: Deliveries };

export function createExplainer({ query, keyring, settings, deliveries }: Needs) {
  /** Gives the verdict for one event at one destination. The deliveries must be newest first. */
  async function judgeAt(
    event: EventRow,
    [last, ...earlier]: [DeliveryRow, ...DeliveryRow[]],
    facts: Circumstances,
  ) {
    if (last.state === "pending") {
      const wait = await waitOf(query, last);
      const stuck = await isStuck(query, last.id, settings.webhookMaxInFlight);
      return judgePending(event.tenantId, last, { ...facts, wait, stuck });
    }
    return judgeFinished(event, last, {
      ...facts,
      arrival: earlier.find(({ state }) => state === "delivered"),
      hasDefault: last.state === "skipped" && (await hasDefaultUrl(query, last.tenantKey)),
    });
  }

  async function judgeEndpoints(event: EventRow, history: DeliveryRow[], facts: Circumstances) {
    const saved = await endpointsWhere(query, sql`tenant_id = ${event.tenantKey}`);
    const judged: EndpointJudgement[] = [];
    for (const key of new Set([
      ...saved.map((one) => one.key),
      ...history.flatMap((one) => one.endpointKey ?? []),
    ])) {
      const endpoint = saved.find((one) => one.key === key);
      const url = endpoint ? shownUrl(keyring, endpoint.url) : null;
      const [last, ...earlier] = history.filter(({ endpointKey }) => endpointKey === key);
      if (last) {
        const judgement = await judgeAt(event, [last, ...earlier], facts);
        const gone = !endpoint && {
          actions: [],
          nextStep: "The endpoint has been deleted, so nothing more is sent to it.",
        };
        judged.push({ endpointId: String(last.endpointId), url, ...judgement, ...gone });
      } else if (endpoint) {
        const wants = await filterMatches(query, endpoint.filter, event.type);
        judged.push({ endpointId: endpoint.id, url, ...judgeAbsence(event, endpoint, wants) });
      }
    }
    return judged;
  }

  async function judgeMatch(match: Match, facts: Circumstances) {
    const job = match.job ? describeJob(match.job) : null;
    const history = await historyOf(
      query,
      match.job ? ofJob(match.job.source.key) : ofEvent(match.event.key),
    );
    const event = match.job ? await endingOf(query, match.job.source.key) : match.event;
    if (!event) return { ...judgeWithoutEvent(job as Job), job, event: null, endpoints: [], history };

    const ofThisEvent = history.filter(({ eventKey }) => eventKey === event.key);
    const [last, ...earlier] = ofThisEvent.filter(({ endpointKey }) => endpointKey === null);
    const own = last && (await judgeAt(event, [last, ...earlier], facts));
    const endpoints = await judgeEndpoints(event, ofThisEvent, facts);
    return { ...judgeOverall(own, endpoints), job, event: describeEvent(event), endpoints, history };
  }

  async function list(found: Match[], facts: Circumstances): Promise<Matches> {
    const listed: Matches = { matches: [], events: [], more: found.length > MAX_MATCHES };
    for (const match of found.slice(0, MAX_MATCHES)) {
      const { verdict, job, event } = await judgeMatch(match, facts);
      if (job) listed.matches.push({ ...job, verdict });
      else if (event) listed.events.push({ ...event, verdict });
    }
    return listed;
  }

  /** What became of the webhook with this id, ref, batch or `webhook-id`, and what to do next. */
  return async function explain(
    idOrRef: string,
    options: ExplainOptions = {},
    within: Scope = {},
  ): Promise<Explanation> {
    const { as, tenantId } = check(optionsSchema, options);
    const scope = eitherScope({ tenantId }, within);
    const given = String(idOrRef);
    const byId = [
      ...(as === "event" ? [] : await jobById(query, given.trim(), scope)),
      ...(as === "job" ? [] : await eventsById(query, given.trim(), scope)),
    ];
    const found = distinct([...byId, ...(as ? [] : await byRef(query, given, scope))]);
    const [first, ...rest] = found;
    if (!first) {
      const code = as === "event" ? "event_not_found" : "job_not_found";
      throw new DocsfraError(
        code,
        as ? `no ${as} has this id` : "no job, event, delivery or batch has this id or ref",
      );
    }

    const facts = {
      workers: await workersOf(query, "webhooks"),
      cutOff: await tenantsCutOff(query),
      now: (await only(query<{ now: Date }>(sql`select now()`))).now,
    };
    // Within one tenant, a match by id wins. Otherwise a job whose id is also an event's ref could never be explained.
    const isClear =
      byId.length > 0 ? rest.every((other) => tenantOf(other) === tenantOf(first)) : rest.length === 0;
    if (!isClear && !as) return list(found, facts);

    const { history, ...explained } = await judgeMatch(first, facts);
    const others = {
      jobs: rest.flatMap(({ job }) => (job ? describeJob(job) : [])),
      events: rest.flatMap(({ event }) => (event ? describeEvent(event) : [])),
    };
    return { ...explained, deliveries: await deliveries.withAttempts(history), others };
  };
}
