import type { Passage } from "../../engine/passage.ts";
import type { Play } from "../../engine/play.ts";
import { checkActions, checkCanAct, spend } from "../../mechanics/actions.ts";
import { type Aim, type AimedLine, findLine, type Needs } from "../../mechanics/aim.ts";
import { isRefusal, type Refusal, refuse } from "../../refusal.ts";
import type { Combatant, Condition } from "../../state/records.ts";
import { idSchema, nameSchema } from "../../validation.ts";
import { say } from "../../visibility/report.ts";
import type { D20Game } from "./game.ts";
import { type Lexicon, typeGlossary, vocabularyOf } from "./lexicon.ts";
import { knownPersistent } from "./persistent.ts";

// The steps shared by every command that treats persistent damage.

export const targetSchema = idSchema.meta({ title: "Target", format: "combatant" });
export const againstSchema = nameSchema.meta({ title: "Against", format: "persistent" });

export function readType(text: string, lexicon: Lexicon, settings: D20Game["settings"]): string | Refusal {
  const glossary = typeGlossary(vocabularyOf(lexicon, settings));
  const name = text.replace(/^persistent[\s\p{Pd}]*|\s+damage$/giu, "");
  return glossary.meaningOf(name) ?? refuse("invalid", `There is no damage type "${text}"${glossary.hintFor(name)}.`);
}

export interface Patient<G extends D20Game> {
  target: Combatant<G>;
  condition: Condition;
}

export function findPatient<G extends D20Game>(play: Play<G>, id: string, type: string): Patient<G> | Refusal {
  const target = play.find(id);
  if (isRefusal(target)) return target;
  const condition = knownPersistent(target, type);
  return condition ? { target, condition } : refuse("not-found", `${target.name} has no persistent ${type} damage.`);
}

/** The line to the patient. Refuses help that the actor has no turn, actions or reach for. */
export function findHelpLine<G extends D20Game>(
  play: Play<G>,
  actor: Combatant<G>,
  aim: Aim<G>,
  { actions, ...needs }: Needs & { actions: number },
): AimedLine | Refusal {
  return checkCanAct(play, actor) ?? checkActions(play, actor, actions) ?? findLine(play, actor, aim, needs);
}

/** Spends the actions, tells the table, and opens the passage for what comes of the help. */
export function beginHelp<G extends D20Game>(
  play: Play<G>,
  actor: Combatant<G>,
  { target, condition }: Patient<G>,
  { title, actions }: { title: string; actions: number },
): Passage<G> {
  spend(play, actor, { actions });
  const whose = actor.id === target.id ? "their own" : `${target.name}'s`;
  const words = say`${play.nameOf(actor, "Someone")} uses ${title} on ${whose} ${condition.label}`;
  play.announce(words, play.whoSees(target), { actor, focus: target.id });
  return play.passage(target, { title, source: actor.id, secret: false });
}
