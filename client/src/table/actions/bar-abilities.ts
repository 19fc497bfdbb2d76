// Which of a combatant's abilities get a button in the action bar.
import { type Ability, isOnlyText } from "@affray/shared/protocol/abilities";

/** Three rows on a phone. */
const mostButtons = 12;
const leastRoom = 4;

export function isNeverInFight({ if: tests = [] }: Ability): boolean {
  return tests.some((test) =>
    "not" in test ? "inFight" in test.not && test.not.inFight : "inFight" in test && !test.inFight,
  );
}

/**
 * Where they do not all fit beside `others` buttons, one place is left for the list of them all. Those that the table
 * plays come first, then their further forms, such as "Heal (3 actions)", and then those that are played by hand.
 */
export function abilitiesInBar(abilities: readonly Ability[], others: number): readonly Ability[] {
  const room = Math.max(leastRoom, mostButtons - others);
  if (abilities.length <= room) return abilities;
  const placeOf = (ability: Ability, index: number): number => {
    if (isNeverInFight(ability)) return 3;
    if (isOnlyText(ability) || ability.manual) return 2;
    return Number(abilities.slice(0, index).some(({ name }) => `${ability.name} (`.startsWith(`${name} (`)));
  };
  const places = abilities.map(placeOf);
  return [0, 1, 2, 3].flatMap((place) => abilities.filter((_, index) => places[index] === place)).slice(0, room - 1);
}
