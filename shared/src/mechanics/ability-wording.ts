// Abilities, weapons' effects and conditions in plain words, for the editor, the sheet and the terminal.
import { type Ability, isAimless, isPassive, isTriggered, parseArea, type Resource } from "../protocol/abilities.ts";
import { isSameJson } from "../protocol/plain-json.ts";
import {
  type AbilityStep,
  type AbilityTest,
  branchesOf,
  type ConditionRule,
  everyStep,
  type Grant,
  type Stage,
} from "../protocol/steps.ts";
import type { ConditionView } from "../protocol/view.ts";
import { capitalised, plural, signed } from "../wording.ts";

type Named = readonly { id: string; name?: string; label?: string }[];

/** What the ids in a rule may stand for. */
export interface Names {
  weapons?: Named | undefined;
  abilities?: Named | undefined;
  resources?: Named | undefined;
  conditions?: Named | undefined;
  pools?: Named | undefined;
}

type Sentences = (string | false | 0 | undefined)[];

const lists = new Intl.ListFormat("en-GB");
const choices = new Intl.ListFormat("en-GB", { type: "disjunction" });

const spaced = (word: string): string => word.replaceAll("-", " ");
const squares = (count: number): string => plural(count, "square");
const rounds = (count: number | string): string =>
  typeof count === "number" ? plural(count, "round") : `${count} rounds`;

function paragraph(sentences: Sentences): string {
  return sentences.flatMap((text) => (text ? capitalised(text.replace(/(?<![.!?…”])$/, ".")) : [])).join(" ");
}

/** An id that nothing here has, such as another creature's condition, is read as words. */
export function nameAmong(known: Named | undefined, id: string): string {
  const found = known?.find((each) => each.id === id);
  return found?.name ?? found?.label ?? capitalised(spaced(id));
}

function testWords(test: AbilityTest, names: Names, holds = true): string {
  if ("not" in test) return testWords(test.not, names, !holds);
  if ("any" in test) {
    const each = test.any.map((one) => testWords(one, names, holds));
    return holds && each.length > 1 ? `either ${choices.format(each)}` : lists.format(each);
  }
  const did = holds ? "has" : "has not";
  const [is, has, atLeast] = holds ? ["is", "has", "at least"] : ["is not", "does not have", "fewer than"];
  if ("selfHas" in test) return `the user ${has} ${nameAmong(names.conditions, test.selfHas)}`;
  if ("targetHas" in test) return `the target ${has} ${nameAmong(names.conditions, test.targetHas)}`;
  if ("targetIs" in test) return `the target ${is} ${spaced(test.targetIs)}`;
  if ("weapon" in test) return `the weapon ${is} ${nameAmong(names.weapons, test.weapon)}`;
  if ("within" in test) return `the target ${is} within ${squares(test.within)}`;
  if ("alliesBeside" in test) return `the target is beside ${atLeast} ${test.alliesBeside} of the user's allies`;
  if ("attacksMade" in test) return `the user has made ${atLeast} ${plural(test.attacksMade, "attack")} this turn`;
  if ("justHit" in test) return `the user ${did} just hit the target with ${nameAmong(names.weapons, test.justHit)}`;
  if ("hitsInARow" in test) return `the user ${did} just hit the target ${plural(test.hitsInARow, "time")} in a row`;
  if ("gaveTarget" in test) return `the target ${has} ${nameAmong(names.conditions, test.gaveTarget)} from the user`;
  if ("inFight" in test) return `there is ${holds === test.inFight ? "a" : "no"} fight`;
  if ("sizeAtMost" in test) return `the target is ${holds ? "at most" : "over"} ${squares(test.sizeAtMost)} wide`;
  if ("hurtBy" in test) return `the user ${did} taken ${spaced(test.hurtBy)} damage since its last turn`;
  return `it ${is} tagged ${spaced(test.tag)}`;
}

function ifWords(tests: readonly AbilityTest[] = [], names: Names): string {
  return tests.length > 0 ? `if ${lists.format(tests.map((test) => testWords(test, names)))}` : "";
}

export const grantTargetWords: Record<Grant["to"], string> = {
  attack: "attack rolls",
  defence: "defence",
  save: "saves",
  fortitude: "Fortitude saves",
  reflex: "Reflex saves",
  will: "Will saves",
  damage: "weapon damage",
  speed: "speed",
  actions: "actions",
  initiative: "initiative",
};

