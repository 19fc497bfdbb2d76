import type { Ruleset } from "@affray/shared/engine/ruleset";
import { withNamedIds } from "@affray/shared/forms/abilities";
import { creatureSchema, faultsOf } from "@affray/shared/forms/creature";
import { type Field, fieldsOf, type Values } from "@affray/shared/forms/fields";
import { withListIds } from "@affray/shared/forms/ids";
import { type KeptCreature, rulesWith } from "@affray/shared/forms/library";
import { itemSchema } from "@affray/shared/protocol/gear";
import { isSameJson } from "@affray/shared/protocol/plain-json";
import { recordOf } from "@affray/shared/protocol/view";
import { isRefusal, type Refusal, refuse } from "@affray/shared/refusal";
import { BookmarkPlus } from "lucide-preact";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Button } from "../../../design/button.tsx";
import { closeDialog, Dialog, openDialog } from "../../../design/dialog.tsx";
import { Form } from "../../../design/form.tsx";
import { LongTextField } from "../../../design/long-text.tsx";
import { toast } from "../../../design/toasts.tsx";
import { FormSettings } from "../../forms/form-settings.ts";
import { type Table, useTable } from "../../table.ts";
import { chooseEntrance, needsEntrance } from "../arrival-tool.tsx";
import { confirmDiscarding, confirmFirst } from "../confirmation.tsx";
import { storeCreatures, useLibrary } from "../library/stored-library.ts";
import { type Outcome, OutcomeLine } from "../outcome.tsx";
import { Picker } from "../picker.tsx";
import { partySide, type Recruit, recruitOf, type Spawning, spawn } from "../spawning.ts";
import { FieldGrid, Fold, gistOf, isOffered } from "./field-grid.tsx";
import { FormContext, turnBack } from "./form-state.ts";
import { GearList } from "./gear-list.tsx";
import { GearSections } from "./gear-sections.tsx";
import { byAnyone, byGm, IdentityFields, type PlayedBy } from "./identity-fields.tsx";
import { type Picture, usePicture } from "./picture.ts";

const mostAtOnce = 12;

function newRecruit(table: Table): Recruit {
  const { typical } = table.ruleset;
  const side = table.isGm ? undefined : partySide(table);
  return { name: "", side, sheet: typical.sheet, weapons: [typical.weapon], items: [], abilities: [], resources: [] };
}

/** What nearly every sheet fills in comes first; the rest is folded away. */
function splitSheet({ sheetSchema, typical }: Ruleset): [main: Field[], rest: Field[]] {
  const fields = fieldsOf(sheetSchema).filter(isOffered);
  const main = fields.filter(
    (field, index) => field.required || field.key in typical.sheet || (index < 4 && field.kind === "number"),
  );
  return [main, fields.filter((field) => !main.includes(field))];
}

/** An entry that was added and left blank is dropped, not objected to. */
function tidied(recruit: Recruit): Recruit {
  const filled = (gear: Values[]) =>
    gear.slice(0, gear.findLastIndex((each) => Object.values(each).some((value) => value !== undefined)) + 1);
  return withListIds({
    ...recruit,
    name: recruit.name.trim(),
    weapons: filled(recruit.weapons),
    items: filled(recruit.items),
    abilities: filled(recruit.abilities),
    resources: filled(recruit.resources),
  });
}

/** Sends only what was changed, so that it does not put back a potion that was drunk while the form was open. */
async function saveEdit(table: Table, target: string, before: Recruit, after: Recruit, controller: string | undefined) {
  const fields = creatureSchema.keyof().exclude(["hidden"]).options;
  const cleared = (key: string): unknown => (key === "darkvision" || key === "light" ? 0 : null);
  const changes = [...fields, "picture" as const, "notes" as const]
    .filter((key) => !isSameJson(before[key], after[key]))
    .map((key) => [key, after[key] ?? cleared(key)]);
  const edited = changes.length > 0 && (await table.send({ type: "edit", target, ...Object.fromEntries(changes) }));
  if (isRefusal(edited) || controller === recordOf(table.view.value.combatants, target)?.controller) return edited;
  return await table.send({ type: "assign", target, controller: controller ?? null });
}

