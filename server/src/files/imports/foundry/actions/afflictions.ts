// A venom or a disease, as a condition with stages and the save that keeps it off.
import { limits } from "@affray/shared/limits";
import type { AbilityStep, ConditionRule, Grant, SaveStep, Stage } from "@affray/shared/protocol/steps";
import { ruleOf } from "../prose/conditions.ts";
import { readOutcome } from "../prose/outcomes.ts";
import { duration, meaningOf, phrase, roundsOf, sentencesOf } from "../prose/phrases.ts";
import { saveOf, savingThrow } from "./areas.ts";
import type { Reading } from "./reading.ts";

/** A stage's conditions hold for as long as it does, so they become its own modifiers. */
function stageOf(steps: readonly AbilityStep[]): Stage & { whole: boolean } {
  const stage = { do: [] as AbilityStep[], grants: [] as Grant[], implies: [] as string[], whole: true };
  for (const step of steps) {
    const rule = "give" in step && !step.rounds && !step.until && step.give !== "prone" ? ruleOf(step) : undefined;
    if (!rule || !("give" in step)) stage.do.push(step);
    else if (typeof step.give === "string" && !rule.grants?.some(({ by }) => by === "-value"))
      stage.implies.push(rule.id);
    else {
      const by = -(step.value ?? 1);
      stage.grants.push(...(rule.grants ?? []).map((grant) => (grant.by === "-value" ? { ...grant, by } : grant)));
      stage.whole &&= rule.grants !== undefined;
    }
  }
  return stage;
}

export interface Affliction {
  /** For whoever is exposed to it. */
  step: SaveStep;
  whole: boolean;
}

export function readAffliction(reading: Reading): Affliction | undefined {
  const { name, paragraphs, traits, conversion, idOf } = reading;
  const line = (heading: RegExp): string[] =>
    paragraphs.filter((each) => heading.test(each.heading)).map(({ words }) => sentencesOf(words).join(". "));
  const [stated = ""] = line(/^saving throw$/i);
  const [longest] = line(/^maximum duration$/i);
  const written = line(/^stage \d+$/i);
  const save = meaningOf(stated, [[phrase`${savingThrow}`, (...groups) => saveOf(groups, reading)]]);
  if (!save || written.length === 0 || written.length > limits.stages) return undefined;

  const rounds = longest && meaningOf(longest, [[phrase`${duration}`, roundsOf]]);
  const hasOnset = line(/^onset$/i).length > 0;
  const isQuick = !hasOnset && /\(1 round\)/.test(written[0] ?? "");
  const known = 1 + written.length + (rounds ? 1 : 0);
  let whole = isQuick && paragraphs.length === known && !traits.includes("virulent");
  const parted = written.map((words) => /^(.*?)(?: \((\d[^()]*)\)(.*))?$/.exec(words)?.slice(1) ?? []);
  const stages = parted.map(([effect = "", interval, more], index): Stage => {
    const [same] = parted[Number(/^as stage (\d+)$/i.exec(effect)?.[1]) - 1] ?? [];
    const outcome = readOutcome(hasOnset ? "" : (same ?? effect), reading);
    // A save every round would repeat the damage of a stage that should last longer.
    const isLong = isQuick && interval !== undefined && interval !== "1 round";
    const { whole: isPlayed, ...stage } = stageOf(outcome.steps.filter((step) => !isLong || !("damage" in step)));
    const isWhole = !hasOnset && !isLong && !more && outcome.whole && isPlayed;
    whole &&= isWhole;
    if (!isWhole) stage.do?.push({ note: written[index]?.slice(0, 200) || "this stage" });
    return Object.fromEntries(Object.entries(stage).filter(([, list]) => list?.length));
  });

  const { dc } = save;
  const label = name.slice(0, limits.nameLength);
  // One that takes days, or has an onset, has no saves of its own: the GM moves it on.
  const give: ConditionRule = {
    id: idOf(name) ?? "affliction",
    label,
    stages,
    ...(isQuick && { shakeOff: { save: save.save, dc } }),
  };
  const dose = { give, ...(rounds && { rounds }), ...(traits.includes("poison") && { adds: true }) };
  const tags = traits.map((trait) => conversion.terms.tag(trait)).slice(0, limits.tags);
  return { step: { save: save.save, dc, tags, onFailure: [dose], onCriticalFailure: [{ ...dose, value: 2 }] }, whole };
}
