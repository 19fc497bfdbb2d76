import {
  type Band,
  type CombatantView,
  type ConditionView,
  type PoolView,
  publicFieldsSchema,
} from "../protocol/view.ts";
import { asks } from "../state/asking.ts";
import type { Combatant, Condition, Pools } from "../state/records.ts";
import { type State, tableOf } from "../state/state.ts";
import { either, gmOnly, type Visibility, whoControls, whoReadsSheet, whoSees, whoSeesPools } from "./audience.ts";
import type { ViewContext } from "./views.ts";

export function combatantView(viewContext: ViewContext, combatant: Combatant): CombatantView | null {
  const { ruleset, state, sees } = viewContext;
  if (!sees(whoSees(state, combatant))) return null;
  const { picture, controller, sheet } = combatant;
  const [band, conditions] = [bandSeen(viewContext, combatant), conditionsSeen(viewContext, combatant)];
  // Adding fields to a spread copy is many times slower.
  const view: CombatantView = Object.assign(publicFieldsSchema.parse(combatant), { band, conditions });
  if (picture !== null) view.picture = picture;
  if (controller !== null) view.controller = controller;
  if (combatant.playable) view.playable = true;
  if (combatant.hidden) view.hidden = true;
  if (combatant.studied) view.studied = true;
  if (combatant.light > 0) view.light = combatant.light;
  if (combatant.darkvision > 0 && sees(whoReadsSheet(state, combatant))) view.darkvision = combatant.darkvision;
  const vehicle = combatant.aboard === null ? undefined : state.combatants.get(combatant.aboard);
  if (vehicle && sees(whoSees(state, vehicle))) view.aboard = vehicle.id;
  const pools = poolsSeen(viewContext, combatant);
  if (pools) view.pools = pools;
  if (sees(whoReadsSheet(state, combatant))) {
    // A crew list could name someone hidden; players learn who rides where from `aboard`.
    view.sheet = !ruleset.crew || sees(gmOnly) ? sheet : ruleset.crew.with(sheet, []);
    view.weapons = [...combatant.weapons];
    view.items = [...combatant.items];
    if (combatant.abilities.length > 0) view.abilities = [...combatant.abilities];
    if (combatant.resources.length > 0) view.resources = resourcesSeen(viewContext, combatant);
    const recharging = combatant.recharging.filter(({ secret }) => !secret || sees(whoControls(combatant)));
    if (recharging.length > 0)
      view.recharging = Object.fromEntries(recharging.map(({ ability, timer }) => [ability, timer.rounds]));
  } else if (combatant.studied && ruleset.loreOf) view.lore = ruleset.loreOf(sheet);
  const spent = spentSeen(viewContext, combatant);
  if (spent) view.spent = spent;
  if (combatant.notes && sees(whoControls(combatant))) view.notes = combatant.notes;
  if (spent && combatant.tactics) view.tactics = combatant.tactics;
  if (spent && combatant.reacted) view.reacted = true;
  const victim = spent && combatant.lastHit && state.combatants.get(combatant.lastHit.target);
  if (victim && combatant.lastHit && sees(whoSees(state, victim))) view.lastHit = combatant.lastHit;
  if (spent && combatant.hurtBy.length > 0) view.hurtBy = [...combatant.hurtBy];
  return view;
}

function resourcesSeen({ sees }: ViewContext, combatant: Combatant): CombatantView["resources"] {
  return Object.fromEntries(
    combatant.resources.map(({ id, name, max, refills, spent, unseen }) => {
      const value = max - spent + (unseen > 0 && !sees(whoControls(combatant)) ? unseen : 0);
      return [id, { name, value, max, refills }];
    }),
  );
}

function spentSeen({ sees }: ViewContext, combatant: Combatant): CombatantView["spent"] {
  return sees(whoControls(combatant)) ? combatant.spent : undefined;
}

