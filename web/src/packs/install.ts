// Adding a pack to this device, and taking one away. No work that was done in it is lost.

import { pathOf, readFiles, reportAll } from "../device/files";
import { explain } from "../engine/failure";
import type { LessonCells } from "../engine/protocol";
import { Draft } from "../store/draft";
import { forgetPack, keepPack, type Pack, packNamed } from "../store/packs";
import { choose } from "../ui/dialog";
import { h } from "../ui/dom";
import { notify } from "../ui/notices";
import { t } from "../words";
import { saveVersion } from "../work/deleted";
import { checkOf } from "../work/given";
import { lessonsOf } from "../work/lessons";
import { setPassed } from "../work/progress";
import { followPack } from "./follow";
import { packInFiles } from "./formats";

export function isSamePack(a: Pack, b: Pack): boolean {
  const text = ({ scripts }: Pack): string => JSON.stringify(Object.entries(scripts).sort());
  return text(a) === text(b);
}

/** Work in a lesson that goes becomes a notebook. A mark goes with the check that gave it. */
function retire(old: Pack, remaining: LessonCells[]): void {
  const check = ({ cells }: LessonCells): string => JSON.stringify(checkOf(cells));
  for (const lesson of lessonsOf(old)) {
    const { path } = lesson.heading;
    const [draft, successor] = [
      Draft.open(path),
      remaining.find(({ heading }) => heading.path === path),
    ];
    if (!successor || check(successor) !== check(lesson)) setPassed(path, false);
    if (successor && draft?.isWork) followPack(draft, successor.cells, lesson.cells);
    if (!successor && draft?.isWork) saveVersion(draft, draft.content, false);
  }
}

async function mayReplace({ name }: Pack): Promise<boolean> {
  const detail = t(
    `A different pack called “${name}” is already here. Your answers stay either way.`,
    `「${name}」という名前の、中身のちがう教材がもうあります。どちらを選んでも、自分の書いた答えは残ります。`,
  );
  const choice = await choose(
    t("Replace the pack?", "教材を入れかえますか？"),
    [h("p", {}, detail)],
    {
      replace: t("Use the new one", "新しいほうを使う"),
      keep: t("Keep the one that is here", "今のものを残す"),
    },
  );
  return choice === "replace";
}

/** Gives whether it is now on this device. Unless it `isUpdate`, it asks before it replaces another. */
export async function install(pack: Pack, isUpdate: boolean = false): Promise<boolean> {
  const old = packNamed(pack.name);
  if (old && !isUpdate && !isSamePack(old, pack) && !(await mayReplace(pack))) return false;
  if (old) retire(old, lessonsOf(pack));
  // The notebooks that it was made from are listed in the order of its scripts.
  const hasSamePlaces = `${Object.keys(old?.scripts ?? {})}` === `${Object.keys(pack.scripts)}`;
  if (keepPack({ sources: hasSamePlaces ? old?.sources : undefined, ...pack })) {
    const unsaved = t(
      "The browser cannot store this pack. Open its link or zip again next time.",
      "教材をブラウザーに保存できません。次に使うときは、もう一度リンクか zip を開いてください。",
    );
    notify(unsaved, { isTrouble: true });
  }
  return true;
}

export function uninstall(pack: Pack): void {
  retire(pack, []);
  forgetPack(pack.name);
}

/** The files of each zip, folder or lone file that was chosen, by its name. */
export function byWhatWasGiven(files: File[]): Map<string, File[]> {
  const groups = new Map<string, File[]>();
  for (const file of files) {
    const [given = ""] = pathOf(file).split("/");
    groups.set(given, [...(groups.get(given) ?? []), file]);
  }
  return groups;
}

/** Takes each zip or folder for a pack. Gives those that are now on this device. */
export async function openPacks(files: File[]): Promise<Pack[]> {
  const packs: Pack[] = [];
  for (const [given, group] of byWhatWasGiven(files)) {
    try {
      const pack = await packInFiles(given, await readFiles(group));
      if (await install(pack)) packs.push(pack);
    } catch (error) {
      reportAll([explain(error)]);
    }
  }
  return packs;
}
