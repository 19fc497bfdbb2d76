// What a game module gets when it imports affray/rules, on the server and in a browser alike.

import * as zod from "zod";

export * from "../index.ts";

/** The page has one copy of zod, so whatever is named here is in every player's first load. */
const forJson = {
  any: zod.any,
  array: zod.array,
  boolean: zod.boolean,
  coerce: { number: zod.coerce.number },
  discriminatedUnion: zod.discriminatedUnion,
  enum: zod.enum,
  int: zod.int,
  intersection: zod.intersection,
  lazy: zod.lazy,
  literal: zod.literal,
  looseObject: zod.looseObject,
  never: zod.never,
  null: zod.null,
  nullable: zod.nullable,
  number: zod.number,
  object: zod.object,
  optional: zod.optional,
  partialRecord: zod.partialRecord,
  preprocess: zod.preprocess,
  record: zod.record,
  strictObject: zod.strictObject,
  string: zod.string,
  tuple: zod.tuple,
  union: zod.union,
  unknown: zod.unknown,
  NEVER: zod.NEVER,
};

export const z = new Proxy(forJson, {
  get(known, name) {
    if (typeof name === "symbol" || name in known) return Reflect.get(known, name);
    throw new Error(`A game module has no z.${name}. It has ${Object.keys(known).join(", ")}.`);
  },
});
