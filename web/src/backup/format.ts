// What a backup holds beside its scripts. Every later release must read this.

import type { Entry } from "../store/entries";
import type { Pack } from "../store/packs";
import type { Edits } from "../store/record";

/** Format 1 had the scripts alone, with no headers. */
export const FORMAT = 2;
export const MANIFEST = "miyama.json";

/** Everything, with the results and deleted notebooks that the scripts do not hold. */
export interface Manifest {
  format: number;
  /** The records, by id. */
  notebooks: Record<string, object>;
  passed: string[];
  entries: Entry[];
  nickname: string | null;
  author?: string;
  /** The id of the notebook that is the pupil's entry for a contest. */
  ownEntry?: string | null;
  packs?: Pack[];
}

/** On each script's first line, so that it finds its place even when it comes alone. */
export interface Header {
  id: string;
  name: string;
  updated: number;
  edits: Edits;
  lesson?: string;
  isPassed: boolean;
  /** The fingerprint of its cells, which shows whether the file has been edited since. */
  work: string;
}
