// One entry: what is wrong with it, a new name, or new code in its place.

import type { ShownError } from "../engine/protocol";
import { pickFiles } from "../files";
import { type Handed, leftOutList, pasted, readHandIns, strategiesIn } from "../handins";
import { allEntries, type Entry } from "../store/entries";
import { dialog } from "../ui/dialog";
import { button, type Child, field, form, h, input, nodes } from "../ui/dom";
import { mistakeElement } from "../ui/outputs";
import { same, t } from "../words";
import { originOf } from "./intake";

const LONGEST_NAME = 60;

export function showEntry(
  entry: Entry,
  flaw: ShownError | null,
  onChange: (changed: Entry) => void,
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
    if (only && !another) change({ ...entry, source: only.source, origin: originOf(only) });
    else refuse((!only && leftOutList(left_out)) || justOne);
  };
  const chooseFile = (): void => pickFiles(async (files) => replace(await readHandIns(files)));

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
    ),
    trouble,
  );
}
