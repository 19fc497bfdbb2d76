import { describeAbility, describeWeapon, isLyingDown } from "@affray/shared/mechanics/ability-wording";
import type { TurnPreview } from "@affray/shared/preview/rehearsal";
import { recordOf } from "@affray/shared/protocol/view";
import { plural } from "@affray/shared/wording";
import {
  Bomb,
  BookOpen,
  Crosshair,
  DoorOpen,
  Footprints,
  HeartPulse,
  type LucideIcon,
  Snail,
  Sparkles,
  Sword,
  Unlink,
} from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../design/button.tsx";
import type { BoardTool } from "../board/board-tool.ts";
import { namesOn, usesLeft } from "../combatants/resources.ts";
import { openAbilities } from "../layout/late-dialogs.tsx";
import { TypedText } from "../log/typed-text.tsx";
import { type Seen, useTable } from "../table.ts";
import { abilityTool } from "./ability-tool.tsx";
import { abilitiesInBar, isNeverInFight } from "./bar-abilities.ts";
import { bearingOf, doorsInReach } from "./doors.ts";
import { carefulStepTool, moveTool } from "./move-tool.tsx";
import { attackTool, itemTool } from "./strike-tool.tsx";

/** With more than these, a phone's buttons close ranks. */
const fewActions = 4;

export function ActionList({ actor, turn }: { actor: Seen; turn: TurnPreview }): JSX.Element {
  const table = useTable();
  const names = namesOn(actor, table.ruleset, table.settings.value);
  const isCounted = table.view.value.round > 0;
  const unable = turn.refusal?.error.message;
  const lacking = (cost: number): string | undefined =>
    isCounted && cost > turn.actionsLeft ? `That takes ${plural(cost, "action")}.` : undefined;
  const left = (spends: Record<string, number> | undefined): string => {
    const uses = usesLeft(actor, spends);
    return uses === undefined ? "" : `${uses} left`;
  };
  const others = 1 + turn.weapons.length + (actor.items?.length ?? 0);
  const doors = doorsInReach(table, actor);
  const count = others + turn.escapes.length + turn.abilities.length + doors.length;
  const previews = new Map(turn.abilities.map((preview) => [preview.id, preview]));
  const usable = actor.abilities?.filter(({ id }) => previews.has(id)) ?? [];
  const shown = abilitiesInBar(usable, others);
  return (
    <div class={count > fewActions ? "actions many" : "actions"}>
      <Action
        id="move"
        icon={Footprints}
        name="Move"
        detail={isCounted ? `${plural(turn.squaresLeft, "square")} left` : "Any distance"}
        whyNot={
          unable ??
          turn.held?.error.message ??
          (isCounted && turn.squaresLeft === 0 ? `${actor.name} has no movement left.` : undefined)
        }
        tool={() => moveTool(table, actor)}
      />
      {turn.isThreatened && !unable && turn.squaresLeft >= Math.max(1, turn.speed) && (
        <Action
          id="careful step"
          icon={Snail}
          name="Careful step"
          detail="1 square, no reactions"
          whyNot={undefined}
          tool={() => carefulStepTool(table, actor)}
        />
      )}
      {turn.escapes.map(({ condition, actions, refusal }) => {
        const run = () => table.run({ type: "escape", actor: actor.id, condition });
        const detail = recordOf(actor.conditions, condition)?.label ?? "";
        return (
          <Button
            key={`escape ${condition}`}
            class="action"
            icon={Unlink}
            whyNot={refusal?.error.message}
            despite={{ label: "Try anyway", accept: run }}
            onClick={run}
          >
            <Face
              name={isLyingDown(detail) ? "Stand up" : "Escape"}
              cost={actions}
              detail={detail}
              whyNot={refusal?.error.message}
            />
          </Button>
        );
      })}
      {turn.weapons.map((preview) => {
        const weapon = actor.weapons?.find(({ id }) => id === preview.id);
        if (!weapon) return null;
        const single = preview.range > 1 ? Crosshair : Sword;
        const profile = weapon.profile.replace(/^\s*\|\s*/, "");
        const hasTwin = actor.weapons?.some(({ id, name }) => id !== weapon.id && name === weapon.name);
        return (
          <Action
            key={`attack ${weapon.id}`}
            id={`attack ${weapon.id}`}
            icon={preview.aimsAtSquare ? Bomb : single}
            name={weapon.name}
            cost={weapon.actions === undefined ? undefined : (preview.actions ?? undefined)}
            detail={[hasTwin && `Range ${preview.range}`, left(weapon.spends), profile].filter(Boolean).join(" · ")}
            words={[profile, describeWeapon(weapon, names)].filter(Boolean).join(". ")}
            whyNot={preview.refusal?.error.message}
            tool={() => attackTool(table, actor, { ...preview, name: weapon.name })}
          />
        );
      })}
      {shown.map((ability) => {
        const preview = previews.get(ability.id);
        if (!preview) return null;
        const { id, actions, refusal } = preview;
        const recharging = recordOf(actor.recharging ?? {}, id);
        return (
          <Action
            key={`use ${id}`}
            id={`use ${id}`}
            icon={Sparkles}
            name={ability.name}
            cost={ability.when ? "Reaction" : isNeverInFight(ability) ? undefined : actions}
            detail={recharging === undefined ? left(ability.spends) : `in ${plural(recharging, "round")}`}
            words={describeAbility(ability, names)}
            whyNot={refusal?.error.message}
            tool={() => abilityTool(table, actor, ability, preview)}
          />
        );
      })}
      {shown.length < usable.length && (
        <Button class="action" icon={BookOpen} onClick={() => openAbilities(actor)}>
          <Face name="All abilities" detail={`${usable.length - shown.length} more`} whyNot={undefined} />
        </Button>
      )}
      {actor.items?.map((item, index) => (
        <Action
          key={`item ${item.id}`}
          id={`item ${item.id}`}
          icon={HeartPulse}
          name={item.name}
          detail={`Heals ${item.amount}${item.uses === undefined ? "" : `, ${item.uses} left`}`}
          whyNot={unable ?? (item.uses === 0 ? `${item.name} is used up.` : lacking(turn.items[index]?.actions ?? 0))}
          tool={() => itemTool(table, actor, item)}
        />
      ))}
      {doors.map((door) => {
        const run = () => table.run({ type: "door", wall: door.id, open: !door.open, actor: actor.id });
        return (
          <Button
            key={door.id}
            class="action"
            icon={DoorOpen}
            whyNot={unable}
            despite={{ label: "Try anyway", accept: run }}
            onClick={run}
          >
            <Face name={door.open ? "Close door" : "Open door"} detail={bearingOf(door, actor)} whyNot={unable} />
          </Button>
        );
      })}
    </div>
  );
}

