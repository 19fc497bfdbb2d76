import type { Attendance, Sharing } from "@affray/shared/protocol/calls";
import { isRefusal } from "@affray/shared/refusal";
import { Crown, User } from "lucide-preact";
import type { JSX } from "preact";
import { Dialog } from "../../design/dialog.tsx";
import { Loading, useLoaded } from "../../design/loading.tsx";
import { SecretLink } from "../../design/secret-link.tsx";
import { type Table, useTable } from "../table.ts";
import { WatchNote } from "./watching.tsx";

export const reachNotes = {
  "this-machine": "These links work only on this machine.",
  network: "These links work for anyone who can reach this server's network.",
};

export function AttendanceDialog(): JSX.Element {
  const { api, member, attendance } = useTable();
  // A crowd of spectators is not told of every coming and going, so each asks.
  const isSpectator = member.role === "spectator";
  const [asked] = useLoaded(async () => (isSpectator ? api.attendance() : attendance.value), [api]);
  return (
    <Dialog title="Who is here">
      {member.role === "gm" && <WatchNote />}
      <Loading of={isSpectator ? asked : attendance.value} waiting="Looking round the table…">
        {(known) => <People {...known} />}
      </Loading>
    </Dialog>
  );
}

export function People({ gmOnline, seats }: Attendance): JSX.Element {
  const { view } = useTable();
  const combatants = Object.values(view.value.combatants);
  return (
    <ul class="attendance" aria-label="At the table">
      {[{ seat: "", name: "The GM", online: gmOnline }, ...seats].map(({ seat, name, online }) => (
        <li key={seat}>
          {seat === "" ? <Crown /> : <User />}
          <strong class="truncated">{name}</strong>
          <span class="muted grow truncated">
            {combatants.flatMap((each) => (each.controller === seat ? each.name : [])).join(", ")}
          </span>
          <Presence online={online} />
        </li>
      ))}
    </ul>
  );
}

export function Presence({ online }: { online: boolean }): JSX.Element {
  return <span class={online ? "presence muted online" : "presence muted"}>{online ? "Online" : "Away"}</span>;
}

/** The GM often sits at the server itself, whose address here would mean nothing to another device. */
export function ownLink({ connection }: Table, sharing: Sharing | undefined): string {
  return sharing ? connection.link.replace(location.origin, new URL(sharing.links.invite).origin) : connection.link;
}

export function OwnLinkDialog(): JSX.Element {
  const table = useTable();
  const [sharing] = useLoaded(async () => (table.isGm ? table.api.sharing() : undefined), [table]);
  const known = isRefusal(sharing) ? undefined : sharing;
  return (
    <Dialog title="Open on another device">
      {known && known.reach !== "public" && (
        <p class="note">{reachNotes[known.reach]} To reach further, see Invite players.</p>
      )}
      <SecretLink
        label="Your link"
        isForPhones
        link={ownLink(table, known)}
        hint={table.isGm ? "Keep it to yourself: whoever has it is the GM." : "Whoever has it sits in your seat."}
      />
    </Dialog>
  );
}
