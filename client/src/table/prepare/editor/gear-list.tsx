import type { Field, Values } from "@affray/shared/forms/fields";
import { limits } from "@affray/shared/limits";
import { BookmarkPlus, Plus, Trash2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../../../design/button.tsx";
import { useNames } from "./reference-controls.tsx";
import { RuleFields } from "./rule-fields.tsx";
import { Saying } from "./rule-list.tsx";
import type { Sayer } from "./sayers.ts";

interface GearProps {
  title: string;
  /** Such as "healing item". */
  noun: string;
  path: string;
  fields: readonly Field[];
  gear: readonly Values[];
  most?: number;
  /** For a list whose entries may have costs and effects. */
  say?: Sayer;
  onChange(gear: Values[]): void;
  onKeep?: ((item: Values) => void) | undefined;
  /** More ways to add one. */
  children?: ComponentChildren;
}

/** A combatant's weapons, resources or healing items. */
export function GearList(props: GearProps): JSX.Element {
  const { title, noun, path, fields, gear, most = limits.weapons, say, onChange, onKeep, children } = props;
  const names = useNames();
  /** The one whose costs and effects are on offer. A plain weapon needs none, so they wait to be asked for. */
  const [detailed, setDetailed] = useState<number>();
  const isMain = ({ key, kind }: Field): boolean => !say || (kind !== "blocks" && key !== "actions");
  return (
    <section class="stack" aria-label={title}>
      <h3>{title}</h3>
      {gear.map((values, index) => {
        const name = String(values.name ?? `${noun} ${index + 1}`);
        return (
          <fieldset key={index} class="prepare-card" aria-label={`${noun} ${index + 1}`}>
            <div class="stack grow">
              <RuleFields
                {...{ fields, values, isMain }}
                isOffering={detailed === index}
                path={[path, `${index}`]}
                onChange={(next) => onChange(gear.with(index, next))}
              />
              {say && detailed !== index && (
                <div class="rule-offers">
                  <Button variant="quiet" icon={Plus} onClick={() => setDetailed(index)}>
                    Costs and effects
                  </Button>
                </div>
              )}
              {say && <Saying words={say(values, names)} />}
            </div>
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
      {gear.length < most && (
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
