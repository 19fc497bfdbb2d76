import { describeAbility, describeResource } from "@affray/shared/mechanics/ability-wording";
import { type ResourceView, recordOf } from "@affray/shared/protocol/view";
import { plural } from "@affray/shared/wording";
import type { JSX } from "preact";
import { namesOn } from "../combatants/resources.ts";
import { TypedText } from "../log/typed-text.tsx";
import { AnswerSwitch } from "../reactions/answer-switch.tsx";
import { type Seen, useTable } from "../table.ts";

export function ResourceLevel({ resource }: { resource: ResourceView }): JSX.Element {
  const { name, value, max } = resource;
  return (
    <p class="resource" title={describeResource(resource)}>
      <span class="truncated">{name}</span> <strong>{`${value} / ${max}`}</strong>
    </p>
  );
}

export function SheetAbilities({ combatant }: { combatant: Seen }): JSX.Element | null {
  const { ruleset, settings } = useTable();
  const { abilities = [], recharging = {} } = combatant;
  if (abilities.length === 0) return null;
  const names = namesOn(combatant, ruleset, settings.value);
  return (
    <ul class="sheet-abilities" aria-label="Abilities">
      {abilities.map((ability) => {
        const rounds = recordOf(recharging, ability.id);
        return (
          <li key={ability.id} class="muted">
            <strong class="weapon-name">{ability.name}</strong>{" "}
            {rounds !== undefined && <span class="tag">Ready in {plural(rounds, "round")}</span>}{" "}
            <TypedText text={describeAbility(ability, names)} />
            {ability.when && !ability.free && <AnswerSwitch actor={combatant} ability={ability} />}
          </li>
        );
      })}
    </ul>
  );
}
