import type { Resource } from "../protocol/abilities.ts";
import type { Stock } from "../state/records.ts";

/** A sheet's resources, keeping what had been spent of each. */
export function restocked(resources: readonly Resource[], before: readonly Stock[]): Stock[] {
  return resources.map((resource) => {
    const { spent = 0, unseen = 0 } = before.find(({ id }) => id === resource.id) ?? {};
    return { ...resource, spent: Math.min(spent, resource.max), unseen: Math.min(unseen, resource.max) };
  });
}
