import type { Passage } from "../../engine/passage.ts";
import type { Healing } from "../../engine/ruleset.ts";
import type { Hit } from "../d20/game.ts";
import { outlastPersistent, staunch } from "../d20/persistent.ts";
import type { OwnD20 } from "./game.ts";

export function land(passage: Passage<OwnD20>, { total }: Hit): void {
  if (total === 0) return;
  passage.changePool("hp", -total);
  if (passage.subject.pools.hp?.value === 0) settle(passage);
}

/** A creature at 0 is down, and its death is the GM's call. */
export function settle(passage: Passage<OwnD20>): void {
  const { pools, status } = passage.subject;
  if (status !== "dead") passage.setStatus(pools.hp?.value === 0 ? "down" : "up");
}

export function heal(passage: Passage<OwnD20>, { amount, magical }: Healing): void {
  passage.write({ kind: "healed", amount });
  passage.changePool("hp", amount);
  settle(passage);
  if (magical) staunch(passage);
}

/** House ruling: only a long rest heals. */
export function rest(passage: Passage<OwnD20>, length: "short" | "long"): void {
  if (length === "short") return;
  passage.changePool("hp", passage.subject.sheet.hp);
  outlastPersistent(passage);
  settle(passage);
}
