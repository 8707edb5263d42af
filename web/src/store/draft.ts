// A notebook that saves itself, and takes in what other tabs have saved.

import type { Piece } from "../engine/protocol";
import { say, t } from "../words";
import { readOne, update } from "./database";
import { note, type Pending, strike } from "./journal";
import { merge } from "./merge";
import { deviceId, undownloadedSince } from "./preferences";
import { type Content, contentOf, copyOf, decode, encode, type Version } from "./record";
import { newId, type Trouble, troubleOf } from "./storage";

const RESULTS_DELAY_MS = 300;

/** This tab has one for each id. What could not be stored stays here, so leaving loses nothing. */
const drafts = new Map<string, Draft>();
/** Carries the id of each notebook that is written. */
const tabs = new BroadcastChannel("miyama/notebooks");
/** Tells of `trouble`, with a `Trouble` or null as its detail, and of each `change` from outside. */
export const news: EventTarget = new EventTarget();

export class Draft {
  /**
   * Tells of a new `state`, that the content was `replaced`, and that it was `copied` to a new id
   * because the old one holds something that cannot be read.
   */
  readonly events: EventTarget = new EventTarget();
  /** What `content` was made from. */
  #base: Version;
  /** What is being written. */
  #sent: Version | undefined;
  #isKept = false;
  #isDirty = false;
  #trouble: Trouble | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #queue: Promise<void> = Promise.resolve();

  private constructor(
    /** A lesson's path, or for the pupil's own notebook a word without a slash. */
    public id: string,
    public content: Content,
    revision: string = "",
  ) {
    this.#base = { revision, content: copyOf(content) };
    drafts.set(id, this);
  }

  /** Nothing is stored until it is saved. */
  static fresh(name: string, cells: Piece[], id: string = newId()): Draft {
    return new Draft(id, contentOf(name, cells));
  }

  static fromStore(id: string, { content, revision }: Version): Draft {
    const draft = new Draft(id, content, revision);
    draft.#isKept = true;
    return draft;
  }

  /** Saves what a closed tab did not finish saving. */
  static resume({ id, content, bases }: Pending): void {
    const stored = drafts.get(id);
    const draft = stored ?? new Draft(id, content);
    const base = bases.find(({ revision }) => revision === draft.#base.revision) ?? bases[0];
    if (stored && base) draft.content = merge(base.content, content, stored.content);
    draft.keep();
    draft.#note(true);
  }

  static open(id: string): Draft | undefined {
    const draft = drafts.get(id);
    return draft?.state === "new" ? undefined : draft;
  }

  /** The latest first, less the lessons that have only been run. */
  static all(): Draft[] {
    const all = [...drafts.values()].filter((draft) => draft.state !== "new" && draft.isWork);
    return all.sort((a, b) => b.content.updated - a.content.updated);
  }

  get isLesson(): boolean {
    return this.id.includes("/");
  }

  /** Whether there is anything of the pupil's in it. */
  get isWork(): boolean {
    return !this.isLesson || Object.keys(this.content.edits).length > 0;
  }

  /** The lesson that it is, or is a copy of. */
  get lesson(): string | undefined {
    return this.isLesson ? this.id : this.content.lesson;
  }

  get state(): "new" | "saved" | "unsaved" {
    if (this.#trouble) return "unsaved";
    return this.#isKept ? "saved" : "new";
  }

  /** Saves an edit of the pupil's. */
  save(): void {
    const [{ content }, device, now] = [this, deviceId(), Date.now()];
    content.updated = now;
    content.edits = { ...content.edits, [device]: Math.max(now, (content.edits[device] ?? 0) + 1) };
    if (!undownloadedSince.get()) undownloadedSince.set(`${now}`);
    askToPersist();
    this.keep();
    this.#note(false);
  }

  /** Saves what is no edit, such as a version from elsewhere. */
  keep(): void {
    [this.#isKept, this.#isDirty] = [true, true];
    this.#enqueue(() => this.#write());
  }

  /** For results, which come in quick succession and are large. */
  keepSoon(): void {
    [this.#isKept, this.#isDirty] = [true, true];
    this.#timer ??= setTimeout(() => {
      this.#timer = undefined;
      void this.#enqueue(() => this.#write());
    }, RESULTS_DELAY_MS);
  }

  /** Puts other content in its place, still to be saved. */
  replace(content: Content): void {
    this.content = content;
    this.events.dispatchEvent(new Event("replaced"));
  }

  /** Waits for its writes, and catches up with other tabs. Gives whether all of it is stored. */
  async settle(): Promise<boolean> {
    await this.#enqueue(async () => {
      const theirs = decode(await readOne(this.id).catch(() => undefined));
      if (!theirs || theirs.revision === this.#base.revision) return;
      this.#isKept = true;
      this.#rebase(this.#base.content, theirs);
    });
    return this.state === "saved";
  }

  /** Removes it for good, unless another tab has changed it. Its room goes to whatever waits. */
  async erase(): Promise<void> {
    await this.#enqueue(async () => {
      const isSeen = (record: unknown): boolean => decode(record)?.revision === this.#base.revision;
      await update(this.id, (record) => (isSeen(record) ? null : undefined)).catch(() => {});
      [this.#isKept, this.#isDirty, this.#trouble] = [false, false, undefined];
      strike(this.id);
      tabs.postMessage(this.id);
    });
    await this.settle();
    for (const draft of unsaved()) draft.keep();
    if (unsaved().length === 0) report(null);
  }

