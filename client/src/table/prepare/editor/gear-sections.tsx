import { type Gear, withKept } from "@affray/shared/forms/abilities";
import { type Field, fieldsOf, type Values } from "@affray/shared/forms/fields";
import { patternsFor, withPattern } from "@affray/shared/forms/patterns";
import { limits } from "@affray/shared/limits";
import { describeWeapon } from "@affray/shared/mechanics/ability-wording";
import { abilitySchema, isPassive, resourceSchema } from "@affray/shared/protocol/abilities";
import { Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useTable } from "../../table.ts";
import { storeGear, useLibrary } from "../library/stored-library.ts";
import type { Outcome } from "../outcome.tsx";
import { Picker } from "../picker.tsx";
import { GearList } from "./gear-list.tsx";
import { RuleList } from "./rule-list.tsx";
import { readDraft, type Sayer, sayAbility } from "./sayers.ts";

const fromNothing = { title: "Nothing: a blank ability", ability: {} };

/** A reaction takes no actions, and a passive ability has neither those nor a target. */
function isMain({ key }: Field, values: Values): boolean {
  const ability = readDraft(values);
  if (!ability || isPassive(ability)) return false;
  return key === "do" || (key === "range" && !ability.area) || (key === "actions" && !ability.when);
}

interface GearProps {
  gear: Gear;
  onChange(gear: Partial<Gear>): void;
  /** How keeping something in the library went. */
  onKept(outcome: Outcome): void;
}

/** A creature's weapons, abilities and resources, which name one another. */
export function GearSections({ gear, onChange, onKept }: GearProps): JSX.Element {
  const table = useTable();
  const { ruleset, isGm } = table;
  const library = useLibrary();
  const patterns = [...patternsFor({ ruleset, settings: table.settings.value }, gear.weapons), fromNothing];
  const keeper = (list: "weapons" | "abilities") =>
    isGm ? async (piece: Values) => onKept(await storeGear(table, list, piece, gear.resources)) : undefined;
  const libraryPicker = (list: "weapons" | "abilities"): JSX.Element => (
    <Picker
      label="Add one from the library"
      names={library[list].map(({ name }) => String(name))}
      onChoose={(index) => onChange(withKept(gear, list, library[list][index] ?? {}))}
    />
  );
  const sayWeapon: Sayer = (values, names) => {
    const weapon = ruleset.weaponSchema.safeParse({ ...values, id: "draft", name: "Draft" }).data;
    return weapon && describeWeapon(weapon, names);
  };
  return (
    <>
      <GearList
        title="Weapons"
        noun="weapon"
        path="weapons"
        fields={fieldsOf(ruleset.weaponSchema)}
        gear={gear.weapons}
        say={sayWeapon}
        onChange={(weapons) => onChange({ weapons })}
        onKeep={keeper("weapons")}
      >
        {libraryPicker("weapons")}
      </GearList>
      <section class="stack" aria-label="Abilities">
        <h3>Abilities</h3>
        <RuleList
          noun="ability"
          path="abilities"
          fields={fieldsOf(abilitySchema)}
          isMain={isMain}
          rules={gear.abilities}
          say={sayAbility}
          onChange={(abilities) => onChange({ abilities })}
          onKeep={keeper("abilities")}
        />
        {gear.abilities.length < limits.abilities && (
          <div class="row">
            <Picker
              icon={Plus}
              label="Add an ability"
              title="Start from"
              names={patterns.map(({ title }) => title)}
              onChoose={(index) => onChange(withPattern(gear, patterns[index] ?? fromNothing))}
            />
            {libraryPicker("abilities")}
          </div>
        )}
      </section>
      <GearList
        title="Resources"
        noun="resource"
        path="resources"
        most={limits.resources}
        fields={fieldsOf(resourceSchema)}
        gear={gear.resources}
        onChange={(resources) => onChange({ resources })}
      />
    </>
  );
}
