import type { Passage } from "../../engine/passage.ts";
import type { ConditionInfo, Healing } from "../../engine/ruleset.ts";
import type { Status } from "../../ledger/steps.ts";
import { endCondition, hasCondition, inflict } from "../../mechanics/conditions.ts";
import type { Condition } from "../../state/records.ts";
import type { Hit } from "../d20/game.ts";
import { outlastPersistent, staunch } from "../d20/persistent.ts";
import { hasTag } from "../d20/profile.ts";
import { flavourOf } from "./flavour.ts";
import type { Aggravated } from "./game.ts";
import { mend, setTracks, tracksOf, unhurt } from "./tracks.ts";

export const deathClock: ConditionInfo = {
  id: "death-clock",
  label: "Death Clock",
  description: "It dies if it is still down when this runs out. Any healing picks it up.",
};

export const incapacitated: ConditionInfo = {
  id: "incapacitated",
  label: "Incapacitated",
  description: "Down with no death clock, until it is healed or takes lethal damage.",
  stopsActing: true,
};

export function land(passage: Passage<Aggravated>, hit: Hit): void {
  if (hit.total === 0) return;
  const { sheet, status } = passage.subject;
  const { flavour, why, house = false } = flavourOf(hit);
  passage.note(`${flavour}: ${why}`, { house });

  const had = tracksOf(passage.subject);
  const isNonlethal = hasTag(hit.profile, "nonlethal");
  const deep = flavour === "aggravated" ? hit.total : 0;
  const aggravated = isNonlethal ? Math.min(deep, Math.max(0, sheet.health - 1 - had.aggravated)) : deep;
  if (aggravated < deep) passage.note("Nonlethal damage cannot kill, so the rest is superficial", { house: true });
  setTracks(passage, {
    aggravated: had.aggravated + aggravated,
    superficial: had.superficial + hit.total - aggravated,
  });

  if (!isNonlethal) endCondition(passage, incapacitated.id, "the damage was lethal");
  if (!isFull(passage)) return;
  if (!isNonlethal) fall(passage);
  else if (status === "up") {
    passage.setStatus("down");
    inflict(passage, incapacitated);
  }
}

function isFull({ subject }: Passage<Aggravated>): boolean {
  return subject.pools.health?.value === 0;
}

function fall(passage: Passage<Aggravated>): void {
  const { subject } = passage;
  if (tracksOf(subject).aggravated < subject.sheet.health) standAs(passage, "down");
  else {
    passage.note("Aggravated damage has reached its max health");
    standAs(passage, "dead");
  }
}

/** Sets the status, with the conditions that go with it. A running clock is never restarted. */
function standAs(passage: Passage<Aggravated>, status: Status): void {
  passage.setStatus(status);
  const both = [deathClock, incapacitated];
  if (status !== "down") for (const { id } of both) endCondition(passage, id);
  else if (isFull(passage) && !both.some(({ id }) => hasCondition(passage.subject, id))) {
    inflict(passage, deathClock, { rounds: 1 });
  }
}

export function settle(passage: Passage<Aggravated>): void {
  setTracks(passage, tracksOf(passage.subject));
  if (passage.subject.status === "dead") return;
  if (isFull(passage)) fall(passage);
  else standAs(passage, "up");
}

export function expire(passage: Passage<Aggravated>, { id }: Condition): void {
  const { subject } = passage;
  if (id !== deathClock.id || subject.status !== "down" || hasCondition(subject, incapacitated.id)) return;
  passage.note("It has been down for a full round");
  passage.setStatus("dead");
}

export function heal(passage: Passage<Aggravated>, { amount, pool, magical }: Healing): void {
  const tracks = tracksOf(passage.subject);
  const isOneTrack = pool === "superficial" || pool === "aggravated";
  passage.write({ kind: "healed", amount, house: true });
  setTracks(passage, isOneTrack ? { ...tracks, [pool]: tracks[pool] - amount } : mend(tracks, amount));
  if (!isFull(passage)) settle(passage);
  if (magical) staunch(passage);
}

/** House ruling: a short rest clears superficial damage, and a long rest both tracks. */
export function rest(passage: Passage<Aggravated>, length: "short" | "long"): void {
  setTracks(passage, length === "long" ? unhurt : { ...tracksOf(passage.subject), superficial: 0 });
  if (length === "long") outlastPersistent(passage);
  settle(passage);
}

/** Health that is set is reached by healing, or by superficial damage. */
export function correct(
  passage: Passage<Aggravated>,
  pools: Readonly<Record<string, number>>,
  status: Status | undefined,
): void {
  const had = tracksOf(passage.subject);
  const { superficial = had.superficial, aggravated = had.aggravated, health } = pools;
  const gain = health === undefined ? 0 : health - (passage.subject.sheet.health - superficial - aggravated);
  setTracks(
    passage,
    gain > 0 ? mend({ superficial, aggravated }, gain) : { superficial: superficial - gain, aggravated },
  );
  if (status) standAs(passage, status);
  else settle(passage);
}
