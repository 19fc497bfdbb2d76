import type { Passage } from "../../engine/passage.ts";
import type { Healing } from "../../engine/ruleset.ts";
import { endCondition } from "../../mechanics/conditions.ts";
import { outlastPersistent, staunch } from "../d20/persistent.ts";
import { dying } from "./conditions.ts";
import type { Wawn } from "./game.ts";
import { rise } from "./going-down.ts";
import { changeOpenly, poolIds } from "./levels.ts";

/** Each level rises as far as its own max, so known damage is mended first and the rest goes to silent damage. */
export function heal(passage: Passage<Wawn>, { amount, pool, magical, restoration }: Healing): void {
  const { sheet } = passage.subject;
  passage.write({ kind: "healed", amount });
  for (const id of poolIds) {
    const gain = id === (pool ?? "health") ? amount : 0;
    // House ruling: restoration that names no pool gives back the max of both.
    const isRestored = restoration && id === (pool ?? id);
    changeOpenly(passage, id, (level) => {
      const max = isRestored ? sheet[id] : level.max;
      return { value: Math.min(max, level.value + gain), max };
    });
  }
  if (amount > 0) endCondition(passage, dying.id, "it was healed");
  if (magical) staunch(passage);
  rise(passage);
}

export function rest(passage: Passage<Wawn>, length: "short" | "long"): void {
  if (length === "short") return;
  const { play, subject } = passage;
  for (const id of poolIds) passage.setPool(id, { value: subject.sheet[id], max: subject.sheet[id] });
  // The only marks in this game are those of contingencies that have fired.
  play.update(subject, { marks: [] });
  outlastPersistent(passage);
  rise(passage);
}