function poolsKnown({ sees }: ViewContext, { pools }: Combatant): Pools {
  if (Object.values(pools).every(({ apparent }) => !apparent) || sees(gmOnly)) return pools;
  return Object.fromEntries(Object.entries(pools).map(([id, pool]) => [id, pool.apparent ?? pool]));
}

function poolsSeen(viewContext: ViewContext, combatant: Combatant): CombatantView["pools"] {
  if (!viewContext.sees(whoSeesPools(viewContext.state, combatant))) return undefined;
  const unhurt = viewContext.ruleset.poolsOf(combatant.sheet);
  const views: Record<string, PoolView> = {};
  for (const [id, { value, max, apparent }] of Object.entries(poolsKnown(viewContext, combatant))) {
    const view: PoolView = { value, max };
    const full = unhurt[id]?.max ?? max;
    if (full > max) view.full = full;
    if (apparent) view.apparent = apparent;
    views[id] = view;
  }
  return views;
}

function bandSeen(viewContext: ViewContext, combatant: Combatant): Band {
  if (combatant.status !== "up") return "out";
  const vigour = vigourOf(viewContext.ruleset, poolsKnown(viewContext, combatant));
  if (vigour >= 1) return "unhurt";
  if (vigour > 1 / 2) return "hurt";
  return vigour > 1 / 4 ? "badly-hurt" : "near-down";
}

/** How well a combatant with these pools is, from 0 to 1. */
export function vigourOf(ruleset: ViewContext["ruleset"], pools: Pools): number {
  return (ruleset.vigourOf ?? emptiestPool)(pools);
}

/** A pool whose max is 0 has nothing to lose. */
function emptiestPool(pools: Pools): number {
  return Object.values(pools).reduce((least, { value, max }) => Math.min(least, max > 0 ? value / max : 1), 1);
}

function conditionsSeen({ ruleset, state, sees }: ViewContext, bearer: Combatant): CombatantView["conditions"] {
  const { conditions } = bearer;
  if (conditions.length === 0) return {};
  const counting = ruleset.inForce?.(conditions, tableOf(state).settings) ?? conditions;
  const known = counting.filter(({ secret }) => !secret || sees(gmOnly));
  const ids = [...new Set(known.map(({ id }) => id))];
  return Object.fromEntries(
    ids.map((id) => {
      const instances = known.filter((each) => each.id === id);
      const written = instances.findLast((each) => each.rule && sees(whoKnowsRule(state, bearer, each)));
      const giver = instances
        .map(({ source }) => state.combatants.get(source ?? ""))
        .findLast((each) => each && asks(each, "gaveTarget") && sees(whoControls(each)));
      const details = { ...(written && { rule: written.rule }), ...(giver && { source: giver.id }) };
      return [id, { ...conditionView(instances), ...details }];
    }),
  );
}

function conditionView(instances: readonly Condition[]): ConditionView {
  const view: ConditionView = { label: instances.at(-1)?.label ?? "", stacks: instances.length };
  const rounds = instances.reduce((most, { timer }) => Math.max(most, timer?.rounds ?? Infinity), -Infinity);
  const profiles = instances.map(({ profile }) => profile).filter((profile) => profile !== undefined);
  const profile = profiles.join("; ");
  const value = instances.reduce((most, each) => Math.max(most, each.value ?? 0), 0);
  const seat = instances.find((each) => each.seat !== undefined)?.seat;
  if (value > 0) view.value = value;
  if (seat !== undefined) view.givenBy = seat;
  if (instances.every(({ turnEnds }) => turnEnds)) view.until = "turn-end";
  if (rounds !== Infinity) view.rounds = rounds;
  if (profile) view.profile = profile;
  if (instances.every(({ secret }) => secret)) view.secret = true;
  return view;
}

/** A condition that was written in place is read by those who read its bearer's sheet, and by whoever gave it. */
export function whoKnowsRule(state: State, bearer: Combatant, { rule, source }: Condition): Visibility {
  if (!rule) return "everyone";
  return either(whoReadsSheet(state, bearer), whoControls(source === null ? undefined : state.combatants.get(source)));
}
