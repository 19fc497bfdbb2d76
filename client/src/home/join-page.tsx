import { limits } from "@affray/shared/limits";
import { isRefusal } from "@affray/shared/refusal";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { isPassing, RoomApi } from "../connection/http-api.ts";
import { TextField } from "../design/fields.tsx";
import { Form } from "../design/form.tsx";
import { Pending, useLoaded } from "../design/loading.tsx";
import { Notice } from "../design/notice.tsx";
import { knownTables, pathTo, takeLink } from "./known-tables.ts";
import { PlayerNameForm, PlayerPicker, useClaim, WaitingForGm } from "./returning.tsx";

export default function JoinPage({ room }: { room: string }): JSX.Element {
  // One client for the whole visit, so that trying again after a lost answer makes no second seat.
  const [api] = useState(() => {
    const link = takeLink("join", room);
    return link && new RoomApi(link);
  });
  if (!api) {
    return (
      <Notice title="This invitation is cut short">
        <p>The whole link ends with # and a token. Ask your GM to send it again.</p>
      </Notice>
    );
  }
  return <Invitation room={room} api={api} />;
}

function Invitation({ room, api }: { room: string; api: RoomApi }): JSX.Element {
  const [invitation] = useLoaded(() => api.invitation(), [api]);
  const [name, setName] = useState("");
  const [claim, claimAs] = useClaim(room);
  if (claim) return <WaitingForGm key={claim.token} {...{ room, api, claim }} onEnd={() => claimAs(undefined)} />;
  if (!invitation || isRefusal(invitation)) {
    const isDead = invitation && !isPassing(invitation);
    return (
      <Notice title={isDead ? "This invitation gives no seat" : "Opening the invitation"}>
        <Pending refusal={invitation} waiting="Asking the server…" />
        <HeldSeats room={room} />
        {isDead && !["unauthorized", "conflict"].includes(invitation.error.code) && <PlayerNameForm onPick={claimAs} />}
      </Notice>
    );
  }
  const join = async (): Promise<unknown> => {
    const seat = await api.createSeat(name);
    return isRefusal(seat) ? seat : location.replace(pathTo({ room, token: seat.token }));
  };
  return (
    <Notice title={`You are invited to ${invitation.name}`}>
      <HeldSeats room={room} />
      {invitation.players.length > 0 && <PlayerPicker names={invitation.players} onPick={claimAs} />}
      <Form action="Take a seat" onSubmit={join}>
        {invitation.players.length > 0 && <h2 class="eyebrow">New here?</h2>}
        <TextField
          label="Your name"
          hint="The others at the table see it. There is no account to make."
          value={name}
          onChange={setName}
          maxLength={limits.nameLength}
          required
        />
      </Form>
    </Notice>
  );
}

function HeldSeats({ room }: { room: string }): JSX.Element {
  const held = knownTables().filter((table) => table.room === room);
  return (
    <>
      {held.length > 0 && <h2 class="eyebrow">You have been here before</h2>}
      {held.map((table) => (
        <a key={table.token} class="button" href={pathTo(table)}>
          <span class="truncated">Go back as {table.seat}</span>
        </a>
      ))}
    </>
  );
}
