// A pack as a link and as a zip. Every later release must read both.

import { strFromU8, strToU8, zipSync } from "fflate";
import {
  baseName,
  download,
  fileName,
  isManifest,
  isScript,
  type Opened,
  stem,
} from "../device/files";
import { attachLinked, isPhoto } from "../device/photos";
import { Failure } from "../engine/failure";
import type { Pack } from "../store/packs";
import { contentOf } from "../store/record";
import { fieldsOf } from "../store/storage";
import { showLink } from "../ui/link-dialog";
import { t } from "../words";
import { lessonAt, packOf } from "../work/lessons";
import { bookIn, script } from "../work/scripts";
import { type Shared, shareLink } from "../work/share";

const FORMAT = 1;
/** It holds the name, which a second download would change if it were only the zip's. */
const LABEL = "pack.json";

export function showPackLink({ name, scripts }: Pack): void {
  const about = t(
    "Opening this link adds the pack to a pupil's contents page. It holds no model answers.",
    "このリンクを開くと、もくじに教材が加わります。解答例は入っていません。",
  );
  showLink(t(name, name), shareLink({ name, text: "", pack: scripts }), about);
}

export function packInLink({ name, pack }: Shared): Pack | undefined {
  return pack && { name: fileName(name.normalize()), scripts: pack };
}

export function downloadPack({ name, scripts }: Pack): void {
  const files = Object.entries(scripts).map(([path, text]) => [`${path}.rhai`, strToU8(text)]);
  const label = strToU8(JSON.stringify({ format: FORMAT, name }));
  download(
    `${name}.zip`,
    new Uint8Array(zipSync({ [LABEL]: label, ...Object.fromEntries(files) })),
  );
}

/** Whether a zip or a folder says that it is a pack, or has exercises that are not ours. */
export function looksLikePack(files: Opened[]): boolean {
  const isNewExercise = ({ path }: Opened): boolean =>
    isScript(path) &&
    /(^|\/)exercises\/[^/]+$/.test(path) &&
    !/(^|\/)packs\//.test(path) &&
    !lessonAt(`exercises/${stem(path)}`);
  return (
    !files.some(isManifest) &&
    files.some((file) => baseName(file.path) === LABEL || isNewExercise(file))
  );
}

/** The folders around all the paths, as a zip of a folder has, with a `/` after each. */
function topOf(paths: string[]): string {
  let top = "";
  for (const folder of paths[0]?.split("/").slice(0, -1) ?? []) {
    if (folder === "exercises" || !paths.every((path) => path.startsWith(`${top}${folder}/`)))
      break;
    top += `${folder}/`;
  }
  return top;
}

/** `given` is the name of the zip or folder. Solutions and model answers stay out. */
export async function packInFiles(given: string, files: Opened[]): Promise<Pack> {
  const sources = files.filter(({ path }) => isScript(path) && !/(^|\/)solutions\//i.test(path));
  if (sources.length === 0) {
    throw Failure.of(
      t(`there are no scripts in ${given}`, `${given} にスクリプトがありません`),
      t(
        "A pack is a folder or zip of .rhai or .ipynb files, with the exercises in exercises/.",
        "教材は、.rhai か .ipynb を入れたフォルダーか zip です。練習問題は exercises/ に入れます。",
      ),
    );
  }
  const [top, scripts] = [topOf(sources.map(({ path }) => path)), {} as Pack["scripts"]];
  const photos = files.filter(({ path }) => isPhoto(path));
  let stamped: string | undefined;
  for (const file of sources) {
    const { title, stamp, cells: all } = bookIn(file);
    const { cells } = contentOf(
      "",
      all.filter(({ model }) => !model),
    );
    await attachLinked(cells, photos, file.path.slice(0, -baseName(file.path).length));
    scripts[file.path.slice(top.length).replace(/\.\w+$/, "")] = script(cells, { title });
    stamped ??= packOf(stamp?.exercise ?? "");
  }
  const label = files.find(({ path }) => baseName(path) === LABEL);
  const { name = stamped ?? given.replace(/( ?\(\d+\))?\.zip$/i, "") } =
    (label && fieldsOf(strFromU8(label.bytes), FORMAT)) ?? {};
  return { name: fileName(String(name).normalize()), scripts };
}
