// What is above and below every page.

import { linksWork, ONE_FILE, offerItself } from "../device/one-file";
import { currentRoute, fullLink, link } from "../routes";
import { storedLang } from "../store/preferences";
import { button, type Child, h } from "../ui/dom";
import { iconButton } from "../ui/icons";
import { showLink } from "../ui/link-dialog";
import { lang, setLang, t } from "../words";
import type { Page } from "./page";

/** A pupil may take the link to a page for a way to hand in what is on it. */
function withoutWork(shareWork: Page["shareWork"]): Child[] {
  const warning = t(
    "This link opens the page. It holds none of your work.",
    "このページを開くリンクです。自分で書いたものは、入っていません。",
  );
  const instead = (): void => {
    document.querySelector("dialog")?.close();
    shareWork?.();
  };
  const label = t("Make a link with my work", "書いたものが入ったリンクを作る");
  return [h("p", {}, warning), shareWork && button(label, instead)];
}

export function header(main: HTMLElement, page: () => Page | undefined): HTMLElement {
  const switchLang = (): void => {
    setLang(lang() === "ja" ? "en" : "ja");
    storedLang.set(lang());
  };
  const showCode = (): void => {
    const { share, shareWork, title = t("Miyama", "Miyama") } = page() ?? {};
    if (share) share();
    else if (linksWork) showLink(title, fullLink(currentRoute()), ...withoutWork(shareWork));
    else offerItself(title);
  };
  return h(
    "header",
    {},
    button(t("Skip to the content", "本文へ進む"), () => main.focus(), { class: "skip" }),
    link({}, "brand", "Miyama"),
    h(
      "nav",
      {},
      link({}, "", t("Play", "対戦")),
      link({ page: "contents" }, "", t("Contents", "もくじ")),
      link({ page: "contest" }, "", t("Contest", "大会")),
    ),
    iconButton("qr", t("Show this page as a QR code", "このページのQRコードを表示"), showCode),
    button(t("日本語", "English"), switchLang, { lang: t("ja", "en") }),
  );
}

export function footer(): HTMLElement {
  const promise = t(
    "Your work stays on this device. ",
    "書いたものは、この端末の中だけに保存されます。",
  );
  const licences = { href: LICENCES_FILE, download: IS_ONE_FILE && "licences.txt" };
  const oneFile = t("Miyama as one file", "1つのファイルで動く Miyama");
  return h(
    "footer",
    {},
    promise,
    link({ page: "class" }, "", t("For teachers", "先生用")),
    " · ",
    h("a", licences, t("Licences", "ライセンス")),
    !IS_ONE_FILE && " · ",
    !IS_ONE_FILE && h("a", { href: ONE_FILE, download: ONE_FILE }, oneFile),
  );
}
