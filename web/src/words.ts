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
