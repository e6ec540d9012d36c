import { z } from "zod";

const MAX_WAIT_S = 60;

const RANGE = `must be a number of seconds from 0 to ${MAX_WAIT_S}`;

/** How long a poll or a read of the feed may wait. */
export const waitSecondsSchema = z.number(RANGE).min(0, RANGE).max(MAX_WAIT_S, RANGE);
