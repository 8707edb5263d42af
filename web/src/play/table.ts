// What every look of a position has in common.

import type { Heaps, Look } from "../engine/protocol";

export interface Scene {
  look: Look;
  /** The start, and each position since. The last is the one to show. */
  positions: Heaps[];
  /** What each heap stands for, where the rules say. */
  names?: string[];
  /** Whether the first piece of a bar of chocolate is the bitter one. */
  bitter?: boolean;
}

/** What a person chose to hand over. It is `illegal` if they tapped out something that is no move. */
export type Choice = Heaps | "illegal" | undefined;

/** What a person may do in a scene. */
export interface Turn {
  /** Without a list, any stones may be picked, and the engine judges the move. */
  moves: Heaps[] | undefined;
  /** Whether a move takes from one heap only. */
  oneHeap: boolean;
  onChoice(choice: Choice): void;
}

export interface Table {
  element: HTMLElement;
  /** Marks a move that was chosen elsewhere. */
  preview(move: Heaps | undefined): void;
}

export function written(heaps: (string | number)[]): string {
  return `(${heaps.join(",")})`;
}

export function heapName(heap: number): string {
  return String.fromCharCode(65 + heap);
}

/** The largest that each heap has been, of up to `most`. A table keeps room for that. */
export function extent({ positions }: Scene, most: number): number[] {
  const now = positions.at(-1) ?? [];
  const alike = positions.filter((heaps) => heaps.length === now.length);
  const sizes = (heap: number): number[] => alike.map((heaps) => Number(heaps[heap]));
  return now.map((_, heap) => sizes(heap).reduce((a, b) => (b > a && b <= most ? b : a), 0));
}
