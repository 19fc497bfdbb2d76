import type { Square } from "@affray/shared/board/square";
import { centreOf } from "@affray/shared/board/walls";
import { describeAbility } from "@affray/shared/mechanics/ability-wording";
import type { AbilityPreview } from "@affray/shared/preview/rehearsal";
import type { Ability } from "@affray/shared/protocol/abilities";
import { plural } from "@affray/shared/wording";
import { Undo2 } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../design/button.tsx";
import { toast } from "../../design/toasts.tsx";
import { namesOn } from "../combatants/resources.ts";
import type { Seen, Table } from "../table.ts";
import { type AimTool, aimTool, plainPlan } from "./aim-tool.tsx";
import { planMove } from "./move-tool.tsx";
import { wakeOdds } from "./odds.ts";
import { aimOf, planStrike, RangeLine } from "./strike-tool.tsx";
import { nearestFirst, targetAt } from "./targets.ts";

/** What has been settled so far, of a use that takes several choices. */
interface Use {
  table: Table;
  actor: Seen;
  ability: Ability;
  preview: AbilityPreview;
  /** Where it walks first. */
  to?: Square;
  targets: readonly Seen[];
}

export function abilityTool(table: Table, actor: Seen, ability: Ability, preview: AbilityPreview): AimTool {
  wakeOdds();
  const use = { table, actor, ability, preview, targets: [] };
  return ability.move ? walkingTool(use, ability.move) : aimingTool(use);
}

function headOf({ ability }: Use): { id: string; title: string; action: string } {
  return { id: `use ${ability.id}`, title: ability.name, action: "Use" };
}

function commandOf({ actor, ability, to }: Use) {
  return { type: "use", actor: actor.id, ability: ability.id, ...(to && { to }) } as const;
}

function isKindly({ who, do: steps = [] }: Ability): boolean {
  return who === "allies" || (who === "anyone" && steps.some((step) => "heal" in step || "remove" in step));
}

function goOn(use: Use): void {
  use.table.tool.value = aimingTool(use);
}

function walkingTool(use: Use, squares: number): AimTool {
  const { table, actor } = use;
  return aimTool(table, {
    ...headOf(use),
    prompt: `First choose where to move, within ${squares}.`,
    Layer: () => <RangeLine from={actor} range={squares} />,
    Options: () => <Button onClick={() => goOn(use)}>Stay here</Button>,
    planFor({ square: to }) {
      const move = planMove(table, actor.id, to, squares);
      if (!move) return undefined;
      const go = (): void => (move.refusal ? toast(move.refusal.error.message) : goOn({ ...use, to }));
      return { ...move, onward: { label: "Move here", go } };
    },
  });
}

function aimingTool(use: Use): AimTool {
  const { table, actor, ability, to, targets } = use;
  const { aim: kind, range } = use.preview;
  if (kind === "self") return confirmingTool(use);
  const area = kind === "area";
  const most = area ? 1 : ability.targets;
  const kindly = isKindly(ability);
  const choose = most > 1 ? `target ${targets.length + 1} of ${most}` : area ? "a square or a target" : "a target";
  const naming = (named: readonly Seen[]) => ({ ...commandOf(use), targets: named.map(({ id }) => id) });
  const finish = async (): Promise<void> => {
    const tool = table.tool.value;
    table.tool.value = undefined;
    if (!(await table.run(naming(targets)))) table.tool.value ??= tool;
  };
  function Options(): JSX.Element | null {
    if (targets.length === 0) return null;
    return (
      <>
        <Button
          icon={Undo2}
          label="Take back the last target"
          onClick={() => goOn({ ...use, targets: targets.slice(0, -1) })}
        />
        <Button onClick={finish}>Use on {plural(targets.length, "target")}</Button>
      </>
    );
  }
  return aimTool(table, {
    ...headOf(use),
    prompt: `${targets.length > 0 ? `${namesOf(targets)} so far. ` : ""}Choose ${choose}, within ${range}.`,
    suggest: () => nearestFirst(table, actor, kindly ? "friends" : "foes"),
    Layer: () => (
      <>
        {to && planMove(table, actor.id, to, ability.move)?.marks}
        <RangeLine from={{ ...actor, at: to ?? actor.at }} range={range} />
      </>
    ),
    Options,
    planFor(pointer) {
      if (most === 1) {
        const aim = aimOf(table, pointer, area, actor);
        return aim && planStrike(table, { ...commandOf(use), ...aim.fields }, `At ${aim.name}`, kindly);
      }
      const target = targetAt(table, pointer, actor);
      if (!target) return undefined;
      const named = [...targets, target];
      const plan = planStrike(table, naming(named), `At ${namesOf(named)} (${named.length} of ${most})`, kindly);
      const onward = { label: "Add this target", go: () => goOn({ ...use, targets: named }) };
      return named.length < most && !plan.refusal ? { ...plan, onward } : plan;
    },
  });
}

function namesOf(targets: readonly Seen[]): string {
  return targets.map(({ name }) => name).join(", ");
}

/** In characters. More would cover a phone's board, and the sheet has the rest. */
const longestSummary = 300;

/** With nothing to aim at, it shows what would happen, and waits for its button or a click on the user. */
function confirmingTool(use: Use): AimTool {
  const { table, actor, ability } = use;
  const all = describeAbility({ ...ability, tags: [] }, namesOn(actor, table.ruleset, table.settings.value));
  const words = all.length > longestSummary ? `${all.slice(0, all.lastIndexOf(" ", longestSummary))}…` : all;
  const tool = aimTool(table, {
    ...headOf(use),
    prompt: "",
    planFor() {
      if (ability.area) return planStrike(table, commandOf(use), `Around ${actor.name}`, isKindly(ability));
      return plainPlan(table, commandOf(use), words, use.to ?? actor.at, actor.size);
    },
  });
  const onUser = { square: actor.at, point: centreOf(actor.at), shift: false, input: "touch" } as const;
  tool.hover(onUser);
  return {
    ...tool,
    hover: () => undefined,
    tap: (pointer) => targetAt(table, pointer)?.id === actor.id && tool.tap?.(onUser),
  };
}
