import { figuresOf } from "@affray/shared/preview/figures";
import { recordOf } from "@affray/shared/protocol/view";
import { capitalised, plural } from "@affray/shared/wording";
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { Button } from "../../design/button.tsx";
import { PoolBars } from "../combatants/bars.tsx";
import { allegiancesOf } from "../combatants/looks.ts";
import { Portrait } from "../combatants/portrait.tsx";
import { useGmModule } from "../layout/gm-module.ts";
import { type Seen, useTable } from "../table.ts";
import { CloudSheet } from "./cloud-sheet.tsx";
import { OwnCharacter } from "./own-character.tsx";
import { ResourceLevel, Resources, SheetAbilities } from "./sheet-abilities.tsx";
import { ConditionRow, openConditions } from "./sheet-conditions.tsx";
import { Defences, Details } from "./sheet-facts.tsx";
import { Reckonings } from "./sheet-figures.tsx";
import { SheetWeapons } from "./sheet-weapons.tsx";

/** Whatever is selected: a combatant, several, or a cloud. With nothing, a player's own character. */
export function SheetPanel(): JSX.Element {
  const table = useTable();
  const selected = table.selected.value;
  const [id = ""] = table.selection.value;
  const area = recordOf(table.view.value.areas, id);
  const combatant = selected[0] ?? table.actor.value;
  const isStepping = useRef(false);
  /** The first click of a double click may put another button, or the next stack of a condition, under the second. */
  function dropSecondClick(event: MouseEvent): void {
    if (event.detail <= 1) isStepping.current = event.target instanceof Element && !!event.target.closest(".stepper");
    else if (!isStepping.current) event.stopPropagation();
  }
  function contents(): JSX.Element {
    if (selected.length > 1) return <GroupSheet group={selected} />;
    if (area && selected.length === 0) return <CloudSheet key={id} id={id} area={area} />;
    if (combatant) return <CombatantSheet key={combatant.id} combatant={combatant} />;
    return <p class="muted">Select a combatant or a cloud to see its details.</p>;
  }
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must be reachable by keyboard.
    <section class="sheet stack" aria-label="Sheet" tabIndex={0} onClickCapture={dropSecondClick}>
      {contents()}
    </section>
  );
}

function GroupSheet({ group }: { group: readonly Seen[] }): JSX.Element {
  const gm = useGmModule();
  return (
    <>
      <h2>{plural(group.length, "combatant")}</h2>
      {gm && <gm.GmButtons targets={group} />}
      {gm && <Button onClick={() => openConditions(group)}>Condition</Button>}
      <p class="muted">{group.map(({ name }) => name).join(", ")}</p>
    </>
  );
}

function CombatantSheet({ combatant }: { combatant: Seen }): JSX.Element {
  const table = useTable();
  const { view, attendance } = table;
  const gm = useGmModule();
  const { name, side, status, hidden, studied, controller, aboard, conditions } = combatant;
  const player = attendance.value.seats.find(({ seat }) => seat === controller)?.name;
  const vehicle = recordOf(view.value.combatants, aboard)?.name;
  const knowledge = table.knowledge.value;
  const figures = useMemo(() => figuresOf(knowledge, combatant.id), [knowledge, combatant.id]);
  const facts = [
    side,
    player && `played by ${player}`,
    vehicle && `aboard ${vehicle}`,
    hidden && "hidden",
    studied && "studied",
  ];
  return (
    <>
      <div class="sheet-head">
        <Portrait combatant={combatant} allegiance={allegiancesOf(view.value)(combatant)} />
        <div class="grow">
          <h2>{name}</h2>
          <p class="muted">{facts.filter(Boolean).join(" · ")}</p>
        </div>
        {status !== "up" && <span class="tag alarm">{capitalised(status)}</span>}
      </div>
      {gm ? <gm.PoolCorrections combatant={combatant} /> : <Levels combatant={combatant} />}
      <Defences {...{ combatant, figures }} />
      {Object.entries(conditions).map(([id, condition]) => (
        <ConditionRow key={id} {...{ id, condition, combatant }} />
      ))}
      <Reckonings figures={figures} />
      {gm && <gm.CombatantTools combatant={combatant} />}
      <SheetWeapons {...{ combatant, figures }} />
      <SheetAbilities combatant={combatant} />
      <Details {...{ combatant, figures }} />
      {!gm && table.controls(combatant) && <Button onClick={() => openConditions([combatant])}>Condition</Button>}
      <OwnCharacter combatant={combatant} />
    </>
  );
}

/** What everyone but the GM has in place of the GM's steppers. */
function Levels({ combatant }: { combatant: Seen }): JSX.Element {
  const table = useTable();
  return (
    <>
      <PoolBars ruleset={table.ruleset} combatant={combatant} />
      <Resources of={combatant}>
        {" "}
        {Object.entries(combatant.resources ?? {}).map(([id, resource]) => (
          <ResourceLevel key={id} resource={resource} />
        ))}
      </Resources>
    </>
  );
}
