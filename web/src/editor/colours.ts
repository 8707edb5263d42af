// Colours from the engine's own lexer, and the underline of an error.

import { type Extension, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";
import { local } from "../engine/local";
import type { Mark } from "../engine/protocol";

/** A longer cell stays plain, so that typing in it stays quick. */
const LONGEST = 50_000;

function colour(text: Text): DecorationSet {
  const tokens = text.length > LONGEST ? [] : local("tokens", { code: text.toString() });
  const shown = tokens.filter(([from, to, kind]) => from < to && kind !== "name");
  return Decoration.set(
    shown.map(([from, to, kind]) => Decoration.mark({ class: `token-${kind}` }).range(from, to)),
  );
}

const setMarks = StateEffect.define<Mark[]>();

/** A mark may be in another cell, and then its line is not here. */
function underlines(text: Text, marks: Mark[]): DecorationSet {
  const ranges = marks.flatMap(({ number, line, from, to }) => {
    const here = number >= 1 && number <= text.lines ? text.line(number) : undefined;
    if (!line || here?.text !== line) return [];
    const start = Math.min(from, line.length - 1);
    const underline = Decoration.mark({ class: "underline" });
    return underline.range(here.from + start, here.from + Math.max(to, start + 1));
  });
  return Decoration.set(ranges.slice(0, 1));
}

export function underline(view: EditorView, marks: Mark[]): void {
  const isSame = marks.length === 0 && view.state.field(underlined).size === 0;
  if (!isSame) view.dispatch({ effects: setMarks.of(marks) });
}

const underlined = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, docChanged, newDoc }) => {
    const marks = effects.find((effect) => effect.is(setMarks))?.value;
    if (marks) return underlines(newDoc, marks);
    return docChanged ? Decoration.none : old;
  },
  provide: (field) => EditorView.decorations.from(field),
});

export const colours: Extension = [
  EditorView.decorations.compute(["doc"], ({ doc }) => colour(doc)),
  underlined,
];
