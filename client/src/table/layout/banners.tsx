import { formatRolls } from "@affray/shared/dice/roll-wording";
import { recordOf } from "@affray/shared/protocol/view";
import { Dices, Hand, Map as MapIcon, Pause, UserPlus } from "lucide-preact";
import type { JSX } from "preact";
import { Button } from "../../design/button.tsx";
import { openDialog } from "../../design/dialog.tsx";
import { Explained } from "../../design/explained.tsx";
import { freeCharacters } from "../combatants/character-picker.tsx";
import { StorageBanner } from "../storage/storage-menu.tsx";
import { useTable } from "../table.ts";
import { Banner } from "./banner.tsx";
import { useGmModule } from "./gm-module.ts";

/** Before a fight, tells the GM of players who have no character and none to pick. */
function EmptyHanded(): JSX.Element | null {
  const table = useTable();
  const gm = useGmModule();
  const { combatants, requests, round, scene } = table.view.value;
  const controllers = new Set(Object.values(combatants).map(({ controller }) => controller));
  for (const { seat, arrival } of Object.values(requests)) if (arrival) controllers.add(seat);
  const waiting = table.attendance.value.seats.filter(({ seat, online }) => online && !controllers.has(seat));
  const isChoosing = round === 0 && table.scene.value === scene && table.combatants.value.length > 0;
  if (!gm || !isChoosing || waiting.length === 0 || freeCharacters(table).length > 0) return null;
  const outlook = table.settings.value.playersEdit ? " yet, and can make one." : ", and none is free to pick.";
  const who = waiting.length === 1 ? `${waiting[0]?.name} has` : `${waiting.length} players have`;
  return (
    <Banner icon={UserPlus} text={`${who} no character${outlook}`}>
      <Button onClick={() => openDialog(<gm.PlayersDialog />)}>Hand one out</Button>
    </Banner>
  );
}

/** Whatever is out of the ordinary, over the top of the board. */
export function Banners(): JSX.Element {
  const table = useTable();
  const gm = useGmModule();
  const { isGm, realDice, attendance } = table;
  const { paused, requests, scene, scenes } = table.view.value;
  return (
    <div role="status">
      {paused && (
        <Banner icon={Pause} text="The table is paused.">
          {isGm && <Button onClick={() => table.run({ type: "pause", paused: false })}>Resume</Button>}
        </Banner>
      )}
      {table.scene.value !== scene && (
        <Banner icon={MapIcon} text={`Only you see this scene. The players are in ${recordOf(scenes, scene)?.name}.`}>
          <Button onClick={() => table.lookAt(undefined)}>Go back</Button>
        </Banner>
      )}
      {isGm && <EmptyHanded />}
      {isGm && <StorageBanner />}
      {realDice.value && (
        <Banner icon={Dices} text={`Your next roll uses real dice: ${formatRolls(realDice.value.rolls)}.`}>
          <Button onClick={() => (realDice.value = undefined)}>Clear</Button>
        </Banner>
      )}
      {Object.entries(requests).map(([request, { seat, text, reason, arrival }]) => {
        const asker = attendance.value.seats.find((each) => each.seat === seat)?.name ?? "A player";
        const plea = arrival ? `${asker} made this character.` : `${asker} asks you to allow this.`;
        const standing = isGm ? plea : "Waiting for the GM.";
        const allow = () => (arrival ? gm?.placeArrival(table, request) : table.run({ type: "allow", request }));
        // The banner would cover some of the squares to choose from.
        if (arrival && table.tool.value?.id === "arrival") return null;
        const words = <Explained name={text} text={`${standing} ${reason}`} />;
        return (
          <Banner key={request} icon={Hand} text={words}>
            {isGm && (
              <Button variant="primary" onClick={allow}>
                {arrival ? "Choose a square" : "Allow"}
              </Button>
            )}
            <Button onClick={() => table.run({ type: "deny", request })}>{isGm ? "Deny" : "Withdraw"}</Button>
          </Banner>
        );
      })}
    </div>
  );
}
