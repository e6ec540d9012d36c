// The event types that this process knows: a job's completion and failure (its "endings"), and the host's declared
// types.

import { z } from "zod";
import { check, DocsfraError, refusalOf } from "../values/errors.js";
import { toJson } from "../values/json.js";
import { cutToBytes, printable } from "../values/text.js";
import type { Declaration, Declarations, Schema } from "./declaration.js";

const MAX_DATA_KIB = 256;

export const TEST_TYPE = "webhook.test";

export type EventType = {
  type: string;
  description: string | null;
  /** A declared type's example data, or the whole payload of a job's ending. Null if there is none. */
  example: unknown;
  /** False for a job's ending. */
  declared: boolean;
  /** The JSON Schema of a declared type's data, if its schema can give one. */
  jsonSchema: object | null;
};

export type Catalogue = ReturnType<typeof createCatalogue>;

const declarationSchema = z.strictObject({
  description: z.string().optional(),
  schema: z
    .custom<Schema>(
      (schema) => typeof (schema as Schema)?.["~standard"]?.validate === "function",
      "must be a Standard Schema, such as zod's",
    )
    .optional(),
  example: z.unknown().optional(),
});

function checked(declarations: Declarations, ours: string[]): Map<string, Declaration> {
  const type = z
    .string()
    .max(128)
    .regex(/^\w+(\.\w+)*$/)
    .refine((name) => !ours.includes(name));
  const error = ({ code }: { code: string }) =>
    code === "invalid_key"
      ? `a type must be words of a-z A-Z 0-9 _ with dots between, have at most 128 characters, and not be ${ours.join(", ")}`
      : undefined;
  try {
    const { events } = check(z.object({ events: z.record(type, declarationSchema, { error }) }), {
      events: declarations,
    });
    return new Map(Object.entries(events));
  } catch (refusal) {
    throw new DocsfraError("invalid_setting", (refusal as Error).message);
  }
}

function jsonSchemaOf(schema: Schema | undefined): object | null {
  try {
    const options = { target: "draft-2020-12", libraryOptions: { unrepresentable: "any" } };
    return schema?.["~standard"].jsonSchema?.output(options) ?? null;
  } catch {
    // Under Standard Schema, a library throws for a schema that JSON Schema cannot express.
    return null;
  }
}

/** `endings` are the types that jobs produce. */
export function createCatalogue(
  declarations: Declarations,
  endings: Pick<EventType, "type" | "description" | "example">[],
) {
  const declared = checked(declarations, [...endings.map(({ type }) => type), TEST_TYPE]);
  const all: EventType[] = [
    ...endings.map((ending) => ({ ...ending, declared: false, jsonSchema: null })),
    ...[...declared].map(([type, { description = null, example = null, schema }]) => ({
      type,
      description,
      example,
      declared: true,
      jsonSchema: jsonSchemaOf(schema),
    })),
  ];

  /** Checks an event's data against its declaration, and gives it as JSON. */
  async function jsonOf(type: string, data: unknown): Promise<string> {
    const declaration = declared.get(type);
    if (!declaration) {
      throw new DocsfraError(
        "invalid_field",
        `type: ${printable(cutToBytes(type, 128))} is not declared in the option \`events\``,
      );
    }
    const result = (await declaration.schema?.["~standard"].validate(data)) ?? { value: data };
    if (result.issues) {
      throw refusalOf(
        result.issues.slice(0, 10).map(({ path = [], message }) => ({
          code: "custom",
          path: ["data", ...path.map((part) => String(typeof part === "object" ? part.key : part))],
          message,
        })),
      );
    }
    const json = toJson("data", result.value);
    if (Buffer.byteLength(json) > MAX_DATA_KIB * 1024)
      throw new DocsfraError("too_large", `data: must have at most ${MAX_DATA_KIB} KiB as JSON`);
    return json;
  }

  return { all, jsonOf };
}
