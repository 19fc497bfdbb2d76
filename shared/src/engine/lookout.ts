import { intersection, outside, type Region, tilesOf, union, without } from "../board/region.ts";
import type { Envelope } from "../protocol/commands.ts";
import { isSameJson } from "../protocol/plain-json.ts";
import type { Change } from "../state/change.ts";
import type { Draft } from "../state/draft.ts";
import type { Combatant } from "../state/records.ts";
import { liveSceneOf, required, type State, terrainOf } from "../state/state.ts";
import { exploredOf, rememberedOf, type Sight, sightOf } from "../visibility/covered-squares.ts";
import { FieldsOfView } from "../visibility/fields-of-view.ts";
import { isInSight, movedDoors } from "../visibility/known-walls.ts";
import { partySight } from "../visibility/party-sight.ts";
import { WorkBudget } from "../work-budget.ts";

/** While these stay as they are, a field of view that a command has paid for once costs only the putting together. */
const scenery = ["walls", "lights", "clouds", "scenes"] as const;

/** The commands that can blind an eye, push it or put smoke before it, which is play even while nobody watches. */
const deeds: ReadonlySet<Envelope["type"]> = new Set(["attack", "use", "damage", "condition"]);

/** What the party had in sight at one moment. */
interface Sighting {
  scene: string;
  squares: Region;
  /** The doors in it that were not as it remembered them. */
  doors: readonly { id: string; open: boolean }[];
}

function sightingOf(state: State): Sighting[] {
  const { scene, squares } = sightOf(state);
  if (squares.length === 0) return [];
  return [{ scene, squares, doors: movedDoors(state.walls).filter((door) => isInSight(state, door)) }];
}

/** The scenes on which a command has changed what there is to be seen from a square. */
function redrawnScenes(draft: Draft): Set<string> {
  const fields = ["from", "to", "window", "low", "at", "radius", "dark", "sightRange"];
  const scenes = new Set<string>();
  for (const { collection, id, before, after } of draft.changes()) {
    if (!fields.some((field) => field in (after ?? before ?? {}))) continue;
    if (collection === "scenes") scenes.add(id);
    if (collection !== "walls" && collection !== "lights") continue;
    scenes.add(required<{ scene: string }>((after ? draft.state : draft.before)[collection], id).scene);
  }
  return scenes;
}

/**
 * Keeps the party's sight in step with a command. A square is written into memory only once the party has looked
 * elsewhere, so what the GM merely has in sight for a moment, in a batch or unwatched, need not be taken back.
 */
export class Lookout {
  readonly #draft: Draft;
  readonly #isBlind: (eye: Combatant) => boolean;
  readonly #workBudget = new WorkBudget();
  readonly #charged = new Set<string>();
  readonly #forgotten = new Set<string>();
  #onTheWay: Sighting[] = [];
  #hasPartyActed = false;
  #lookedAt: State | undefined;

  constructor(draft: Draft, isBlind: (eye: Combatant) => boolean) {
    this.#draft = draft;
    this.#isBlind = isBlind;
  }

  /** Sight has a budget of its own, since a refusal for its work would tell of walls and lamps that nobody has seen. */
  get isExhausted(): boolean {
    return this.#workBudget.isExhausted;
  }

