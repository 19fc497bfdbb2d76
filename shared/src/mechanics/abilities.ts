import { type Area, layShape } from "../board/shapes.ts";
import { footprintAt, nearestSquare, type Square } from "../board/square.ts";
import { sumOf } from "../dice/dice.ts";
import { readAmount } from "../dice/expression.ts";
import type { Cause, Passage } from "../engine/passage.ts";
import type { Play } from "../engine/play.ts";
import { type Ability, parseArea } from "../protocol/abilities.ts";
import { everyStep } from "../protocol/steps.ts";
import { isRefusal, type Refusal, refuse } from "../refusal.ts";
import type { Cloud, Combatant } from "../state/records.ts";
import { both, either, type Visibility, whoKnowsOf, whoReadsSheet } from "../visibility/audience.ts";
import { guarded, say, type Words, wordsFor } from "../visibility/report.ts";
import { plural } from "../wording.ts";
import { holds, mayHold } from "./ability-tests.ts";
import { unlessForced } from "./actions.ts";
import { type Aim, type AimedLine, aimAt } from "./aim.ts";
import { checkUsable, findWeapon, isUnknown, nameOfAim, reachOf, unmetNeeds, whoSeesAim } from "./attack.ts";
import { formCloud } from "./clouds.ts";
import { isNear } from "./flanking.ts";
import { lending } from "./grants.ts";
import { caughtIn, exposed } from "./occupancy.ts";
import { checkSpends, pay } from "./resources.ts";
import { isCaughtBy } from "./sides.ts";
import { isUntouched, runSteps, testedTags, type Use } from "./steps.ts";

export interface Aimed extends Aim {
  /** By default, straight between the nearest squares. */
  line?: AimedLine;
}

/** How far off it can be aimed. One that opens with a strike reaches no further than the weapon. */
export function rangeOf(play: Play, user: Combatant, { range, area, do: [first] = [] }: Ability): number {
  const shape = parseArea(area);
  if (shape) return shape.kind === "cone" || shape.kind === "line" ? Math.max(range, shape.radius) : range;
  const armed = first && "strike" in first && !first.if ? findWeapon(play, user, first.strike) : undefined;
  if (!armed || isRefusal(armed)) return range;
  return Math.min(range, play.ruleset.rangeOf(armed.weapon, armed.profile, play.settings));
}

/** How far off a creature that it reaches can be. */
function farthestOf({ range, area }: Ability): number {
  const { kind, radius = 0 } = parseArea(area) ?? {};
  return kind === "burst" ? range + radius : Math.max(range, radius);
}

/** The weapons that it is sure to strike with, as far as a step that may reload one. */
function sureStrikes(user: Combatant, { do: steps = [] }: Ability): Combatant["weapons"] {
  const reload = steps.findIndex((step) => "restore" in step);
  return steps
    .slice(0, reload === -1 ? undefined : reload)
    .flatMap((step) => ("strike" in step && !step.if ? user.weapons.filter(({ id }) => id === step.strike) : []));
}

/** Refuses an ability whose tests fail, that is recharging, or that cannot be paid for. Actions are not counted here. */
export function checkAbility(
  play: Play,
  user: Combatant,
  ability: Ability,
  ...targets: Combatant[]
): Refusal | undefined {
  const { id, name, tags, spends } = ability;
  const isBarred = (targets.length > 0 ? targets : [undefined]).some(
    (target) => !mayHold(play, ability.if, { self: user, target, tags }),
  );
  const strikes = sureStrikes(user, ability);
  const [first] = strikes;
  const waiting = user.recharging.find((each) => each.ability === id)?.timer.rounds;
  return (
    (isBarred ? unlessForced(play, refuse("cannot-act", unmetNeeds(ability))) : undefined) ??
    (first && checkUsable(play, user, first, targets[0])) ??
    (waiting
      ? unlessForced(play, refuse("no-actions", `${name} recharges in ${plural(waiting, "round")}.`))
      : undefined) ??
    checkSpends(play, user, [spends, ...strikes.map((weapon) => weapon.spends)])
  );
}

export interface Laid {
  areas: Area[];
  /** Named targets keep the command's order. An area's are sorted by when each joined the table. */
  reached: Combatant[];
}

export function layAbility(play: Play, user: Combatant, ability: Ability, aims: readonly Aimed[]): Laid {
  const shape = parseArea(ability.area);
  if (!shape) return { areas: [], reached: aims.flatMap(({ target, line }) => (target && !line?.stop ? target : [])) };
  const isReached = (creature: Combatant): boolean => isCaughtBy(ability, user, creature);
  const { kind, radius } = shape;
  if (kind === "around") {
    const half = Math.floor(user.size / 2);
    const at: Square = [user.at[0] + half, user.at[1] + half];
    const reached = exposed(play).filter((each) => isReached(each) && isNear(play, user, each, radius));
    return { areas: [{ kind: "burst", at, radius: radius + half }], reached };
  }
  const width = kind === "cone" && play.ruleset.coneDegrees?.(play.settings);
  const areas = (aims.length > 0 ? aims : [aimAt(user)]).map((aim: Aimed) => {
    const from = nearestSquare(user, aim.at);
    const line: AimedLine = aim.line ?? { from, to: nearestSquare(aim, from), length: 0 };
    const to = kind === "burst" ? (line.stop ?? line.to) : line.to;
    return layShape({ kind, radius, ...(width && { degrees: width }) }, line.from, to);
  });
  const caught = areas.flatMap((area) => caughtIn(play, area).map(({ combatant }) => combatant));
  return { areas, reached: caught.filter(isReached) };
}

