import type { Ruleset } from "../engine/ruleset.ts";
import { onceFor } from "../once-for.ts";
import type { Member } from "../protocol/calls.ts";
import type { AreaView, Band, CombatantView, SceneView, SettingsView, View, WallView } from "../protocol/view.ts";
import { publicFieldsSchema } from "../protocol/view.ts";
import {
  type Clock,
  type Cloud,
  type Combatant,
  type Condition,
  type Game,
  nothingSpent,
  type Pools,
  type Scene,
  type Slot,
  type Wall,
} from "../state/records.ts";
import { type State, stateOf } from "../state/state.ts";
import type { Prompt } from "../state/waiting.ts";

/** All that one viewer has been told of a table. */
export interface Knowledge {
  ruleset: Ruleset;
  member: Member;
  view: View;
  /** Its index is kept for as long as this is the same object, so replace the map rather than change it. */
  walls: ReadonlyMap<string, WallView>;
  settings: SettingsView;
}

/** A state that fits what the viewer knows, with the ruleset's typical creature standing in for each closed sheet. */
export function predictState({ ruleset, view, walls, settings }: Knowledge): State {
  const seen = Object.entries(view.combatants);
  const riders = seen.filter(([, { aboard }]) => aboard !== undefined);
  const combatants = seen.map(([id, combatant], index) => {
    const crew = riders.filter(([, { aboard }]) => aboard === id).map(([rider]) => rider);
    return predictCombatant(ruleset, id, index + 1, combatant, { crew });
  });
  const state = stateOf({
    table: [{ id: "table", name: view.name, liveScene: view.scene, settings }],
    clock: [predictClock(view)],
    pause: view.paused ? [{ id: "pause" }] : [],
    scenes: Object.entries(view.scenes).map(([id, scene]) => predictScene(id, scene)),
    combatants,
    clouds: Object.entries(view.areas).map(([id, area], index) => predictCloud(id, index + 1, area)),
    walls: [],
    lights: [],
    sight: [],
    remembered: [],
    drawings: [],
    handouts: [],
    requests: Object.entries(view.requests).map(([id, request]) => ({ id, ...request, command: {}, gmReason: "" })),
    prompts: predictPrompts(view),
  });
  return { ...state, walls: predictWalls(walls) };
}

/** The view holds only what has been seen already, so a prediction does without the party's sight. */
function predictScene(id: string, { name, width, height, fog, image, dark, sightRange, difficult }: SceneView): Scene {
  return { id, name, width, height, fog, image: image ?? null, sight: "all", dark, sightRange, difficult };
}

/** A closed sheet of which something is known: its studied defences, or its pools, which may show it to be a vehicle. */
function guessSheet(ruleset: Ruleset, { lore, pools }: CombatantView, like?: Game["sheet"]): Game["sheet"] | undefined {
  if (!lore && !pools) return like;
  const guess = { ...(like ?? ruleset.typical.sheet), ...lore };
  const sizes = Object.entries(pools ?? {}).map(([id, { max, full = max }]) => [id, full]);
  const rest = Object.entries(guess).filter(([field]) => !ruleset.pools.some(({ id }) => id === field));
  const sized = pools && ruleset.sheetSchema.safeParse(Object.fromEntries([...rest, ...sizes])).data;
  return sized ?? ruleset.sheetSchema.safeParse(guess).data;
}

/** Only the GM is sent a vehicle's own crew list. */
function withCrew({ crew }: Ruleset, sheet: Game["sheet"], riders: string[]): Game["sheet"] {
  return crew && riders.length > 0 && crew.of(sheet).length === 0 ? crew.with(sheet, riders) : sheet;
}

export const typicalSheetOf = onceFor(({ sheetSchema, typical }: Ruleset) => sheetSchema.parse(typical.sheet));

