import { creatureSchema } from "@affray/shared/forms/creature";
import { fieldsOf } from "@affray/shared/forms/fields";
import { limits } from "@affray/shared/limits";
import { tacticsLabels, tacticsSchema } from "@affray/shared/protocol/autoplay";
import type { CombatantView } from "@affray/shared/protocol/view";
import type { JSX } from "preact";
import { Checkbox, NumberField, SelectField, TextField } from "../../../design/fields.tsx";
import { concealmentOf } from "../../combatants/concealment.ts";
import { useTable } from "../../table.ts";
import type { Recruit } from "../spawning.ts";
import { FieldControl } from "./field-control.tsx";
import { useFault } from "./form-state.ts";
import type { Picture } from "./picture.ts";
import { PictureField } from "./picture-field.tsx";

/** A seat's id, or one of the two choices that are no seat. */
export type PlayedBy = string;
export const byGm = "the GM";
export const byAnyone = "any player";

interface IdentityProps {
  recruit: Recruit;
  playedBy: PlayedBy;
  picture: Picture;
  /** The combatant that is being edited, if it is on a board. */
  existing: CombatantView | undefined;
  onChange(change: Partial<Recruit>): void;
  onPlayedBy(playedBy: PlayedBy): void;
}

const sizes = Array.from({ length: limits.combatantSize }, (_, index) => ({
  value: `${index + 1}`,
  label: `${index + 1} × ${index + 1}`,
}));

const tactics = [
  { value: "", label: "Its own judgement" },
  ...tacticsSchema.options.map((value) => ({ value, label: tacticsLabels[value] })),
];

/** Offered once the table has a dark scene. */
const senses = [
  { key: "darkvision", label: "Darkvision", hint: "How many squares it sees without light." },
  { key: "light", label: "Carried light", hint: "How many squares its torch lights." },
] as const;

/** What a combatant has in every game. */
export function IdentityFields({
  recruit,
  playedBy,
  picture,
  existing,
  onChange,
  onPlayedBy,
}: IdentityProps): JSX.Element {
  const { isGm, view, attendance, settings } = useTable();
  const isAnyDark = Object.values(view.value.scenes).some(({ dark }) => dark);
  const sides = [...new Set(Object.values(view.value.combatants).map(({ side }) => side))].filter(Boolean);
  const sideField = fieldsOf(creatureSchema).find(({ key }) => key === "side");
  const concealment = existing ? concealmentOf(view.value, existing) : recruit.hidden && "hidden";
  const isHandedOver = playedBy !== byGm && playedBy !== existing?.controller;
  const warning = concealment && isHandedOver && `It is ${concealment}, but whoever plays it will learn of it.`;
  // Once a character is on the board, its side and size are the GM's to change.
  const isPlaceable = isGm || !existing;
  const players = [
    { value: byGm, label: "The GM" },
    { value: byAnyone, label: "Free: any player may pick it" },
    ...attendance.value.seats.map(({ seat, name }) => ({ value: seat, label: name })),
  ];
  return (
    <div class="prepare-grid">
      <div data-width="double">
        <TextField
          label="Name"
          value={recruit.name}
          maxLength={limits.nameLength}
          fault={useFault(["name"], recruit.name)?.message}
          onChange={(name) => onChange({ name })}
        />
      </div>
      {sideField && isPlaceable && (
        <div>
          <FieldControl
            field={{
              ...sideField,
              examples: sides.length > 0 ? sides : ["Party", "Foes"],
              ...(!isGm && !recruit.side && { description: "Left blank, it is the party's." }),
            }}
            path={["side"]}
            value={recruit.side}
            onChange={(side) => onChange({ side: String(side ?? "") })}
          />
        </div>
      )}
      {isPlaceable && (
        <div>
          <SelectField
            label="Size"
            value={`${recruit.size ?? 1}`}
            choices={sizes}
            onChange={(size) => onChange({ size: Number(size) })}
          />
        </div>
      )}
      {isGm && (
        <div data-width="double">
          <SelectField label="Played by" hint={warning} value={playedBy} choices={players} onChange={onPlayedBy} />
        </div>
      )}
      {(isGm || settings.value.playersEdit) && (
        <div data-width="long">
          <PictureField {...picture} name={recruit.name} />
        </div>
      )}
      {isGm && (
        <div data-width="double">
          <SelectField
            label="Tactics, for autoplay"
            value={recruit.tactics ?? ""}
            choices={tactics}
            onChange={(chosen) => onChange({ tactics: tacticsSchema.safeParse(chosen).data })}
          />
        </div>
      )}
      {isGm && !existing && (
        <div data-width="double" class="prepare-beside">
          <Checkbox
            label="Hidden"
            hint="Players do not see it until you reveal it."
            value={recruit.hidden === true}
            onChange={(hidden) => onChange({ hidden })}
          />
        </div>
      )}
      {isGm &&
        (isAnyDark || Boolean(existing?.darkvision || existing?.light)) &&
        senses.map(({ key, ...field }) => (
          <div key={key} data-width="double">
            <NumberField
              {...field}
              value={recruit[key]}
              min={0}
              max={limits.boardSide}
              onChange={(squares) => onChange({ [key]: squares })}
            />
          </div>
        ))}
    </div>
  );
}
