// A link to hand on: as a QR code, and as text to copy.

import { renderSVG } from "uqr";
import { t, type Words } from "../words";
import { dialog } from "./dialog";
import { button, type Child, h, input, speak } from "./dom";

/** What the largest QR code holds. */
const MOST_BYTES = 2953;

function qrCode(link: string): HTMLElement {
  if (link.length > MOST_BYTES) {
    const tooLong = t(
      "This link is too long for a QR code. Copy it, or hand on a file.",
      "リンクが長いので、QRコードにはできません。リンクをコピーするか、ファイルで渡してください。",
    );
    return h("p", {}, tooLong);
  }
  const svg = renderSVG(link, { border: 4, pixelSize: 1, boostEcc: true }).replace(
    "<svg ",
    '<svg shape-rendering="crispEdges" ',
  );
  const src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  return h("img", { class: "qr", src, alt: t("The link as a QR code", "リンクのQRコード") });
}

export function showLink(title: Words, link: string, ...explanation: Child[]): void {
  const text = input({ readonly: true, value: link, "aria-label": t("Link", "リンク") });
  const status = h("p", { role: "status" });
  const copy = async (): Promise<void> => {
    text.select();
    // A school's own server may have no HTTPS, and then there is only the older way.
    const isCopied = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(link))
      .then(
        () => true,
        () => document.execCommand("copy"),
      );
    const failed = t(
      "Copy the selected link yourself.",
      "選んであるリンクを、コピーしてください。",
    );
    speak(status, isCopied ? t("Copied.", "コピーしました。") : failed);
  };
  dialog(
    title,
    ...explanation,
    qrCode(link),
    h("div", { class: "row link" }, text, button(t("Copy", "コピー"), copy, { class: "primary" })),
    status,
  );
}
