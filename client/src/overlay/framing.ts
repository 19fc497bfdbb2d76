import { type Footprint, footprintAt } from "@affray/shared/board/square";
import type { Point } from "@affray/shared/board/walls";
import type { Cue } from "@affray/shared/ledger/steps";
import type { LogEntry } from "@affray/shared/protocol/log";
import { recordOf, type View } from "@affray/shared/protocol/view";

/** The closest that the board is ever shown, in squares. */
export const closeUp = { width: 12, height: 8 };
const margin = 1.5;

interface Shot {
  centre: Point;
  /** 1 is the close-up, and less is further away. */
  zoom: number;
}

function placesIn(cue: Cue): Footprint[] {
  if (cue.kind === "path") return cue.squares.map(footprintAt);
  if (cue.kind === "shot") return [cue.from, cue.to].map(footprintAt);
  if (cue.towards) return [cue.at, cue.towards].map(footprintAt);
  return [{ at: [cue.at[0] - cue.radius, cue.at[1] - cue.radius], size: 2 * cue.radius + 1 }];
}

/** Frames whoever has the turn and all that the latest action touched; with neither, everyone. */
export function shotOf(view: View, action: LogEntry | undefined): Shot {
  const isHere = ({ scene }: { scene: string }): boolean => scene === view.scene;
  const involved = action?.ledger.flatMap(({ subject }) => subject?.id ?? []) ?? [];
  const combatants = [view.turn, ...involved].flatMap((id) => recordOf(view.combatants, id) ?? []).filter(isHere);
  const busy = [...combatants, ...(action?.cues.flatMap(placesIn) ?? [])];
  const places = busy.length > 0 ? busy : Object.values(view.combatants).filter(isHere);

  const spanOf = (axis: 0 | 1, side: number): [number, number] => {
    if (places.length === 0) return [0, side];
    const from = Math.max(0, Math.min(...places.map(({ at }) => at[axis])));
    return [from, Math.min(side, Math.max(...places.map(({ at, size }) => at[axis] + size)))];
  };
  const { width, height } = view.board;
  const [across, down] = [spanOf(0, width), spanOf(1, height)];
  const fit = ([from, to]: [number, number], shown: number): number => shown / (to - from + 2 * margin);
  const zoom = Math.min(1, fit(across, closeUp.width), fit(down, closeUp.height));
  /** As near the middle of the action as it can be without showing much past the board's edge. */
  const middleOf = ([from, to]: [number, number], side: number, shown: number): number => {
    const reach = shown / zoom / 2 - margin / 2;
    return 2 * reach >= side ? side / 2 : Math.max(reach, Math.min(side - reach, (from + to) / 2));
  };
  return { centre: [middleOf(across, width, closeUp.width), middleOf(down, height, closeUp.height)], zoom };
}
