import { idSchema } from "../validation.ts";
import { slug } from "../wording.ts";
import type { Values } from "./fields.ts";

/** Gives each entry of a list that has no id of its own one made from its name. */
export function withIds(gear: readonly Values[]): Values[] {
  const taken = new Set(gear.map(({ id }) => id));
  const seen = new Set<unknown>();
  return gear.map((each) => {
    if (idSchema.safeParse(each.id).success && !seen.has(each.id)) {
      seen.add(each.id);
      return each;
    }
    const name = each.name ?? each.label;
    const stem = slug(typeof name === "string" ? name : "").slice(0, 60) || "unnamed";
    let id = stem;
    for (let copy = 2; taken.has(id); copy++) id = `${stem}-${copy}`;
    taken.add(id);
    return { ...each, id };
  });
}

export function withListIds<Holder extends Record<"weapons" | "items" | "abilities" | "resources", Values[]>>(
  holder: Holder,
): Holder {
  const { weapons, items, abilities, resources } = holder;
  return {
    ...holder,
    weapons: withIds(weapons),
    items: withIds(items),
    abilities: withIds(abilities),
    resources: withIds(resources),
  };
}