  /** Hears that another tab has written or erased this notebook. */
  static async hear(id: string): Promise<void> {
    const record = await readOne(id).catch(() => null);
    const [draft, version] = [drafts.get(id), decode(record)];
    if (!draft && version) Draft.fromStore(id, version);
    // What was erased stays on the screen, and is stored again if it is edited.
    if (draft && record === undefined && draft.#base.revision) draft.#isKept = draft.#isDirty;
    await draft?.settle();
    news.dispatchEvent(new Event("change"));
  }

  /** For when the tab may be about to close. */
  static noteAll(): void {
    for (const draft of drafts.values()) {
      if (draft.#isDirty || draft.#sent) draft.#note(true);
    }
  }

  #enqueue(job: () => Promise<void>): Promise<void> {
    this.#queue = this.#queue.then(job).catch(reportError);
    return this.#queue;
  }

  #note(isWhole: boolean): void {
    const bases = this.#sent ? [this.#base, this.#sent] : [this.#base];
    note({ id: this.id, content: this.content, bases }, isWhole);
  }

  async #write(): Promise<void> {
    if (!this.#isDirty) return;
    const sent = { revision: newId(), content: copyOf(this.content) };
    [this.#sent, this.#isDirty] = [sent, false];
    this.#note(false);
    let written: Version | undefined;
    try {
      await update(this.id, (record) => {
        const theirs = decode(record);
        if (record !== undefined && !theirs) return undefined;
        const isChanged = theirs && theirs.revision !== this.#base.revision;
        written = isChanged
          ? { ...sent, content: merge(this.#base.content, sent.content, theirs.content) }
          : sent;
        return encode(written);
      });
      this.#trouble = undefined;
    } catch (error) {
      [this.#trouble, this.#isDirty] = [troubleOf(error), true];
    }
    this.#sent = undefined;
    if (!this.#trouble && written) this.#finish(sent, written);
    else if (!this.#trouble) this.#moveAside();
    if (this.#trouble || unsaved().length === 0) report(this.#trouble ?? null);
    this.events.dispatchEvent(new Event("state"));
  }

  #finish(sent: Version, written: Version): void {
    if (written === sent) this.#base = sent;
    else this.#rebase(sent.content, written);
    if (this.#isDirty) this.#note(false);
    else strike(this.id);
    tabs.postMessage(this.id);
  }

  /** Takes on `theirs`, with whatever has been done here since `base`. */
  #rebase(base: Content, theirs: Version): void {
    this.#base = theirs;
    this.replace(merge(base, this.content, theirs.content));
    if (this.#isDirty) this.#note(false);
  }

  #moveAside(): void {
    const { name } = this.content;
    Object.assign(this.content, {
      lesson: this.lesson,
      name: say(t(`${name} (copy)`, `${name}（コピー）`)),
    });
    drafts.delete(this.id);
    strike(this.id);
    this.id = newId();
    drafts.set(this.id, this);
    this.save();
    this.events.dispatchEvent(new Event("copied"));
  }
}

tabs.addEventListener("message", ({ data }) => Draft.hear(data));

function unsaved(): Draft[] {
  return [...drafts.values()].filter(({ state }) => state === "unsaved");
}

export function hasUnsavedWork(): boolean {
  return unsaved().length > 0;
}

export function report(trouble: Trouble | null): void {
  news.dispatchEvent(new CustomEvent("trouble", { detail: trouble }));
}

let hasAsked = false;

/** Firefox puts the question to the user, so it waits until there is something to keep. */
function askToPersist(): void {
  if (!hasAsked) void navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}
