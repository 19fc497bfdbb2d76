import type { Sharing } from "@affray/shared/protocol/calls";
import { isRefusal, type Refusal } from "@affray/shared/refusal";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Dialog } from "../../design/dialog.tsx";
import { SecretLink } from "../../design/secret-link.tsx";
import { useTable } from "../table.ts";

function useSharing(): Sharing | Refusal | undefined {
  const { api, isGm } = useTable();
  const [sharing, setSharing] = useState<Sharing | Refusal>();
  useEffect(() => {
    if (isGm) void api.sharing().then(setSharing);
  }, [api, isGm]);
  return sharing;
}

export function InviteDialog(): JSX.Element {
  const sharing = useSharing();
  return (
    <Dialog title="Invite players">
      {isRefusal(sharing) ? <p class="fault">{sharing.error.message}</p> : sharing && <Links {...sharing} />}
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
        hint="One link for all your players. Each types a name and picks a character. Show it for a QR code."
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
        <li key={seat} class={online ? "online" : ""}>
          <strong class="truncated">{name}</strong>
          <span class="muted grow truncated">
            {combatants.flatMap((each) => (each.controller === seat ? each.name : [])).join(", ")}
          </span>
          <span class="muted">{online ? "Online" : "Away"}</span>
        </li>
      ))}
    </ul>
  );
}

export function OwnLinkDialog(): JSX.Element {
  const { connection, isGm } = useTable();
  const sharing = useSharing();
  const known = isRefusal(sharing) ? undefined : sharing;
  // The GM often sits at the server itself, whose address here would mean nothing to another device.
  const origin = known ? new URL(known.links.invite).origin : location.origin;
  return (
    <Dialog title="Open on another device">
      {known && <Reach reach={known.reach} />}
      <SecretLink
        label="Your link"
        isForPhones
        link={connection.link.replace(location.origin, origin)}
        hint={isGm ? "Keep it to yourself: whoever has it is the GM." : "Whoever has it sits in your seat."}
      />
    </Dialog>
  );
}
