// Moving format 1's notebooks from local storage to the database.

import { update } from "./database";
import { deviceId, undownloadedSince } from "./preferences";
import { type Content, decode, encode, fromFormat1 } from "./record";
import { fieldsOf, keysUnder, newId, read, write } from "./storage";

const KEY = "notebook/";

/** Those that stay where they were, by id: readable, or as the text that could not be read. */
export type LeftBehind = Map<string, Content | string>;

async function move(id: string, content: Content): Promise<void> {
  let isTaken = false;
  await update(id, (record) => {
    const there = decode(record)?.content;
    const isSame = there?.updated === content.updated;
    isTaken = record !== undefined && !isSame;
    return record === undefined ? encode({ revision: newId(), content }) : undefined;
  });
  // A tab of the old release has gone on editing it since it was moved.
  if (isTaken) {
    const lesson = id.includes("/") ? id : content.lesson;
    await move(newId(), { ...content, name: `${content.name} (2)`, lesson });
  }
}

/** A record leaves local storage only once the database has it. */
export async function migrate(): Promise<LeftBehind> {
  const left: LeftBehind = new Map();
  for (const id of keysUnder(KEY)) {
    const json = read(KEY + id);
    if (json === null) continue;
    const content = fromFormat1(fieldsOf(json, 1), deviceId());
    if (!content) {
      left.set(id, json);
      continue;
    }
    try {
      await move(id, content);
      if (read(KEY + id) === json) write(KEY + id, null);
      if (!undownloadedSince.get()) undownloadedSince.set(`${Date.now()}`);
    } catch {
      left.set(id, content);
    }
  }
  return left;
}
