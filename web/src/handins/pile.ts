// What has been put on the class sheet. It lasts until the tab is closed, and is never stored.

import type { Correction } from "../engine/protocol";
import { fingerprint } from "../fingerprint";
import type { Words } from "../words";
import { numbered } from "../work/shelf";
import type { Handed } from "./reading";

/** Something that the teacher has done to a row, and how to say so. */
export interface Change {
  correction: Correction;
  words: Words;
}

/** The latest last. */
export const changes: Change[] = [];

/** The files of each thing that was given, by a fingerprint of them. */
const pile = new Map<string, Handed[]>();

function printOf(files: Handed[]): string {
  const text = new TextDecoder("latin1");
  const prints = files.map(({ given, inside, bytes }) => [
    given,
    inside,
    fingerprint(text.decode(bytes)),
  ]);
  return fingerprint(prints.join());
}

/** The same thing twice counts once. Another thing of the same name gets a number. */
export function addToPile(handed: Handed[]): void {
  for (const wanted of new Set(handed.map(({ given }) => given))) {
    const files = handed.filter(({ given }) => given === wanted);
    const print = printOf(files);
    if (pile.has(print)) continue;
    const [, stem = "", extension = ""] = /^(.*?)(\.\w+)?$/s.exec(wanted) ?? [];
    const isTaken = (name: string): boolean =>
      name !== "" && piled().some(({ given }) => given === name + extension);
    const given = numbered(stem, isTaken) + extension;
    pile.set(
      print,
      files.map((file) => ({ ...file, given })),
    );
  }
}

export function piled(): Handed[] {
  return [...pile.values()].flat();
}

export function clearPile(): void {
  pile.clear();
  changes.length = 0;
}
