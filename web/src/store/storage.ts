// The browser's local storage, for what is small. It may be full or blocked.

/** Other sites may share the origin. */
const PREFIX = "miyama/";

export type Trouble = "full" | "dropped" | "blocked";

export function troubleOf(error: unknown): Trouble {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "QuotaExceededError") return "full";
  // These are what a lost connection to the database gives: at once, afterwards, and to a write.
  return ["UnknownError", "InvalidStateError", "AbortError"].includes(name) ? "dropped" : "blocked";
}

export function read(key: string): string | null {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null;
  }
}

/** Null removes the key. */
export function write(key: string, value: string | null): Trouble | undefined {
  try {
    if (value === null) {
      localStorage.removeItem(PREFIX + key);
    } else {
      localStorage.setItem(PREFIX + key, value);
    }
    return undefined;
  } catch (error) {
    return troubleOf(error);
  }
}

/** The rest of each key that begins with `start`. */
export function keysUnder(start: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice((PREFIX + start).length));
  } catch {
    return [];
  }
}

/** Calls `listener` when another tab changes a key that begins with `start`. */
export function watch(start: string, listener: () => void, signal: AbortSignal): void {
  const hear = ({ key }: StorageEvent): void => {
    if (key === null || key.startsWith(PREFIX + start)) listener();
  };
  addEventListener("storage", hear, { signal });
  // A page that comes back from the browser's history has missed its events.
  addEventListener("pageshow", ({ persisted }) => persisted && listener(), { signal });
}

export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(6));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The fields of a stored record, unless it is damaged or of another format. */
export function fieldsOf(json: string, format: number): Record<string, unknown> | undefined {
  try {
    const record = JSON.parse(json);
    return record?.format === format ? record : undefined;
  } catch {
    return undefined;
  }
}
