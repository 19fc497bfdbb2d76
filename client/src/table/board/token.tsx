import "./token.css";
import type { Ruleset } from "@affray/shared/engine/ruleset";
import { iconIn } from "@affray/shared/protocol/icons";
import type { CombatantView } from "@affray/shared/protocol/view";
import { EyeOff, type LucideIcon, Skull } from "lucide-preact";
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { memo } from "../../design/memo.ts";
import { MiniBars } from "../combatants/bars.tsx";
import { countdownOf, iconOf, initialsOf } from "../combatants/looks.ts";
import { useRoomImage } from "../room-image.ts";
import { fittedName, type RiderSpot, widthOf } from "./crowding.ts";

/** On the rim, clear of the face, and within the token's own squares, so that no neighbour's are taken for its own. */
const badgePlaces = (span: number): string[] => [`${span - 16} 18`, "16 18", `${span - 15} 49`];
const mostBadges = 3;

interface TokenProps {
  ruleset: Ruleset;
  id: string;
  combatant: CombatantView;
  allegiance: number;
  hasTurn: boolean;
  isSelected: boolean;
  riderSpot: RiderSpot | undefined;
}

/** Drawn at 100 units to the square. A rider is drawn small, at its spot on the vehicle. */
export const Token = memo(({ ruleset, id, combatant, allegiance, hasTurn, isSelected, riderSpot }: TokenProps) => {
  const { size, name, status, hidden, conditions } = combatant;
  const { at, side: drawn } = riderSpot ?? { at: combatant.at, side: size };
  const picture = useRoomImage(combatant.picture);
  const clipId = useId();
  const initials = initialsOf(name);
  const span = size * 100;
  const isIcon = iconIn(combatant.picture) !== undefined;
  // Fellows share a picture, and a crowd may cut their names short.
  const number = picture && / (\d{1,3})$/.exec(name)?.[1];
  const shape = (inset: number) => {
    const side = span - 2 * inset;
    return { x: inset, y: inset, width: side, height: side, rx: allegiance === 0 ? side / 2 : 30 - inset };
  };
  const badges = [
    ...(hidden ? [{ icon: EyeOff, value: undefined }] : []),
    ...Object.values(conditions).map((condition) => ({ icon: iconOf(condition), value: condition.value })),
  ];
  return (
    <g
      class={hidden ? "token hidden" : "token"}
      data-token={id}
      data-allegiance={allegiance}
      data-status={status}
      style={{ transform: `translate(${at[0]}px, ${at[1]}px) scale(${drawn / span})` }}
    >
      {hasTurn && <rect class="turn-ring" {...shape(1)} />}
      {isSelected && <rect class="selection-ring" {...shape(hasTurn ? -7 : 1)} />}
      <rect class="token-body" {...shape(9)} />
      {picture && status !== "dead" && isIcon && (
        <image href={picture} x={span * 0.2} y={span * 0.13} width={span * 0.6} height={span * 0.6} />
      )}
      {picture && status !== "dead" && !isIcon && (
        <>
          <clipPath id={clipId}>
            <rect {...shape(15)} />
          </clipPath>
          <image href={picture} {...shape(15)} clip-path={`url(#${clipId})`} preserveAspectRatio="xMidYMin slice" />
        </>
      )}
      {!picture && status !== "dead" && (
        <text
          class="initials"
          x={span / 2}
          y={span / 2 - 8}
          font-size={(22 + 12 * size) * Math.min(1, 3 / initials.length)}
        >
          {initials}
        </text>
      )}
      {status === "dead" ? (
        <Glyph icon={Skull} x={span / 2} y={span / 2 - 5} size={span / 2} />
      ) : (
        <MiniBars ruleset={ruleset} combatant={combatant} x={12} y={span - 31} width={span - 24} height={13} />
      )}
      {number && (
        <g class="badge number" transform="translate(15 51)">
          <circle r={14} />
          <text>{number}</text>
        </g>
      )}
      {badges.slice(0, mostBadges).map(({ icon, value }, place) => (
        <g key={place} class="badge" transform={`translate(${badgePlaces(span)[place]})`}>
          <circle r={15} />
          {place === mostBadges - 1 && badges.length > mostBadges ? (
            <text>+{badges.length - place}</text>
          ) : (
            <>
              <Glyph icon={icon} x={0} y={0} size={21} />
              {value !== undefined && value > 1 && (
                <text class="badge-value" x={place === 1 ? 19 : -19} y={-2}>
                  {value}
                </text>
              )}
            </>
          )}
        </g>
      ))}
    </g>
  );
});

/** Names lie over every token, so that a neighbour never covers one, and above the square below, so that they cover none. */
export const Nameplate = memo(({ combatant, width }: { combatant: CombatantView; width: number }) => {
  const { at, size, name, status } = combatant;
  const countdown = countdownOf(combatant);
  return (
    <g class="nameplate" style={{ transform: `translate(${at[0] + size / 2}px, ${at[1] + size}px) scale(0.01)` }}>
      <Plate words={name} width={width} y={-4} />
      {status === "down" && (
        <Plate words={countdown ? `${countdown.label} ${countdown.rounds}` : "Down"} width={width} y={-27} isAlarm />
      )}
    </g>
  );
});

const plateType = { crowded: 20, smallest: 18 };
/** Holds the outline of the letters, and parts one name from the next. */
const plateMargin = 6;

/** Words shrink to fit `width` squares, and are cut short only when they would become too small. */
function Plate({
  words,
  width,
  y,
  isAlarm,
}: {
  words: string;
  width: number;
  y: number;
  isAlarm?: boolean;
}): JSX.Element {
  const room = 100 * width - plateMargin;
  const fit = Math.max(plateType.smallest, room / widthOf(words));
  const size = width < 2 || isAlarm ? Math.min(plateType.crowded, fit) : fit;
  return (
    <text class={isAlarm ? "caption plate alarm" : "caption plate"} y={y} style={{ "--fit": `${size}px` }}>
      {size > plateType.smallest ? words : fittedName(words, room / size)}
    </text>
  );
}

function Glyph({ icon: Icon, x, y, size }: { icon: LucideIcon; x: number; y: number; size: number }): JSX.Element {
  return (
    <g class="glyph" transform={`translate(${x - size / 2} ${y - size / 2}) scale(${size / 18})`}>
      <Icon size={18} />
    </g>
  );
}
