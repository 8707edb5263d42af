// One entry: what is wrong with it, a new name, other code in its place, or joining it to another.

import { pickFiles } from "../device/files";
import type { ShownError } from "../engine/protocol";
import { replaced } from "../handins/intake";
import {
  type Handed,
  joinForm,
  leftOutList,
  pasted,
  readHandIns,
  strategiesIn,
} from "../handins/reading";
import { mistakeElement } from "../results/outputs";
import { allEntries, type Entry } from "../store/entries";
import { dialog } from "../ui/dialog";
import { button, type Child, field, form, h, input, nodes } from "../ui/dom";
import { same, t } from "../words";

const LONGEST_NAME = 60;

export function showEntry(
  entry: Entry,
  flaw: ShownError | null,
  onChange: (changed: Entry) => void,
  onJoin: (into: Entry) => void,
): void {
  const [name, link] = [input({ value: entry.name, maxlength: LONGEST_NAME }), input()];
  const trouble = h("div", { role: "alert" });
  const refuse = (why: Child): void => trouble.replaceChildren(...nodes(why));
  const change = (changed: Entry): void => {
    element.close();
    onChange(changed);
  };

  const rename = (): void => {
    const wanted = name.value
      .normalize()
      .replace(/\p{Cc}/gu, " ")
      .trim();
    if (!wanted) {
      refuse(t("Type a name.", "名前を入れてください。"));
    } else if (allEntries().some((other) => other.id !== entry.id && other.name === wanted)) {
      refuse(t("Another entry has that name.", "その名前は、ほかの作戦が使っています。"));
    } else {
      change({ ...entry, name: wanted });
    }
  };
  const replace = (handed: Handed[]): void => {
    const { entries, left_out } = strategiesIn(handed);
    const [only, another] = entries;
    const justOne = t(
      "Give one file or link, with one strategy in it.",
      "作戦が1つだけ入った、ファイルかリンクを選んでください。",
    );
    if (only && !another) change(replaced(entry, only));
    else refuse((!only && leftOutList(left_out)) || justOne);
  };
  const chooseFile = (): void => pickFiles(async (files) => replace(await readHandIns(files)));
  const { source, previous } = entry;
  const putBack = (): unknown =>
    previous && change({ ...entry, source: previous, previous: source });
  const join = (into: Entry): void => {
    element.close();
    onJoin(into);
  };

  const element = dialog(
    same(entry.name),
    flaw && mistakeElement(flaw),
    form(rename, field(t("Name", "名前"), name), h("button", {}, t("Rename", "名前を変える"))),
    form(
      () => replace(pasted(link.value)),
      field(t("A new share link", "新しい共有リンク"), link),
      h("button", {}, t("Replace", "入れかえる")),
    ),
    h(
      "div",
      { class: "row" },
      button(t("Replace with a file", "ファイルで入れかえる"), chooseFile),
      previous && button(t("Put back the code before", "前の作戦にもどす"), putBack),
    ),
    joinForm(
      allEntries().filter(({ id }) => id !== entry.id),
      join,
    ),
    trouble,
  );
}
