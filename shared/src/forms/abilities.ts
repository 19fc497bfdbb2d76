// Abilities as a form or a library holds them: perhaps unfinished, and with no ids of their own.
import { isValues, listOf, type Values } from "./fields.ts";
import { withIds } from "./ids.ts";

/** The lists of a creature that rules are written in, or name. */
export interface Gear {
  weapons: Values[];
  abilities: Values[];
  resources: Values[];
}

/** Every block within some rules, at any depth. */
function blocksIn(value: unknown): Values[] {
  if (isValues(value)) return [value, ...Object.values(value).flatMap(blocksIn)];
  return listOf(value).flatMap(blocksIn);
}

const namers = {
  weapons: ({ strike, weapon, justHit }: Values) => [strike, weapon, justHit],
  abilities: ({ recharge }: Values) => [recharge],
  resources: ({ restore, spends }: Values) => [restore, ...Object.keys(isValues(spends) ? spends : {})],
  conditions: ({ selfHas, targetHas, gaveTarget, remove, implies }: Values) => [
    selfHas,
    targetHas,
    gaveTarget,
    remove,
    ...listOf(implies),
  ],
  tags: ({ tags }: Values) => listOf(tags),
};

/** The ids of one kind that some rules name. */
export function namedIn(rules: unknown, kind: keyof typeof namers): string[] {
  return blocksIn(rules)
    .flatMap(namers[kind])
    .filter((id) => typeof id === "string");
}

export function addsDamage(rules: unknown): boolean {
  return blocksIn(rules).some(({ extra }) => extra !== undefined);
}

export function conditionsWrittenIn(rules: unknown): { id: string; label: string }[] {
  return blocksIn(rules).flatMap(({ give }) =>
    isValues(give) ? { id: String(give.id), label: String(give.label ?? "") } : [],
  );
}

/** An id follows its name until a rule names it. From then on, renaming must not break that rule. */
export function withNamedIds<Holder extends Gear>(holder: Holder): Holder {
  const fixed = (list: keyof Gear): Values[] => {
    const named = namedIn([holder.weapons, holder.abilities], list);
    return withIds(holder[list]).map((each, index) =>
      named.includes(String(each.id)) ? each : (holder[list][index] ?? each),
    );
  };
  return { ...holder, weapons: fixed("weapons"), abilities: fixed("abilities"), resources: fixed("resources") };
}

/** An ability or a weapon for the library, which takes along the resources that it names. */
export function toKeep({ id: _, ...piece }: Values, resources: readonly Values[]): Values {
  const named = namedIn(piece, "resources");
  const own = withIds(resources).filter(({ id }) => named.includes(String(id)));
  return own.length > 0 ? { ...piece, resources: own } : piece;
}

function withStrikes(value: unknown, weapons: readonly Values[]): unknown {
  if (Array.isArray(value)) return value.map((each) => withStrikes(each, weapons));
  if (!isValues(value)) return value;
  const block = Object.fromEntries(Object.entries(value).map(([key, each]) => [key, withStrikes(each, weapons)]));
  const [first] = weapons;
  const lacking = ["strike", "justHit"].find((key) => key in block && !weapons.some(({ id }) => id === block[key]));
  return lacking && first ? { ...block, [lacking]: first.id } : block;
}

/** Adds what was kept, with any of its resources that are lacking. A strike or a hit with another's weapon takes the first. */
export function withKept<Holder extends Gear>(
  holder: Holder,
  list: "abilities" | "weapons",
  { resources, ...piece }: Values,
): Holder {
  const had = withIds(holder.resources);
  const lacking = listOf(resources)
    .filter(isValues)
    .filter(({ id }) => !had.some((each) => each.id === id));
  return withNamedIds({
    ...holder,
    [list]: [...holder[list], withStrikes(piece, withIds(holder.weapons))],
    resources: [...holder.resources, ...lacking],
  });
}
