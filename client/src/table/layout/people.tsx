import type { Sharing } from "@affray/shared/protocol/calls";
import { isRefusal } from "@affray/shared/refusal";
import type { JSX } from "preact";
import { Dialog } from "../../design/dialog.tsx";
import { Loading, useLoaded } from "../../design/loading.tsx";
import { SecretLink } from "../../design/secret-link.tsx";
import { type Table, useTable } from "../table.ts";

export function InviteDialog(): JSX.Element {
  const { api } = useTable();
  const [sharing] = useLoaded(() => api.sharing(), [api]);
  return (
    <Dialog title="Invite players">
      <Loading of={sharing} waiting="Fetching the links…">
        {(known) => <Links {...known} />}
      </Loading>
      <h3 class="eyebrow">At the table</h3>
      <Attendance />
    </Dialog>
  );
}

function Reach({ reach }: Pick<Sharing, "reach">): JSX.Element {
  return (
    <>
      {reach === "this-machine" && (
        <div class="note stack">
          <strong>These links work only on this machine.</strong>
          <p>
            For friends on your network, stop the server and start it with <code>npm start -- --host</code>. For friends
            elsewhere, run a tunnel and set <code>AFFRAY_PUBLIC_URL</code> to its address. This table will still be
            here.
          </p>
        </div>
      )}
      {reach === "network" && <p class="note">These links work for anyone who can reach this server's network.</p>}
    </>
  );
}

function Links({ links, reach, invitationsOpen }: Sharing): JSX.Element {
  return (
    <>
      <Reach reach={reach} />
      <SecretLink
        label="Invite link"
        link={links.invite}
        isForPhones
        hint="One link for all your players. Each types a name and picks a character. The eye shows it, with a QR code."
        fault={!invitationsOpen && "Invitations are closed, so this link makes no new seats."}
      />
      <SecretLink label="Spectator link" link={links.spectator} hint="For watching only." />
    </>
  );
}

export function AttendanceDialog(): JSX.Element {
  return (
    <Dialog title="Who is here">
      <Attendance />
    </Dialog>
  );
}

function Attendance(): JSX.Element {
  const { attendance, view } = useTable();
  const { gmOnline, seats } = attendance.value;
  const combatants = Object.values(view.value.combatants);
  return (
    <ul class="attendance" aria-label="At the table">
      {[{ seat: "", name: "The GM", online: gmOnline }, ...seats].map(({ seat, name, online }) => (
        <li key={seat}>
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
      {known && <Reach reach={known.reach} />}
      <SecretLink
        label="Your link"
        isForPhones
        link={ownLink(table, known)}
        hint={table.isGm ? "Keep it to yourself: whoever has it is the GM." : "Whoever has it sits in your seat."}
      />
    </Dialog>
  );
}
