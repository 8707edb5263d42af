// Over random edits, runs, moves and deletions, a result is unmarked only if Run all would give it.

import assert from "node:assert/strict";
import { expect, test } from "@playwright/test";
import fc from "fast-check";
import { loadSite } from "./device";

/** Cells that depend on each other in every way that we know of. */
const CODE = [
  "let wins = 0;",
  "wins += 5; wins",
  "wins",
  "let p = (1,2,3);",
  "p = (1,2,4);",
  "is_losing_for_mover(p)",
  "let t = [1]; let add = |k| t.push(k); fn grow() { this.push(9); }",
  "add(2);",
  "t.grow();",
  "t",
  "fn f() { 1 }",
  "fn f() { 2 }",
  "f()",
  "seed(1);",
  "seed(2);",
  "random(1, 1000000)",
  'import "tools" as tools;',
  "tools::N",
  "let wins = 7; oops",
  "let = ",
  "",
  ":vars",
  ":reset",
  ":nosuch",
];

const CURRENT = new Set(["current"]);

const [place, code] = [fc.nat(7), fc.constantFrom(...CODE)];
const event = <Name extends string>(name: Name) => fc.tuple(fc.constant(name), place, code);
const events = fc.array(
  fc.oneof(
    { arbitrary: event("run"), weight: 5 },
    ...["edit", "add", "move", "delete", "keep", "run all", "reload", "edit tools"].map(event),
  ),
  { maxLength: 25, size: "max" },
);

async function openNotebook() {
  const { newDevice, newSession } = await loadSite();
  const { draft, freshness, shelf } = newDevice();
  const [own, fresh] = [await newSession(), await newSession()];
  const tools = draft.Draft.fresh("tools", [{ kind: "code", text: "" }]);
  tools.save();

  return (texts: string[]) => {
    let ids = 0;
    const cellOf = (text: string) => ({ kind: "code", text, id: `${ids++}` });
    const content = { cells: texts.map(cellOf), seed: 5 };
    const { cells } = content;
    const ledger = new freshness.Ledger();
    tools.content.cells[0].text = "const N = 0;";
    const request = (cell) => ({ code: cell.text, files: shelf.importable([cell]) });
    const restart = () => {
      own("seed", { seed: content.seed });
      ledger.begin(content.seed);
    };
    const run = async (cell) => {
      const step = freshness.stepsOf(content).find((step) => step.cell === cell);
      const basis = ledger.basisOf(step);
      const { outputs, reply } = own("run", request(cell));
      await ledger.follow(step, async () => reply);
      cell.results = freshness.resultsOf(cell, outputs, basis);
      return reply.ok;
    };
    restart();

    const standings = () => [...freshness.standingsOf(content).values()];
    /** What a plain run from the top gives, as far as it gets. */
    const truth = () => {
      fresh("seed", { seed: content.seed });
      const all = [];
      for (const cell of cells) {
        const { outputs, reply } = fresh("run", request(cell));
        all.push(outputs);
        if (!reply.ok && !cell.error) break;
      }
      return all;
    };
    const act = async (name: string, at = 0, text = "") => {
      const index = at % cells.length;
      const cell = cells[index];
      if (name === "run") await run(cell);
      if (name === "edit") cell.text = text;
      if (name === "add") cells.splice(index, 0, cellOf(text));
      if (name === "move") cells.splice(index + 1, 0, ...cells.splice(index, 1));
      if (name === "delete" && cells.length > 1) cells.splice(index, 1);
      if (name === "keep") cell.error = !cell.error;
      if (name === "edit tools") tools.content.cells[0].text = `const N = ${at};`;
      if (name === "reload" || name === "run all") restart();
      for (const cell of name === "run all" ? cells : []) {
        if (!(await run(cell)) && !cell.error) break;
      }
    };
    return { cells, act, standings, truth };
  };
}

test("a result is unmarked only if Run all would give it", async () => {
  const notebookOf = await openNotebook();
  const start = fc.shuffledSubarray(CODE, { minLength: 2, maxLength: 7 });
  const sound = fc.subarray(CODE.slice(0, 18), { minLength: 5 });
  let compared = 0;
  const holds = async (texts: string[], history: [string, number, string][]) => {
    const { cells, act, standings, truth } = notebookOf(texts);
    for (const [name, at, text] of history) {
      await act(name, at, text);
      const marks = standings();
      const expected = marks.includes("current") || name === "run all" ? truth() : [];
      if (name === "run all") assert.deepEqual(new Set(marks.slice(0, expected.length)), CURRENT);
      for (const [index, { results }] of cells.entries()) {
        if (marks[index] !== "current" || results.outputs.length === 0) continue;
        assert.deepEqual(results.outputs, expected[index]);
        compared += 1;
      }
    }
  };
  const property = fc.asyncProperty(fc.oneof(start, sound), events, holds);
  await fc.assert(property, { seed: 1, numRuns: 100, endOnFailure: true });
  expect(compared).toBeGreaterThan(200);
});

test("the known ways to a wrong result are marked, and a typo or a repeat is not", async () => {
  const notebookOf = await openNotebook();
  const marksAfter = async (texts: string[], ...history: [string, number?, string?][]) => {
    const { act, standings } = notebookOf(texts);
    for (const event of history) await act(...event);
    return standings()[1];
  };
  const wins = ["let wins = 0;", "wins += 5; wins"];
  expect(await marksAfter(wins, ["run", 0], ["run", 1])).toBe("current");
  expect(await marksAfter(wins, ["run all"], ["run", 1])).toBe("out_of_order");
  const forms = ["let p = (1,2,3);", "is_losing_for_mover(p)", "p = (1,2,4);"];
  expect(await marksAfter(forms, ["run all"], ["run", 1])).toBe("out_of_order");
  expect(await marksAfter(["", "n", "let n = 1;"], ["run", 2], ["run", 1])).toBe("out_of_order");
  const dice = ["seed(1);", "random(1, 6)"];
  expect(await marksAfter(dice, ["run all"], ["edit", 0, "seed(2);"])).toBe("out_of_date");
  const typo = ["let n = 1;", "n +"];
  expect(await marksAfter(typo, ["run all"], ["edit", 1, "n + 1"], ["run", 1])).toBe("current");
  expect(await marksAfter(["1", "2"], ["run all"], ["run", 1])).toBe("current");
});
