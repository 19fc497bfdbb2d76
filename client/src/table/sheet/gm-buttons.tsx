import type { Command } from "@affray/shared/protocol/commands";
import { BookOpen, Eye, EyeOff, HeartPulse, Move, Tent, Trash2, Zap } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../design/button.tsx";
import { openDialog } from "../../design/dialog.tsx";
import { placeTool } from "../actions/move-tool.tsx";
import { commandForEach, DamageDialog, HealDialog, RestDialog } from "../forms/harm-and-healing.tsx";
import { prepare } from "../layout/gm-module.ts";
import { type Seen, useTable } from "../table.ts";

function hasSecrets({ hidden, pools = {}, conditions }: Seen): boolean {
  return (
    hidden === true ||
    Object.values(pools).some(({ apparent }) => apparent) ||
    Object.values(conditions).some(({ secret }) => secret)
  );
}

/** What the GM can do to one combatant, or to many as one step. */
export function GmButtons({ targets }: { targets: readonly Seen[] }): JSX.Element {
  const table = useTable();
  const gm = prepare.value;
  const run = (some: readonly Seen[], command: Command) => () => table.run(commandForEach(some, command));
  const [inView, secretive] = [targets.filter(({ hidden }) => !hidden), targets.filter(hasSecrets)];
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
      {secretive.length > 0 && (
        <Button icon={Eye} onClick={run(secretive, { type: "reveal" })}>
          Reveal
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
      {gm && targets[0] && targets.length === 1 && <gm.CombatantTools combatant={targets[0]} />}
      <Button variant="danger" icon={Trash2} onClick={run(targets, { type: "remove" })}>
        Remove
      </Button>
    </div>
  );
}
