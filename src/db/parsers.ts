// `pg.types.setTypeParser` changes how every client in the process reads a type. A host may well use it to
// get its timestamps or JSON as text, so our rows are read with a copy of pg's defaults.
import pg from "pg";
// @ts-expect-error It has no types.
import textParsers from "pg-types/lib/textParsers.js";

type Parser = (text: string) => unknown;
type Parsers = { getTypeParser(oid: number, format?: "text"): Parser };

const defaults = new Map<number, Parser>();
textParsers.init((oid: number, parser: Parser) => defaults.set(oid, parser));

export const defaultParsers = {
  getTypeParser: (oid: number) => defaults.get(oid) ?? String,
} as pg.CustomTypesConfig;

/** Wraps the parsers of Prisma's adapter, so that it falls back on pg's defaults and not on the global parsers. */
export function withoutGlobalParsers(given: Parsers): Parsers {
  return {
    getTypeParser(oid, format) {
      const parser = given.getTypeParser(oid, format);
      return parser === pg.types.getTypeParser(oid) ? defaultParsers.getTypeParser(oid) : parser;
    },
  };
}
