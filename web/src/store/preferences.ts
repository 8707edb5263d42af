// Small choices that are worth remembering, and no loss if they cannot be.

import { newId, read, write } from "./storage";

interface Preference {
  get(): string | null;
  /** Null forgets it. */
  set(value: string | null): void;
}

function preference(key: string): Preference {
  return { get: () => read(key), set: (value) => void write(key, value) };
}

export const storedLang: Preference = preference("lang");
/** Whether a lesson opens with its code in sight. */
export const storedShowsCode: Preference = preference("shows-code");
export const storedNickname: Preference = preference("nickname");
/** A random word that tells this pupil's hand-ins from a namesake's. A backup takes it home. */
export const storedAuthor: Preference = preference("author");
/** The id of the notebook that the pupil has chosen as their entry for a contest. */
export const storedOwnEntry: Preference = preference("own-entry");
/**
 * What was marked on the page that invents a game: a fingerprint of the rules, and then the positions.
 * Once they are checked, the marks of that moment and the wrong guesses follow, each after a `;`.
 */
export const storedGuesses: Preference = preference("guesses");
/** The pack that the class sheet last marked. */
export const storedSheetPack: Preference = preference("sheet-pack");
/** When the first edit since the last backup was made, in milliseconds since 1970. */
export const undownloadedSince: Preference = preference("undownloaded-since");

let device: string | undefined;

/** A random word for this browser profile. It leaves the device only inside a backup. */
export function deviceId(): string {
  if (device) return device;
  device = read("device") ?? newId();
  write("device", device);
  return device;
}

const newAuthor = newId();

export function authorId(): string {
  if (!storedAuthor.get()) storedAuthor.set(newAuthor);
  return storedAuthor.get() ?? newAuthor;
}