interface FaceProps {
  name: string;
  /** In actions. */
  cost?: number | "Reaction" | undefined;
  detail: string;
  /** All that it does, for its tooltip. */
  words?: string;
  whyNot: string | undefined;
}

function Face({ name, cost, detail, words = detail, whyNot }: FaceProps): JSX.Element {
  return (
    <span title={whyNot ?? `${name}: ${words}`}>
      <span class="truncated">{name}</span>{" "}
      <small class="truncated">
        {cost === 0 && "Free "}
        {cost === "Reaction" && "Reaction "}
        {typeof cost === "number" && cost > 0 && (
          <span class="action-pips" role="img" aria-label={plural(cost, "action")}>
            {Array.from({ length: cost }, (_, index) => (
              <i key={index} />
            ))}
          </span>
        )}
        <TypedText text={detail} />
      </small>
    </span>
  );
}

interface ActionProps extends FaceProps {
  /** The id of its tool. */
  id: string;
  icon: LucideIcon;
  tool(): BoardTool;
}

function Action({ id, icon, tool, ...face }: ActionProps): JSX.Element {
  const table = useTable();
  const isInHand = table.tool.value?.id === id;
  const take = (): void => {
    table.cursor.value = table.actor.value?.at;
    table.tool.value = isInHand ? undefined : tool();
  };
  return (
    <Button
      class="action"
      icon={icon}
      pressed={isInHand}
      whyNot={face.whyNot}
      despite={{ label: table.isGm ? "Aim anyway" : "Aim, then ask the GM", accept: take }}
      onClick={take}
    >
      <Face {...face} />
    </Button>
  );
}
