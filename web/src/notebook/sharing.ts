// A notebook into a link with what it imports, and out again.

import { fileName } from "../device/files";
import { linksWork, offerFiles } from "../device/one-file";
import { withSmallerPhotos } from "../device/photos";
import { explain } from "../engine/failure";
import type { Piece } from "../engine/protocol";
import { go } from "../routes";
import { Draft } from "../store/draft";
import { button, h, nodes } from "../ui/dom";
import { showLink } from "../ui/link-dialog";
import { notify } from "../ui/notices";
import { t } from "../words";
import { importedBy } from "../work/imports";
import { bookIn, script, workIn } from "../work/scripts";
import { asFile, type Shared, shareLink } from "../work/share";
import { codeOf, freeName, importable, isSameName, ownNotebooks } from "../work/shelf";
import { signature } from "../work/signature";
import { aboutHandIn } from "./hand-in";
import type { Notebook } from "./notebook";

/** The sizes to try for photos that make a link too long. */
const PHOTO_SIDES = [640, 400, 240];

/** The first is the notebook, and the rest are what it imports. */
function offerScripts(scripts: [string, string][]): void {
  const advice = t(
    "Hand your work on as a file instead. It opens with Open files.",
    "かわりに、ファイルで渡してください。「ファイルを開く」で開けます。",
  );
  const files = scripts.map(([name, text]): [string, string] => [`${fileName(name)}.rhai`, text]);
  offerFiles(t("Share as a file", "ファイルで渡す"), advice, files);
}

/** A teacher's model answer stays out of it. */
export async function showShareLink(
  draft: Draft,
  name: string = draft.content.name,
  all: Piece[] = draft.content.cells,
): Promise<void> {
  const { carried, isNamed, seed } = draft.content;
  const title = isNamed && name === draft.content.name ? name : undefined;
  const header = { ...signature(draft), title };
  const cells = all.filter(({ model }) => !model);
  const files = Object.entries(importedBy(cells, importable(cells, carried)));
  const scripts = files.map(([path, code]): [string, string] => [path, script(code)]);
  if (!linksWork) return offerScripts([[name, script(cells, header)], ...scripts]);
  const imports = files.length > 0 ? Object.fromEntries(scripts) : undefined;
  const names = files.map(([path]) => path);
  const about = t(
    "The link holds a copy of your work as it is now. Whoever has the link can read it. ",
    "今の内容が、そのままリンクの中に入っています。リンクを受け取った人は、だれでも読めます。",
  );
  const also = t(
    `It also holds the code that you import: ${names.join(", ")}. `,
    `読みこんでいるノート（${names.join("、")}）のコードも入っています。`,
  );
  const smaller = t(
    "Its photos are made smaller to fit.",
    "写真は、リンクに入るように小さくしました。",
  );

  let failure: unknown;
  for (const side of [undefined, ...(cells.some((cell) => cell.attachments) ? PHOTO_SIDES : [])]) {
    try {
      const text = script(side ? await withSmallerPhotos(cells, side) : cells, header);
      showLink(
        t("Share link", "共有リンク"),
        shareLink({ name, text, imports, seed }),
        h("p", {}, about, imports && also, side !== undefined && smaller),
        ...aboutHandIn(draft, () => showShareLink(draft, name, cells)),
      );
      return;
    } catch (error) {
      failure = error;
    }
  }
  notify(explain(failure), { isTrouble: true });
}

export function draftFrom(shared: Shared): Draft {
  const { cells, stamp, title } = bookIn(asFile(shared));
  const draft = Draft.fresh(shared.name, cells);
  draft.content.lesson = stamp?.exercise;
  draft.content.isNamed = title !== undefined;
  draft.content.seed = shared.seed;
  const code = ([name, text]: [string, string]): [string, Piece[]] => [
    name.normalize(),
    codeOf(bookIn(asFile({ name, text })).cells),
  ];
  draft.content.carried =
    shared.imports && Object.fromEntries(Object.entries(shared.imports).map(code));
  return draft;
}

/** Opens each notebook that came in this one's link, as if that had come in a link of its own. */
export function carriedButtons({ draft, events }: Notebook): HTMLElement {
  const open = (name: string, code: Piece[]): void => {
    const imported = Object.entries(importedBy(code, draft.content.carried ?? {}));
    const imports = Object.fromEntries(imported.map(([name, code]) => [name, script(code)]));
    const link = shareLink({ name, text: script(code), imports });
    go({}, link.slice(link.indexOf("#")));
  };
  const label = t("It imports these, which came with it:", "いっしょに届いた、読みこむノート：");
  const row = h("div", { class: "row carried" });
  const draw = (): void => {
    const carried = Object.entries(draft.content.carried ?? {});
    const buttons = carried.map(([name, code]) => button(name, () => open(name, code)));
    row.replaceChildren(...nodes(carried.length > 0 && label, ...buttons));
  };
  events.addEventListener("change", draw);
  draw();
  return row;
}

/**
 * What it imports becomes notebooks of the reader's too. One that would take the name of other work
 * stays inside this notebook instead.
 */
export function makeOwn(draft: Draft): void {
  const { content } = draft;
  const inside: [string, Piece[]][] = [];
  for (const [name, code] of Object.entries(content.carried ?? {})) {
    const own = ownNotebooks().find(
      (other) => other !== draft && isSameName(other.content.name, name),
    );
    const namesake = own ?? Draft.open(name);
    if (!namesake) Draft.fresh(name, code).save();
    else if (workIn(codeOf(namesake.content.cells)) !== workIn(code)) inside.push([name, code]);
  }
  content.carried = inside.length > 0 ? Object.fromEntries(inside) : undefined;
  content.name = freeName(content.name, draft);
  draft.save();
  const names = inside.map(([name]) => name);
  const apart = t(
    `This notebook goes on importing the ${names.join(", ")} that came in its link, and not your own.`,
    `このノートが読みこむ ${names.join("、")} は、自分のノートではなく、リンクで届いたものです。`,
  );
  if (names.length > 0) notify(apart, { isTrouble: true });
}
