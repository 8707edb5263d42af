// The two languages. Text is made with both, so a translation cannot be missing.

export type Lang = "en" | "ja";

export interface Words {
  readonly en: string;
  readonly ja: string;
}

export function t(en: string, ja: string): Words {
  return { en, ja };
}

/** Text that needs no translation, such as a name. */
export function same(text: string): Words {
  return t(text, text);
}

export function lines(texts: (Words | string)[]): Words {
  const all = texts.map((text) => (typeof text === "string" ? same(text) : text));
  return t(all.map(({ en }) => en).join("\n"), all.map(({ ja }) => ja).join("\n"));
}

/** Reads a tag such as `ja` or `en-GB`. */
export function langOf(tag: string | null | undefined): Lang | undefined {
  const language = tag?.split(/[-_.]/)[0]?.trim().toLowerCase();
  return language === "en" || language === "ja" ? language : undefined;
}

let current: Lang = "en";
const changes = new EventTarget();

export function lang(): Lang {
  return current;
}

export function say(words: Words | string): string {
  return typeof words === "string" ? words : words[current];
}

export function setLang(next: Lang): void {
  current = next;
  document.documentElement.lang = next;
  changes.dispatchEvent(new Event("change"));
}

export function onLangChange(listener: () => void, signal?: AbortSignal): void {
  changes.addEventListener("change", listener, signal && { signal });
}

/** A moment, given in milliseconds since 1970. */
export function when(time: number): Words {
  const written = (tag: Lang): string =>
    new Date(time).toLocaleString(tag, { dateStyle: "medium", timeStyle: "short" });
  return t(written("en"), written("ja"));
}
