// From hand-ins to entries. The engine says which earlier entry is the same pupil's.

import { local } from "../engine/local";
import type { HandedStrategy, Identity, LeftOut, Source } from "../engine/protocol";
import { fingerprint } from "../fingerprint";
import { allEntries, type Entry, keepEntry, newEntry, removeEntry } from "../store/entries";
import { notify } from "../ui/notices";
import { t, type Words } from "../words";
import { type Handed, strategiesIn } from "./reading";

const NOBODY: Identity = { places: [], signatures: [] };
const NAMESAKES = t(
  "They have the same name, but nothing shows that they are one pupil.",
  "名前は同じですが、同じ人かどうかはわかりません。",
);

export interface Intake {
  added: Entry[];
  /** The entries that have new code, as they were before. */
  replaced: Entry[];
  /** The entries that were handed in again, unchanged. */
  repeated: Entry[];
  /** The entries that are newer than what was handed in for them. */
  kept: Entry[];
  /** Entries that may be one pupil's, the earliest first. */
  doubts: { entries: Entry[]; why: Words }[];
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

function isSameCode(a: Source, b: Source): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

function unnumbered(name: string): string {
  return name.replace(/ \(\d+\)$/, "");
}

function printOf({ name, source }: { name: string; source: Source }): string {
  return fingerprint(JSON.stringify([unnumbered(name), source]));
}

function hasHad(entry: Entry, strategy: HandedStrategy): boolean {
  return (entry.history ?? [printOf(entry)]).includes(printOf(strategy));
}

function isNameless({ places, signatures }: Identity = NOBODY): boolean {
  return places.length + signatures.length === 0;
}

function both(a: Identity = NOBODY, b: Identity = NOBODY): Identity {
  const union = (key: keyof Identity): string[] => [...new Set([...a[key], ...b[key]])];
  return { places: union("places"), signatures: union("signatures") };
}

/** By the pupil's clock, or else by the school's count. Undefined if neither tells. */
function isOlder(a: Pick<Entry, "version">, b: Pick<Entry, "version">): boolean | undefined {
  const [[countA, timeA], [countB, timeB]] = [a.version ?? [1, null], b.version ?? [1, null]];
  if (timeA !== null && timeB !== null && timeA !== timeB) return timeA < timeB;
  return countA === countB ? undefined : countA < countB;
}

/** The entry under its own name, with other code. What it had can be put back. */
export function replaced(entry: Entry, later: HandedStrategy | Entry): Entry {
  const history = [entry, later].flatMap((one) => (one as Entry).history ?? printOf(one));
  return {
    ...entry,
    source: later.source,
    version: later.version,
    identity: both(entry.identity, later.identity),
    previous: isSameCode(entry.source, later.source) ? entry.previous : entry.source,
    history: [...new Set(history)],
  };
}

/** Makes two entries one, under the name of `into`, with the newer code. */
export function join(entry: Entry, into: Entry): void {
  const isStale = isOlder(entry, into) ?? entry.order < into.order;
  const joined = isStale ? replaced(entry, into) : replaced(into, entry);
  save({ ...joined, id: into.id, name: into.name, order: into.order });
  removeEntry(entry);
}

/** Each is numbered now, so that it keeps its name when another is removed. */
function add(strategy: HandedStrategy, others: Entry[]): Entry {
  const wanted = [...others.map(({ name }) => name), unnumbered(strategy.name)];
  const name = local("names", { names: wanted }).at(-1) ?? strategy.name;
  const { source, identity, version } = strategy;
  const entry = { ...newEntry(name, source), identity, version, history: [printOf(strategy)] };
  save(entry);
  return entry;
}

export function enter(handed: Handed[]): Intake {
  const before = allEntries();
  const identities = before.map(({ identity }) => identity ?? NOBODY);
  const { entries, doubts, left_out: leftOut } = strategiesIn(handed, identities);
  const intake: Intake = { added: [], replaced: [], repeated: [], kept: [], doubts: [], leftOut };
  const unclaimed = new Set(before.filter((_, at) => entries.every((one) => one.follows !== at)));
  const byName = new Map<string, Entry>();
  for (const strategy of entries) {
    // Where nothing says whose it is, only the very same hand-in is the same entry.
    const isRepeat = (entry: Entry): boolean =>
      (isNameless(entry.identity) || isNameless(strategy.identity)) && hasHad(entry, strategy);
    const earlier = before[strategy.follows ?? -1] ?? [...unclaimed].find(isRepeat);
    const entry = earlier ?? add(strategy, [...before, ...intake.added]);
    unclaimed.delete(entry);
    byName.set(strategy.name, entry);
    if (!earlier) {
      intake.added.push(entry);
    } else if (isSameCode(earlier.source, strategy.source)) {
      intake.repeated.push(earlier);
      if (!isOlder(strategy, earlier)) save(replaced(earlier, strategy));
    } else if (isOlder(strategy, earlier) ?? hasHad(earlier, strategy)) {
      intake.kept.push(earlier);
    } else {
      intake.replaced.push(earlier);
      save(replaced(earlier, strategy));
    }
  }
  for (const { names, why } of doubts) {
    const entries = names.flatMap((name) => byName.get(name) ?? []);
    if (entries.some((one) => intake.added.includes(one))) intake.doubts.push({ entries, why });
  }
  for (const entry of intake.added) {
    const namesakes = [...unclaimed].filter(
      ({ name }) => unnumbered(name) === unnumbered(entry.name),
    );
    intake.doubts.push(...namesakes.map((one) => ({ entries: [one, entry], why: NAMESAKES })));
  }
  intake.doubts = intake.doubts.filter(({ entries }) => entries.length > 1);
  return intake;
}