/** A closed sheet is taken to be `like` the one given, or else the typical one. */
export function predictCombatant(
  ruleset: Ruleset,
  id: string,
  ordinal: number,
  seen: CombatantView,
  { crew = [], like }: { crew?: string[]; like?: Game["sheet"] | undefined } = {},
): Combatant {
  const sheet = withCrew(ruleset, seen.sheet ?? guessSheet(ruleset, seen, like) ?? typicalSheetOf(ruleset), crew);
  return {
    id,
    ordinal,
    ...publicFieldsSchema.parse(seen),
    picture: seen.picture ?? null,
    darkvision: seen.darkvision ?? 0,
    light: seen.light ?? 0,
    notes: seen.notes ?? "",
    tactics: seen.tactics ?? null,
    hidden: seen.hidden ?? false,
    studied: seen.studied ?? false,
    playable: seen.playable ?? false,
    controller: seen.controller ?? null,
    aboard: seen.aboard ?? null,
    sheet,
    weapons: seen.weapons ?? [],
    items: seen.items ?? [],
    abilities: seen.abilities ?? [],
    resources: Object.entries(seen.resources ?? {}).map(([id, { value, ...resource }]) => ({
      id,
      ...resource,
      spent: resource.max - value,
      unseen: 0,
    })),
    recharging: Object.entries(seen.recharging ?? {}).map(([ability, rounds]) => ({
      ability,
      timer: { rounds, slot: null },
      secret: false,
    })),
    reacted: seen.reacted ?? false,
    lastHit: seen.lastHit ?? null,
    hurtBy: seen.hurtBy ?? [],
    pools: seen.pools ?? estimatePools(ruleset, ruleset.poolsOf(sheet), seen.band),
    conditions: predictConditions(seen),
    spent: seen.spent ?? nothingSpent,
    inVain: [],
    thisRound: [],
    marks: [],
  };
}

const middleOfBand: Record<Band, number> = { unhurt: 1, hurt: 3 / 4, "badly-hurt": 3 / 8, "near-down": 1 / 8, out: 0 };

/** What a pool has lost is put on the first track that is drawn within it, if it has any. */
function estimatePools(ruleset: Ruleset, unhurt: Pools, band: Band): Pools {
  const left = (max: number): number => Math.ceil(max * middleOfBand[band]);
  const firstTrack = ruleset.pools.find(({ within }) => within !== undefined)?.id;
  return Object.fromEntries(
    Object.entries(unhurt).map(([id, { value, max }]) => [
      id,
      { value: id === firstTrack ? max - left(max) : left(value), max },
    ]),
  );
}

function predictConditions({ conditions }: CombatantView): Condition[] {
  return Object.entries(conditions)
    .flatMap(([id, { label, stacks, rounds, profile, secret = false, value, rule, givenBy: seat, source = null }]) => {
      const timer = rounds === undefined ? null : { rounds, slot: null };
      return Array.from({ length: stacks }, () => ({
        id,
        label,
        timer,
        profile,
        secret,
        value,
        rule,
        seat,
        source,
      }));
    })
    .map((condition, index) => ({ ...condition, instance: index + 1 }));
}

/** All that the rules ask of a prompt that they do not resume is whom it waits for. */
function predictPrompts({ waitingFor: actor }: View): Prompt[] {
  if (actor === undefined) return [];
  const unknown = { ability: "", text: "", gmText: "", chance: "", command: {}, requests: [], dice: [], decisions: [] };
  return [{ id: "prompt", actor, sender: { role: "gm" }, ...unknown }];
}

function predictClock({ round, order, turn }: View): Clock {
  const current = turn === null ? -1 : order.indexOf(turn);
  const slots = order.map(
    (combatant, id): Slot => ({ id, combatant, initiative: null, turn: id <= current ? "taken" : "waiting" }),
  );
  return { id: "clock", round, slots, current: current === -1 ? null : current, orderedByHand: true };
}

function predictCloud(id: string, ordinal: number, seen: AreaView): Cloud {
  const { scene, at, radius, squares, rounds, smoke, profile, difficult = false } = seen;
  const area = { kind: "burst", at, radius } as const;
  const timer = { rounds, slot: null };
  return {
    id,
    ordinal,
    scene,
    area,
    squares,
    timer,
    smoke,
    profile,
    effect: null,
    difficult,
    source: null,
    secret: false,
  };
}

/** Each part that fog leaves of a wall is a wall of its own, and the first keeps the id. */
export const predictWalls = onceFor((seen: Knowledge["walls"]): State["walls"] => {
  const walls = new Map<string, Wall>();
  for (const [wall, { parts, ...kind }] of seen) {
    for (const [index, part] of parts.entries()) {
      const id = index === 0 ? wall : `${wall} part ${index + 1}`;
      walls.set(id, { low: false, locked: false, secret: false, lastSeenOpen: kind.open, ...kind, ...part, id });
    }
  }
  return walls;
});
