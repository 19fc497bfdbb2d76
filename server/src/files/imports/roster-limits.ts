import type { Creature } from "@affray/shared/forms/creature";
import { limits } from "@affray/shared/limits";
import { refuse } from "@affray/shared/refusal";

export const tooMuchText = refuse(
  "too-large",
  `One roster may add at most ${limits.rosterTextBytes / 2 ** 20} MB of sheets, weapons, abilities and items. Split it up.`,
);

/** A roster is one command, which the rules check on the main thread in a time that grows with this. */
export function textBytesOf(creatures: readonly Creature[]): number {
  return Buffer.byteLength(
    JSON.stringify(
      creatures.map(({ sheet, weapons, items, abilities, resources }) => [sheet, weapons, items, abilities, resources]),
    ),
  );
}
