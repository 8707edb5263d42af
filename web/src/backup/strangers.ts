// Keeping other people's work out of one's own.

import type { Opened } from "../device/files";
import { addToPile } from "../handins/pile";
import { readHandIns } from "../handins/reading";
import { go } from "../routes";
import { Draft } from "../store/draft";
import { storedNickname } from "../store/preferences";
import { decode } from "../store/record";
import { choose } from "../ui/dialog";
import { h } from "../ui/dom";
import { t } from "../words";
import type { Manifest } from "./format";

/** Whether it has an edit from this device, or from one that work has come from before. */
function isKin({ notebooks }: Manifest): boolean {
  const known = Draft.all().flatMap(({ content }) => Object.keys(content.edits));
  const devices = (record: object): string[] => Object.keys(decode(record)?.content.edits ?? {});
  return Object.values(notebooks)
    .flatMap(devices)
    .some((device) => known.includes(device));
}

/** Whether there are zips in zips, several backups, or another's backup on a device with work. */
function mayBeOthers(opened: Opened[], manifests: Manifest[]): boolean {
  const own = storedNickname.get()?.trim();
  const unknown = manifests.filter((manifest) => !isKin(manifest));
  const nicknames = unknown.map(({ nickname }) => `${nickname ?? ""}`.trim());
  const isInUse = Boolean(own) || Draft.all().length > 0;
  return (
    opened.some(({ path }) => /\.zip$/i.test(path)) ||
    (nicknames.length > 1 && nicknames.some((one) => !one || one !== nicknames[0])) ||
    (isInUse && nicknames.some((one) => one && one !== own))
  );
}

/** Gives whether to open them as one's own. If they are a class's, they go to its sheet. */
export async function areOwn(
  files: File[],
  opened: Opened[],
  manifests: Manifest[],
): Promise<boolean> {
  if (!mayBeOthers(opened, manifests)) return true;
  const detail = t(
    "These files may be other people's. Opening them as your own mixes them into your lessons and notebooks.",
    "ほかの人のファイルかもしれません。自分のものとして開くと、自分のレッスンやノートに混ざります。",
  );
  const choice = await choose(
    t("Whose work is this?", "だれのファイルですか？"),
    [h("p", {}, detail)],
    {
      pupils: t("My pupils': put it on the class sheet", "生徒のもの（クラスの表に入れる）"),
      own: t("My own: open it", "自分のもの（開く）"),
    },
  );
  if (choice === "pupils") {
    addToPile(await readHandIns(files));
    go({ page: "class" });
  }
  return choice === "own";
}
