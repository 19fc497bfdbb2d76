import type { Field, Values } from "@affray/shared/forms/fields";
import { limits } from "@affray/shared/limits";
import { BookmarkPlus, Plus, Trash2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { Button } from "../../../design/button.tsx";
import { FieldGrid } from "./field-grid.tsx";

interface GearProps {
  title: string;
  /** "weapon" or "healing item". */
  noun: string;
  path: string;
  fields: readonly Field[];
  gear: readonly Values[];
  onChange(gear: Values[]): void;
  onKeep?: ((item: Values) => void) | undefined;
  /** More ways to add one. */
  children?: ComponentChildren;
}

/** A combatant's weapons, or its healing items. */
export function GearList({ title, noun, path, fields, gear, onChange, onKeep, children }: GearProps): JSX.Element {
  return (
    <section class="stack" aria-label={title}>
      <h3>{title}</h3>
      {gear.map((values, index) => {
        const name = String(values.name ?? `${noun} ${index + 1}`);
        return (
          <fieldset key={index} class="prepare-card" aria-label={`${noun} ${index + 1}`}>
            <FieldGrid
              {...{ fields, values }}
              path={[path, `${index}`]}
              onChange={(next) => onChange(gear.with(index, next))}
            />
            <div class="prepare-card-tools">
              <Button
                variant="quiet"
                icon={Trash2}
                label={`Remove ${name}`}
                onClick={() => onChange(gear.toSpliced(index, 1))}
              />
              {onKeep && (
                <Button
                  variant="quiet"
                  icon={BookmarkPlus}
                  label={`Keep ${name} in the library`}
                  onClick={() => onKeep(values)}
                />
              )}
            </div>
          </fieldset>
        );
      })}
      {gear.length < limits.weapons && (
        <div class="row">
          <Button icon={Plus} onClick={() => onChange([...gear, {}])}>
            Add a {noun}
          </Button>
          {children}
        </div>
      )}
    </section>
  );
}
