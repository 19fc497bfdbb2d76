import type { z } from "zod";
import type { Envelope } from "../protocol/commands.ts";
import type { Refusal } from "../refusal.ts";
import type { Cloud, Game } from "../state/records.ts";
import type { Passage } from "./passage.ts";
import type { Play } from "./play.ts";
import type { Reactions } from "./reactions.ts";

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
export interface CommandRegistry extends ReadonlyMap<string, CommandRule> {
  /** A reaction can attack and an attack sets off reactions, so neither can import the other. */
  reactionsTo(play: Play): Reactions;
  /** Follows each command that was not refused. */
  afterCommand(play: Play): void;
  /** Runs a cloud's steps. They can push a creature into a cloud, so the clouds cannot import them. */
  linger(passage: Passage, cloud: Cloud): void;
}
