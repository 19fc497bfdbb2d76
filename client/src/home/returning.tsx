import "./returning.css";
import { limits } from "@affray/shared/limits";
import { isRefusal } from "@affray/shared/refusal";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { isPassing, newToken, type RoomApi } from "../connection/http-api.ts";
import { Button } from "../design/button.tsx";
import { TextField } from "../design/fields.tsx";
import { Form } from "../design/form.tsx";
import { Pending } from "../design/loading.tsx";
import { Notice } from "../design/notice.tsx";
import { usePolled } from "../design/polling.ts";
import { tabMemory } from "../design/storage.ts";
import { pathTo } from "./known-tables.ts";

interface Claim {
  name: string;
  token: string;
}

/** The seat that this tab is asking for. It outlasts a reload, since the GM may agree in the meantime. */
export function useClaim(room: string): [claim: Claim | undefined, claimAs: (name: string | undefined) => void] {
  const key = `affray:return:${room}`;
  const [claim, setClaim] = useState<Claim | undefined>(() => JSON.parse(tabMemory.get(key) ?? "null") ?? undefined);
  function claimAs(name: string | undefined): void {
    const next = name === undefined ? undefined : { name, token: newToken() };
    tabMemory.set(key, JSON.stringify(next));
    setClaim(next);
  }
  return [claim, claimAs];
}

export function PlayerPicker({ names, onPick }: { names: string[]; onPick(name: string): void }): JSX.Element {
  return (
    <section class="stack">
      <h2 class="eyebrow">Played here before? Pick your name</h2>
      <div class="row returning-names">
        {names.map((name) => (
          <Button key={name} onClick={() => onPick(name)}>
            <span class="truncated">{name}</span>
          </Button>
        ))}
      </div>
    </section>
  );
}

/** An invitation that gives no seat names nobody either. */
export function PlayerNameForm({ onPick }: { onPick(name: string): void }): JSX.Element {
  const [name, setName] = useState("");
  return (
    <Form action="Ask for my seat back" onSubmit={() => onPick(name)}>
      <h2 class="eyebrow">Played here before?</h2>
      <TextField label="The name you used" value={name} onChange={setName} maxLength={limits.nameLength} required />
    </Form>
  );
}

interface WaitingProps {
  room: string;
  api: RoomApi;
  claim: Claim;
  onEnd(): void;
}

export function WaitingForGm({ room, api, claim: { name, token }, onEnd }: WaitingProps): JSX.Element {
  const answer = usePolled(() => api.askToReturn(name, token), 1_000, [api, token]);
  const [refusal, standing] = isRefusal(answer) ? [answer, undefined] : [undefined, answer];
  useEffect(() => {
    if (standing?.state !== "admitted") return;
    location.replace(pathTo({ room, token }));
    onEnd();
  }, [standing?.state]);
  function giveUp(): void {
    void api.withdrawReturn(token);
    onEnd();
  }
  return (
    <Notice title={refusal && !isPassing(refusal) ? "You are not back in" : `Welcome back, ${name}`}>
      {standing?.state === "waiting" ? (
        <div class="stack" role="status">
          <p>Waiting for the GM to let you in. Tell them this number, so that they know it is you.</p>
          <p class="returning-code">{standing.code}</p>
        </div>
      ) : (
        <Pending refusal={refusal} waiting="Asking the server…" />
      )}
      <Button onClick={giveUp}>Go back</Button>
    </Notice>
  );
}
