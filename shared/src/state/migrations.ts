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

const sceneInFormat2 = { sight: "all", dark: false, sightRange: 50, difficult: [] };

/** A table keeps the rules that it was played with, so no new one is on. */
function settingsInFormat2(value: unknown): Json {
  const settings = objectIn(value);
  const [isD20, isWawn] = ["flatCheckDc" in settings, "dyingLoss" in settings];
  return {
    conditions: [],
    playersEdit: false,
    coverBonus: 0,
    ...(isD20 && { extraTypes: [], flanking: false, saveDegrees: !isWawn }),
    ...settings,
  };
}

/** The fields that each kind of record gained. */
const addedInFormat2 = new Map<unknown, (record: Json) => Json>([
  ["table", ({ settings }) => ({ settings: settingsInFormat2(settings) })],
  [
    "combatants",
    () => ({
      abilities: [],
      resources: [],
      recharging: [],
      reacted: false,
      lastHit: null,
      hurtBy: [],
      inVain: [],
      notes: "",
      darkvision: 0,
      light: 0,
      tactics: null,
    }),
  ],
  ["clouds", () => ({ effect: null, difficult: false })],
  ["requests", () => ({ gmReason: "" })],
  ["scenes", () => sceneInFormat2],
  ["walls", ({ open }) => ({ locked: false, secret: false, low: false, lastSeenOpen: open })],
]);

function recordInFormat2(collection: unknown, record: unknown): unknown {
  const added = addedInFormat2.get(collection);
  return added && record !== null ? { ...objectIn(record), ...added(objectIn(record)) } : record;
}

function eachOf(list: unknown, change: (item: Json) => unknown): unknown {
  return Array.isArray(list) ? list.map((item) => change(objectIn(item))) : list;
}

function stateInFormat2(value: unknown): Json {
  const collections = Object.entries(objectIn(value)).map(([collection, records]) => [
    collection,
    eachOf(records, (record) => recordInFormat2(collection, record)),
  ]);
  return {
    ...Object.fromEntries(collections),
    prompts: [],
    drawings: [],
    handouts: [],
    lights: [],
    sight: [],
    remembered: [],
  };
}

function changeInFormat2(change: Json): Json {
  const { collection, before, after } = change;
  if (before === null || after === null || (collection === "table" && "settings" in objectIn(after)))
    return { ...change, before: recordInFormat2(collection, before), after: recordInFormat2(collection, after) };
  if (collection !== "walls" || !("open" in objectIn(after))) return change;
  const seenAsItIs = (side: Json): Json => ({ ...side, lastSeenOpen: side.open });
  return { ...change, before: seenAsItIs(objectIn(before)), after: seenAsItIs(objectIn(after)) };
}

/** The settings, and a scene, looked the same to every seat. */
function projectionInFormat2(value: unknown): Json {
  const seenBy = (audience: string, part: Json): Json => {
    const change = objectIn(part[audience]);
    if (change.collection === "settings") return { [audience]: { ...change, value: settingsInFormat2(change.value) } };
    if (change.collection !== "scenes" || !change.value) return {};
    return { [audience]: { ...change, value: { ...objectIn(change.value), ...sceneInFormat2 } } };
  };
  const projection = objectIn(value);
  const changes = eachOf(projection.changes, (part) => ({ ...part, ...seenBy("public", part), ...seenBy("gm", part) }));
  return { ...projection, changes };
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
  entry: ({ showing, ...entry }) => ({
    ...entry,
    changes: eachOf(entry.changes, changeInFormat2),
    projection: projectionInFormat2(showing),
    head: headInFormat2(entry.head),
  }),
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
