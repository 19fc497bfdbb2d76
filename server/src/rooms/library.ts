import type { Values } from "@affray/shared/forms/fields";
import { addToLibrary, type Contents, emptyLibrary, type Library, notesOnSkipped } from "@affray/shared/forms/library";
import { limits } from "@affray/shared/limits";
import { onceFor } from "@affray/shared/once-for";
import { iconIn } from "@affray/shared/protocol/icons";
import type { Addition, Namesakes } from "@affray/shared/protocol/library";
import { isRefusal, type Refusal, Refused, refuse } from "@affray/shared/refusal";
import pLimit, { type LimitFunction } from "p-limit";
import type { LibraryFile } from "../files/imports/library-file.ts";
import { decode, encode } from "../store/documents.ts";
import type { StoredImage } from "../store/store.ts";
import { storageRefusals } from "../store/troubles.ts";
import { isTooHeavy } from "../store/weight.ts";
import type { LiveRoom } from "./live-room.ts";

// A library is a document of its own, read only when it is asked for, so that it weighs on no command or snapshot.

const tooLarge = refuse(
  "too-large",
  `A library may hold at most ${limits.libraryBytes / 2 ** 20} MB, apart from its pictures.`,
);

const queueOf = onceFor((_room: LiveRoom): LimitFunction => pLimit(1));

export async function libraryOf(room: LiveRoom): Promise<Library> {
  const text = await room.journal.store.readLibrary(room.id);
  return text === undefined ? emptyLibrary : decode("library", text);
}

/** Nothing else changes the library while `work` goes on, and the table's commands do not wait for it. */
export function withLibrary<T>(room: LiveRoom, work: (library: Library) => Promise<T>): Promise<T> {
  return queueOf(room)(async () => work(await libraryOf(room)));
}

export function picturesIn({ creatures }: Contents): Set<string | undefined> {
  return new Set(creatures.map(({ picture }) => picture));
}

export function libraryDocumentOf(library: Library): string | Refusal {
  const document = encode("library", library);
  return Buffer.byteLength(document) > limits.libraryBytes || isTooHeavy(document) ? tooLarge : document;
}

async function save(room: LiveRoom, digest: string, library: Library, pictures: readonly StoredImage[] = []) {
  const { store, fencingToken } = room.journal;
  const document = libraryDocumentOf(library);
  if (isRefusal(document)) return document;
  for (const picture of pictures) {
    const refusal = await room.saveImage(digest, picture);
    if (refusal) return refusal;
  }
  return room.write(digest, async () => {
    const written = await store.saveLibrary(fencingToken, document);
    if (written === "room-full" || written === "store-full") throw new Refused(storageRefusals[written]);
    return written === "stored";
  });
}

export function addFile(
  room: LiveRoom,
  digest: string,
  { library: given, pictures, notes }: LibraryFile,
  namesakes: Namesakes | undefined,
): Promise<Addition | Refusal> {
  return withLibrary(room, async (library) => {
    const held = new Set(await room.journal.store.listImages(room.id));
    const known = new Set([...held, ...pictures.map(({ id }) => id)]);
    const lost: Refusal[] = [];
    const creatures = given.creatures.map((kept) => {
      const { picture, ...creature } = kept;
      if (picture === undefined || iconIn(picture) || known.has(picture)) return kept;
      lost.push(refuse("not-found", `${kept.name}'s picture: This table has no such image.`));
      return creature;
    });
    const whole = addToLibrary(library, { ...given, creatures }, namesakes);
    if (isRefusal(whole)) return whole;
    const newPictures = pictures.filter(({ id }) => !held.has(id));
    return (
      (await save(room, digest, { ...whole, revision: library.revision + 1 }, newPictures)) ?? {
        creatures: creatures.length,
        weapons: given.weapons.length,
        abilities: given.abilities.length,
        notes: [...notes, ...notesOnSkipped(lost)],
      }
    );
  });
}

export function removeEntry(
  room: LiveRoom,
  digest: string,
  { list, index, revision: meant }: { list: keyof Contents; index: number; revision: number },
): Promise<{ revision: number } | Refusal> {
  return withLibrary(room, async (library) => {
    if (library.revision !== meant) return refuse("conflict", "The library has changed. Read it again.");
    if (index >= library[list].length) return refuse("not-found", "The library has no such entry.");
    const revision = meant + 1;
    const rest = { ...library, revision, [list]: library[list].toSpliced(index, 1) };
    return (await save(room, digest, rest)) ?? { revision };
  });
}

/** The text of a library or rules file, creature by creature, so that only one picture is in memory at a time. */
export async function* fileTextOf(
  room: LiveRoom,
  { creatures, weapons, abilities }: Contents,
  fileOf: (contents: Partial<Contents>) => Values,
): AsyncGenerator<string> {
  const rest = JSON.stringify(fileOf({ weapons, abilities }));
  yield `${rest.slice(0, -1)},"creatures":[`;
  for (const [index, { picture: id, ...creature }] of creatures.entries()) {
    const bytes = id === undefined ? undefined : await room.journal.store.readImage(room.id, id);
    const picture = iconIn(id) ? id : bytes && `data:image/webp;base64,${Buffer.from(bytes).toString("base64")}`;
    yield `${index > 0 ? "," : ""}\n${JSON.stringify({ ...creature, picture })}`;
  }
  yield "\n]}\n";
}
