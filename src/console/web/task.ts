import { useQuery } from "@tanstack/react-query";
import type { Task } from "../../index.js";
import { call, isRefusal } from "./api.js";

/** Follows work that the server does in the background, until it has ended. */
export const useTask = (id: string | undefined) =>
  useQuery({
    queryKey: ["task", id],
    queryFn: () => call<Task>(`/tasks/${id}`),
    enabled: id !== undefined,
    refetchInterval: ({ state: { data, error } }) =>
      (error ? isRefusal(error) : data?.state !== "running") ? false : 500,
  });
