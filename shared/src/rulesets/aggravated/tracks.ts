import type { Passage } from "../../engine/passage.ts";
import type { Combatant, Pools } from "../../state/records.ts";
import type { Aggravated } from "./game.ts";

/** Damage taken, by flavour. */
export interface Tracks {
  superficial: number;
  aggravated: number;
}

export const unhurt: Tracks = { superficial: 0, aggravated: 0 };

export function poolsOf({ health: max }: Aggravated["sheet"]): Pools {
  return { health: { value: max, max }, superficial: { value: 0, max }, aggravated: { value: 0, max } };
}

export function tracksOf({ pools }: Combatant<Aggravated>): Tracks {
  return { superficial: pools.superficial?.value ?? 0, aggravated: pools.aggravated?.value ?? 0 };
}

/** The tracks as they fit within max: aggravated keeps its place, and superficial has what room is left. */
export function fit(tracks: Tracks, max: number): Tracks {
  const aggravated = Math.max(0, Math.min(max, tracks.aggravated));
  return { aggravated, superficial: Math.max(0, Math.min(max - aggravated, tracks.superficial)) };
}

/** House ruling: healing removes superficial damage first. */
export function mend({ superficial, aggravated }: Tracks, amount: number): Tracks {
  const shallow = Math.min(superficial, amount);
  return { superficial: superficial - shallow, aggravated: aggravated - (amount - shallow) };
}

export function setTracks(passage: Passage<Aggravated>, tracks: Tracks): void {
  const max = passage.subject.sheet.health;
  const { aggravated, superficial } = fit(tracks, max);
  passage.setPool("aggravated", { value: aggravated, max });
  passage.setPool("superficial", { value: superficial, max });
  passage.setPool("health", { value: max - aggravated - superficial, max });
}
