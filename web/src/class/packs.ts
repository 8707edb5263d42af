// The part of the teacher's page where packs are made, given out, opened and removed.

import { pickFiles, reportAll } from "../device/files";
import { linksWork } from "../device/one-file";
import { explain } from "../engine/failure";
import { newExercise } from "../notebook/authoring";
import { downloadPack, showPackLink } from "../packs/formats";
import { behindNote, showGiveOut } from "../packs/give-out";
import { openPacks, uninstall } from "../packs/install";
import { Draft } from "../store/draft";
import { allPacks, type Pack } from "../store/packs";
import { confirm } from "../ui/dialog";
import { button, h } from "../ui/dom";
import { icon } from "../ui/icons";
import { t } from "../words";
import { ownNotebooks } from "../work/shelf";

/** Is told that the packs have changed, and which one is wanted now. */
type OnChange = (chosen?: string) => void;

function item(pack: Pack, onChange: OnChange): HTMLElement {
  const remove = (): void =>
    confirm(
      t("Remove this pack?", "この教材をはずしますか？"),
      t(
        `“${pack.name}” leaves this device. Your notebooks stay, and so does any work that you did in it.`,
        `「${pack.name}」を、この端末からはずします。自分のノートや、この教材に書いた答えは残ります。`,
      ),
      t("Remove", "はずす"),
      () => {
        uninstall(pack);
        onChange();
      },
    );
  const showLink = (): void => {
    try {
      showPackLink(pack);
    } catch (error) {
      reportAll([explain(error)]);
    }
  };
  const isOwn = pack.sources?.some((id) => Draft.open(id));
  return h(
    "li",
    { class: "row" },
    h("bdi", { class: "grow" }, pack.name),
    isOwn && button(t("Update…", "作り直す…"), () => showGiveOut(pack, onChange)),
    linksWork && button([icon("qr"), t("Link", "リンク")], showLink),
    button([icon("download"), "zip"], () => downloadPack(pack)),
    button(t("Remove", "はずす"), remove),
    behindNote(pack),
  );
}

export function packShelf(onChange: OnChange): HTMLElement {
  const open = async (files: File[]): Promise<void> =>
    onChange((await openPacks(files)).at(-1)?.name);
  const about = t(
    "Write them as notebooks, and give them out together as a pack.",
    "ノートに書いて、「教材」としてまとめて配ります。",
  );
  return h(
    "section",
    { class: "packs" },
    h("h2", {}, t("Your own lessons and exercises", "自分で作るレッスンと練習問題")),
    h("p", { class: "muted" }, about),
    h(
      "div",
      { class: "row" },
      button(t("New exercise", "新しい問題"), newExercise),
      ownNotebooks().length > 0 &&
        button(t("Give out…", "配る…"), () => showGiveOut(undefined, onChange)),
      button(t("Open a pack's zip", "教材の zip を開く"), () => pickFiles(open)),
    ),
    h("ul", { class: "lines" }, ...allPacks().map((pack) => item(pack, onChange))),
  );
}
