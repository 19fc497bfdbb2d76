import type { Passage } from "../../engine/passage.ts";
import { crewOf } from "../../mechanics/crew.ts";
import type { Combatant } from "../../state/records.ts";
import { gmOnly } from "../../visibility/audience.ts";
import { guarded } from "../../visibility/report.ts";
import type { CrimsonBlues } from "./game.ts";

export interface CrewHit {
  struck: Combatant<CrimsonBlues> | undefined;
  /** On a naval vehicle: those within PBR of the one struck. */
  nearby: Combatant<CrimsonBlues>[];
  pen: number;
}

/** Finds whom a Crew Hit on the passage's vehicle reaches, and with what PEN. */
export function rollCrewHit(passage: Passage<CrimsonBlues>, shellPen: number): CrewHit {
  const { play, subject: vehicle } = passage;
  const pen = Math.max(0, shellPen - vehicle.sheet.arm);
  const crew = crewOf(play, vehicle).filter(({ status }) => status !== "dead");
  const struck = chooseAmong(
    passage,
    crew.filter(({ status }) => status === "up"),
  );

  let count = 0;
  if (vehicle.sheet.vehicle?.naval) {
    const die = passage.die("critEffect", 6);
    passage.test({ label: "Crew nearby", dice: [die], outcome: `${die.face} more within PBR` });
    count = die.face;
  }
  if (!struck) {
    const others = count > 0 ? `, with ${count} more within PBR` : "";
    passage.note(
      guarded(gmOnly, `No listed crew member is up. Whoever is struck takes the hit at ${pen} PEN${others}`),
    );
    return { struck, nearby: [], pen };
  }
  passage.note(passage.defence(`PEN ${shellPen} less ARM ${vehicle.sheet.arm} leaves ${pen} for the crew`, ""));
  const index = crew.indexOf(struck);
  return { struck, nearby: [...crew.slice(index + 1), ...crew.slice(0, index)].slice(0, count), pen };
}

function chooseAmong(
  passage: Passage<CrimsonBlues>,
  crew: Combatant<CrimsonBlues>[],
): Combatant<CrimsonBlues> | undefined {
  if (crew.length < 2) return crew[0];
  // The size of this die counts the crew, so it is shown only to those who can see them all.
  const visibility = crew.every((member) => passage.play.whoSees(member) === "everyone") ? passage.visibility : gmOnly;
  const die = passage.play.rollDie("critEffect", crew.length, visibility);
  const struck = crew[die.face - 1];
  passage.write({ kind: "tested", label: "Who is struck", dice: [die], outcome: struck?.name ?? "" }, visibility);
  return struck;
}
