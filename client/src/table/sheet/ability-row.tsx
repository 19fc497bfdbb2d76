import { describeAbility, type Names, nameAmong } from "@affray/shared/mechanics/ability-wording";
import { type Ability, isOnlyText, isPassive } from "@affray/shared/protocol/abilities";
import { recordOf } from "@affray/shared/protocol/view";
import { plural } from "@affray/shared/wording";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { isNeverInFight } from "../actions/bar-abilities.ts";
import { usesLeft } from "../combatants/resources.ts";
import { TypedText } from "../log/typed-text.tsx";
import type { Seen } from "../table.ts";

interface AbilityRowProps {
  owner: Seen;
  ability: Ability;
  names: Names;
  startsOpen?: boolean;
}

/** One line, which unfolds into all that the ability does. */
export function AbilityRow({ owner, ability, names, startsOpen = false }: AbilityRowProps): JSX.Element {
  const [isOpen, setOpen] = useState(startsOpen);
  const { id, name, text, spends, when, partial } = ability;
  const [rounds, uses] = [recordOf(owner.recharging ?? {}, id), usesLeft(owner, spends)];
  const hasNamesake = owner.abilities?.some((other) => other.name === name && other.id !== id);
  const facts = [
    when === "other" && "reaction",
    isNeverInFight(ability) && "outside a fight",
    !when && !isPassive(ability) && ability.actions > 0 && plural(ability.actions, "action"),
    ...Object.keys((hasNamesake && spends) || {}).map((resource) => nameAmong(names.resources, resource)),
    uses !== undefined && `${uses} left`,
    partial ? "partly by hand" : !isPassive(ability) && isOnlyText(ability) && "by hand",
  ];
  return (
    <details class="fold ability-row" open={isOpen} onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        {name} <span class="muted">{facts.filter(Boolean).join(" · ")}</span>{" "}
        {rounds !== undefined && <span class="tag">Ready in {plural(rounds, "round")}</span>}
      </summary>
      {isOpen &&
        [describeAbility({ ...ability, text: undefined }, names), ...(text?.split("\n") ?? [])].map((line, index) => (
          <p key={index} class="muted">
            <TypedText text={line} />
          </p>
        ))}
    </details>
  );
}
