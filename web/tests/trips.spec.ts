// Over random histories on two devices, carrying a zip loses nothing and calls no newest version old.

import assert from "node:assert/strict";
import { expect, test } from "@playwright/test";
import fc from "fast-check";
import { loadSite } from "./device";

const EXERCISE = "exercises/01_first_position";
const NAMES = ["My notebook", "Paper", "rules"];
const ANSWERS = ["both", "mine", "theirs"];
const DEEDS = ["new", "write", "rename", "run", "photo", "import", "delete", "restore", "solve"];

const deed = fc.oneof(
  { arbitrary: fc.constantFrom(...DEEDS, "new", "write", "reset"), weight: 4 },
  { arbitrary: fc.constantFrom("carry", "carry", "open an old zip"), weight: 2 },
);
/** What is done, on which device, to which notebook, and with which name or answer. */
const events = fc.array(fc.tuple(deed, fc.nat(1), fc.nat(5), fc.nat(2)), {
  maxLength: 24,
  size: "max",
});

/** Each edit, photo and result is a word of its own, such as `w12`, so it can be found anywhere. */
const wordsIn = (value: unknown): string[] => JSON.stringify(value).match(/\bw\d+\b/g) ?? [];
const textOf = ({ cells }) => wordsIn(cells.map(({ text, attachments }) => [text, attachments]));
const resultOf = ({ cells }) => wordsIn(cells[0].results?.outputs ?? [])[0];
const importOf = ({ cells }) => /import "(.*)"/.exec(cells.map(({ text }) => text).join("\n"))?.[1];
const holds = (a: string[], b: string[]) => b.every((word) => a.includes(word));
const isLater = (a: string, b: string) => Number(a.slice(1)) > Number(b.slice(1));

function pupilAt(device, nextWord: () => string) {
  const { deleted, lessons, progress, record, shelf } = device;
  const { Draft } = device.draft;
  const exercise = () => shelf.lessonDraft(EXERCISE, "1", lessons.lessonCells(EXERCISE).cells);
  const append = (draft, cell: object) => {
    draft.content.cells.push({ id: nextWord(), ...cell });
    draft.save();
  };
  const deeds = {
    write: (draft) => append(draft, { kind: "code", text: nextWord() }),
    import: (draft, name) =>
      importOf(draft.content) || append(draft, { kind: "code", text: `import "${name}" as m;` }),
    photo: (draft) => {
      const attachments = { a: { "image/png": nextWord() } };
      append(draft, { kind: "markdown", text: "![](attachment:a)", attachments });
    },
    rename: (draft, name) => {
      draft.content.name = shelf.freeName(name, draft);
      draft.save();
    },
    run: (draft) => {
      const [{ cell, stamp }] = device.freshness.stepsOf(draft.content);
      const outputs = [{ kind: "print", text: nextWord() }];
      cell.results = device.freshness.resultsOf(cell, outputs, { stamp });
      draft.keep();
    },
    delete: (draft) => {
      draft.content.trashed = true;
      draft.save();
    },
  };
  const all = () => Draft.all().sort((a, b) => (textOf(a.content) < textOf(b.content) ? -1 : 1));
  const act = async (deed: string, which: number, name: string) => {
    const among = (drafts) => drafts[which % drafts.length];
    const own = among(all().filter(({ isLesson, content }) => !isLesson && !content.trashed));
    const binned = among(all().filter(({ content }) => content.trashed));
    if (deed === "new")
      Draft.fresh(shelf.freeName(name), [{ kind: "code", text: nextWord() }]).save();
    if (deed === "restore" && binned) deleted.restore(binned);
    if (deed === "solve") {
      append(exercise(), { kind: "code", text: `fn triple(n) { ${nextWord()} }` });
      progress.setPassed(EXERCISE, which > 1);
    }
    if (deed === "reset" && exercise().isWork) {
      const draft = exercise();
      deleted.saveVersion(draft, { ...draft.content, trashed: true }, progress.hasPassed(EXERCISE));
      draft.replace(record.contentOf("1", lessons.lessonCells(EXERCISE).cells));
      draft.keep();
      progress.setPassed(EXERCISE, false);
    }
    if (own) deeds[deed]?.(own, name);
    for (const draft of Draft.all()) await draft.settle();
  };
  /** Every notebook as it is now, deleted ones too. */
  const shelved = () =>
    all().map(({ id, isLesson, content }) => ({
      ...structuredClone(content),
      id,
      isLesson,
      isDone: isLesson ? progress.hasPassed(id) : content.passedWork !== undefined,
    }));
  const pack = () => ({ zip: device.backup.backupZip(), notebooks: shelved() });
  const open = async ({ zip }, answer = "both") => {
    let wasAsked = false;
    device.outside.told = [];
    device.outside.answer = () => {
      wasAsked = true;
      return answer;
    };
    await device.open.openFiles([new File([zip], "work.zip")]);
    return { wasAsked, told: device.outside.told.join("\n") };
  };
  return { act, shelved, pack, open };
}

