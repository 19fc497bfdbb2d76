import type { ConditionRule, Grant } from "../../protocol/steps.ts";

function lessByValue(...targets: Grant["to"][]): Grant[] {
  return targets.map((to) => ({ to, by: "-value", kind: "status" }));
}

export const offGuard: ConditionRule = {
  id: "off-guard",
  label: "Off-guard",
  grants: [{ to: "defence", by: -2, kind: "circumstance" }],
};

/** House ruling, all of them, after Pathfinder 2e. */
export const houseConditions: ConditionRule[] = [
  offGuard,
  {
    id: "prone",
    label: "Prone",
    grants: [{ to: "attack", by: -2, kind: "circumstance" }],
    implies: [offGuard.id],
    stopsMoving: true,
    escape: { actions: 1 },
  },
  {
    id: "grabbed",
    label: "Grabbed",
    implies: [offGuard.id],
    stopsMoving: true,
    holds: true,
    escape: { actions: 1, save: "reflex" },
  },
  { id: "frightened", label: "Frightened", grants: lessByValue("attack", "defence", "save"), fades: true },
  {
    id: "sickened",
    label: "Sickened",
    grants: lessByValue("attack", "defence", "save"),
    escape: { actions: 1, save: "fortitude" },
  },
  {
    id: "enfeebled",
    label: "Enfeebled",
    grants: lessByValue("attack", "damage").map((grant) => ({ ...grant, if: [{ within: 1 }] })),
  },
  { id: "clumsy", label: "Clumsy", grants: lessByValue("defence", "reflex") },
  { id: "slowed", label: "Slowed", grants: [{ to: "actions", by: "-value" }] },
  { id: "stunned", label: "Stunned", stopsActing: true, fades: true },
  { id: "paralysed", label: "Paralysed", implies: [offGuard.id], stopsActing: true },
  { id: "blinded", label: "Blinded", grants: [{ to: "attack", luck: "bad" }], implies: [offGuard.id], blinds: true },
];
