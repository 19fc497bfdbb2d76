import { rule } from "../engine/command-rule.ts";
import { spreadCloud } from "../mechanics/clouds.ts";
import { checkDependants } from "../mechanics/dependants.ts";
import { commandSchemas } from "../protocol/commands.ts";
import { isRefusal } from "../refusal.ts";
import { oldestFirst, tableOf } from "../state/state.ts";
import { validate } from "../validation.ts";

const settings = rule(commandSchemas.settings, {
  who: "gm",
  run(play, command) {
    const table = tableOf(play.state);
    const changed = validate(play.ruleset.settingsSchema, { ...table.settings, ...command.settings }, "settings");
    if (isRefusal(changed)) return changed;
    const fault = checkDependants(play, changed);
    if (fault) return fault;
    play.draft.put("table", { ...table, name: command.name ?? table.name, settings: changed });
    play.announce("The GM changes the settings", "everyone");
    if (changed.diagonals === table.settings.diagonals) return undefined;
    for (const cloud of oldestFirst(play.state.clouds.values())) {
      play.intent.scene = cloud.scene;
      spreadCloud(play, cloud);
    }
  },
});

const pause = rule(commandSchemas.pause, {
  who: "gm",
  outOfGame: true,
  run(play, { paused }) {
    if (paused) play.draft.put("pause", { id: "pause" });
    else play.draft.drop("pause", "pause");
    play.announce(paused ? "The table is paused" : "Play resumes", "everyone");
    return undefined;
  },
});

export const tableRules = [settings, pause];
