import type pg from "pg";

export function encodingRefusal(encoding: string): string | undefined;
export function isPooled(client: pg.Client): Promise<boolean>;
export function poolerRefusal(client: pg.Client, other: pg.Client): Promise<string | undefined>;
export function explainConnectError(error: Error): Error;
