// A figure as a file, for a paper that is written elsewhere.

import { download, fileName } from "../device/files";
import { drawn } from "../device/photos";
import { explain } from "../engine/failure";
import { button } from "../ui/dom";
import { icon } from "../ui/icons";
import { notify } from "../ui/notices";
import { t } from "../words";

/** Sharp in print, and within what an iPad's canvas holds. */
const SCALE = 3;
const LONGEST_SIDE = 4096;

function nameOf(svg: string): string {
  const title = new DOMParser().parseFromString(svg, "image/svg+xml").querySelector("title");
  return fileName(title?.textContent ?? "figure");
}

async function png(svg: string): Promise<Blob> {
  const url = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  const canvas = await drawn(url, (side) => Math.min(SCALE, LONGEST_SIDE / side));
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("the figure is too large")))),
  );
}

export function figureButtons(svg: string): HTMLElement[] {
  const offer = (format: string, make: () => Promise<Blob> | string): HTMLElement => {
    const save = async (): Promise<void> => {
      try {
        download(`${nameOf(svg)}.${format.toLowerCase()}`, await make());
      } catch (error) {
        notify(explain(error), { isTrouble: true });
      }
    };
    const label = t(`Download this figure as ${format}`, `この図を ${format} でダウンロード`);
    return button([icon("download"), format], save, { class: "small", "aria-label": label });
  };
  return [offer("SVG", () => svg), offer("PNG", () => png(svg))];
}
