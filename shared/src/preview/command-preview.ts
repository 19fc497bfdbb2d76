import { z } from "zod";
import { union } from "../board/region.ts";
import type { Square } from "../board/square.ts";
import { registryOf } from "../commands/registry.ts";
import { fieldOf, readCommand } from "../engine/dispatch.ts";
import { commandSchemas } from "../protocol/commands.ts";
import type { Preview } from "../protocol/questions.ts";
import { isRefusal } from "../refusal.ts";
import { oddsOf } from "./odds.ts";
import type { Knowledge } from "./predicted-table.ts";
import { previewMove, previewStrike } from "./rehearsal.ts";
import { rehearse } from "./rehearse.ts";

const { move, attack, use, damage } = commandSchemas;
const drawnSchema = z.union([move, attack, use, damage]);

/** What any command would come to, as far as the viewer can know. `shouldStop` is as `oddsOf` takes it. */
export function previewOf(knowledge: Knowledge, input: unknown, shouldStop?: () => boolean): Preview {
  const sent = fieldOf(input, "type") === "autoplay" ? Object.assign({}, input, { type: "endTurn" }) : input;
  const parsed = readCommand(registryOf(knowledge.ruleset), sent);
  const refusal = isRefusal(parsed) ? parsed : rehearse(knowledge, parsed.command);
  if (refusal) return { refusal };
  const command = drawnSchema.safeParse(sent).data;
  if (!command) return {};
  const path = command.type === "move" || command.type === "use" ? pathOf(knowledge, command) : undefined;
  if (command.type === "move") return { path };
  const { rings } = previewStrike(knowledge, command);
  const odds = oddsOf(knowledge, command, shouldStop);
  if (isRefusal(odds)) return { refusal: odds };
  return {
    ...(path && { path }),
    ...(rings.length > 0 && { squares: union(rings.map((ring) => ring.squares)) }),
    odds,
  };
}

interface Walk {
  actor: string;
  to?: Square | undefined;
  path?: Square[] | undefined;
}

function pathOf(knowledge: Knowledge, { actor, to, path }: Walk): Square[] | undefined {
  return path ?? (to && previewMove(knowledge, actor, to).path);
}
