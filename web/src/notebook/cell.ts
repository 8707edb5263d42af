// What code cells and prose cells have in common.

import { Transaction } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { editor } from "../editor/editor";
import type { Session } from "../engine/session";
import type { Draft } from "../store/draft";
import { changeBetween } from "../store/merge";
import type { CellRecord } from "../store/record";
import { h } from "../ui/dom";
import { isGiven } from "../work/given";
import { lessonAt } from "../work/lessons";

/** What a cell asks of its notebook. */
export interface Owner {
  readonly draft: Draft;
  changed(): void;
  /** Moves on to the cell after this one. */
  advance(cell: Cell): void;
}

export abstract class Cell {
  readonly element: HTMLElement;
  /** Holds the buttons while this is the current cell. */
  readonly toolSlot: HTMLElement = h("div");
  protected view: EditorView | undefined;

  constructor(
    public piece: CellRecord,
    protected readonly owner: Owner,
  ) {
    this.element = h("div", { class: `cell ${piece.kind}-cell`, role: "group" });
  }

  /** Whether it is the question, a hint or the check of an exercise, which only its pack changes. */
  get isFixed(): boolean {
    return isGiven(this.piece) && lessonAt(this.owner.draft.lesson ?? "") !== undefined;
  }

  /** Runs it, or shows its prose. */
  abstract submit(): void;
  abstract focus(): void;
  /** Takes on a version of itself from another tab or a file. */
  abstract update(piece: CellRecord): void;
  /** Takes what the pupil has typed into its piece. */
  protected abstract onTyped(text: string): void;

  destroy(): void {
    this.view?.destroy();
    this.element.remove();
  }

  /** Changes only what differs, so the cursor stays where it is. */
  protected showInEditor(text: string): void {
    const old = this.view?.state.doc.toString() ?? text;
    if (old === text) return;
    const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)];
    this.view?.dispatch({ changes: changeBetween(old, text), annotations });
  }

  protected makeEditor(
    text: string,
    session: Session | undefined,
    actions: Record<string, () => void>,
  ): EditorView {
    const submitAndAdvance = (): void => {
      this.submit();
      this.owner.advance(this);
    };
    return editor({
      text,
      session,
      isReadOnly: this.isFixed,
      onChange: (typed) => {
        this.onTyped(typed);
        this.owner.changed();
      },
      actions: { "Shift-Enter": submitAndAdvance, "Mod-Enter": () => this.submit(), ...actions },
    });
  }
}
