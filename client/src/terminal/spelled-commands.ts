import { type Command, commandSchemas, refuse, z } from "@affray/shared/index";
import { isRefusal, type Refusal } from "../connection/index.ts";
import { pick, squareIn } from "./naming.ts";
import type { Player } from "./player.ts";
import type { Verb } from "./verbs.ts";

const unlisted = ["type", "key", "rolls", "force", "scene", "actor", "target"];

/** Every command of the game as a verb, spelled `TYPE [TARGET] field=value ...`. */
export function spelledCommands({ ruleset }: Player): { own: Map<string, Verb>; core: Map<string, Verb> } {
  const verbsOf = (schemas: unknown[]) =>
    new Map(schemas.flatMap((schema) => (schema instanceof z.ZodObject ? [verbOf(schema)] : [])));
  return {
    own: verbsOf(ruleset?.commands?.map(({ schema }) => schema) ?? []),
    core: verbsOf(Object.values(commandSchemas)),
  };
}

function verbOf(schema: z.ZodObject): [string, Verb] {
  const shape: Record<string, z.ZodType & { value?: unknown }> = schema.shape;
  const type = String(shape.type?.value);
  const written = (field: string, words: string): string[] => {
    if (!shape[field]) return [];
    return [shape[field].safeParse(undefined).success ? `[${words}]` : words];
  };
  const fields = Object.keys(shape).filter((field) => !unlisted.includes(field));
  const usage = [type, ...written("target", "TARGET"), ...fields.flatMap((field) => written(field, `${field}=`))];
  const run: Verb["run"] = (player, rest) => spell(player, type, shape, rest);
  return [type.toLowerCase(), { usage: usage.join(" "), help: schema.description ?? "", run }];
}

function spell(player: Player, type: string, shape: Record<string, z.ZodType>, rest: string): Command | Refusal {
  const [target = "", ...pairs] = rest.split(/(?:^|\s+)(?=[a-z]+=)/i);
  const given = [...(/^[a-z]+=/i.test(target) ? [target] : target ? [`target=${target}`] : []), ...pairs];
  const command: Command & Record<string, unknown> = { type };
  const { actor } = player;
  if ("actor" in shape && !isRefusal(actor)) command.actor = actor.id;
  for (const pair of given) {
    const [field, text] = [pair.slice(0, pair.indexOf("=")), pair.slice(pair.indexOf("=") + 1)];
    const value = valueFor(player, field, text, Object.hasOwn(shape, field) ? shape[field] : undefined);
    if (isRefusal(value)) return value;
    command[field] = value;
  }
  return "actor" in shape && isRefusal(actor) && !command.actor ? actor : command;
}

function valueFor(player: Player, field: string, text: string, shape: z.ZodType | undefined): unknown {
  const { actor } = player;
  if (["actor", "target", "after"].includes(field) || field === "weapon") {
    const weapons = (!isRefusal(actor) && actor.weapons) || [];
    const found = field === "weapon" ? pick(text, weapons, "weapon") : player.find(text);
    return isRefusal(found) ? found : found.id;
  }
  const readings = [jsonIn(text), squareIn(text), text].filter((reading) => reading !== undefined);
  return readings.find((reading) => shape?.safeParse(reading).success) ?? readings[0];
}

function jsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** For a game that this client does not know, and for whatever else the verbs cannot say. */
export function commandInJson(text: string): Command | Refusal {
  const command = z.looseObject({ type: z.string() }).safeParse(jsonIn(text)).data;
  return command ?? refuse("invalid", 'A line that starts with { is a command in JSON, with a "type".');
}
