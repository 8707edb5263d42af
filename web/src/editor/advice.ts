// Completion, and the form of the call that is being typed.

import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  moveCompletionSelection,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type EditorState, type Extension, StateField } from "@codemirror/state";
import { type EditorView, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import { local } from "../engine/local";
import type { Session } from "../engine/session";
import { h } from "../ui/dom";
import { fromEngine } from "../ui/fitting";

async function complete(
  session: Session,
  { state, pos, explicit }: CompletionContext,
): Promise<CompletionResult | null> {
  const code = state.doc.toString();
  const { from, names } = await session.advise("complete", { code, cursor: pos });
  const isMember = /(\.|::)$/.test(code.slice(0, from)) && !code.slice(0, from).endsWith("..");
  // One letter is most often a whole name, such as `n` or `p`.
  if (!explicit && !isMember && pos - from < 2) return null;
  const info = async (name: string): Promise<HTMLElement | null> => {
    const html = await session.advise("help", { name });
    return html === null ? null : fromEngine(html, "help");
  };
  const typed = code.slice(from, pos);
  const options = names.map((label) => ({ label, info: () => info(label) }));
  return names.every((name) => name === typed) ? null : { from, options, filter: false };
}

/** With no list open, Tab leaves the cell as it does anywhere else. */
function acceptFirst(view: EditorView): boolean {
  const isChosen = selectedCompletion(view.state) !== null || moveCompletionSelection(true)(view);
  return isChosen && acceptCompletion(view);
}

function signatureAt(state: EditorState): Tooltip | null {
  const pos = state.selection.main.head;
  const form = local("signature", { code: state.sliceDoc(state.doc.lineAt(pos).from, pos) });
  if (form === null) return null;
  return { pos, above: true, create: () => ({ dom: h("div", { class: "signature" }, form) }) };
}

const signature = StateField.define<Tooltip | null>({
  create: () => null,
  update: (old, { docChanged, selection, state }) => {
    return docChanged || (selection && old) ? signatureAt(state) : old;
  },
  provide: (field) => showTooltip.from(field),
});

export function advice(session: Session): Extension {
  return [
    // Nothing is chosen at first, so Enter still starts a new line.
    autocompletion({
      override: [(context) => complete(session, context)],
      selectOnOpen: false,
      interactionDelay: 0,
      icons: false,
    }),
    keymap.of([{ key: "Tab", run: acceptFirst }]),
    signature,
  ];
}
