import { nearestFree } from "../board/free-place.ts";
import type { Square } from "../board/square.ts";
import {
  firstWithRoom,
  hidingPlaces,
  type Placed,
  partyAmong,
  placeBeside,
  placeFirst,
  type Site,
} from "../mechanics/placing.ts";
import { type Refusal, refuse } from "../refusal.ts";
import { isPartys } from "../visibility/audience.ts";
import type { Creature } from "./creature.ts";
import type { Values } from "./fields.ts";
import { withListIds } from "./ids.ts";
import { changesFor, type Needs } from "./needs.ts";

type Newcomer = Creature & { needs?: Needs | undefined; controller?: string | undefined };

/**
 * An `add` command for each creature, on free squares. Unless told where, each joins its side, and a new side gathers
 * at a point of its own across the middle of the board. Where the board goes by the party's sight, a character joins
 * the party whatever its side, and a foe keeps out of sight.
 */
export function spawnCommands<Member extends Newcomer>(
  creatures: readonly Member[],
  site: Site,
  standing: readonly Placed[],
  near?: Square,
): (Omit<Member, "needs"> & { type: "add"; at: Square; size: number })[] | Refusal {
  const newcomers = creatures.map((creature) => ({ creature, placed: unplaced(creature) }));
  const sides = [...new Set([...standing, ...creatures].map(({ side = "" }) => side))];
  const taken = [...standing];
  const rallyOf = (side: string): Square =>
    near ??
    taken.find((each) => each.side === side)?.at ?? [
      Math.floor((site.width * (sides.indexOf(side) + 1)) / (sides.length + 1)),
      Math.floor(site.height / 2),
    ];

  // Characters go first, so that the foes who come with them can keep out of their sight.
  for (const { creature, placed } of newcomers.filter(({ placed }) => isPartys(placed))) {
    const { side, size } = placed;
    const party = partyAmong(taken);
    const friend = party.find((each) => each.side === side) ?? (site.partySight || !side ? party[0] : undefined);
    const beside = near ?? friend?.at;
    const at = (beside ? placeBeside : placeFirst)(site, taken, { at: beside ?? rallyOf(side), size });
    if (!at) return noRoom(site, creature, beside !== undefined);
    taken.push(Object.assign(placed, { at, side: side || (friend?.side ?? "") }));
  }
  const party = taken.filter(isPartys);
  const unseen = near ? [] : hidingPlaces(site, party);
  for (const { creature, placed } of newcomers.filter(({ placed }) => !isPartys(placed))) {
    const { side, size } = placed;
    const wish = { at: rallyOf(side), size };
    const isAlly = side !== "" && party.some((each) => each.side === side);
    const at = firstWithRoom(site, taken, wish, isAlly ? [] : unseen) ?? nearestFree(site, taken, wish);
    if (!at) return noRoom(site, creature, false);
    taken.push(Object.assign(placed, { at }));
  }
  return newcomers.map(({ creature, placed: { at, size, side } }) => {
    const { needs: _, ...fields } = withListIds(creature);
    return { ...fields, ...(side && { side }), type: "add" as const, at, size };
  });
}

function unplaced({ side = "", size = 1, playable = false, hidden = false, controller }: Newcomer): Placed {
  return { at: [0, 0], side, size, playable, hidden, controller: controller ?? null, status: "up" };
}

function noRoom({ width, height, partySight }: Site, { name }: Newcomer, isBesideParty: boolean): Refusal {
  return refuse(
    "blocked",
    partySight && isBesideParty
      ? `There is no room for ${name} on ground that the party knows. Move the party somewhere wider first.`
      : `The ${width} x ${height} board has no room for ${name}.`,
  );
}

/** What goes before the adds, if the table lacks anything that the creatures need. */
export function settingsCommands(table: Values, creatures: readonly { needs?: Needs | undefined }[]): Values[] {
  const settings = changesFor(table, creatures);
  return settings ? [{ type: "settings", settings }] : [];
}

/** A refusal of such a batch, about the creature and not its command's number. */
export function byCreature({ error }: Refusal, commands: readonly Values[]): Refusal {
  const message = error.message.replace(/^Command (\d+)/, (_, number) =>
    String(commands[number - 1]?.name ?? "The settings that they need"),
  );
  return { error: { ...error, message } };
}