// Playwright's `expect` records each call, which is too slow for so many.
function checkOpening(before, file, after, wasAsked: boolean) {
  const byId = (notebooks, id: string) => notebooks.find((one) => one.id === id);
  const isSame = (a, b) => `${textOf(a)}` === `${textOf(b)}`;
  const live = after.filter(({ trashed, isLesson }) => !trashed && !isLesson);
  assert.equal(new Set(live.map(({ name }) => name)).size, live.length, "the names differ");

  for (const version of [...before, ...file]) {
    const [holders, result] = [after.filter((one) => isSame(one, version)), resultOf(version)];
    assert(holders.length > 0, `the text and photos of ${textOf(version)} are kept`);
    const results = holders.flatMap((one) => resultOf(one) ?? []);
    assert(!result || results.some((one) => !isLater(result, one)), `the result ${result} is kept`);
    assert(!version.isDone || holders.some(({ isDone }) => isDone), "the Done mark is kept");
  }
  for (const mine of before.filter(({ id }) => !byId(file, id))) {
    assert.deepEqual(byId(after, mine.id), mine, "what the file lacks is left alone");
  }
  for (const theirs of file.filter(({ trashed }) => !trashed)) {
    const [mine, now] = [byId(before, theirs.id), byId(after, theirs.id)];
    assert.equal(now?.trashed, false, "what the file has is there");
    const meant = file.find(({ name, trashed }) => name === importOf(theirs) && !trashed);
    if (meant && !mine) {
      const found = live.find(({ name }) => name === importOf(now));
      assert(found.id === meant.id || isSame(found, meant), "an import means what it did");
    }
    // A notebook only grows here, so one that lacks a word of the other is not the newer.
    if (!mine || mine.trashed || wasAsked || theirs.isLesson) continue;
    const [isMineWhole, isTheirsWhole] = [mine, theirs].map((one) =>
      holds(textOf(now), textOf(one)),
    );
    const wasGivenUp = [...before, ...file].some((one) => / \(from th/.test(one.name));
    assert((isMineWhole && isTheirsWhole) || wasGivenUp, "the newest version stays in its place");
  }
  const hasSeen = (a, b) => Object.entries(b.edits).every(([at, edit]) => a?.edits[at] >= edit);
  for (const old of after.filter(({ id }) => !byId([...before, ...file], id))) {
    const isOutgrown = (side, other) =>
      side.some((one) => isSame(one, old) && hasSeen(byId(other, one.id), one));
    const isCalledOld = old.name.endsWith("(older version)");
    assert(!isCalledOld || isOutgrown(before, file) || isOutgrown(file, before), "only the old is");
  }
}

async function twoDevices() {
  const { newDevice } = await loadSite();
  return () => {
    let [words, time] = [0, 1e12];
    const nextWord = () => `w${words++}`;
    const now = () => time++;
    return [pupilAt(newDevice(now), nextWord), pupilAt(newDevice(now), nextWord)];
  };
}

test("school, home and back loses no text, photo, result or Done mark", async () => {
  const begin = await twoDevices();
  let [openings, questions] = [0, 0];
  const lives = async (history: [string, number, number, number][]) => {
    const [devices, zips] = [begin(), []];
    await devices[0].act("new", 0, NAMES[0]);
    for (const [deed, where, which, choice] of history) {
      const [here, there] = [devices[where], devices[1 - where]];
      if (deed === "carry") zips.unshift(there.pack());
      const zip = { carry: zips[0], "open an old zip": zips[which % zips.length] }[deed];
      if (!zip) {
        await here.act(deed, which, NAMES[choice]);
        continue;
      }
      const before = here.shelved();
      const { wasAsked, told } = await here.open(zip, ANSWERS[choice]);
      assert.match(told, /Opened your work/);
      checkOpening(before, zip.notebooks, here.shelved(), wasAsked);
      [openings, questions] = [openings + 1, questions + Number(wasAsked)];

      // Once an import has followed a name, the file's wording is one more version to put away.
      const isCounted = ({ trashed }) => !trashed || !told.includes("now imports");
      const count = here.shelved().filter(isCounted).length;
      assert(!(await here.open(zip)).wasAsked, "a question is asked once");
      assert.equal(here.shelved().filter(isCounted).length, count, "opening again doubles nothing");
    }
  };
  await fc.assert(fc.asyncProperty(events, lives), { seed: 1, numRuns: 100, endOnFailure: true });
  expect(openings).toBeGreaterThan(200);
  expect(questions).toBeGreaterThan(5);
});

test("a renamed notebook and a new one with its old name both come back", async () => {
  const [school, home] = (await twoDevices())();
  await school.act("new", 0, "My notebook");
  await home.open(school.pack());
  await home.act("rename", 0, "Paper");
  await home.act("new", 0, "My notebook");
  expect((await school.open(home.pack())).wasAsked).toBe(false);
  await home.open(school.pack());
  for (const device of [school, home]) {
    expect(device.shelved().map(({ name, trashed }) => [name, trashed])).toEqual([
      ["Paper", false],
      ["My notebook", false],
    ]);
  }
});

test("after Keep both, each importer has the rules that it was written for, on both devices", async () => {
  const [school, home] = (await twoDevices())();
  await school.act("new", 0, "rules");
  await home.open(school.pack());
  for (const device of [school, home]) await device.act("write", 0, "");
  await home.act("new", 0, "Paper");
  await home.act("import", 1, "rules");
  const homeRules = textOf(home.shelved()[0]);
  expect((await school.open(home.pack(), "both")).told).toContain("“Paper” now imports that");
  await home.open(school.pack());
  for (const device of [school, home]) {
    const named = (wanted: string) => device.shelved().find(({ name }) => name === wanted);
    expect(textOf(named(importOf(named("Paper"))))).toEqual(homeRules);
  }
});
