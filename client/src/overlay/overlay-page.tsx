import "./overlay.css";
import { recordOf } from "@affray/shared/protocol/view";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { theme } from "../design/theme.ts";
import { takeLink } from "../home/known-tables.ts";
import { TurnOrder } from "../table/combatants/turn-order.tsx";
import { Handout } from "../table/handouts/handout.tsx";
import { DamageColours } from "../table/log/typed-text.tsx";
import { ImageSource } from "../table/room-image.ts";
import { Broadcast } from "./broadcast.ts";
import { type Panel, parseOverlayOptions } from "./overlay-options.ts";
import { BoardPanel, PartyPanel, RollPanel } from "./panels.tsx";

export default function OverlayPage({ room }: { room: string }): JSX.Element {
  const { panels, ...look } = useMemo(() => parseOverlayOptions(location.search), []);
  const broadcast = useMemo(() => {
    const link = takeLink("overlay", room);
    return link && new Broadcast(link);
  }, [room]);
  useLayoutEffect(() => {
    theme.value = look.theme;
    document.documentElement.style.setProperty("--overlay-scale", String(look.scale));
    // Browsers have service workers only on HTTPS and on localhost.
    navigator.serviceWorker?.register("/overlay-waiter.js", { scope: "/overlay/" }).catch(() => {});
  }, []);

  const trouble = broadcast ? broadcast.trouble.value : "This overlay needs its whole link, with the # and the token.";
  return (
    <main class="overlay" data-theme={look.theme} data-panels={panels.join(" ")}>
      <h1 class="unseen">Affray overlay</h1>
      {broadcast && <Panels broadcast={broadcast} panels={panels} />}
      {trouble && (
        <p class="overlay-panel overlay-trouble" role="status">
          {trouble}
        </p>
      )}
    </main>
  );
}

function Panels({ broadcast, panels }: { broadcast: Broadcast; panels: readonly Panel[] }): JSX.Element | null {
  const [moment, roll] = [broadcast.moment.value, broadcast.roll.value];
  if (!moment) return null;
  const { view, ruleset } = moment;
  const handout = recordOf(view.handouts, broadcast.handout.value);
  const asked = recordOf(view.combatants, view.waitingFor);
  return (
    <ImageSource.Provider value={broadcast.api}>
      {panels.includes("order") && view.round > 0 && (
        <div class="overlay-panel overlay-order" inert>
          <TurnOrder ruleset={ruleset} view={view} />
        </div>
      )}
      {(panels.includes("order") || panels.includes("board")) && asked && (
        <p class="overlay-panel overlay-prompt truncated" role="status">
          Waiting for {asked.name} to react
        </p>
      )}
      {panels.includes("party") && <PartyPanel ruleset={ruleset} view={view} />}
      {panels.includes("roll") && roll && <RollPanel key={roll.seq} entry={roll} />}
      {panels.includes("board") && (
        <DamageColours ruleset={ruleset} settings={moment.settings}>
          <BoardPanel {...moment} action={broadcast.action.value} />
        </DamageColours>
      )}
      {panels.includes("board") && handout && (
        <section class="overlay-panel overlay-handout stack" aria-label="Handout">
          <h2>{handout.title}</h2>
          <Handout {...handout} />
        </section>
      )}
    </ImageSource.Provider>
  );
}
