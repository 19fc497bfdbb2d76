import { onceFor } from "../once-for.ts";
import type { Combatant } from "./records.ts";

const testsAboutThePast = ["justHit", "hitsInARow", "gaveTarget", "hurtBy"] as const;
export type PastTest = (typeof testsAboutThePast)[number];

/** The tests about what has happened that are anywhere in some rules. */
export const pastTestsIn = onceFor((rules: object): PastTest[] => {
  const text = JSON.stringify(rules);
  return testsAboutThePast.filter((test) => text.includes(`"${test}":`));
});

/** Whether its weapons or abilities have the test. What no test asks about is neither stored nor sent. */
export function asks({ weapons, abilities }: Combatant, test: PastTest): boolean {
  return pastTestsIn(abilities).includes(test) || pastTestsIn(weapons).includes(test);
}
