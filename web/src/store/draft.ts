// A notebook that saves itself, and never over something that it has not seen.

import type { Files, Piece } from "../engine/protocol";
import { say, t } from "../words";
import { type Content, contentOf, decode, encode } from "./record";
import { keysUnder, newId, read, type Trouble, watch, write } from "./storage";

export const KEY = "notebook/";

/** What could not be stored stays here, so that leaving its page loses nothing. */
const unsaved = new Map<string, Draft>();
/** Tells of each change to that, with the `Trouble` or null as its detail. */
export const troubles: EventTarget = new EventTarget();

export class Draft {
  /** The record as this tab last read or wrote it. */
  #seen: string | null;
  /** Called when a save went to a new id, because the old one held something else. */
  onCopied: () => void = () => {};

  private constructor(
    /** A lesson's path, or for the pupil's own notebook a word without a slash. */
    public id: string,
    public content: Content,
    seen: string | null,
  ) {
    this.#seen = seen;
  }

  /** Nothing is stored until it is saved. */
  static fresh(name: string, cells: Piece[], id: string = newId()): Draft {
    return new Draft(id, contentOf(name, cells), null);
  }

  static open(id: string): Draft | undefined {
    const json = read(KEY + id);
    const content = json === null ? undefined : decode(json);
    return unsaved.get(id) ?? (content && new Draft(id, content, json));
  }

  /** The latest first. */
  static all(): Draft[] {
    const ids = new Set([...keysUnder(KEY), ...unsaved.keys()]);
    const drafts = [...ids].flatMap((id) => Draft.open(id) ?? []);
    return drafts.sort((a, b) => b.content.updated - a.content.updated);
  }

  get isLesson(): boolean {
    return this.id.includes("/");
  }

  /** The lesson that it is, or is a copy of. */
  get lesson(): string | undefined {
    return this.isLesson ? this.id : this.content.lesson;
  }

  get state(): "new" | "saved" | "unsaved" {
    if (unsaved.has(this.id)) return "unsaved";
    return this.#seen === null ? "new" : "saved";
  }

  save(): void {
    unsaved.delete(this.id);
    const stored = read(KEY + this.id);
    const isTaken = stored !== null && stored !== this.#seen;
    if (isTaken) {
      const { name } = this.content;
      this.content.lesson = this.lesson;
      [this.id, this.#seen] = [newId(), null];
      this.content.name = say(t(`${name} (copy)`, `${name}（コピー）`));
    }
    this.content.updated = Date.now();
    const json = encode(this.content);
    const trouble = write(KEY + this.id, json);
    if (trouble) {
      unsaved.set(this.id, this);
    } else {
      this.#seen = json;
    }
    if (trouble || unsaved.size === 0) report(trouble ?? null);
    if (isTaken) this.onCopied();
  }

  /** Removes it for good. The room that this makes goes to whatever is waiting for some. */
  erase(): void {
    if (read(KEY + this.id) === this.#seen) write(KEY + this.id, null);
    this.#seen = null;
    unsaved.delete(this.id);
    for (const draft of [...unsaved.values()]) draft.save();
    if (unsaved.size === 0) report(null);
  }

  /** Takes on what another tab saves, or `original` if that tab has reset the lesson. */
  follow(original: Content | undefined, onChange: () => void, signal: AbortSignal): void {
    const catchUp = (): void => {
      const json = read(KEY + this.id);
      if (json === this.#seen || this.state === "unsaved") return;
      // What was erased stays on the screen, and is stored again if it is edited.
      const left = (this.isLesson && original) || this.content;
      const content = json === null ? structuredClone(left) : decode(json);
      if (!content) return;
      [this.content, this.#seen] = [content, json];
      onChange();
    };
    watch(KEY, catchUp, signal);
  }
}

function report(trouble: Trouble | null): void {
  troubles.dispatchEvent(new CustomEvent("change", { detail: trouble }));
}

export function hasUnsavedWork(): boolean {
  return unsaved.size > 0;
}

/** Each record that cannot be opened, by its id. These are never written over. */
export function unreadable(): [string, string][] {
  const records = keysUnder(KEY).map((id): [string, string] => [id, read(KEY + id) ?? ""]);
  return records.filter(([, json]) => !decode(json));
}

/** What `import` or `:play` in these cells could ask for: lessons by path, the rest by name. */
export function importable(cells: Piece[]): Files {
  const asks = ({ kind, text }: Piece): boolean =>
    kind === "code" && /import|--against/.test(text.normalize("NFKC"));
  const drafts = cells.some(asks) ? Draft.all().filter((draft) => !draft.content.trashed) : [];
  // Of two with one name, the later edited comes last and wins.
  const files = drafts.reverse().map(({ id, isLesson, content }) => {
    return [isLesson ? id : content.name, content.cells.filter(({ kind }) => kind === "code")];
  });
  return Object.fromEntries(files);
}
