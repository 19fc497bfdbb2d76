// What autoplay learns of closed sheets in a fight: which of its deeds have been seen to do nothing, and to whom.
import type { Play } from "../engine/play.ts";
import { outcomesOf } from "../ledger/outcomes.ts";
import { limits } from "../limits.ts";
import { sideOf } from "../mechanics/sides.ts";
import type { Combatant } from "../state/records.ts";
import { playerIn, spectator, viewerOf } from "../visibility/audience.ts";

const lessonOf = (key: string, foe: { id: string }): string => `${key} ${foe.id}`;

export function wasInVain({ inVain }: Combatant, key: string, foe: Combatant): boolean {
  return inVain.length > 0 && inVain.includes(lessonOf(key, foe));
}

/** Does a deed, and remembers each foe that it reached and left no worse off, unless a roll or a reaction explains it. */
export function learningFrom<Result>(play: Play, actor: Combatant, key: string, deed: () => Result): Result {
  const { passages, attacks } = play.report;
  const [firstPassage, firstAttack] = [passages.length, attacks.length];
  const before = new Map(play.state.combatants);
  const result = deed();
  const sees = viewerOf(actor.controller === null ? spectator : playerIn(actor.controller));
  const ledger = passages.slice(firstPassage).flatMap((passage) => passage.viewFor(sees) ?? []);
  const outcomes = outcomesOf(ledger.filter(({ source }) => source?.id === actor.id));
  let { inVain } = actor;
  for (const outcome of outcomes.values()) {
    const was = before.get(outcome.id);
    if (was?.status !== "up" || sideOf(was) === sideOf(actor)) continue;
    const [foe, lesson] = [play.current(was), lessonOf(key, was)];
    const { dealt = 0, apart, gained, ended, saved } = outcome;
    const isMissed = attacks.slice(firstAttack).some(({ id, isHit }) => id === foe.id && !isHit);
    const isFelt = dealt > 0 || apart.size + gained.size + ended.size > 0 || foe.at !== was.at;
    if (isFelt && inVain.includes(lesson)) inVain = inVain.filter((each) => each !== lesson);
    else if (!isFelt && !saved && !isMissed && foe.reacted === was.reacted && !inVain.includes(lesson))
      inVain = [...inVain, lesson].slice(-limits.autoplayLessons);
  }
  if (inVain !== actor.inVain) play.update(actor, { inVain });
  return result;
}
