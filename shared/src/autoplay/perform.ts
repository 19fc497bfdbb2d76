import { carryOut } from "../engine/dispatch.ts";
import type { Play } from "../engine/play.ts";
import type { Member } from "../protocol/calls.ts";
import type { CoreCommand } from "../protocol/commands.ts";
import type { Refusal } from "../refusal.ts";
import { required } from "../state/state.ts";

/** Carries out a command that autoplay wrote, and so needs no reading. */
export function perform(play: Play, sender: Member, command: CoreCommand): Refusal | undefined {
  return carryOut(play, sender, { command, rule: required(play.setup.registry, command.type) });
}
