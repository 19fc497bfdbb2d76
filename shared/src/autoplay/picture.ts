// The table as one combatant's side knows it. Autoplay decides from this alone, which is what makes it fair.
import { without } from "../board/region.ts";
import { Play } from "../engine/play.ts";
import type { Ruleset } from "../engine/ruleset.ts";
import { sideOf } from "../mechanics/sides.ts";
import { onceFor, onceForText } from "../once-for.ts";
import { predictCombatant, predictWalls, typicalSheetOf } from "../preview/predicted-table.ts";
import { asks } from "../state/asking.ts";
import type { Cloud, Combatant, Scene, Wall } from "../state/records.ts";
import { liveSceneOf, type State, tableOf } from "../state/state.ts";
import { gm, isHidden, playerIn, type Sees, spectator, viewerOf, whoSees } from "../visibility/audience.ts";
import { combatantView } from "../visibility/combatant-view.ts";
import { squaresHiding, unknownSquares, unseenSquares } from "../visibility/covered-squares.ts";
import { wallsOf } from "../visibility/views.ts";

const nobody = viewerOf(spectator);

/** A play on the state that the actor's side knows. It is for looking at, and no command is carried out on it. */
export function pictureFor({ setup, state }: Play, actor: Combatant): Play {
  const { ruleset } = setup;
  // The GM's own combatants know their ground, and are unaware only of the hidden.
  const isGms = actor.controller === null && !actor.playable;
  const sees = actor.controller === null ? nobody : viewerOf(playerIn(actor.controller));
  const live = liveSceneOf(state);
  const isMapKnown = isGms || unseenSquares(state).length === 0;
  const scene = isMapKnown ? bare(live) : { ...bare(live), difficult: without(live.difficult, unknownSquares(state)) };
  const scenes = sceneAlone(scene);

  const side = sideOf(actor);
  const like = matchesOf(ruleset)(actor.sheet);
  const combatants = new Map<string, Combatant>();
  for (const each of state.combatants.values()) {
    if (each.scene !== live.id) continue;
    if (each.controller === actor.controller && sideOf(each) === side) combatants.set(each.id, fromWithin(each));
    else if (isGms ? !isHidden(state, each) : sees(whoSees(state, each)))
      combatants.set(each.id, withGifts(fromWithout(ruleset, state, scenes, each, like), each, actor));
  }
  for (const each of combatants.values())
    if (each.aboard !== null && !combatants.has(each.aboard)) combatants.set(each.id, { ...each, aboard: null });

  const clouds = new Map<string, Cloud>();
  for (const cloud of state.clouds.values()) {
    const source = state.combatants.get(cloud.source ?? "");
    const isOwn = source?.controller === actor.controller && sideOf(source) === side;
    if (cloud.scene !== live.id || (cloud.secret && !isOwn)) continue;
    const squares = isMapKnown ? cloud.squares : without(cloud.squares, squaresHiding(state, cloud));
    if (squares.length > 0) clouds.set(cloud.id, { ...cloud, squares });
  }

  const walls = isMapKnown ? wholeMap(ruleset, state, actor.controller === null) : wallsSeen(ruleset, state, sees);
  return new Play(setup, { ...state, scenes, combatants, clouds, walls }, gm);
}

const bare = onceFor((scene: Scene): Scene => ({ ...scene, fog: [], sight: "all" }));
const sceneAlone = onceFor((scene: Scene): State["scenes"] => new Map([[scene.id, scene]]));

/** One of its own: the sheet is open, but silent damage is as unknown as it is to anyone. */
function fromWithin(own: Combatant): Combatant {
  const { pools, conditions } = own;
  if (!hasApparent(pools) && !conditions.some(({ secret }) => secret)) return own;
  return {
    ...own,
    pools: Object.fromEntries(Object.entries(pools).map(([id, pool]) => [id, pool.apparent ?? pool])),
    conditions: conditions.filter(({ secret }) => !secret),
  };
}

const hasApparent = onceFor((pools: Combatant["pools"]) => Object.values(pools).some(({ apparent }) => apparent));

/** A creature with this many times the typical one's pools expects to meet its match. */
const mighty = 1.5;

/** What a creature takes a closed sheet for: the typical one, but if it is mighty, with its own numbers. */
const matchesOf = onceFor((ruleset: Ruleset) =>
  onceFor((own: Combatant["sheet"]): Combatant["sheet"] => {
    const typical = typicalSheetOf(ruleset);
    const [usual, pools] = [ruleset.poolsOf(typical), ruleset.poolsOf(own)];
    if (!Object.entries(usual).some(([id, { max }]) => max > 0 && (pools[id]?.max ?? 0) >= mighty * max))
      return typical;
    const numbers = Object.entries(own).filter(
      ([, value]) => typeof value !== "boolean" && typeof value !== "string" && !Array.isArray(value),
    );
    return ruleset.sheetSchema.safeParse({ ...typical, ...Object.fromEntries(numbers) }).data ?? typical;
  }),
);

