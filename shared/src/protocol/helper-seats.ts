/** A seat never changes its kind, so its id carries it, into every view, entry and export that names the seat. */
export const helperPrefix = "helper-";

/** A helper seat plays the GM's creatures, for a second GM or a program. */
export function isHelper(seat: string): boolean {
  return seat.startsWith(helperPrefix);
}

/** Whether a combatant with this controller is a player's character. */
export function isPlayers(controller: string | null | undefined): boolean {
  return typeof controller === "string" && !isHelper(controller);
}
