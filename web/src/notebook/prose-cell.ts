// A cell of Markdown: shown as prose, and edited as text.

import { type Opened, pickFiles, readFiles, reportAll } from "../device/files";
import { isPhoto, photoIn } from "../device/photos";
import { explain } from "../engine/failure";
import { local } from "../engine/local";
import type { Piece } from "../engine/protocol";
import { withCode } from "../results/outputs";
import type { CellRecord } from "../store/record";
import { newId } from "../store/storage";
import { button, h, nodes } from "../ui/dom";
import { fromEngine } from "../ui/fitting";
import { icon } from "../ui/icons";
import { t, type Words } from "../words";
import { Cell, type Owner } from "./cell";
import { followLinks } from "./loose-photos";

function warning({ en, ja }: Words): HTMLElement[] {
  return Object.entries({ en, ja }).map(([tag, text]) =>
    h("p", { class: "caution", "data-only": tag }, h("span", {}, ...withCode(text))),
  );
}

function prose(cell: Piece): HTMLElement[] {
  const { kind, text, hint, answer } = cell;
  if (!text.trim()) return [h("p", { class: "muted empty" }, t("(Empty text)", "（空の文章）"))];
  if (kind === "raw") return [h("pre", {}, text)];
  const note = local("note", { cell });
  const shown = fromEngine(note.text);
  for (const anchor of shown.querySelectorAll("a")) {
    // Any other link would lead nowhere, and would take a shared notebook out of the address.
    if (anchor.getAttribute("href")?.startsWith("http")) {
      Object.assign(anchor, { target: "_blank", rel: "noreferrer" });
    } else {
      anchor.replaceWith(...anchor.childNodes);
    }
  }
  const all = [shown, ...note.warnings.flatMap(warning)];
  if (!hint && !answer) return all;
  const label = hint ? t("Show a hint", "ヒントを見る") : t("Show the answer", "答えを見る");
  return [h("details", {}, h("summary", {}, label), ...all)];
}

export class ProseCell extends Cell {
  readonly #body = h("div", { class: "prose" });
  /** For a note that was for one language: whether it is now for both. */
  #isForBoth: HTMLInputElement | undefined;

  constructor(piece: CellRecord, owner: Owner) {
    super(piece, owner);
    const { element } = this;
    element.tabIndex = 0;
    const isFolded = piece.hint === true || piece.answer === true;
    element.classList.toggle("hint", isFolded);
    element.classList.toggle("about-code", piece.about_code === true);
    element.append(this.#body, this.toolSlot);
    this.#show();
    this.#body.addEventListener("dblclick", () => {
      // A reader taps twice to zoom, or to pick a word. A pupil's own notes have no language.
      const isLessonText = owner.draft.lesson !== undefined && this.piece.lang !== undefined;
      if (!isFolded && !isLessonText) this.edit();
    });
    element.addEventListener("keydown", (event) => {
      if (event.target !== element || event.key !== "Enter") return;
      event.preventDefault();
      if (event.shiftKey) owner.advance(this);
      else this.edit();
    });
    element.addEventListener("paste", (event) => this.#paste(event), true);
  }

  get isBeingEdited(): boolean {
    return this.view?.dom.isConnected === true;
  }

  edit(): void {
    if (this.isFixed) return;
    this.view ??= this.makeEditor(this.#typed(), undefined, { Escape: () => this.submit() });
    if (!this.isBeingEdited) {
      const done = button([icon("check"), t("Done", "できた")], () => this.submit());
      const pick = (): void => pickFiles(async (files) => this.addPhotos(await readFiles(files)));
      const photo =
        this.piece.kind === "markdown" && button(t("Add a photo", "写真を入れる"), pick);
      const tools = h("div", { class: "row" }, done, photo, this.#languageChoice());
      this.#body.replaceChildren(this.view.dom, tools);
    }
    this.view.focus();
  }

  submit(): void {
    this.#show();
    this.focus();
  }

  focus(): void {
    this.element.focus();
  }

  update(piece: CellRecord): void {
    const old = this.piece;
    this.piece = piece;
    if (piece.text !== old.text) this.showInEditor(this.#typed());
    const isSame = piece.text === old.text && piece.attachments === old.attachments;
    if (!isSame && !this.isBeingEdited) this.#show();
  }

  /** Puts each at the cursor. */
  async addPhotos(files: Opened[]): Promise<void> {
    const troubles: Words[] = [];
    for (const file of files) {
      try {
        const name = `photo-${newId().slice(0, 6)}`;
        const photo = await photoIn(file);
        this.piece.attachments = { ...this.piece.attachments, [name]: photo };
        this.edit();
        this.view?.dispatch(this.view.state.replaceSelection(`![](attachment:${name})`));
      } catch (error) {
        troubles.push(explain(error));
      }
    }
    reportAll(troubles);
  }

  protected onTyped(typed: string): void {
    const { piece } = this;
    const old = piece.text;
    piece.text = piece.kind === "raw" ? typed : local("from_typed", { text: typed });
    if (this.#isForBoth?.checked) piece.lang = undefined;
    if (piece.kind === "markdown") followLinks(piece, old, this.owner.draft.content);
  }

  #typed(): string {
    const { kind, text } = this.piece;
    return kind === "raw" ? text : local("to_typed", { text });
  }

  #show(): void {
    if (this.piece.lang) this.#body.lang = this.piece.lang;
    else this.#body.removeAttribute("lang");
    this.#body.replaceChildren(...nodes(...prose(this.piece)));
  }

  /** What a pupil writes into a lesson must not vanish with a change of language. */
  #languageChoice(): HTMLElement | undefined {
    const { lang } = this.piece;
    if (lang === undefined) return undefined;
    const box = h("input", { type: "checkbox", checked: this.#isForBoth?.checked ?? true });
    box.addEventListener("change", () => {
      this.piece.lang = box.checked ? undefined : lang;
      this.owner.changed();
    });
    this.#isForBoth = box;
    const label = t(
      "Show what I write in both languages",
      "書いたものは、どちらの言語でも表示する",
    );
    return h("label", { class: "choice" }, box, label);
  }

  /** Text that is copied from a word processor comes with a picture of itself, which is not wanted. */
  async #paste(event: ClipboardEvent): Promise<void> {
    const files = [...(event.clipboardData?.files ?? [])].filter(({ name }) => isPhoto(name));
    const text = event.clipboardData?.getData("text/plain").trim();
    const isText = text && !files.some(({ name }) => text.includes(name));
    if (files.length === 0 || isText || this.piece.kind === "raw" || this.isFixed) return;
    event.preventDefault();
    event.stopPropagation();
    await this.addPhotos(await readFiles(files));
  }
}
