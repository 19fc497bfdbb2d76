import { rule } from "../engine/command-rule.ts";
import { limits } from "../limits.ts";
import { commandSchemas } from "../protocol/commands.ts";
import { refuse } from "../refusal.ts";
import { nextOrdinal } from "../state/state.ts";
import { whoSeesHandout } from "../visibility/table-talk.ts";
import { checkSeat } from "./control.ts";

const show = rule(commandSchemas.show, {
  who: "gm",
  outOfGame: true,
  run(play, { text = "", image = null, to = null, title = image ? "A picture" : "A message" }) {
    const { handouts } = play.state;
    if (handouts.size >= limits.handouts)
      return refuse("too-large", `A table may have at most ${limits.handouts} handouts. Take one back first.`);
    if (text === "" && image === null) return refuse("invalid", "A handout needs a text or a picture.");
    if (image !== null && !/^(handout|picture)-/.test(image))
      return refuse("invalid", '"image" must be the id that uploading a handout or a picture gave.');
    const noSeat = checkSeat(play, to);
    if (noSeat) return noSeat;
    play.draft.put("handouts", { id: play.newId(), ordinal: nextOrdinal(handouts), to, title, text, image });
    const whom = to === null ? "everyone" : play.setup.seats.get(to);
    play.announce(`The GM shows ${whom} “${title}”`, whoSeesHandout({ to }));
  },
});

const remove = rule(commandSchemas.removeHandout, {
  who: "gm",
  outOfGame: true,
  run(play, command) {
    const handout = play.state.handouts.get(command.handout);
    if (!handout) return refuse("not-found", "There is no such handout.");
    play.draft.drop("handouts", handout.id);
    play.announce(`The GM takes back “${handout.title}”`, whoSeesHandout(handout));
  },
});

export const handoutRules = [show, remove];
