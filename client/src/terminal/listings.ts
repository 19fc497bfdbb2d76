import { plural, turnOf } from "@affray/shared/index";
import { describeAbility, describeWeapon } from "@affray/shared/mechanics/ability-wording";
import type { HandoutView } from "@affray/shared/protocol/table-talk";
import { recordOf } from "@affray/shared/protocol/view";
import { formatSquare, gap, isRefusal, type LogEntry } from "../connection/index.ts";
import type { Figure, Player } from "./player.ts";

export function entryLine(entry: LogEntry): string {
  const remarks = [entry.secret && "secret", entry.to && `to ${entry.to.name}`, entry.forced && "forced"]
    .filter(Boolean)
    .join(", ");
  return `#${entry.seq} ${withSpeaker(entry)}${remarks && ` [${remarks}]`}`;
}

/** A player's own name is always in angle brackets, so that no name can pass for the GM. */
function withSpeaker({ type, by, text }: LogEntry): string {
  if (type === "chat") return `${by?.seat === null ? "[GM]" : `<${by?.name ?? "?"}>`} ${text}`;
  return type === "roll" && by?.seat ? `<${by.name}>${text.slice(by.name.length)}` : text;
}

function healthOf({ ruleset }: Player, { pools, band, status, conditions }: Figure): string {
  const labelOf = (id: string): string => ruleset?.pools.find((pool) => pool.id === id)?.label ?? id;
  const levels = Object.entries(pools ?? {}).map(([id, { value, max }]) => `${labelOf(id)} ${value}/${max}`);
  return [
    ...levels,
    status === "up" ? !pools && band.replace("-", " ") : status,
    ...Object.values(conditions).map(
      ({ label, value = 1, stacks, rounds }) =>
        `${label}${value > 1 ? ` ${value}` : ""}${stacks > 1 ? ` x${stacks}` : ""}${rounds === undefined ? "" : ` (${plural(rounds, "round")})`}`,
    ),
  ]
    .filter(Boolean)
    .join(", ");
}

/** Everyone in view: in turn order, and then those who are not in it. */
export function orderListing(player: Player): string[] {
  const { view, settings, member } = player.table;
  const { actor, combatants } = player;
  const place = ({ id }: Figure): number => (view.order.includes(id) ? view.order.indexOf(id) : view.order.length);
  const lines = combatants
    .sort((a, b) => place(a) - place(b))
    .map((figure) => {
      const notes = [
        figure.side,
        member.role === "player" && figure.controller === member.seat && "yours",
        figure.playable && !figure.controller && "free to claim",
        figure.hidden && "hidden",
      ].filter(Boolean);
      const away = isRefusal(actor) || actor.id === figure.id ? "" : `, ${gap(actor, figure, settings.diagonals)} away`;
      const who = `${figure.mark.padEnd(2)} ${figure.name}${notes.length > 0 ? ` [${notes.join(", ")}]` : ""}`;
      return `${figure.id === view.turn ? ">" : " "} ${who} ${formatSquare(figure.at)}${away}: ${healthOf(player, figure)}`;
    });
  const clouds = Object.entries(view.areas)
    .filter(([, { scene }]) => scene === view.scene)
    .map(
      ([id, { at, profile, rounds }]) =>
        `  ~~ Cloud ${id} ${formatSquare(at)}: ${profile || "smoke"}, ${plural(rounds, "round")} left`,
    );
  const heading = view.round > 0 ? `Round ${view.round}` : "No fight is running";
  return [`${heading}${view.paused ? " (paused)" : ""}.`, ...lines, ...clouds];
}

/** What is left of the actor's turn, when the game is one that this client knows. */
export function budgetLine({ knowledge }: Player, { id, name }: Figure): string[] {
  const turn = knowledge?.view.turn === id && turnOf(knowledge, id);
  if (!turn) return [];
  if (turn.refusal) return [turn.refusal.error.message];
  return [
    `${name} has ${plural(turn.actionsLeft, "action")} left, and can move ${plural(turn.squaresLeft, "square")}.`,
  ];
}

function wordsFor(value: unknown): string {
  if (Array.isArray(value)) return value.map(wordsFor).join(", ");
  if (typeof value !== "object" || value === null) return String(value);
  return Object.entries(value)
    .map(([field, inner]) => `${field} ${wordsFor(inner)}`)
    .join(", ");
}

export function sheetListing(player: Player, figure: Figure): string[] {
  const { knowledge } = player;
  const previews = (knowledge && figure.weapons && turnOf(knowledge, figure.id)?.weapons) ?? [];
  const resources = Object.entries(figure.resources ?? {}).map(([id, resource]) => ({ id, ...resource }));
  const { conditions } = player.table.settings;
  const names = { weapons: figure.weapons, resources, conditions, pools: player.ruleset?.pools };
  const fields = Object.entries(figure.sheet ?? figure.lore ?? {})
    .map(([field, value]) => [field, wordsFor(value ?? "")])
    .filter(([, words]) => words);
  return [
    `${figure.name} ${formatSquare(figure.at)}: ${healthOf(player, figure)}`,
    ...(fields.length > 0 ? [`  ${fields.map((pair) => pair.join(": ")).join("; ")}`] : []),
    ...(figure.weapons ?? []).map((weapon) => {
      const range = previews.find(({ id }) => id === weapon.id)?.range;
      const reach = range === undefined ? "" : ` (range ${range})`;
      return `  Weapon ${weapon.name}: ${weapon.profile}${reach} ${describeWeapon(weapon, names)}`.trimEnd();
    }),
    ...(figure.abilities ?? []).map((ability) => {
      const rounds = recordOf(figure.recharging ?? {}, ability.id);
      const waiting = rounds === undefined ? "" : ` (ready in ${plural(rounds, "round")})`;
      return `  Ability ${ability.name}${waiting}: ${describeAbility(ability, names)}`;
    }),
    ...resources.map(({ name, value, max }) => `  ${name}: ${value}/${max}`),
    ...(figure.items ?? []).map(
      ({ name, amount, uses }) =>
        `  Item ${name}: heals ${amount}${uses === undefined ? "" : ` (${plural(uses, "use")})`}`,
    ),
    ...indented(figure.notes ? `Notes: ${figure.notes}` : ""),
    ...budgetLine(player, figure),
  ];
}

/** Indented, so that no line of a user's text can pass for one of the log. */
function indented(text: string): string[] {
  return text === "" ? [] : text.split(/\r?\n/).map((line) => `  ${line}`);
}

export function handoutLines({ text, image }: HandoutView): string[] {
  return [...indented(image ? "(A picture, which the web table shows.)" : ""), ...indented(text)];
}

export function notesListing({ table: { view } }: Player): string[] {
  const written = Object.values(view.drawings).flatMap(({ scene, kind, parts, text }) => {
    const [x = 0, y = 0] = parts[0]?.[0] ?? [];
    if (scene !== view.scene || text === undefined) return [];
    return [`A ${kind} at ${formatSquare([Math.floor(x), Math.floor(y)])}:`, ...indented(text)];
  });
  const shown = Object.values(view.handouts).flatMap((handout) => [
    `Handout: ${handout.title}`,
    ...handoutLines(handout),
  ]);
  return written.length + shown.length > 0 ? [...written, ...shown] : ["Nothing has been written or shown."];
}
