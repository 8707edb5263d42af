// What is above and below every page.

import type { Page } from "../pages/page";
import { currentRoute, fullLink, link } from "../routes";
import { storedLang } from "../store/preferences";
import { lang, setLang, t } from "../words";
import { button, h } from "./dom";
import { iconButton } from "./icons";
import { showLink } from "./link-dialog";

export function header(main: HTMLElement, page: () => Page | undefined): HTMLElement {
  const switchLang = (): void => {
    setLang(lang() === "ja" ? "en" : "ja");
    storedLang.set(lang());
  };
  const showCode = (): void => {
    const { share, title = t("Miyama", "Miyama") } = page() ?? {};
    if (share) share();
    else showLink(title, fullLink(currentRoute()));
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
  return h("footer", {}, promise, h("a", { href: "licences.txt" }, t("Licences", "ライセンス")));
}
