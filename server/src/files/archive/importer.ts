import type { Readable } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { openingOf } from "@affray/shared/commands/opening";
import type { SavedCheckpoint } from "@affray/shared/engine/checkpoint";
import type { CreatedRoom } from "@affray/shared/protocol/calls";
import { concerning, granted, isRefusal, Refused, refuse } from "@affray/shared/refusal";
import type { BaseLogger } from "pino";
import type { Games } from "../../games/games.ts";
import { accessFor, digestOf, newId, newToken, tokensOf } from "../../rooms/access.ts";
import { byTheRules } from "../../rooms/faulty-rules.ts";
import { encode, foundingOf } from "../../store/documents.ts";
import { draftCaps, type StorageCaps, type Store, type StoredImage } from "../../store/store.ts";
import { mapSide } from "../images/blanking.ts";
import { isIntact } from "../images/image-id.ts";
import { damaged } from "./container.ts";
import { storeRoom } from "./draft.ts";
import { readApart } from "./import-process.ts";
import { checkKit } from "./kits.ts";
import type { Part } from "./reader.ts";
import { exportedAccessSchema } from "./stored-shapes.ts";

export interface Destination {
  store: Store;
  caps: StorageCaps;
  games: Games;
  logger: Pick<BaseLogger, "error">;
}

/** The longest file of a table that fits these caps, packed or not. Images grow by a third when written as text. */
export function mostImportBytes(caps: StorageCaps): number {
  return Math.ceil(1.5 * draftCaps(caps).room) + 2 ** 20;
}

/** Makes a table, with a new id and new tokens, from an export or a rules file as it arrives. It throws `Refused`. */
export async function importFile(file: Readable, destination: Destination): Promise<Omit<CreatedRoom, "links">> {
  const [id, gmToken] = [newId(), newToken()];
  const access = accessFor(gmToken);
  const parts = checkedParts(file, destination);
  await storeRoom(destination.store, id, parts, (closing) => {
    const { seats, invitationsOpen } = exportedAccessSchema.parse(closing);
    // Nobody is given these tokens, so each seat waits for the GM to replace its link.
    const waiting = seats.map((seat) => ({ ...seat, digest: digestOf(newToken()) }));
    return encode("access", { ...access, invitationsOpen, seats: waiting });
  }).finally(() => parts.return(undefined));
  return { id, tokens: tokensOf(access, gmToken) };
}

async function* checkedParts(file: Readable, { games, caps, logger }: Destination): AsyncGenerator<Part> {
  const { rulesets, bundle, portable } = games;
  let game = "";
  let opening: SavedCheckpoint | undefined;
  for await (const part of readApart(file, { bundle, portable, mostBytes: mostImportBytes(caps) })) {
    if ("ruleset" in part) game = part.ruleset;
    const ruleset = rulesets.find(({ id }) => id === game);
    if (!ruleset)
      throw new Refused(refuse("invalid", `That file's table plays "${game}", which this server does not have.`));
    if ("image" in part) await checkImage(part.image);
    // A ruleset that was given as an object exists only on this thread.
    if ("kits" in part) for (const kit of part.kits) granted(await nextTurn().then(() => checkKit(ruleset, kit)));
    if ("settings" in part) {
      const made = byTheRules(logger, () => openingOf(ruleset, { settings: part.settings }));
      opening = granted(isRefusal(made) ? concerning("That rules file's settings cannot be used", made) : made);
      yield { ruleset: game, founding: { seq: 0, document: encode("founding", foundingOf(game, opening)) } };
    } else if (!("end" in part)) yield part;
    else if (opening) yield { snapshot: { seq: 0, document: encode("snapshot", opening) }, closing: { seats: [] } };
  }
}

/** The decoder works on threads of its own, and is loaded only by a server that needs it. */
async function checkImage(image: StoredImage): Promise<void> {
  const { storablePicture } = await import("../images/image-store.ts");
  if (!isIntact(image) || isRefusal(await storablePicture(image.bytes, mapSide ** 2)))
    throw damaged(`the image ${image.id} cannot be read`);
}
