import { describeResource } from "@affray/shared/mechanics/ability-wording";
import { type Ability, isPassive, isTriggered } from "@affray/shared/protocol/abilities";
import type { ResourceView } from "@affray/shared/protocol/view";
import type { ComponentChildren, JSX } from "preact";
import { namesOn } from "../combatants/resources.ts";
import { AnswerSwitch } from "../reactions/answer-switch.tsx";
import { type Seen, useTable } from "../table.ts";
import { AbilityRow } from "./ability-row.tsx";

/** More of one kind than these are folded away. */
const few = { resources: 4, abilities: 8 };
/** With no more abilities than these, and no more text, each is given in full. */
const brief = { abilities: 4, text: 200 };

export function ResourceLevel({ resource }: { resource: ResourceView }): JSX.Element {
  const { name, value, max } = resource;
  return (
    <p class="resource" title={describeResource(resource)}>
      <span class="truncated">{name}</span> <strong>{`${value} / ${max}`}</strong>
    </p>
  );
}

/** `children` are a row for each of the combatant's resources. */
export function Resources({ of, children }: { of: Seen; children: ComponentChildren }): JSX.Element {
  const count = Object.keys(of.resources ?? {}).length;
  if (count <= few.resources) return <>{children}</>;
  return (
    <details class="fold resources">
      <summary class="eyebrow">{`Resources (${count})`} </summary>
      <div class="pool-corrections">{children}</div>
    </details>
  );
}

const kindOf = (ability: Ability): string =>
  isPassive(ability) || ability.free ? "Always on" : ability.when ? "Reactions" : "Abilities";

export function SheetAbilities({ combatant }: { combatant: Seen }): JSX.Element {
  const { ruleset, settings } = useTable();
  const { abilities = [] } = combatant;
  const names = namesOn(combatant, ruleset, settings.value);
  const groups = ["Always on", "Reactions", "Abilities"].map((kind) => {
    const group = abilities.filter((ability) => kindOf(ability) === kind);
    if (group.length === 0) return null;
    const list = (
      <ul class="sheet-abilities" aria-label={kind}>
        {group.map((ability) => (
          <li key={ability.id}>
            <AbilityRow
              {...{ ability, names }}
              owner={combatant}
              startsOpen={abilities.length <= brief.abilities && (ability.text ?? "").length <= brief.text}
            />
            {isTriggered(ability) && !ability.free && <AnswerSwitch actor={combatant} ability={ability} />}
          </li>
        ))}
      </ul>
    );
    return group.length > few.abilities ? (
      <details key={kind} class="fold">
        <summary class="eyebrow">{`${kind} (${group.length})`}</summary>
        {list}
      </details>
    ) : (
      <div key={kind}>
        <p class="eyebrow">{kind}</p>
        {list}
      </div>
    );
  });
  return <>{groups}</>;
}
