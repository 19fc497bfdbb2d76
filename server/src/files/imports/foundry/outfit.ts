// Puts a creature's features on it, so that none that is faulty can spoil the whole.
import { type Creature, type Fault, faultsOf, type Rules } from "@affray/shared/forms/creature";
import type { Values } from "@affray/shared/forms/fields";
import { limits } from "@affray/shared/limits";
import type { AbilityDraft, Feature } from "./feature.ts";
import { cut, nameOf } from "./format/fields.ts";

const effectLists = ["onHit", "onCritical"] as const;

/** A creature with all its features, and the features that lie at a fault's path. */
function assemble(bare: Creature, features: readonly Feature[], mostActions: number) {
  const owners = new Map<string, Feature[]>();
  const own = (feature: Feature, ...path: (string | number)[]): void => {
    owners.set(path.join("."), [...(owners.get(path.join(".")) ?? []), feature]);
  };
  const abilities: Values[] = [];
  const resources: Values[] = [];
  const weapons = bare.weapons.map((weapon) => ({ ...weapon }));
  for (const feature of features) {
    for (const ability of feature.abilities) {
      own(feature, "abilities", abilities.push(fitted(ability, mostActions)) - 1);
    }
    for (const resource of feature.resources ?? []) {
      const index = resources.findIndex(({ id }) => id === resource.id);
      own(feature, "resources", index < 0 ? resources.push({ ...resource, name: nameOf(resource.name) }) - 1 : index);
    }
    for (const rider of feature.riders ?? []) {
      const index = weapons.findIndex(({ id }) => id === rider.weapon);
      const weapon = weapons[index];
      for (const list of effectLists) {
        for (const step of rider[list] ?? []) {
          if (!weapon) continue;
          const steps = Array.isArray(weapon[list]) ? weapon[list] : [];
          weapon[list] = [...steps, step];
          own(feature, "weapons", index, list, steps.length);
          own(feature, "weapons", index, list);
        }
      }
    }
  }
  const traits = [...new Set([bare.sheet.traits, ...features.map((each) => each.traits ?? [])].flat())];
  const ownersOf = ({ path }: Fault): Feature[] =>
    [4, 3, 2].map((length) => owners.get(path.slice(0, length).join("."))).find(Boolean) ?? [];
  return { creature: { ...bare, sheet: { ...bare.sheet, traits }, weapons, abilities, resources }, ownersOf };
}

function fitted({ name, text, actions, ...rules }: AbilityDraft, mostActions: number): Values {
  return {
    name: nameOf(name),
    ...(text && { text: cut(text, limits.abilityText) }),
    ...(actions !== undefined && { actions: Math.min(actions, mostActions) }),
    ...rules,
  };
}

function asText({ abilities: [ability], riders }: Feature): Feature {
  const { id, name, text, actions = 1, when, free, grants, do: steps } = ability;
  if (ability.passive || free || riders?.length || (grants?.length && !steps?.length && !when)) {
    return { abilities: [{ id, name, text, passive: true }] };
  }
  return { abilities: [{ id, name, text, ...(when ? { when: "other" } : { actions: Math.max(0, actions) }) }] };
}

/** One that falls back on its text can take with it those that name a variant of it, and so on. */
const mostTries = 4;

/** The features come back in their order, each as it was given or as text. */
export function outfit(
  bare: Creature,
  given: readonly Feature[],
  rules: Rules,
  mostActions = Infinity,
): { creature: Creature; features: readonly Feature[] } {
  let features = given;
  for (let tries = 1; ; tries++) {
    const { creature, ownersOf } = assemble(bare, features, mostActions);
    const faulty = new Set(faultsOf(rules, creature).flatMap(ownersOf));
    if (faulty.size === 0 || tries === mostTries) return { creature, features };
    features = features.map((feature) => (faulty.has(feature) ? asText(feature) : feature));
  }
}
