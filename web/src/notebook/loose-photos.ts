// A photo follows its link when that is cut from one note and pasted into another.

import type { Photo } from "../device/photos";
import { Draft } from "../store/draft";
import type { CellRecord, Content } from "../store/record";
import { newId } from "../store/storage";

/** Begins the id of a deleted cell that holds a photo whose link was taken out. */
const LOOSE = "loose-";

function spellings(name: string): string[] {
  return [name, name.replaceAll(" ", "%20"), name.replace(/[^\w./-]+/gu, encodeURIComponent)];
}

function mentions(text: string, name: string): boolean {
  return spellings(name).some((spelling) => text.includes(spelling));
}

function shows(text: string, name: string): boolean {
  const addresses = [...text.matchAll(/\]\(<?(?:attachment:)?([^)>"]*)/g)];
  return addresses.some(([, address = ""]) => spellings(name).includes(address.trim()));
}

function photosIn({ cells, deleted }: Content): [string, Photo][] {
  const all = [...deleted.map(({ cell }) => cell), ...cells];
  return all.flatMap(({ attachments }) => Object.entries(attachments ?? {}));
}

/**
 * Gives a note whose text was `old` the photos that it now shows, from whichever notebook has them.
 * One that it no longer shows waits among the deleted cells, so it outlasts a reload.
 */
export function followLinks(note: CellRecord, old: string, content: Content): void {
  const photos = new Map(Object.entries(note.attachments ?? {}));
  for (const [name, photo] of photos) {
    // An attachment that the text never named is not ours to drop.
    if (mentions(note.text, name) || !mentions(old, name)) continue;
    photos.delete(name);
    const [id, text] = [LOOSE + newId(), `![](<attachment:${name}>)`];
    const cell: CellRecord = { kind: "markdown", id, text, attachments: { [name]: photo } };
    content.deleted.push({ cell, index: content.cells.length, after: note.id });
  }
  const others = note.text.includes("![") ? Draft.all().map((draft) => draft.content) : [];
  // Of two with one name, this notebook's comes last and wins.
  for (const [name, photo] of new Map([...others, content].flatMap(photosIn))) {
    if (photos.has(name) || !shows(note.text, name)) continue;
    photos.set(name, photo);
    content.deleted = content.deleted.filter(
      ({ cell }) => !cell.id.startsWith(LOOSE) || cell.attachments?.[name] !== photo,
    );
  }
  note.attachments = photos.size > 0 ? Object.fromEntries(photos) : undefined;
}
