import "./combatants.css";
import { iconIn } from "@affray/shared/protocol/icons";
import type { CombatantView } from "@affray/shared/protocol/view";
import { Skull } from "lucide-preact";
import type { JSX } from "preact";
import { useRoomImage } from "../room-image.ts";
import { initialsOf } from "./looks.ts";

/** A combatant's token, outside the board. `allegiance` comes from `allegiancesOf`. */
export function Portrait({ combatant, allegiance }: { combatant: CombatantView; allegiance: number }): JSX.Element {
  const picture = useRoomImage(combatant.picture);
  const face = picture ? (
    <img class={iconIn(combatant.picture) ? "emblem" : ""} src={picture} alt="" />
  ) : (
    initialsOf(combatant.name)
  );
  return (
    <span class="portrait" data-allegiance={allegiance} data-status={combatant.status} aria-hidden="true">
      {combatant.status === "dead" ? <Skull /> : face}
    </span>
  );
}