/** Modifiers that differ only in what they apply to are said once: "−1 status to attack rolls and defence". */
function grantSentences(grants: readonly Grant[] = [], names: Names): string[] {
  const alike = new Map<string, { effects: string[]; tests: string; targets: string[] }>();
  for (const { to, by, kind, luck, extra, if: given } of grants) {
    const amount = typeof by === "string" ? `${by === "value" ? "plus" : "minus"} its value` : by && signed(by);
    const effects = [
      amount && `${amount}${kind ? ` (${spaced(kind)})` : ""} to`,
      extra && `adds ${extra} to`,
      luck && `${luck} luck on`,
    ].flatMap((effect) => effect || []);
    const [test, second] = given ?? [];
    const isNear = test && !second && "within" in test;
    const tests = isNear ? ` within ${squares(test.within)}` : test ? `, ${ifWords(given, names)}` : "";
    const key = [...effects, tests].join();
    alike.set(key, { effects, tests, targets: [...(alike.get(key)?.targets ?? []), grantTargetWords[to]] });
  }
  return [...alike.values()]
    .filter(({ effects }) => effects.length > 0)
    .map(({ effects, tests, targets }) => `${lists.format(effects)} ${lists.format(targets)}${tests}`);
}

function saveWords({ save, dc }: { save: string; dc?: number | undefined }): string {
  return `a ${dc === undefined ? "" : `DC ${dc} `}${capitalised(spaced(save))} save`;
}

function deedOf(step: AbilityStep, names: Names): string {
  if ("save" in step)
    return `makes ${saveWords(step)}${step.damage ? ` against ${step.damage}` : ""}${step.tags?.length ? ` (${step.tags.map(spaced).join(", ")})` : ""}`;
  if ("check" in step)
    return `faces the user's check at ${signed(step.check)} against its ${capitalised(spaced(step.against))}`;
  if ("strike" in step || "attack" in step) {
    const { counts = 1 } = step;
    return [
      "attack" in step
        ? `is attacked at ${signed(step.attack)}${step.damage ? ` for ${step.damage}` : ""}`
        : `is attacked with ${nameAmong(names.weapons, step.strike)}${step.modifier ? ` at ${signed(step.modifier)}` : ""}`,
      "strike" in step && step.extra && `adding ${step.extra}`,
      counts !== 1 && `which counts as ${plural(counts, "attack")}`,
      step.samePenalty && "at the penalty that the user began with",
    ]
      .filter(Boolean)
      .join(", ");
  }
  if ("damage" in step) return `takes ${step.share ? `${step.share} ` : ""}${step.damage}`;
  if ("heal" in step) {
    const pool = step.pool === undefined ? "" : ` ${nameAmong(names.pools, step.pool)}`;
    return `heals ${step.heal}${pool}${step.magical ? " by magic" : ""}${step.restoration ? ", lost max too" : ""}`;
  }
  if ("give" in step) {
    const { give, value, until } = step;
    return [
      `gains ${typeof give === "string" ? nameAmong(names.conditions, give) : give.label}`,
      value,
      step.adds && "(cumulative)",
      step.rounds && `for ${rounds(step.rounds)}`,
      until && "until its next turn ends",
    ]
      .filter(Boolean)
      .join(" ");
  }
  if ("remove" in step) return `loses ${nameAmong(names.conditions, step.remove)}`;
  if ("push" in step) return `is ${step.push < 0 ? "pulled" : "pushed"} ${squares(Math.abs(step.push))}`;
  if ("restore" in step) return `regains ${step.amount ?? "all"} of its ${nameAmong(names.resources, step.restore)}`;
  if ("recharge" in step) return `recharges ${nameAmong(names.abilities, step.recharge)}`;
  return "";
}

function stepSentences(steps: readonly AbilityStep[] = [], names: Names, reached: string): string[] {
  return steps.flatMap((step) => {
    const tests = ifWords(step.if, names);
    const subject = step.on === "self" ? "the user" : reached;
    let sentence = `${subject} ${deedOf(step, names)}`;
    if ("reduce" in step) sentence = `the hit deals ${step.reduce} less`;
    if ("note" in step) sentence = `the GM rules on “${step.note}”`;
    return [tests ? `${tests}, ${sentence}` : sentence, ...branchSentences(step, names)];
  });
}

/** Several steps under one heading are one sentence, so that the next step cannot be taken for part of them. */
function under(heading: string, steps: readonly AbilityStep[] | undefined, names: Names, reached = "it"): string[] {
  return steps?.length ? [`${heading}, ${stepSentences(steps, names, reached).join("; ")}`] : [];
}

const branchWords = {
  onCriticalSuccess: "a critical success",
  onSuccess: "a success",
  onFailure: "a failure",
  onCriticalFailure: "a critical failure",
  onHit: "a hit",
  onCritical: "a critical hit",
};

