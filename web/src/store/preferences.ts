// Small choices that are worth remembering, and no loss if they cannot be.

import { read, write } from "./storage";

interface Preference {
  get(): string | null;
  set(value: string): void;
}

function preference(key: string): Preference {
  return { get: () => read(key), set: (value) => void write(key, value) };
}

export const storedLang: Preference = preference("lang");
export const storedNickname: Preference = preference("nickname");
