import type { Region } from "../board/region.ts";
import type { Area } from "../board/shapes.ts";
import type { BoardSize, Footprint } from "../board/square.ts";
import type { WallSegment } from "../board/terrain.ts";
import type { Status } from "../ledger/steps.ts";
import type { Item, WeaponBase } from "../protocol/gear.ts";
import type { CoreSettings } from "../protocol/settings.ts";
import type { MapImage, Spent } from "../protocol/view.ts";

// These records are stored. Changing one needs a new format version and a migration.
// A record has no optional field, since a stored change cannot say that a field is gone: use null.

/** The types that a ruleset chooses for itself. */
export interface Game {
  sheet: Record<string, unknown>;
  weapon: WeaponBase;
  settings: CoreSettings;
  profile: object;
}

export interface Level {
  value: number;
  max: number;
}

export interface Pool extends Level {
  /** What everyone but the GM is shown, while that differs from the truth. */
  apparent?: Level;
}

export type Pools = Readonly<Record<string, Pool>>;

/** Loses a round each time that the order comes round to `slot`. In free play it has no slot, and waits. */
export interface Timer {
  rounds: number;
  slot: number | null;
}

/** Where an effect came from. */
export interface Origin {
  /** The combatant that caused it. */
  source: string | null;
  /** Known only to the GM and to the seat that controls its source. */
  secret: boolean;
}

/** One instance of a condition. */
export interface Condition extends Origin {
  id: string;
  label: string;
  /** Tells it from the bearer's other conditions. */
  instance: number;
  timer: Timer | null;
  /** What it deals, in the ruleset's notation, when that came with the hit. */
  profile?: string;
  /** It ends when the bearer is no longer in this cloud. */
  cloud?: string;
  ticked?: boolean;
}

export interface Combatant<G extends Game = Game> extends Footprint {
  id: string;
  /** Its place in the order of adding. */
  ordinal: number;
  scene: string;
  name: string;
  side: string;
  picture: string | null;
  hidden: boolean;
  studied: boolean;
  playable: boolean;
  /** A seat. Undo leaves it alone. */
  controller: string | null;
  aboard: string | null;
  sheet: G["sheet"];
  weapons: readonly G["weapon"][];
  items: readonly Item[];
  pools: Pools;
  status: Status;
  /** Oldest first. */
  conditions: readonly Condition[];
  spent: Spent;
  /** The clouds and other once-a-round sources that have already affected it. */
  thisRound: readonly string[];
  /** The ruleset's own lasting marks, such as an ability that has been used up. */
  marks: readonly string[];
}

export interface Cloud extends Origin {
  id: string;
  ordinal: number;
  scene: string;
  area: Area;
  /** The squares that its area reaches past the walls as they now stand. */
  squares: Region;
  timer: Timer;
  smoke: boolean;
  /** In the ruleset's notation; empty if it does nothing to those inside. */
  profile: string;
}

export interface Wall extends WallSegment {
  id: string;
  scene: string;
}

export interface Scene extends BoardSize {
  id: string;
  name: string;
  fog: Region;
  image: MapImage | null;
}

/** A place in the turn order. It outlasts its combatant while a timer counts on it. */
export interface Slot {
  id: number;
  combatant: string | null;
  initiative: number | null;
  turn: "waiting" | "delayed" | "taken";
}

export interface Clock {
  id: "clock";
  /** 0 in free play. */
  round: number;
  slots: readonly Slot[];
  current: number | null;
  orderedByHand: boolean;
}

export interface Table<G extends Game = Game> {
  id: "table";
  name: string;
  liveScene: string;
  settings: G["settings"];
}

/** The table is paused while this record exists. */
export interface Pause {
  id: "pause";
}

/** A command that a player has asked the GM to allow. */
export interface Request {
  id: string;
  seat: string;
  command: Record<string, unknown>;
  text: string;
  reason: string;
}

export interface Records<G extends Game = Game> {
  table: Table<G>;
  clock: Clock;
  pause: Pause;
  scenes: Scene;
  combatants: Combatant<G>;
  clouds: Cloud;
  walls: Wall;
  requests: Request;
}

export type Collection = keyof Records;

export const nothingSpent: Spent = { actions: 0, attacks: 0, squares: 0, diagonals: 0 };
export const noClock: Clock = { id: "clock", round: 0, slots: [], current: null, orderedByHand: false };
export const defaultBoard: BoardSize = { width: 40, height: 30 };
