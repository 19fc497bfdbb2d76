import type { Member } from "../protocol/calls.ts";
import { foremost, type Refusal, refuse } from "../refusal.ts";
import { checkFoggedWalls } from "../visibility/fogged-walls.ts";
import { carryOut, type ParsedCommand } from "./dispatch.ts";
import type { Play } from "./play.ts";
import { checkPrompt } from "./suspension.ts";

/** Carries out an authorised command on a play, and gives the refusal if there is one. */
export function attempt(play: Play, sender: Member, parsed: ParsedCommand): Refusal | undefined {
  const waiting = parsed.rule.outOfGame ? undefined : checkPrompt(play);
  if (waiting) return waiting;
  const paused = parsed.rule.outOfGame ? undefined : checkPause(play, sender);
  const refusal = carryOut(play, sender, parsed);
  const { before, state } = play.draft;
  const hasRedrawn = state.walls !== before.walls || state.scenes !== before.scenes;
  return foremost(paused, refusal, play.fault, hasRedrawn && checkFoggedWalls(state));
}

export function checkPause({ state }: Play, { role }: Member): Refusal | undefined {
  return role !== "gm" && state.pause.size > 0 ? refuse("cannot-act", "The GM has paused the table.") : undefined;
}