function branchSentences(step: AbilityStep, names: Names): string[] {
  return branchesOf(step).flatMap(({ field, steps }, index, branches) => {
    const heading = `on ${branchWords[field]}`;
    const dose = strongerDose(steps, branches[index - 1]?.steps);
    return dose ? `${heading}, the same at stage ${dose}` : under(heading, steps, names);
  });
}

/** The stage at which some steps give a venom, if nothing else tells them from the others. */
function strongerDose([step, more]: readonly AbilityStep[], others: readonly AbilityStep[] = []): number | undefined {
  const [other] = others;
  if (!step || more || others.length !== 1 || !("give" in step) || typeof step.give === "string") return undefined;
  return step.give.stages && isSameJson(step, { ...other, value: step.value }) ? step.value : undefined;
}

function writtenIn(steps: readonly AbilityStep[] = []): ConditionRule[] {
  return everyStep(steps).flatMap((step) => ("give" in step && typeof step.give !== "string" ? step.give : []));
}

/** What the conditions written in place among some steps do. */
function definitions(steps: readonly AbilityStep[] | undefined, names: Names): string[] {
  return [...new Set(writtenIn(steps).map((rule) => `${rule.label}: ${describeCondition(rule, names)}`))];
}

function countsAs(implies: readonly string[] = [], names: Names): string[] {
  const labels = implies.map((id) => nameAmong(names.conditions, id));
  return labels.length > 0 ? [`counts as ${lists.format(labels)}`] : [];
}

function stageSentence(stage: Stage, index: number, before: Stage | undefined, names: Names): string {
  const isAsBefore = stage.grants?.length && isSameJson(stage.grants, before?.grants);
  const effects = [
    ...stepSentences(stage.do, names, "it").map((sentence) => sentence.replace(/^it takes /, "")),
    ...(isAsBefore ? ["the same modifiers"] : grantSentences(stage.grants, names)),
    ...countsAs(stage.implies, names),
  ];
  return `stage ${index + 1}: ${effects.join("; ") || "nothing happens"}`;
}

/** One stands up from such a condition, and escapes from any other. */
export const isLyingDown = (label: string): boolean => /\bprone\b/i.test(label);

export function describeCondition(rule: ConditionRule, names: Names): string {
  const { escape: wayOut, shakeOff, stages = [], toHit, toSave } = rule;
  const more = (amount: number): string => `${Math.abs(amount)} ${amount > 0 ? "more" : "less"}`;
  const shaken = stages.length > 0 ? "moves it a stage down, or up if it fails" : "ends it";
  const text = paragraph([
    ...grantSentences(rule.grants, names),
    ...countsAs(rule.implies, names),
    rule.tick && `loses ${rule.tick} HP at the start of its turn`,
    ...under("at the start of its turn", rule.eachTurn, names),
    ...stages.map((stage, index) => stageSentence(stage, index, stages[index - 1], names)),
    rule.stopsActing && "cannot act",
    rule.stopsMoving && "cannot move",
    rule.stopsReacting && "cannot react",
    rule.blinds && "cannot see",
    rule.mov === "halved" && "speed is halved",
    rule.mov === "none" && "speed is 0",
    toHit && `needs ${more(toHit)} to hit`,
    toSave && `needs ${more(toSave)} to save`,
    rule.halvesHealing && "healing is halved",
    rule.seenThroughSmoke && "can be seen and attacked through smoke",
    rule.fades && "fades by 1 at the end of its turn",
    rule.holds && "ends when its source is down or out of reach",
    wayOut &&
      `${isLyingDown(rule.label) ? "standing up" : "escaping"} takes ${plural(wayOut.actions, "action")}${wayOut.save ? ` and ${saveWords({ ...wayOut, save: wayOut.save })}` : ""}`,
    shakeOff && `at the end of its turn, ${saveWords(shakeOff)} ${shaken}`,
    rule.stacks && "stacks",
    ...definitions([...(rule.eachTurn ?? []), ...stages.flatMap((stage) => stage.do ?? [])], names),
    rule.text,
  ]);
  return text || "No effect of its own.";
}

/** A condition whose rules are in its game's code brings its own words. */
export function explainCondition(info: ConditionRule & { description?: string }, names: Names): string {
  return info.description ?? describeCondition(info, names);
}

/** "Frightened 2", or "Bleeding ×3". Any condition has a value of at least 1, so that goes without saying. */
export function formatCondition({ label, value = 1, stacks }: ConditionView): string {
  return [label, value > 1 && value, stacks > 1 && `×${stacks}`].filter(Boolean).join(" ");
}

function spendingWords(spends: Readonly<Record<string, number>> = {}, names: Names): string {
  const amounts = Object.entries(spends).map(([id, amount]) => `${amount} from ${nameAmong(names.resources, id)}`);
  return amounts.length > 0 ? `spends ${lists.format(amounts)}` : "";
}

