// From hand-ins to entries.

import { local } from "../engine/local";
import type { HandedStrategy, LeftOut } from "../engine/protocol";
import { fingerprint } from "../fingerprint";
import { type Handed, strategiesIn } from "../handins";
import { allEntries, type Entry, keepEntry, newEntry, removeEntry } from "../store/entries";
import { notify } from "../ui/notices";
import { t } from "../words";

export interface Intake {
  added: Entry[];
  /** The names of the entries that were handed in again, unchanged. */
  repeated: string[];
  /** Each new entry that wanted the name of an earlier one, with that one. */
  namesakes: { earlier: Entry; later: Entry }[];
  leftOut: LeftOut[];
}

export function save(entry: Entry): void {
  if (!keepEntry(entry)) return;
  const unsaved = t(
    "The browser cannot store the entries. They last until this page is closed.",
    "作戦をブラウザーに保存できません。このページをとじるまでは使えます。",
  );
  notify(unsaved, { topic: "entries", isTrouble: true });
}

export function originOf(strategy: HandedStrategy): string {
  return fingerprint(JSON.stringify([strategy.path, strategy.name, strategy.source]));
}

/** One from before origins were kept is known by its name and its code. */
function cameFrom({ origin, name, source }: Entry, strategy: HandedStrategy): boolean {
  if (origin !== undefined) return origin === originOf(strategy);
  return JSON.stringify([name, source]) === JSON.stringify([strategy.name, strategy.source]);
}

/** Each is numbered now, so that it keeps its name when another is removed. */
export function enter(handed: Handed[]): Intake {
  const { entries, left_out } = strategiesIn(handed);
  const intake: Intake = { added: [], repeated: [], namesakes: [], leftOut: left_out };
  const before = allEntries();
  for (const strategy of entries) {
    const all = [...before, ...intake.added];
    const same = all.find((entry) => cameFrom(entry, strategy));
    if (same) {
      intake.repeated.push(same.name);
      continue;
    }
    const names = local("names", { names: [...all.map(({ name }) => name), strategy.name] });
    const name = names.at(-1) ?? strategy.name;
    const later = { ...newEntry(name, strategy.source), origin: originOf(strategy) };
    save(later);
    intake.added.push(later);
    const earlier = before.find((entry) => entry.name === strategy.name);
    const isSpokenFor = intake.namesakes.some((pair) => pair.earlier === earlier);
    if (earlier && !isSpokenFor) intake.namesakes.push({ earlier, later });
  }
  return intake;
}

/** The earlier entry keeps its name, and takes the later one's code. */
export function mergeNamesakes({ namesakes }: Intake): void {
  const current = new Map(allEntries().map((entry) => [entry.id, entry]));
  for (const pair of namesakes) {
    const [earlier, later] = [current.get(pair.earlier.id), current.get(pair.later.id)];
    if (!earlier || !later) continue;
    removeEntry(later);
    save({ ...earlier, source: later.source, origin: later.origin });
  }
}
