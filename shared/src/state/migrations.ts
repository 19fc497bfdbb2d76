import { z } from "zod";

/** A document as JSON gave it. A migration knows an older shape, which no type of today's describes. */
type Json = Record<string, unknown>;

export type DocumentKind = "founding" | "snapshot" | "entry" | "access" | "library";

/** How each kind of document differs in the next format. A kind that is left out is the same in both. */
type Migration = Partial<Record<DocumentKind, (document: Json) => Json>>;

const objectSchema = z.record(z.string(), z.unknown()).catch({});

/** What is damaged passes through a migration, to be refused by the check of today's shape. */
function objectIn(value: unknown): Json {
  return objectSchema.parse(value);
}

/** In format 1 the GM saw every entry, and nothing was withheld. */
function headInFormat2(value: unknown): Json {
  const head = objectIn(value);
  return { ...head, seq: objectIn(head.counts).gm, withheld: false };
}

function stateInFormat2(value: unknown): Json {
  return { ...objectIn(value), prompts: [] };
}

const toFormat2: Migration = {
  founding: (founding) => ({
    ...founding,
    opening: stateInFormat2(founding.opening),
    head: headInFormat2({ counts: { gm: 0, public: 0, extra: {} }, undo: null, redo: null }),
    shown: null,
  }),
  snapshot: (snapshot) => ({
    ...snapshot,
    state: stateInFormat2(snapshot.state),
    head: headInFormat2(snapshot.head),
    shown: null,
  }),
  entry: ({ showing, ...entry }) => ({ ...entry, projection: showing, head: headInFormat2(entry.head) }),
};

/** One for each format after the first. Once a format is released, its migration never changes. */
const migrations: readonly Migration[] = [toFormat2];

export const formatVersion: number = migrations.length + 1;

export function isKnownFormat(format: unknown): format is number {
  return Number.isInteger(format) && Number(format) >= 1 && Number(format) <= formatVersion;
}

/** A document of a known format, as today's format has it. */
export function migrate(kind: DocumentKind, format: number, document: unknown): unknown {
  return migrations.slice(format - 1).reduce((older, { [kind]: step }) => step?.(objectIn(older)) ?? older, document);
}
