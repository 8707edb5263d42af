// Notebooks to and from the text of files.

import { strToU8 } from "fflate";
import type { Opened } from "../device/files";
import { Failure } from "../engine/failure";
import { local } from "../engine/local";
import type { Book, Piece } from "../engine/protocol";
import { fingerprint } from "../fingerprint";
import { t } from "../words";

const MAX_CELLS = 1000;
const MAX_CHARACTERS = 1_000_000;

export function script(cells: Piece[], header: Omit<Book, "cells"> = {}): string {
  const book = { ...header, cells };
  return local("write", { format: "rhai", name: "", book, with_code: true }).text;
}

/** The same for two notebooks just when a script of one would open as a script of the other does. */
export function workIn(cells: Piece[]): string {
  return fingerprint(script(local("read", { name: "" }, strToU8(script(cells))).cells));
}

/** What a file holds, unless it is more than a page can edit. */
export function bookIn({ path, bytes }: Opened): Book {
  const book = local("read", { name: path }, bytes);
  const characters = book.cells.reduce((sum, cell) => sum + cell.text.length, 0);
  if (book.cells.length <= MAX_CELLS && characters <= MAX_CHARACTERS) return book;
  const [mostCells, mostText] = [MAX_CELLS, MAX_CHARACTERS].map((n) => n.toLocaleString("en"));
  throw Failure.of(
    t(`${path} is too long to open here`, `${path} は長すぎて、ここでは開けません`),
    t(
      `The limit is ${mostCells} cells and ${mostText} characters.`,
      `上限は、セルが${mostCells}個、文字が${mostText}字です。`,
    ),
  );
}