function onlyIf(tests: readonly AbilityTest[] | undefined, names: Names): string {
  const words = ifWords(tests, names);
  return words && `only ${words}`;
}

const creatureWords = {
  anyone: ["creature", "creatures"],
  allies: ["ally", "allies"],
  enemies: ["enemy", "enemies"],
} as const;

function momentWords({ when, range, who }: Ability): string {
  const near = `within ${squares(range)}`;
  const by = who === "anyone" ? "" : ` by an ${creatureWords[who][0]}`;
  switch (when) {
    case "enemy-moves":
      return `an enemy ${near} is about to move`;
    case "attacked":
      return `the user is attacked${by}`;
    case "damaged":
      return `the user is about to be damaged${by}`;
    case "ally-damaged":
      return `an ally ${near} is about to be damaged${by}`;
    case "turn-starts":
      return range === 0 ? "the user's turn starts" : `another ${creatureWords[who][0]} ${near} starts its turn`;
    case "turn-ends":
      return range === 0 ? "the user's turn ends" : `another ${creatureWords[who][0]} ${near} ends its turn`;
    case "other":
      return "its player calls for it";
    default:
      return "the user goes down";
  }
}

function reachWords(ability: Ability): string {
  const { range, targets, who, distinct } = ability;
  const [one, many] = creatureWords[who];
  const area = parseArea(ability.area);
  if (area?.kind === "around") return `reaches each ${one} within ${squares(area.radius)} of the user`;
  if (area) {
    const aimed = area.kind === "burst" && !isTriggered(ability) ? `, up to ${squares(range)} away` : "";
    return `reaches each ${one} in a ${area.kind} of ${squares(area.radius)}${aimed}`;
  }
  if (isTriggered(ability) || isAimless(ability)) return "";
  return `reaches ${targets > 1 ? `up to ${targets} ${distinct ? "different " : ""}${many}` : `one ${one}`} within ${squares(range)}`;
}

function openingWords(ability: Ability): string {
  if (ability.when) return `${ability.free ? "whenever" : "a reaction, when"} ${momentWords(ability)}`;
  if (isPassive(ability)) return "always on";
  return ability.actions === 0 ? "takes no action" : plural(ability.actions, "action");
}

export function describeAbility(ability: Ability, names: Names): string {
  const { recharge, move, lingers, tags = [], area, text } = ability;
  const reached = area
    ? "each"
    : (isTriggered(ability) ? ability.range === 0 : isAimless(ability))
      ? "the user"
      : "the target";
  return paragraph([
    openingWords(ability),
    ability.whileDown && "even while down",
    spendingWords(ability.spends, names),
    recharge && `recharges in ${rounds(recharge)}`,
    tags.length > 0 && `tagged ${lists.format(tags.map(spaced))}`,
    onlyIf(ability.if, { ...names, conditions: [...(names.conditions ?? []), ...writtenIn(ability.do)] }),
    move && `the user may first move ${squares(move)}`,
    (area || !isPassive(ability)) && reachWords(ability),
    lingers && `lingers for ${rounds(lingers)}${ability.difficult ? ", as difficult ground" : ""}`,
    ...grantSentences(ability.grants, names),
    ...stepSentences(ability.do, names, reached),
    ...definitions(ability.do, names),
    ability.manual && "autoplay leaves it alone",
    text,
  ]);
}

interface WeaponEffects extends Pick<Ability, "spends" | "if"> {
  actions?: number | undefined;
  onHit?: AbilityStep[] | undefined;
  onCritical?: AbilityStep[] | undefined;
}

/** What a weapon costs and does beyond its profile. Empty for a plain one. */
export function describeWeapon(weapon: WeaponEffects, names: Names): string {
  const { actions = 1, onHit = [], onCritical = [] } = weapon;
  return paragraph([
    actions !== 1 && `takes ${plural(actions, "action")}`,
    spendingWords(weapon.spends, names),
    onlyIf(weapon.if, names),
    ...under("on a hit", onHit, names, "the target"),
    ...under("on a critical hit", onCritical, names, "the target"),
    ...definitions([...onHit, ...onCritical], names),
  ]);
}

export const refillWords: Record<Resource["refills"], string> = {
  turn: "at the start of its turn",
  fight: "when a fight finishes",
  short: "on any rest",
  long: "on a long rest",
  never: "never",
};

export function describeResource({ max, refills }: Omit<Resource, "id">): string {
  return `${max} at most. ${refills === "never" ? "Never refills" : `Refills ${refillWords[refills]}`}.`;
}
