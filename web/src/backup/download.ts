// All of a pupil's work as one zip, and the reminder to make one.

import { strToU8, zipSync } from "fflate";
import { download, fileName } from "../device/files";
import { Draft } from "../store/draft";
import { allEntries } from "../store/entries";
import { allPacks } from "../store/packs";
import { authorId, storedNickname, storedOwnEntry, undownloadedSince } from "../store/preferences";
import { encode } from "../store/record";
import { dismiss, notify } from "../ui/notices";
import { t } from "../words";
import { cellsForFile } from "../work/freshness";
import { isExercise } from "../work/lessons";
import { allPassed, hasPassed } from "../work/progress";
import { script, workIn } from "../work/scripts";
import { numbered } from "../work/shelf";
import { definesStrategy, signature } from "../work/signature";
import { FORMAT, type Header, MANIFEST, type Manifest } from "./format";

/** Safari may erase a site's storage after seven. */
const DAYS_BEFORE_REMINDER = 3;
const TOPIC = "reminder";

function scriptOf(draft: Draft): string {
  const { id, content } = draft;
  const { name, isNamed, updated, edits, lesson, cells } = content;
  const [isPassed, work] = [hasPassed(id), workIn(cells)];
  const backup: Header = { id, name, updated, edits, lesson, isPassed, work };
  return script(cells, { ...signature(draft), backup, title: isNamed ? name : undefined });
}

function manifest(drafts: Draft[]): Manifest {
  const record = ({ id, content }: Draft): [string, object] => [
    id,
    encode({ revision: "", content: { ...content, cells: cellsForFile(content) } }),
  ];
  return {
    format: FORMAT,
    notebooks: Object.fromEntries(drafts.map(record)),
    passed: allPassed(),
    entries: allEntries(),
    nickname: storedNickname.get(),
    author: authorId(),
    ownEntry: storedOwnEntry.get(),
    packs: allPacks(),
  };
}

function zipName(): string {
  const nickname = storedNickname.get()?.trim();
  // Sweden writes a date as 2026-12-25.
  const today = new Date().toLocaleDateString("sv");
  return `miyama-${nickname ? fileName(nickname) : "work"}-${today}.zip`;
}

function warnOfModelAnswers(): void {
  const cells = Draft.all().flatMap(({ content }) => [
    ...content.cells,
    ...content.deleted.map(({ cell }) => cell),
  ]);
  const warning = t(
    `${zipName()} holds your model answers. Give pupils a pack, which leaves them out.`,
    `${zipName()} には解答例が入っています。生徒には、解答例の入らない「教材」として配ってください。`,
  );
  if (cells.some(({ model }) => model)) notify(warning, { topic: "model", isTrouble: true });
}

/** A contest enters none of a zip's strategies unless it can tell which one is meant. */
function askForEntry(): void {
  const strategies = Draft.all().filter(
    ({ lesson, content }) =>
      !content.trashed &&
      !/^(report|beyond)\//.test(lesson ?? "") &&
      !isExercise(lesson ?? "") &&
      content.cells.some(definesStrategy),
  );
  if (strategies.length < 2 || strategies.some(({ id }) => id === storedOwnEntry.get())) return;
  const advice = t(
    "You have several strategies. To enter a contest with this zip, tick “This is my entry” under one, and download it again.",
    "作戦がいくつかあります。この zip で大会に出るときは、どれかの「この作戦で出場する」を選んでから、もう一度ダウンロードしてください。",
  );
  notify(advice, { topic: "own-entry", isTrouble: true });
}

/** Lessons keep their paths, so `miyama exercises` can mark the zip. */
export function backupZip(): Uint8Array<ArrayBuffer> {
  const drafts = Draft.all();
  const files = { [MANIFEST]: strToU8(JSON.stringify(manifest(drafts))) } as Record<
    string,
    Uint8Array
  >;
  // Windows and macOS take names that differ only in case for one.
  const isTaken = (path: string): boolean =>
    Object.keys(files).some((other) => other.toLowerCase() === `${path}.rhai`.toLowerCase());
  for (const draft of drafts.filter(({ content }) => !content.trashed)) {
    const wanted = draft.isLesson ? draft.id : `notebooks/${fileName(draft.content.name)}`;
    files[`${numbered(wanted, isTaken)}.rhai`] = strToU8(scriptOf(draft));
  }
  return new Uint8Array(zipSync(files));
}

export async function downloadBackup(): Promise<void> {
  if (!(await download(zipName(), backupZip()))) return;
  undownloadedSince.set(null);
  dismiss(TOPIC);
  warnOfModelAnswers();
  askForEntry();
}

let remindedOn = "";

/** Once a day at most, as a tablet's tab may stay open for a whole term. */
export function remindToDownload(): void {
  const since = Number(undownloadedSince.get() ?? Number.NaN);
  const [days, today] = [Math.floor((Date.now() - since) / 86_400_000), new Date().toDateString()];
  if (!(days >= DAYS_BEFORE_REMINDER) || remindedOn === today) return;
  remindedOn = today;
  const reminder = t(
    `Your work has not been downloaded for ${days} days. A browser can erase it, so keep a copy.`,
    `作業を${days}日間ダウンロードしていません。ブラウザーの中のものは消えることがあるので、手もとにも残しておきましょう。`,
  );
  notify(reminder, { topic: TOPIC, action: [t("Download", "ダウンロード"), downloadBackup] });
}
