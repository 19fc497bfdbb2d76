import { distanceToSegment, type Point, pointAlong } from "@affray/shared/board/walls";
import { DoorClosed, DoorOpen } from "lucide-preact";
import type { JSX } from "preact";
import { type Door, doorsInReach } from "../actions/doors.ts";
import { type Table, useTable } from "../table.ts";

/** In squares. */
const radius = 0.24;
const grip = 0.34;

/** The doors that a player could open or shut now, each with the place of its handle. */
function handlesOf(table: Table): (Door & { at: Point })[] {
  const { round, turn } = table.view.value;
  const actor = table.actor.value;
  if (table.isGm || !actor || (round > 0 && turn !== actor.id)) return [];
  const centre: Point = [actor.at[0] + actor.size / 2, actor.at[1] + actor.size / 2];
  return doorsInReach(table, actor).flatMap((door) => {
    const [part] = door.parts.toSorted((a, b) => distanceToSegment(a, centre) - distanceToSegment(b, centre));
    return part ? [{ ...door, at: pointAlong(part, 0.5) }] : [];
  });
}

export function handleAt(table: Table, [x, y]: Point): Door | undefined {
  return handlesOf(table).find(({ at }) => Math.hypot(at[0] - x, at[1] - y) <= grip);
}

export function DoorHandles(): JSX.Element {
  return (
    <g>
      {handlesOf(useTable()).map(({ id, open, at }) => {
        const Icon = open ? DoorClosed : DoorOpen;
        return (
          <g key={id} class={open ? "door-handle open" : "door-handle"} transform={`translate(${at})`}>
            {!open && <circle class="door-call" r={radius} />}
            <circle r={radius} />
            <g transform="scale(0.0135) translate(-12 -12)">
              <Icon />
            </g>
          </g>
        );
      })}
    </g>
  );
}