  /** Works out what is in sight now. */
  look(): void {
    const draft = this.#draft;
    const { id, sight } = liveSceneOf(draft.state);
    if (sight === "all") {
      if (draft.state.sight.size > 0) this.#see({ scene: id, squares: [], smoke: [] });
      return;
    }
    for (const collection of scenery) draft.seal(collection);
    if (scenery.some((collection) => draft.state[collection] !== this.#lookedAt?.[collection])) this.#charged.clear();
    this.#lookedAt = draft.state;
    const fields = new FieldsOfView(terrainOf(draft.state, id, this.#workBudget));
    const seen = partySight(draft.state, fields, this.#isBlind);
    for (const [key, work] of fields.work) {
      this.#workBudget.spend("squareVisited", this.#charged.has(key) ? Math.sqrt(work) : work);
      this.#charged.add(key);
    }
    if (!isSameJson(seen, sightOf(draft.state))) this.#see(seen);
  }

  #see({ scene, squares, smoke }: Sight): void {
    const draft = this.#draft;
    const [clear, faces] = [tilesOf(squares), tilesOf(smoke)];
    const stale = new Set(draft.state.sight.keys());
    for (const key of new Set([...clear.keys(), ...faces.keys()])) {
      const tile = { id: `${key} ${scene}`, scene, squares: clear.get(key) ?? [], smoke: faces.get(key) ?? [] };
      if (!isSameJson(tile, draft.state.sight.get(tile.id))) draft.put("sight", tile);
      stale.delete(tile.id);
    }
    for (const id of stale) draft.drop("sight", id);
    draft.seal("sight");
  }

  /** The same, for a moment of play that the party will remember, such as each step of a walk. */
  explore({ byParty }: { byParty: boolean }): void {
    this.look();
    this.#hasPartyActed ||= byParty;
    this.#onTheWay.push(...sightingOf(this.#draft.state));
  }

  /** For a command whose course the party is not told of. */
  forgetTheWay(): void {
    this.#onTheWay = [];
  }

  forget(scene: string): void {
    this.#forgotten.add(scene);
    this.#onTheWay = this.#onTheWay.filter((sighting) => sighting.scene !== scene);
    this.#keepOnly(scene, []);
  }

  #keepOnly(scene: string, squares: Region): void {
    const tiles = [...this.#draft.state.remembered.values()].filter((tile) => tile.scene === scene);
    for (const tile of tiles) this.#write(tile.id, scene, intersection(tile.squares, squares));
    this.#draft.seal("remembered");
  }

  /** Ends a command of which the party is told. */
  settle(): void {
    this.#remember(true);
  }

  /**
   * Ends a command of the GM's unwatched preparation, given what the party was last shown. Only play explores: the
   * party's own walking and opening of doors, and a deed that takes its sight away. A change to the walls or lighting
   * takes even that back.
   */
  settleUnwatched(shown: State, type: Envelope["type"]): void {
    const { before } = this.#draft;
    if (!this.#hasPartyActed) this.forgetTheWay();
    const isPlay = this.#onTheWay.length > 0 || deeds.has(type);
    const pictureOf = (state: State) => [sightOf(state), liveSceneOf(state).image];
    const redrawn = redrawnScenes(this.#draft);
    this.#remember(isPlay || isSameJson(pictureOf(before), pictureOf(shown)));
    for (const scene of redrawn) this.#keepOnly(scene, exploredOf(shown, scene));
  }

  /** Takes back just the squares that a change wrote, since who controls whom, and so sees what, lies outside undo. */
  reverse({ id, before, after }: Change<"remembered">): void {
    const tile = this.#draft.state.remembered.get(id);
    const [was, is] = [before?.squares ?? [], after?.squares ?? []];
    const squares = union([without(tile?.squares ?? [], without(is, was)), without(was, is)]);
    const scene = tile?.scene ?? before?.scene;
    if (scene !== undefined) this.#write(id, scene, squares);
  }

  /** Drops what is remembered of squares, and of scenes, that are gone or no longer go by the party's sight. */
  prune(): void {
    const { before, state } = this.#draft;
    if (before.scenes === state.scenes) return;
    for (const id of new Set(Array.from(state.remembered.values(), ({ scene }) => scene))) {
      const scene = state.scenes.get(id);
      if (scene !== before.scenes.get(id)) this.#keepOnly(id, scene?.sight === "party" ? outside([], scene) : []);
    }
  }

  #remember(withStart: boolean): void {
    const draft = this.#draft;
    if (isSameJson(sightOf(draft.before), sightOf(draft.state)) && this.#onTheWay.length === 0) return;
    const atStart = withStart ? sightingOf(draft.before).filter(({ scene }) => !this.#forgotten.has(scene)) : [];
    const sightings = [...atStart, ...this.#onTheWay];
    for (const scene of new Set(sightings.map((each) => each.scene))) {
      const squares = union(sightings.filter((each) => each.scene === scene).map((each) => each.squares));
      draft.seal("remembered");
      for (const [key, tile] of tilesOf(without(squares, rememberedOf(draft.state, scene)))) {
        const id = `${key} ${scene}`;
        this.#write(id, scene, union([draft.state.remembered.get(id)?.squares ?? [], tile]));
      }
    }
    for (const { id, open } of sightings.flatMap(({ doors }) => doors)) {
      if (draft.state.walls.get(id)?.door)
        draft.put("walls", { ...required(draft.state.walls, id), lastSeenOpen: open });
    }
    draft.seal("walls");
  }

  #write(id: string, scene: string, squares: Region): void {
    const draft = this.#draft;
    if (isSameJson(squares, draft.state.remembered.get(id)?.squares ?? [])) return;
    if (squares.length > 0) draft.put("remembered", { id, scene, squares });
    else draft.drop("remembered", id);
  }
}
