// Opening files: scripts, notebooks, their photos, and backups, whole or in pieces.

import { baseName, isManifest, type Opened, readFiles, reportAll } from "../device/files";
import { attachLinked, isPhoto } from "../device/photos";
import { explain } from "../engine/failure";
import { looksLikePack, packInFiles } from "../packs/formats";
import { byWhatWasGiven, install } from "../packs/install";
import { go, routeOf } from "../routes";
import { Draft } from "../store/draft";
import { notify } from "../ui/notices";
import { lines, t, type Words } from "../words";
import { setPassed } from "../work/progress";
import {
  type Arrival,
  fromFile,
  fromManifest,
  manifestIn,
  takeContest,
  takePacks,
} from "./arrivals";
import type { Manifest } from "./format";
import { type Merged, mergeIn, type Outcome } from "./merge";
import { type Landed, namesNow, settleNames } from "./names";
import { areOwn } from "./strangers";

const COUNTS: Record<Outcome, (count: number) => Words> = {
  added: (n) => t(`New: ${n}.`, `新しいノートは${n}個です。`),
  replaced: (n) =>
    t(
      `Brought up to date: ${n}. Any text that they replace is under Deleted notebooks.`,
      `${n}個をファイルの内容にしました。書きかわる前のものは「消したノート」にあります。`,
    ),
  restored: (n) =>
    t(`Brought back from Deleted notebooks: ${n}.`, `${n}個を「消したノート」からもどしました。`),
  older: (n) =>
    t(
      `Kept as on this device: ${n}. The file's version is under Deleted notebooks.`,
      `${n}個は、この端末のものを残しました。ファイルのものは「消したノート」にあります。`,
    ),
  unchanged: (n) => t(`Already here: ${n}.`, `${n}個は、もう同じものがあります。`),
};

/** One opening, in which a file that fails is reported and holds up no other. */
class Opening {
  readonly troubles: Words[] = [];
  readonly manifests: Manifest[] = [];
  readonly arrivals: Arrival[] = [];

  async attempt(work: () => unknown): Promise<void> {
    try {
      await work();
    } catch (error) {
      this.troubles.push(explain(error));
    }
  }

  /** Adds each zip or folder that is a teacher's pack, and gives the other files. */
  async takeOutPacks(files: File[]): Promise<Opened[]> {
    const others: Opened[] = [];
    for (const [given, group] of byWhatWasGiven(files)) {
      const opened = await readFiles(group);
      if (!looksLikePack(opened)) {
        others.push(...opened);
        continue;
      }
      await this.attempt(async () => {
        const pack = await packInFiles(given, opened);
        if (!(await install(pack))) return;
        go({ page: "contents" });
        notify(t(`Added the pack “${pack.name}”.`, `教材「${pack.name}」を、もくじに加えました。`));
      });
    }
    return others;
  }

  async readManifests(files: Opened[]): Promise<void> {
    for (const file of files.filter(isManifest)) {
      await this.attempt(() => this.manifests.push(manifestIn(file)));
    }
  }

  async read(files: Opened[]): Promise<void> {
    for (const manifest of this.manifests) {
      takePacks(manifest);
      for (const id of Object.keys(manifest.notebooks)) {
        await this.attempt(() => this.arrivals.push(fromManifest(id, manifest)));
      }
    }
    const photos = files.filter(({ path }) => isPhoto(path));
    const unused = new Set(photos);
    for (const file of files.filter((file) => !isManifest(file) && !isPhoto(file.path))) {
      await this.attempt(async () => {
        const arrival = fromFile(file, this.manifests);
        if (!arrival) return;
        this.arrivals.push(arrival);
        const folder = file.path.slice(0, -baseName(file.path).length);
        for (const photo of await attachLinked(arrival.content.cells, photos, folder)) {
          unused.delete(photo);
        }
      });
    }
    for (const { path } of unused) {
      const leftOut = t(
        `${path} is left out, as no note shows it. Drop a photo on an open notebook to add it.`,
        `${path} は、どの文章にも使われていないので、入れませんでした。写真は、開いているノートにドロップすると入ります。`,
      );
      this.troubles.push(leftOut);
    }
  }

  /** The deleted come last, as what the others replace may be one of them. */
  async merge(): Promise<Merged[]> {
    const merged: Landed[] = [];
    const names = namesNow();
    this.arrivals.sort((a, b) => Number(a.content.trashed) - Number(b.content.trashed));
    for (const arrival of this.arrivals) {
      const { name, trashed } = arrival.content;
      const nameInFile = trashed || arrival.id?.includes("/") ? undefined : name;
      await this.attempt(async () => merged.push({ ...(await mergeIn(arrival)), nameInFile }));
    }
    this.troubles.push(...settleNames(names, merged));
    for (const manifest of this.manifests) {
      // An exercise may have been solved in a copy of it.
      const marks = manifest.passed.filter((path) => !Draft.open(path)?.isWork);
      for (const path of marks) setPassed(path, true);
      await this.attempt(() => {
        const unsaved = t(
          "The contest's entries could not be saved.",
          "大会の作戦を保存できませんでした。",
        );
        if (!takeContest(manifest)) this.troubles.push(unsaved);
      });
    }
    return merged;
  }
}

function summary(merged: Merged[]): Words {
  const counts = Object.entries(COUNTS).flatMap(([outcome, words]) => {
    const count = merged.filter((one) => one.outcome === outcome).length;
    return count > 0 ? words(count) : [];
  });
  return lines([t("Opened your work.", "ファイルを開きました。"), ...counts]);
}

export async function openFiles(files: File[]): Promise<void> {
  const opening = new Opening();
  const opened = await opening.takeOutPacks(files);
  await opening.readManifests(opened);
  if (!(await areOwn(files, opened, opening.manifests))) return;
  await opening.read(opened);
  const merged = await opening.merge();
  const isStored = async ({ drafts }: Merged): Promise<boolean> =>
    !(await Promise.all(drafts.map((draft) => draft.settle()))).includes(false);
  const lost = (await Promise.all(merged.map(isStored))).filter((isOk) => !isOk).length;
  if (lost > 0) {
    const unsaved = t(
      `${lost} of ${merged.length} could not be saved in this browser, and will be gone when the page is closed. Keep the files.`,
      `${merged.length}個のうち${lost}個は、ブラウザーに保存できませんでした。ページをとじると消えるので、ファイルは残しておいてください。`,
    );
    opening.troubles.push(unsaved);
  }
  reportAll(opening.troubles);

  const [first, isBackup] = [merged[0]?.drafts[0], opening.manifests.length > 0];
  const isOne = merged.length === 1 && !isBackup;
  if (!first && !isBackup) return;
  go(isOne && first ? routeOf(first) : { page: "contents" });
  const speaksForItself = isOne && merged[0]?.outcome === "added";
  if (lost === 0 && !speaksForItself) notify(summary(merged), { topic: "opened" });
}
