import type { Command } from "@affray/shared/protocol/commands";
import { BookOpen, Eye, EyeOff, HeartPulse, Megaphone, Move, Tent, Trash2, Zap } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { Button } from "../../design/button.tsx";
import { openDialog } from "../../design/dialog.tsx";
import { placeTool } from "../actions/move-tool.tsx";
import { commandForEach, DamageDialog, HealDialog, nameOfAll, RestDialog } from "../forms/harm-and-healing.tsx";
import { confirmFirst } from "../prepare/confirmation.tsx";
import { type Seen, type Table, useTable } from "../table.ts";
import { hasSilentDamage } from "./secrets.ts";

function tellSilentDamage(table: Table, victims: readonly Seen[]): void {
  const hidden = victims.filter((each) => each.hidden);
  const alsoSeen = hidden.length > 0 ? ` It also brings ${nameOfAll(hidden)} out of hiding.` : "";
  confirmFirst({
    title: "Show the silent damage?",
    consequence: `The players learn of all that ${nameOfAll(victims)} suffered in silence.${alsoSeen}`,
    action: "Show it",
    onConfirm: () => table.send(commandForEach(victims, { type: "reveal" })),
  });
}

/** What the GM can do to one combatant, or to many as one step. */
export function GmButtons({
  targets,
  children,
}: {
  targets: readonly Seen[];
  children?: ComponentChildren;
}): JSX.Element {
  const table = useTable();
  const run = (some: readonly Seen[], command: Command) => () => table.run(commandForEach(some, command));
  const [inView, inHiding] = [targets.filter(({ hidden }) => !hidden), targets.filter(({ hidden }) => hidden)];
  const victims = table.ruleset.reveal ? targets.filter(hasSilentDamage) : [];
  const isStudied = targets.every(({ studied }) => studied);
  return (
    <div class="gm-buttons">
      <Button icon={Zap} onClick={() => openDialog(<DamageDialog targets={targets} />)}>
        Damage
      </Button>
      <Button icon={HeartPulse} onClick={() => openDialog(<HealDialog targets={targets} />)}>
        Heal
      </Button>
      <Button icon={Tent} onClick={() => openDialog(<RestDialog targets={targets} />)}>
        Rest
      </Button>
      <Button icon={Move} onClick={() => (table.tool.value = placeTool(table))}>
        Place
      </Button>
      {inView.length > 0 && (
        <Button icon={EyeOff} onClick={run(inView, { type: "hide" })}>
          Hide
        </Button>
      )}
      {inHiding.length > 0 && (
        <Button icon={Eye} onClick={run(inHiding, { type: "reveal", keepSecrets: true })}>
          Reveal
        </Button>
      )}
      {victims.length > 0 && (
        <Button icon={Megaphone} label="Tell of silent damage" onClick={() => tellSilentDamage(table, victims)}>
          Tell
        </Button>
      )}
      {table.ruleset.loreOf && (
        <Button
          icon={BookOpen}
          label="Studied: players see its defences"
          pressed={isStudied}
          onClick={run(targets, { type: "study", known: !isStudied })}
        >
          Studied
        </Button>
      )}
      {children}
      <Button variant="danger" icon={Trash2} onClick={run(targets, { type: "remove" })}>
        Remove
      </Button>
    </div>
  );
}
