// What differs on an iPad or an iPhone, where every browser is Safari inside.

import { choose } from "../ui/dialog";
import { h } from "../ui/dom";
import { t } from "../words";

const { standalone } = navigator as { standalone?: boolean };

/** Whether the site was opened from the home screen, where it has a storage of its own. */
export const isOnHomeScreen: boolean = standalone === true && navigator.maxTouchPoints > 1;

/** Before iOS 18.4 the picker takes the attribute for folders, and offers only files. */
export function canPickFolders(): boolean {
  if (standalone === undefined || navigator.maxTouchPoints <= 1) return true;
  const [, major = 0, minor = 0] = /Version\/(\d+)\.(\d+)/.exec(navigator.userAgent) ?? [];
  return Number(major) * 100 + Number(minor) >= 1804;
}

export async function wantsZipInstead(): Promise<boolean> {
  const how = t(
    "This browser cannot choose a folder. In the Files app, press and hold the folder and choose Compress. Then choose that zip here.",
    "このブラウザーでは、フォルダーを選べません。「ファイル」アプリでフォルダーを長おしして「圧縮」を選び、できた zip をここで選んでください。",
  );
  const title = t("Make the folder a zip", "フォルダーを zip にしてください");
  const answers = { zip: t("Choose a zip", "zip を選ぶ") };
  return (await choose(title, [h("p", {}, how)], answers)) === "zip";
}

/** The share sheet opens only straight after a tap, and a long run may have come between. */
async function wantsToSave({ name }: File): Promise<boolean> {
  const title = t("The file is ready", "ファイルができました");
  return (await choose(title, [h("p", {}, name)], { save: t("Save it", "保存する") })) === "save";
}

/** Gives whether the pupil put the file somewhere. */
export async function saveThroughShareSheet(file: File): Promise<boolean> {
  try {
    await navigator.share({ files: [file] });
    return true;
  } catch (error) {
    const isCancelled = error instanceof DOMException && error.name === "AbortError";
    return !isCancelled && (await wantsToSave(file)) && saveThroughShareSheet(file);
  }
}
