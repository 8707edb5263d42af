// What code cells and prose cells have in common.

import type { EditorView } from "@codemirror/view";
import { editor } from "../editor/editor";
import type { Piece } from "../engine/protocol";
import type { Session } from "../engine/session";
import { h } from "../ui/dom";

/** What a cell asks of its notebook. */
export interface Owner {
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
    public piece: Piece,
    protected readonly owner: Owner,
  ) {
    this.element = h("div", { class: `cell ${piece.kind}-cell`, role: "group" });
  }

  /** Runs it, or shows its prose. */
  abstract submit(): void;
  abstract focus(): void;

  destroy(): void {
    this.view?.destroy();
    this.element.remove();
  }

  protected makeEditor(session?: Session, actions: Record<string, () => void> = {}): EditorView {
    const submitAndAdvance = (): void => {
      this.submit();
      this.owner.advance(this);
    };
    return editor({
      text: this.piece.text,
      session,
      onChange: (text) => {
        this.piece.text = text;
        this.element.classList.remove("ran");
        this.owner.changed();
      },
      actions: { "Shift-Enter": submitAndAdvance, "Mod-Enter": () => this.submit(), ...actions },
    });
  }
}
