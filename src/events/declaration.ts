// The types with which a host declares its events. They hold no code, so a receiver can import them too.

type Issue = { message: string; path?: readonly (PropertyKey | { key: PropertyKey })[] };
type Validated = { value: unknown; issues?: undefined } | { issues: readonly Issue[] };

/** The part of a Standard Schema (standardschema.dev) that we use. zod, Valibot and ArkType all have it. */
export type Schema<Input = unknown, Output = Input> = {
  readonly "~standard": {
    readonly validate: (value: unknown) => Validated | Promise<Validated>;
    readonly types?: { readonly input: Input; readonly output: Output };
    readonly jsonSchema?: {
      output(options: { target: string; libraryOptions?: Record<string, unknown> }): object;
    };
  };
};

export type Declaration = {
  /** Tenants read it when they choose their events. */
  description?: string;
  /** Checks the data. What it gives back is what is sent. */
  schema?: Schema<unknown, unknown>;
  /** Data for a test, and for tenants to read. */
  example?: unknown;
};

/** The option `events`: each type, such as `invoice.paid`, with its declaration. */
export type Declarations = Record<string, Declaration>;

export type NoEvents = Record<never, never>;

type TypesOf<Declared> = Declared extends { schema: { "~standard": { types?: infer Types } } }
  ? NonNullable<Types>
  : { input: unknown; output: unknown };

type Side<Declared, Which extends "input" | "output"> =
  TypesOf<Declared> extends Record<Which, infer Data> ? Data : unknown;

/** One of the declared events, as it is given to `publish`. */
export type NewEvent<Events> = {
  [Type in keyof Events & string]: {
    tenantId: string;
    type: Type;
    data: Side<Events[Type], "input">;
    /** Your own id for it, which makes publishing it again harmless. Without one it gets a UUID. */
    id?: string;
    /** What you will look for it by, such as an invoice's number. It is not in the webhook, but the tenant can see it. */
    ref?: string | null;
  };
}[keyof Events & string];

/** A value as it is after `JSON.stringify` and `JSON.parse`. */
type AsJson<Value> = Value extends { toJSON(): infer Written }
  ? Written
  : Value extends object
    ? { [Key in keyof Value]: AsJson<Value[Key]> }
    : Value;

/** A receiver that lacks the host's declarations may give each type's data in their place. */
type DataOf<Declared> = keyof Declared extends keyof Declaration ? Side<Declared, "output"> : Declared;

/** The body of one of the declared events. */
export type PublishedPayload<Events> = {
  [Type in keyof Events & string]: {
    event: Type;
    id: string;
    timestamp: string;
    data: AsJson<DataOf<Events[Type]>>;
  };
}[keyof Events & string];
