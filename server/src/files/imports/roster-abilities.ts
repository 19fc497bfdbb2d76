import { squashHeading } from "@affray/shared/forms/columns";
import type { Values } from "@affray/shared/forms/fields";
import { limits } from "@affray/shared/limits";
import { type Refusal, refuse } from "@affray/shared/refusal";
import { nearestHint } from "@affray/shared/wording";

/** A name may have this many commas in it, at which its cell will have been split. */
const mostCommas = 3;

/** Finds a library's abilities by their names, whatever the case, spacing and punctuation. */
export function abilityFinder(kept: readonly Values[]): (names: readonly string[]) => Values[] | Refusal {
  const keyOf = (name: string): string => squashHeading(name) || name;
  const byName = new Map<string, Values[]>();
  for (const ability of kept) {
    const key = keyOf(String(ability.name));
    byName.set(key, [...(byName.get(key) ?? []), ability]);
  }
  const tooMany = refuse("too-large", `A combatant may have at most ${limits.abilities} abilities.`);

  return (names) => {
    const found = new Set<Values>();
    for (let start = 0; start < names.length; ) {
      let parts = names.slice(start, start + mostCommas + 1);
      while (parts.length > 1 && !byName.has(keyOf(parts.join()))) parts = parts.slice(0, -1);
      const [ability, twin] = byName.get(keyOf(parts.join())) ?? [];
      const name = parts.join(", ").slice(0, limits.nameLength);
      if (twin) return refuse("invalid", `The table's library has several abilities called "${name}". Keep only one.`);
      if (!ability) {
        const hint = nearestHint(
          name,
          kept.map((each) => String(each.name)),
        );
        return refuse("invalid", `The table's library has no ability "${name}"${hint}.`);
      }
      if (found.add(ability).size > limits.abilities) return tooMany;
      start += parts.length;
    }
    return [...found];
  };
}