const lastSeenOf = onceFor((_like: object) =>
  onceFor((_sheet: object) => new Map<string, { of: Combatant; table: unknown; seen: Combatant }>()),
);
const sheetsSeen = onceForText<Combatant["sheet"]>();

/** Anyone else, as a spectator's client would guess it. A step changes nothing of that but the square. */
function fromWithout(
  ruleset: Ruleset,
  state: State,
  scenes: State["scenes"],
  other: Combatant,
  like: Combatant["sheet"],
): Combatant {
  const kept = lastSeenOf(like)(other.sheet);
  const last = kept.get(other.id);
  if (last && last.table === state.table && looksTheSame(last.of, other, tableOf(state).settings.openSheets)) {
    if (last.seen.at !== other.at) last.seen = { ...last.seen, at: other.at };
    last.of = other;
    return last.seen;
  }
  const shown = { ...other, hidden: false, aboard: null };
  const view = combatantView({ ruleset, state: { ...state, scenes }, sees: nobody }, shown);
  if (!view) throw new Error("Nothing hides a combatant on a bare scene.");
  const guess = predictCombatant(ruleset, other.id, other.ordinal, view, { like });
  // Odds are kept by the sheet, so equal guesses are made one object.
  const sheet =
    view.sheet || view.pools || view.lore
      ? sheetsSeen(other.sheet, JSON.stringify(guess.sheet), () => guess.sheet)
      : guess.sheet;
  const seen = { ...guess, sheet, aboard: other.aboard };
  kept.set(other.id, { of: other, table: state.table, seen });
  return seen;
}

/** A spectator is not told where a condition came from, but its giver knows. */
function withGifts(seen: Combatant, real: Combatant, giver: Combatant): Combatant {
  if (seen.conditions.length === 0 || !asks(giver, "gaveTarget")) return seen;
  const given = real.conditions.filter(({ source, secret }) => source === giver.id && !secret).map(({ id }) => id);
  return {
    ...seen,
    conditions: seen.conditions.map((each) => (given.includes(each.id) ? { ...each, source: giver.id } : each)),
  };
}

/** Whether all that a spectator could be shown of it is as it was, its square apart. */
function looksTheSame(before: Combatant, after: Combatant, hasOpenSheet: boolean): boolean {
  const isSheetSame =
    !hasOpenSheet ||
    (before.weapons === after.weapons && before.abilities === after.abilities && before.resources === after.resources);
  return (
    isSheetSame &&
    before.pools === after.pools &&
    before.status === after.status &&
    (before.conditions === after.conditions || before.conditions.length + after.conditions.length === 0) &&
    before.side === after.side &&
    before.size === after.size &&
    before.scene === after.scene &&
    before.ordinal === after.ordinal &&
    before.aboard === after.aboard &&
    before.studied === after.studied &&
    before.playable === after.playable &&
    before.controller === after.controller
  );
}

const mostWallsCompared = 1_000;
const equalWalls = onceForText<State["walls"]>(8);
const wholeMaps = onceForText<State["walls"]>();

/** Secret doors stay walls, so that autoplay gives none away. Only those that the GM plays know what is locked. */
function wholeMap(ruleset: Ruleset, state: State, knowsLocks: boolean): State["walls"] {
  const live = liveSceneOf(state);
  return wholeMaps(state.walls, `${ruleset.id} ${live.id} ${knowsLocks}`, () => {
    const walls = [...state.walls.values()]
      .filter(({ scene }) => scene === live.id)
      .map((wall): Wall => {
        const isWall = !wall.open && (wall.secret || (wall.locked && knowsLocks));
        return { ...wall, door: wall.door && !isWall, locked: false, secret: false, lastSeenOpen: wall.open };
      });
    const byId = (): State["walls"] => new Map(walls.map((wall) => [wall.id, wall]));
    // Each fight of a forecast opens the same doors, and then finds its paths already worked out.
    return walls.length > mostWallsCompared ? byId() : equalWalls(live, JSON.stringify(walls), byId);
  });
}

function wallsSeen(ruleset: Ruleset, state: State, sees: Sees): State["walls"] {
  return predictWalls(new Map(wallsOf({ ruleset, state, sees }).map(({ id, ...wall }) => [id, wall])));
}
