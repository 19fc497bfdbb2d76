import type { z } from "zod";
import type { Envelope } from "../protocol/commands.ts";
import type { Refusal } from "../refusal.ts";
import type { Game } from "../state/records.ts";
import type { Play } from "./play.ts";

export interface CommandRule<G extends Game = Game, C extends Envelope = Envelope> {
  schema: z.ZodType<C> & { shape: { type: { value: string } } };
  /** The GM may send anything; spectators nothing. */
  who: "gm" | "players";
  /** Fields that a player may not send without the GM's leave. */
  gmFields?: readonly string[];
  /** It is table talk or housekeeping, not a move in the game: undo passes over it and a pause does not stop it. */
  outOfGame?: boolean;
  run(play: Play<G>, command: C): Refusal | undefined;
}

/** Pairs a command's shape with what it does. */
export function rule<C extends Envelope, G extends Game = Game>(
  schema: CommandRule<G, C>["schema"],
  behaviour: Omit<CommandRule<G, C>, "schema">,
): CommandRule<G> {
  return { schema, ...behaviour };
}

/** The commands that a room knows, by type. */
export type CommandRegistry = ReadonlyMap<string, CommandRule>;