/** An ability is secret if all that it deals is, and it does nothing that anyone would see. */
function isSilent(play: Play, user: Combatant, ability: Ability): boolean {
  const steps = everyStep(ability.do);
  const profiles = steps.flatMap((step) => {
    if ("strike" in step) return user.weapons.find(({ id }) => id === step.strike)?.profile ?? [];
    return "damage" in step ? (step.damage ?? []) : [];
  });
  const isSecret = (text: string): boolean => {
    const profile = play.ruleset.parseProfile(text, play.settings, user.sheet);
    return !isRefusal(profile) && reachOf(play, profile).secret === true;
  };
  const shows =
    ability.difficult ||
    steps.some((step) => "heal" in step || "push" in step || "reduce" in step || ("attack" in step && !step.damage));
  return !shows && profiles.length > 0 && profiles.every(isSecret);
}

/** Tells the table, pays all but the actions, and runs the ability. */
export function performAbility(
  play: Play,
  user: Combatant,
  ability: Ability,
  aims: readonly Aimed[],
  manner: Pick<Use, "isReaction" | "reduce" | "moment"> = {},
): void {
  const { name, tags = [], do: steps = [], lingers, who, area } = ability;
  const title = guarded(play.whoSees(user), name, "Something");
  const cause: Cause = { title, source: user.id, secret: isSilent(play, user, ability), isDirect: true };
  const use: Use = {
    name,
    user: user.id,
    cause,
    tags,
    reach: farthestOf(ability),
    isArea: area !== undefined,
    ...manner,
  };
  announce(play, user, ability, aims, cause);
  payFor(play.passage(user, cause), ability);

  const { areas, reached } = layAbility(play, user, ability, aims);
  // A burst around a hidden user would show where it stands.
  const isShown = parseArea(area)?.kind !== "around" || play.whoSees(user) === "everyone";
  for (const each of areas) play.showBlast(each, isShown ? cause : { ...cause, secret: true });
  lending(play, user, ability, () => {
    if (lingers) {
      const effect = { name, do: steps.filter(({ on }) => on !== "self"), tags, who, area };
      const cloud = { rounds: lingers, smoke: false, profile: "", effect, difficult: ability.difficult ?? false };
      for (const each of areas) formCloud(play, { ...cloud, area: each }, cause);
    }
    const passes = (target: Combatant): boolean =>
      (play.intent.forced && !area) || holds(play, ability.if, { self: user, target, tags: testedTags(use) });
    const affected = lingers
      ? []
      : reached.filter((each) => passes(each) && !isUntouched(play.passage(each, cause), tags));
    runSteps(play, steps, use, affected);
  });
}

function payFor(passage: Passage, { id, name, spends, recharge }: Ability): void {
  const { play, subject, cause } = passage;
  if (spends) pay(passage, spends);
  const amount = recharge === undefined ? undefined : readAmount(recharge);
  if (!amount || isRefusal(amount)) return;
  const dice = passage.dice("recharge", amount);
  const rounds = sumOf(dice) + amount.bonus;
  const outcome = rounds > 0 ? `ready again in ${plural(rounds, "round")}` : "ready again at once";
  passage.write({ kind: "tested", label: `${name} recharges`, dice, outcome }, whoReadsSheet(play.state, subject));
  const others = subject.recharging.filter(({ ability }) => ability !== id);
  const own = rounds > 0 ? [{ ability: id, timer: play.timer(rounds), secret: cause.secret }] : [];
  play.update(subject, { recharging: [...others, ...own] });
}

function announce(play: Play, user: Combatant, ability: Ability, aims: readonly Aimed[], cause: Cause): void {
  const { name, text, partial, do: steps = [], area } = ability;
  const whoSeesUser = play.whoSees(user);
  const others = aims.filter(({ target }, index) => {
    return target?.id !== user.id && (!target || aims.findIndex((each) => each.target?.id === target.id) === index);
  });
  const named = others.map((aim) => ({ aim, visibility: whoSeesAim(play, aim), words: nameOfAim(play, aim) }));
  const onWhom: Words = (sees) => {
    const told = named.filter(({ aim, visibility }) => !isUnknown(play, aim) || sees(visibility));
    return told.length > 0 ? ` on ${told.map(({ words }) => wordsFor(words, sees)).join(" and ")}` : "";
  };
  const isAllHidden =
    !area && others.length === aims.length && aims.length > 0 && aims.every((aim) => isUnknown(play, aim));
  const whoSeesAims = named.map(({ visibility }) => visibility).reduce<Visibility>(either, []);
  const witnesses = isAllHidden ? whoSeesAims : either(whoSeesUser, whoSeesAims);
  const stopped = aims.some(({ line }) => line?.stop) ? ", but something unseen is in the way" : "";
  const words = say`${play.nameOf(user, "Someone")} uses ${guarded(whoSeesUser, name, "something")}${onWhom}${stopped}`;
  const hasOneOutcome =
    aims.length === 1 && !area && !everyStep(steps).some((step) => "strike" in step || "attack" in step);
  const focus = hasOneOutcome ? aims[0]?.target?.id : undefined;
  const visibility = both(whoKnowsOf(play.state, cause), witnesses);
  play.announce(words, visibility, { actor: user, focus, isUse: true });
  if (text && (partial || steps.length === 0))
    play.report.quotes.push({ name, text, visibility: both(visibility, whoReadsSheet(play.state, user)) });
}

export function linger(passage: Passage, { effect, source, area }: Cloud): void {
  const { play, subject, cause } = passage;
  if (!effect?.do || isUntouched(passage, effect.tags ?? [])) return;
  const { name, tags = [] } = effect;
  const use = { name, user: source, cause, tags, reach: area.radius, origin: footprintAt(area.at), isArea: true };
  runSteps(play, effect.do, use, [subject]);
}
