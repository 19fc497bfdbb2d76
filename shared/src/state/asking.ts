import { onceFor } from "../once-for.ts";
import type { Combatant } from "./records.ts";

type PastTest = "justHit" | "hitsInARow" | "gaveTarget" | "hurtBy";

/** The tests about what has happened that are anywhere in some rules, each alone and with its value: "justHit jaws". */
export const pastTestsIn = onceFor((rules: object): ReadonlySet<string> => {
  const tests = JSON.stringify(rules).matchAll(/"(justHit|hitsInARow|gaveTarget|hurtBy)":"?([^",}]*)/g);
  return new Set([...tests].flatMap(([, test = "", value]) => [test, `${test} ${value}`]));
});

/** Whether its weapons or abilities have the test. What no test asks about is neither stored nor sent. */
export function asks({ weapons, abilities }: Combatant, test: PastTest | `${PastTest} ${string}`): boolean {
  return pastTestsIn(abilities).has(test) || pastTestsIn(weapons).has(test);
}
