import { conditionsById } from "@affray/shared/engine/known-conditions";
import { explainCondition, formatCondition } from "@affray/shared/mechanics/ability-wording";
import type { ConditionView } from "@affray/shared/protocol/view";
import { plural } from "@affray/shared/wording";
import { X } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../design/button.tsx";
import { openOnDemand } from "../../design/loading.tsx";
import { countdownOf, iconOf } from "../combatants/looks.ts";
import { namesOn } from "../combatants/resources.ts";
import { type Seen, useTable } from "../table.ts";

export function openConditions(bearers: readonly Seen[]): void {
  const load = () => import("./condition-dialog.tsx");
  openOnDemand("Give a condition", load, (code) => <code.ConditionDialog bearers={bearers} />);
}

export function ConditionRow(props: { id: string; condition: ConditionView; combatant: Seen }): JSX.Element {
  const { id, condition, combatant } = props;
  const table = useTable();
  const { ruleset, member } = table;
  const settings = table.settings.value;
  const { label, rounds, until, profile, secret, givenBy } = condition;
  const Icon = iconOf(condition);
  const rule = condition.rule ?? conditionsById(ruleset, settings).get(id);
  const isOwn = member.role === "player" && givenBy === member.seat && table.controls(combatant);
  return (
    <div class={countdownOf(combatant) === condition ? "condition-row urgent" : "condition-row"}>
      <Icon />
      <p class="explained grow">
        <strong>
          {formatCondition(condition)}
          {rounds !== undefined && `, ${plural(rounds, "round")}`}
          {until && ", until its next turn ends"} {secret && <span class="tag secret">secret</span>}
        </strong>
        <small class="muted">
          {profile ?? (rule && explainCondition(rule, namesOn(combatant, ruleset, settings)))}
        </small>
      </p>
      {(table.isGm || isOwn) && (
        <Button
          variant="quiet"
          icon={X}
          label={`Remove ${label}`}
          onClick={() => table.run({ type: "condition", target: combatant.id, name: id, remove: true })}
        />
      )}
    </div>
  );
}
