import { z } from "zod";
import { type CommandRule, rule } from "../../engine/command-rule.ts";
import type { Passage } from "../../engine/passage.ts";
import type { Play } from "../../engine/play.ts";
import { costOf } from "../../mechanics/actions.ts";
import { aimAt, fallShort, type Needs } from "../../mechanics/aim.ts";
import { useAllowance } from "../../mechanics/clouds.ts";
import { cure } from "../../mechanics/conditions.ts";
import { commandSchema } from "../../protocol/commands.ts";
import { actionsSchema } from "../../protocol/steps.ts";
import { isRefusal, refuse } from "../../refusal.ts";
import type { Combatant, Condition } from "../../state/records.ts";
import { bonusSchema, idSchema } from "../../validation.ts";
import type { D20Game, D20Rules } from "./game.ts";
import { againstSchema, beginHelp, findHelpLine, findPatient, readType, targetSchema } from "./patient.ts";
import { rollFlatCheck } from "./persistent.ts";
import { smallSchema } from "./settings.ts";

export const assistSchema = commandSchema("assist", {
  actor: idSchema,
  target: targetSchema,
  against: againstSchema,
  dc: smallSchema.optional().meta({ title: "Flat check DC", description: "10 for especially apt help." }),
  automatic: z.boolean().optional().meta({ title: "Ends it with no check" }),
  actions: actionsSchema.optional().meta({ title: "Actions", description: "For quicker or slower help than usual." }),
  skillDc: smallSchema.optional().meta({ title: "Skill DC", description: "A skill roll must meet this first." }),
  skillBonus: bonusSchema.optional().meta({ title: "Skill bonus" }),
}).meta({
  title: "Assisted Recovery",
  description: "Gives you or an adjacent creature a flat check against persistent damage, once a round.",
});

export const firstAidSchema = commandSchema("firstAid", { actor: idSchema, target: targetSchema }).meta({
  title: "First Aid",
  description: "A Medicine check to stop an adjacent ally's bleeding.",
});

const touch: Needs = { range: 1, line: "effect" };

function tellOfFailure<G extends D20Game>({ play, subject, visibility }: Passage<G>, { instance }: Condition): void {
  if (subject.conditions.some((each) => each.instance === instance)) play.mention("It does not help", visibility);
}

function rollSkill<G extends D20Game>(
  passage: Passage<G>,
  roller: Combatant<G>,
  { label, bonus, dc, house = false }: { label: string; bonus: number; dc: number; house?: boolean },
): boolean {
  const die = passage.die("check", 20);
  const isPassed = die.face + bonus >= dc;
  const modifiers = [{ label: "bonus", amount: bonus }];
  const outcome = isPassed ? "passed" : "failed";
  passage.test({ label, dice: [die], modifiers, roller, needs: dc, numbersOf: null, outcome, house });
  return isPassed;
}

export function assistRule<G extends D20Game>(rules: D20Rules<G>): CommandRule<G> {
  return rule(assistSchema, {
    who: "players",
    gmFields: ["dc", "automatic", "actions", "skillDc", "skillBonus"],
    run(play: Play<G>, command) {
      const { dc = play.settings.flatCheckDc, skillDc, skillBonus } = command;
      if (skillDc === undefined && skillBonus) return refuse("invalid", "A skill bonus needs a skill DC to meet.");
      const type = readType(command.against, rules.lexicon, play.settings);
      if (isRefusal(type)) return type;
      const actor = play.findActor(command.actor);
      if (isRefusal(actor)) return actor;
      const actions = command.actions ?? costOf(play, actor, play.settings.assistActions);
      const patient = findPatient(play, command.target, type);
      if (isRefusal(patient)) return patient;
      const { target, condition } = patient;
      const line = findHelpLine(play, actor, aimAt(target), { ...touch, actions });
      if (isRefusal(line)) return line;
      const allowance = "assisted-recovery";
      if (play.inFight && target.thisRound.includes(allowance)) {
        return refuse("once-per-round", `${target.name} has already had Assisted Recovery this round.`);
      }
      if (line.stop) return fallShort(play, actor, actions);

      const passage = beginHelp(play, actor, patient, { title: "Assisted Recovery", actions });
      const skill = skillDc !== undefined && { label: "Skill check", bonus: skillBonus ?? 0, dc: skillDc };
      if (!skill || rollSkill(passage, actor, skill)) {
        if (play.inFight) useAllowance(play, target, allowance);
        if (command.automatic) cure(passage, condition, "the GM rules that this help is enough");
        else rollFlatCheck(passage, condition, { dc, house: rules.borrowsRules });
      }
      tellOfFailure(passage, condition);
    },
  });
}

export function firstAidRule<G extends D20Game>(): CommandRule<G> {
  return rule(firstAidSchema, {
    who: "players",
    run(play: Play<G>, command) {
      const { firstAidActions, firstAidDc: dc } = play.settings;
      const actor = play.findActor(command.actor);
      if (isRefusal(actor)) return actor;
      if (command.target === actor.id) {
        return refuse("invalid", `First Aid takes an ally. ${actor.name} can use Assisted Recovery instead.`);
      }
      const actions = costOf(play, actor, firstAidActions);
      const patient = findPatient(play, command.target, "bleed");
      if (isRefusal(patient)) return patient;
      const line = findHelpLine(play, actor, aimAt(patient.target), { ...touch, actions });
      if (isRefusal(line)) return line;
      if (line.stop) return fallShort(play, actor, actions);

      const passage = beginHelp(play, actor, patient, { title: "First Aid", actions });
      const check = { label: "Medicine", bonus: actor.sheet.medicine, dc, house: true };
      if (rollSkill(passage, actor, check)) cure(passage, patient.condition);
      tellOfFailure(passage, patient.condition);
    },
  });
}
