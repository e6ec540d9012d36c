// Every webhook worker stands for election, and one at a time schedules for all. With one scheduler, the limits
// hold across processes, and no two passes compete for the same rows.
import { errorFields } from "../../log.js";
import { grouped } from "../../queue/group.js";
import { startLoop } from "../../queue/loop.js";
import { SEND_NOW_CHANNEL } from "../change.js";
import { elect } from "./elect.js";
import { REPORTS_CHANNEL, type Report, sendReports } from "./reports.js";
import { startTerm, type Term, type TermNeeds } from "./term.js";

const ELECTION_MS = 400;

export type SchedulerNeeds = TermNeeds & {
  /** Whether others can see that this worker is alive. They would replace one that they cannot see. */
  isEligible(): boolean;
  /** Called when this worker starts or stops being the scheduler. */
  onChange(): void;
};

export function startScheduler(needs: SchedulerNeeds) {
  const { query, log, self } = needs;
  let term: Term | undefined;
  let over = false;

  async function resign(): Promise<void> {
    await term?.stop();
    term = undefined;
    needs.onChange();
  }

  const elections = startLoop("electing the scheduler", ELECTION_MS, log, async () => {
    if (term && over) await resign();
    // After resigning we wait one interval. A term that ends at its first statement would otherwise repeat at full speed.
    else if (!term && needs.isEligible()) {
      const won = await elect(query, self.id);
      if (!won) return;
      over = false;
      term = startTerm(won, needs, () => {
        over = true;
      });
      needs.onChange();
      log.info({ worker: self.id }, "scheduling");
    }
  });

  const notify = grouped((reports: Report[]) =>
    sendReports(query, reports).catch((error) =>
      log.debug(errorFields(error), "a report to the scheduler was lost"),
    ),
  );

  return {
    isScheduling: () => term !== undefined && !over,
    stand: elections.wake,

    /** What the scheduler listens to. */
    channels: {
      docsfra_webhooks: () => term?.noteCommit(),
      [REPORTS_CHANNEL]: (payload: string) => payload && term?.noteReports(JSON.parse(payload)),
      [SEND_NOW_CHANNEL]: (payload: string) =>
        payload && term?.endHold(...(JSON.parse(payload) as [string, string])),
    },

    async report(report: Report): Promise<void> {
      if (term && !over) term.noteReports([report]);
      else await notify(report);
    },

    async stop() {
      await elections.stop();
      await resign();
    },
  };
}
