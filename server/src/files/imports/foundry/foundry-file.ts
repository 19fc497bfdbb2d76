// A file of one creature from Foundry's pf2e system, or of a list of them. One fault refuses it all.
import type { Rules } from "@affray/shared/forms/creature";
import { isValues, type Values } from "@affray/shared/forms/fields";
import { type Contents, checkCreature, checkSize, mostNotes } from "@affray/shared/forms/library";
import { limits } from "@affray/shared/limits";
import { isShallow } from "@affray/shared/protocol/plain-json";
import { concerning, isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import type { FromPathfinder } from "@affray/shared/rulesets/d20/pathfinder";
import { fromPathfinder } from "@affray/shared/rulesets/from-pathfinder";
import type { Automation } from "./feature.ts";
import { readCreature } from "./format/creature-file.ts";
import { name as nameField, nameOf } from "./format/fields.ts";
import { at, isTooOld } from "./format/older-shapes.ts";
import { type Converted, convert } from "./foundry-creature.ts";

/** What a thread is told of the table that a file is for. */
export interface Destination {
  id: string;
  name: string;
  settings: Rules["settings"];
}

const otherActors = ["hazard", "character", "familiar", "vehicle", "party", "army"];

/** Any of Foundry's documents, or a list, which no file of Affray's own is. */
export function isFromFoundry(json: unknown): boolean {
  if (Array.isArray(json)) return true;
  return isValues(json) && !("format" in json) && ["system", "items", "_id", "_stats"].some((key) => key in json);
}

function checkKind(actor: Values): Refusal | undefined {
  const wrong = (what: string): Refusal =>
    refuse("invalid", `This is ${what}. Only a creature (NPC) from Foundry's pf2e system can be imported.`);
  const system = at(actor, "_stats", "systemId") ?? at(actor, "flags", "exportSource", "system") ?? "pf2e";
  if (typeof system === "string" && system !== "pf2e") return wrong(`from Foundry's "${nameOf(system)}" system`);
  if (typeof actor.type !== "string") return wrong("not one of Foundry's actors, as it has no type");
  if (otherActors.includes(actor.type)) return wrong(`${actor.type === "army" ? "an" : "a"} ${actor.type}`);
  if (actor.type !== "npc")
    return wrong(`an ${"items" in actor ? "actor" : "item"} of the type "${nameOf(actor.type)}"`);
  if (isTooOld(actor)) {
    return refuse(
      "invalid",
      "This is from a pf2e system older than 4.6. Open it in a newer Foundry, and export it again.",
    );
  }
  const hasOwnFields = ["saves", "perception"].some((field) => at(actor, "system", field));
  return isValues(actor.system) && !hasOwnFields ? wrong("from another of Foundry's systems, or damaged") : undefined;
}

function readOne(json: unknown, game: FromPathfinder, settings: Rules["settings"]): Converted | Refusal {
  if (!isValues(json)) return refuse("invalid", "This is not a creature from Foundry.");
  if (!isShallow(json, limits.commandDepth)) {
    return refuse("too-large", `A creature may be at most ${limits.commandDepth} levels deep.`);
  }
  const given = checkKind(json) ?? readCreature(json);
  return isRefusal(given) ? given : convert(given, game, settings);
}

function notesOn(all: readonly Converted[], { ruling }: FromPathfinder): string[] {
  const count = (kind: Automation): number =>
    all.flatMap(({ automation }) => automation).filter((each) => each === kind).length;
  const cautions = all.flatMap(({ creature, cautions }) => cautions.map((caution) => `${creature.name}: ${caution}`));
  return [
    `Actions and spells: ${count("automatic")} automatic, ${count("partial")} partial and ${count("text")} text. The GM rules on what is only text, and on the rest of a partial one.`,
    "Other speeds and senses, skills, gear and the Strikes' other traits are in each sheet's notes.",
    ...(ruling ? [ruling] : []),
    ...cautions.slice(0, mostNotes),
    ...(cautions.length > mostNotes ? [`There are ${cautions.length - mostNotes} more such notes.`] : []),
  ];
}

export function readFoundryFile(json: unknown, table: Destination): { library: Contents; notes: string[] } | Refusal {
  const game = fromPathfinder(table.id);
  if (!game) {
    return refuse(
      "invalid",
      `A creature from Foundry fits only the d20 games that come with Affray, and this table plays ${table.name}.`,
    );
  }
  const given: unknown[] = Array.isArray(json) ? json : [json];
  if (given.length === 0) return refuse("invalid", "That list has no creatures in it.");
  if (given.length > limits.foundryCreatures) {
    return refuse("too-large", `A list may hold at most ${limits.foundryCreatures} creatures.`);
  }
  const all: Converted[] = [];
  for (const [index, each] of given.entries()) {
    const name = at(each, "name") ? nameField.safeParse(at(each, "name")).data : undefined;
    const place = given.length > 1 ? `Creature ${index + 1} of ${given.length}` : undefined;
    const read = readOne(each, game, table.settings);
    if (isRefusal(read)) return concerning([place, name].filter(Boolean).join(", ") || "That file", read);
    const { creature } = read;
    const unfit = checkSize(creature) ?? checkCreature({ ruleset: game.ruleset, settings: table.settings }, creature);
    if (unfit) return place ? concerning(place, unfit) : unfit;
    all.push(read);
  }
  const creatures = all.map(({ creature }) => creature);
  return { library: { creatures, weapons: [], abilities: [] }, notes: notesOn(all, game) };
}
