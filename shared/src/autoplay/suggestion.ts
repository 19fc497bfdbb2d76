import { registryOf } from "../commands/registry.ts";
import { Play } from "../engine/play.ts";
import { type Knowledge, predictState } from "../preview/predicted-table.ts";
import { predictSetup, rehearseOn } from "../preview/rehearsal.ts";
import { Trial } from "../preview/trial.ts";
import type { Option } from "../protocol/autoplay.ts";
import type { Refusal } from "../refusal.ts";
import { formatOption } from "./option-wording.ts";
import { playTurn } from "./turn.ts";

/** The turn that autoplay would play if every die fell in the middle. Real dice may change all but its first deed. */
export function suggestTurn(knowledge: Knowledge, id: string): Option[] | Refusal {
  const state = predictState(knowledge);
  const end = { type: "endTurn", actor: id } as const;
  const registry = registryOf(knowledge.ruleset);
  const refusal = rehearseOn(state, knowledge, end, registry);
  if (refusal) return refusal;
  const dice = { roll: (sides: number): number => Math.ceil(sides / 2) };
  const setup = { ...predictSetup(knowledge), registry, dice, takesAskAsAlways: true };
  const before = new Play(setup, state, knowledge.member);
  const commands = [...playTurn(new Trial(setup, state, knowledge.member), id), end];
  return commands.map((command) => ({ command, text: formatOption(before, before.current({ id }), command) }));
}
