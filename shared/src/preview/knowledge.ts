import type { Ruleset } from "../engine/ruleset.ts";
import type { Member } from "../protocol/calls.ts";
import { type State, tableOf } from "../state/state.ts";
import { viewerOf } from "../visibility/audience.ts";
import { viewOf, wallsOf } from "../visibility/views.ts";
import type { Knowledge } from "./predicted-table.ts";

/** What a member's client would hold of this state. */
export function knowledgeOf(ruleset: Ruleset, state: State, member: Member, seq = 0): Knowledge {
  const viewContext = { ruleset, state, sees: viewerOf(member) };
  const walls = new Map(wallsOf(viewContext).map(({ id, ...wall }) => [id, wall]));
  return { ruleset, member, view: viewOf(viewContext, seq), walls, settings: tableOf(state).settings };
}
