// Photos, scaled down until a notebook can carry them.

import { strFromU8 } from "fflate";
import { Failure } from "../engine/failure";
import { local } from "../engine/local";
import type { Piece } from "../engine/protocol";
import { t } from "../words";
import { baseName, type Opened } from "./files";

/** As `miyama export` has them. */
const LONGEST_SIDE = 1280;
const LARGEST_PNG = 300_000;
const JPEG_QUALITY = 0.8;

/** Its base64, by MIME type. */
export type Photo = Record<string, unknown>;

export function isPhoto(path: string): boolean {
  return /\.(jpe?g|png|gif|webp|svg|hei[cf]|avif|bmp)$/i.test(path);
}

/** The picture at a data URL, on white, at the scale that `scaleFor` gives for its longer side. */
export async function drawn(
  url: string,
  scaleFor: (side: number) => number,
): Promise<HTMLCanvasElement> {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const scale = scaleFor(Math.max(image.width, image.height));
  const scaled = (side: number): number => Math.max(1, Math.round(side * scale));
  const [width, height] = [scaled(image.width), scaled(image.height)];
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d");
  if (!context) throw new Error("the browser gave no canvas");
  Object.assign(context, { fillStyle: "#fff", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, width, height);
  context.drawImage(image, 0, 0, width, height);
  return canvas;
}

/** Drawing it afresh also drops the place and time that a camera records. */
async function scaledDown(url: string, longest: number, largestPng: number): Promise<Photo> {
  const canvas = await drawn(url, (side) => Math.min(1, longest / side));
  const base64 = (type: string): string => canvas.toDataURL(type, JPEG_QUALITY).split(",")[1] ?? "";
  const png = url.startsWith("data:image/jpeg") ? undefined : base64("image/png");
  const isDrawing = png !== undefined && png.length * 0.75 <= largestPng;
  return isDrawing ? { "image/png": png } : { "image/jpeg": base64("image/jpeg") };
}

export async function photoIn({ path, bytes }: Opened): Promise<Photo> {
  const base64 = btoa(strFromU8(bytes, true));
  const extension = path.split(".").at(-1)?.toLowerCase().replace("jpg", "jpeg");
  try {
    if (extension !== "svg") {
      return await scaledDown(
        `data:image/${extension};base64,${base64}`,
        LONGEST_SIDE,
        LARGEST_PNG,
      );
    }
    await Object.assign(new Image(), { src: `data:image/svg+xml;base64,${base64}` }).decode();
    return { "image/svg+xml": base64 };
  } catch {
    throw Failure.of(
      t(`cannot show the picture ${path}`, `画像 ${path} を表示できません`),
      t("Save it as JPEG or PNG, and try again.", "JPEG か PNG で保存し直してください。"),
    );
  }
}

/** The cells with their photos no more than `longest` pixels a side, to fit in a link. */
export function withSmallerPhotos(cells: Piece[], longest: number): Promise<Piece[]> {
  const smaller = async ([name, photo]: [string, Photo]): Promise<[string, Photo]> => {
    const [type, base64] = Object.entries(photo)[0] ?? [];
    return [name, await scaledDown(`data:${type};base64,${base64}`, longest, 0).catch(() => photo)];
  };
  const shrink = async (cell: Piece): Promise<Piece> => {
    const photos = await Promise.all(Object.entries(cell.attachments ?? {}).map(smaller));
    return { ...cell, attachments: Object.fromEntries(photos) };
  };
  return Promise.all(cells.map(shrink));
}

/**
 * Gives each note the photos among `files` that it links to, and returns those. `folder` is that
 * of the notebook's own file, with its slash. Files that were picked one by one have no folder.
 */
export async function attachLinked(
  cells: Piece[],
  files: Opened[],
  folder: string = "",
): Promise<Opened[]> {
  const used: Opened[] = [];
  for (const cell of files.length > 0 ? cells.filter(({ kind }) => kind === "markdown") : []) {
    for (const link of local("photos", { cell })) {
      const name = link.normalize().replace(/^\.\//, "");
      const file =
        files.find(({ path }) => path === folder + name) ??
        files.find(({ path }) => path === baseName(name));
      if (!file) continue;
      cell.attachments = { ...cell.attachments, [link]: await photoIn(file) };
      used.push(file);
    }
  }
  return used;
}
