// Telling the pupil that their work is not being stored.

import { hasUnsavedWork, news } from "../store/draft";
import type { Trouble } from "../store/storage";
import { dismiss, notify } from "../ui/notices";
import { t, type Words } from "../words";
import { downloadBackup } from "./download";

const TOPIC = "storage";
const MESSAGES: Record<Trouble, Words> = {
  full: t(
    "This browser's storage is full, so your latest work is not saved. Download it, or delete some notebooks for good.",
    "ブラウザーの保存場所がいっぱいで、今の作業を保存できていません。ダウンロードするか、いらないノートを完全に消してください。",
  ),
  dropped: t(
    "The browser has lost touch with its storage, so your latest work is not saved. Download it, and then reload the page.",
    "ブラウザーの保存場所につながらなくなり、今の作業を保存できていません。ダウンロードしてから、ページを読みこみ直してください。",
  ),
  blocked: t(
    "This browser does not allow saving. Download your work before you close the page.",
    "このブラウザーでは、保存が許可されていません。ページをとじる前に、作業をダウンロードしてください。",
  ),
};

export function watchStorage(): void {
  // The toolbar goes on saying "Not saved", so a warning that was closed stays closed.
  let told: Trouble | null = null;
  const tell = (trouble: Trouble | null): void => {
    if (trouble === told) return;
    told = trouble;
    dismiss(TOPIC);
    const action: [Words, () => void] = [t("Download", "ダウンロード"), downloadBackup];
    if (trouble) notify(MESSAGES[trouble], { topic: TOPIC, isTrouble: true, action });
  };
  news.addEventListener("trouble", (event) => tell((event as CustomEvent).detail));
  addEventListener("beforeunload", (event) => hasUnsavedWork() && event.preventDefault());
}
