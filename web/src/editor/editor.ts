// The text box of a cell.

import { closeCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import {
  bracketMatching,
  type IndentContext,
  indentOnInput,
  indentService,
  indentUnit,
} from "@codemirror/language";
import { EditorState, type Extension, Prec, Transaction } from "@codemirror/state";
import { EditorView, type KeyBinding, keymap, lineNumbers } from "@codemirror/view";
import type { Session } from "../engine/session";
import { VERBATIM } from "../ui/dom";
import { say, t } from "../words";
import { advice } from "./advice";
import { colours } from "./colours";

export interface EditorSetup {
  text: string;
  /** Undefined for prose. */
  session: Session | undefined;
  isReadOnly: boolean;
  onChange(text: string): void;
  /** By key, such as `Shift-Enter`. */
  actions: Record<string, () => unknown>;
}

/** Room for the toolbar above, and for the row of keys below. */
const MARGINS = { top: 70, bottom: 110 };

/** As the line above, one step further in after an opening bracket and one out for a closing one. */
function indentation(context: IndentContext, pos: number): number {
  const line = context.lineAt(pos, 1);
  const start = context.state.sliceDoc(0, line.from).trimEnd();
  const above = start.slice(start.lastIndexOf("\n") + 1);
  const steps = Number(/[{([]\s*(\/\/.*)?$/.test(above)) - Number(/^\s*[})\]]/.test(line.text));
  return Math.max(0, context.countColumn(above, above.search(/\S|$/)) + steps * context.unit);
}

function forCode(session: Session): Extension {
  return [
    lineNumbers(),
    colours,
    advice(session),
    bracketMatching(),
    indentUnit.of("    "),
    indentService.of(indentation),
    indentOnInput(),
    EditorState.languageData.of(() => [
      { indentOnInput: /^\s*[})\]]$/, commentTokens: { line: "//" } },
    ]),
    EditorView.editorAttributes.of({ class: "code" }),
  ];
}

export function editor({ text, session, isReadOnly, onChange, actions }: EditorSetup): EditorView {
  const binding = ([key, act]: [string, () => unknown]): KeyBinding => ({
    key,
    run: (view) => {
      closeCompletion(view);
      act();
      return true;
    },
  });
  const label = session ? t("Code", "コード") : t("Text", "文章");
  return new EditorView({
    doc: text,
    extensions: [
      Prec.high(keymap.of(Object.entries(actions).map(binding))),
      session ? forCode(session) : [],
      EditorState.readOnly.of(isReadOnly),
      history(),
      keymap.of([...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.scrollMargins.of(() => MARGINS),
      EditorView.contentAttributes.of(() => ({ ...VERBATIM, "aria-label": say(label) })),
      EditorView.updateListener.of(({ transactions, state }) => {
        const isTyped = (one: Transaction): boolean =>
          one.docChanged && !one.annotation(Transaction.remote);
        if (transactions.some(isTyped)) onChange(state.doc.toString());
      }),
    ],
  });
}