/** A character that has been filled in, and is not on the board yet. */
interface Draft {
  recruit: Recruit;
  playedBy: PlayedBy;
}

/** The form comes back as it was if the character does not reach the board. */
async function bringIn(table: Table, draft: Draft, spawning: Spawning): Promise<void> {
  const near = await chooseEntrance(table);
  const placed = near && (await spawn(table, draft.recruit, { ...spawning, near }));
  if (isRefusal(placed)) toast(placed.error.message);
  if (!placed || isRefusal(placed)) openDialog(<CombatantEditor id={undefined} draft={draft} />);
}

export function CombatantEditor({ id, draft }: { id: string | undefined; draft?: Draft }): JSX.Element {
  const table = useTable();
  const { ruleset, isGm } = table;
  const existing = recordOf(table.view.value.combatants, id);
  const [before] = useState(
    (): Recruit =>
      existing
        ? { ...recruitOf(existing), notes: existing.notes ?? "", playable: existing.playable === true }
        : (draft?.recruit ?? newRecruit(table)),
  );
  const [recruit, setRecruit] = useState<Recruit>(before);
  const [untouched, setUntouched] = useState<Recruit | undefined>(before);
  const picture = usePicture(before.picture);
  const [chosenPlayer, setPlayedBy] = useState(draft?.playedBy);
  const [count, setCount] = useState(1);
  const [wasSent, setSent] = useState(false);
  const [outcome, setOutcome] = useState<Outcome>();
  const library = useLibrary();

  const change = (fields: Partial<Recruit>): void => setRecruit((latest) => withNamedIds({ ...latest, ...fields }));
  const playedBy = chosenPlayer ?? existing?.controller ?? (recruit.playable ? byAnyone : byGm);
  const controller = playedBy === byGm || playedBy === byAnyone ? undefined : playedBy;
  const finished = tidied(
    isGm ? { ...recruit, playable: controller ? recruit.playable : playedBy === byAnyone } : recruit,
  );
  const { picture: _, notes: __, needs, ...creature } = finished;
  const settings = table.settings.value;
  const gained = useMemo(() => rulesWith({ ruleset, settings }, { name: "", needs }), [ruleset, settings, needs]);
  const rules = isRefusal(gained) ? { ruleset, settings } : gained;
  const faults = faultsOf(rules, creature);
  const wielder = { id, sheet: recruit.sheet, isPlayers: !isGm || playedBy !== byGm };
  const [main, rest] = splitSheet(ruleset);
  const sheetProps = { path: ["sheet"], values: recruit.sheet, onChange: (sheet: Values) => change({ sheet }) };

  const isTouched = recruit !== untouched || chosenPlayer !== undefined;
  // The form stays in use, and can be discarded, while its picture uploads.
  const form = { finished, faults, controller, count };
  const latest = useRef<typeof form | undefined>(form);
  useLayoutEffect(() => {
    latest.current = form;
    return () => {
      latest.current = undefined;
    };
  });

  async function whenReady<Done>(use: (ready: typeof form) => Promise<Done>): Promise<Done | Refusal> {
    setSent(true);
    const uploaded = await picture.settled();
    if (isRefusal(uploaded)) return uploaded;
    const ready = latest.current;
    if (!ready) return refuse("conflict", "The form was closed.");
    if (ready.faults.length > 0) return turnBack(ready.faults);
    return use({ ...ready, finished: { ...ready.finished, picture: uploaded } });
  }

  const save = (): unknown =>
    whenReady<unknown>(async (ready) => {
      if (id !== undefined) return saveEdit(table, id, before, ready.finished, ready.controller);
      const isFirstEye = isGm && playedBy !== byGm && needsEntrance(table);
      return isFirstEye
        ? void bringIn(table, { recruit: ready.finished, playedBy }, ready)
        : spawn(table, ready.finished, ready);
    });
  const keep = async (): Promise<void> =>
    setOutcome(await whenReady((ready) => storeCreatures(table, [ready.finished])));

  function fillFrom({ picture: kept, ...creature }: KeptCreature): void {
    setRecruit(creature);
    setUntouched(creature);
    setPlayedBy(undefined);
    void picture.choose(kept === undefined ? undefined : Promise.resolve({ id: kept }));
  }

  function startFrom(index: number): void {
    const kept = library.creatures[index];
    if (!kept) return;
    if (!isTouched) fillFrom(kept);
    else {
      confirmFirst({
        title: `Start again from ${kept.name}?`,
        consequence: "It takes the place of all that you have typed in this form.",
        action: "Start again",
        onConfirm: () => fillFrom(kept),
      });
    }
  }

  function handTo(player: PlayedBy): void {
    setPlayedBy(player);
    if (existing) return;
    // A side that was typed stays.
    const usualSide = (by: PlayedBy): string => (by === byGm ? "" : partySide(table));
    if ((recruit.side ?? "") === usualSide(playedBy)) change({ side: usualSide(player) });
  }

  const choosePicture: Picture["choose"] = (upload) => {
    setUntouched(undefined);
    return picture.choose(upload);
  };

  const newTitle = isGm || table.actor.value ? "Add a combatant" : "Make your character";
  const buttons = isGm && (
    <>
      <Button variant="quiet" icon={BookmarkPlus} label="Keep in the library" onClick={keep}>
        <span class="prepare-roomy">Keep in the library</span>
      </Button>
      <div class="grow">
        <OutcomeLine outcome={outcome} />
      </div>
      {id === undefined && (
        <select
          class="input prepare-inline"
          aria-label="How many"
          value={count}
          onChange={({ currentTarget }) => setCount(Number(currentTarget.value))}
        >
          {Array.from({ length: mostAtOnce }, (_, index) => (
            <option key={index} value={index + 1}>
              × {index + 1}
            </option>
          ))}
        </select>
      )}
    </>
  );
  return (
    <Dialog
      title={id === undefined ? newTitle : `Edit ${before.name}`}
      shape="wide"
      onDismiss={isTouched ? confirmDiscarding : undefined}
    >
      <FormContext.Provider value={{ faults, wasSent, wielder, gear: recruit }}>
        <FormSettings.Provider value={rules.settings}>
          <div class="prepare-form">
            <Form
              action={id === undefined ? "Add to the board" : "Save"}
              onSubmit={save}
              onDone={closeDialog}
              buttons={buttons}
            >
              {id === undefined && isGm && (
                <Picker
                  label="Start from the library"
                  names={library.creatures.map(({ name }) => name)}
                  onChoose={startFrom}
                />
              )}
              <IdentityFields
                {...{ recruit, playedBy, existing }}
                picture={{ ...picture, choose: choosePicture }}
                onChange={change}
                onPlayedBy={handTo}
              />
              <section class="stack" aria-label="Sheet">
                <h3>Sheet</h3>
                <FieldGrid fields={main} {...sheetProps} />
                <Fold
                  title="More"
                  summary={gistOf(rest, recruit.sheet) || rest.map(({ title }) => title).join(", ")}
                  paths={rest.map(({ key }) => ["sheet", key])}
                >
                  <FieldGrid fields={rest} {...sheetProps} />
                </Fold>
              </section>
              <GearSections gear={recruit} onChange={change} onKept={setOutcome} />
              <GearList
                title="Healing"
                noun="healing item"
                path="items"
                fields={fieldsOf(itemSchema)}
                gear={recruit.items}
                onChange={(items) => change({ items })}
              />
              <LongTextField
                label="Notes"
                hint={isGm ? "Whoever plays it can read them." : "Only you and the GM can read them."}
                value={recruit.notes ?? ""}
                onChange={(notes) => change({ notes })}
              />
            </Form>
          </div>
        </FormSettings.Provider>
      </FormContext.Provider>
    </Dialog>
  );
}
