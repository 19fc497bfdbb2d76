import { openOnDemand } from "../../design/loading.tsx";
import type { Seen } from "../table.ts";

const people = () => import("./people.tsx");
const invite = () => import("../prepare/invite-dialog.tsx");
const moreActions = () => import("../actions/more-actions.tsx");
const abilities = () => import("../actions/ability-dialog.tsx");
const alerts = () => import("../alerts/alerts-dialog.tsx");
const realDice = () => import("../forms/real-dice-dialog.tsx");

export const openInvite = (): void => openOnDemand("Invite players", invite, (code) => <code.InviteDialog />);
export const openAttendance = (): void => openOnDemand("Who is here", people, (code) => <code.AttendanceDialog />);
export const openOwnLink = (): void => openOnDemand("Open on another device", people, (code) => <code.OwnLinkDialog />);
export const openAlerts = (): void => openOnDemand("Chime and notifications", alerts, (code) => <code.AlertsDialog />);
export const openRealDice = (): void => openOnDemand("Real dice", realDice, (code) => <code.RealDiceDialog />);

export function openMoreActions(actor: Seen): void {
  openOnDemand("More actions", moreActions, (code) => <code.MoreActions actor={actor} />);
}

export function openAbilities(actor: Seen): void {
  openOnDemand("Abilities", abilities, (code) => <code.AbilityDialog actor={actor} />);
}
