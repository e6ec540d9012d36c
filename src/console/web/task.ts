import type { Task } from "../../index.js";
import { withParams } from "./api.js";
import { useLive } from "./live.js";

/** Follows work that the server does in the background, until it has ended. The tasks come in the order of `ids`. */
export const useTasks = (ids: string[] | undefined) =>
  useLive<Task[]>(ids && withParams("/tasks", { ids: ids.join() }), {
    pollMs: (tasks) => tasks.some(({ state }) => state === "running") && 500,
  });
