import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import {
  codeCells,
  downloaded,
  drop,
  expect,
  inRepository,
  named,
  native,
  pick,
  press,
  scan,
  shownLink,
  test,
  write,
} from "./support";

const example = (name: string) =>
  readFileSync(inRepository(`scripts/strategies/${name}.rhai`), "utf8");
const FIRST = "fn strategy(p) { moves(p)[0] }";
const diver = (levels: number) => `
  fn dive(n) { if n == 0 { return true; } for q in [n - 1] { if dive(q) { return true; } } false }
  fn strategy(p) { if p.total < 3 { dive(${levels}); } moves(p)[0] }`;
const ranked = (page: Page) => page.locator(".standings tbody th");
const entries = (page: Page) => page.locator(".entries bdi");

test("a lesson from end to end: write, check, hand in, compete and replay", async ({ page }) => {
  await page.goto("?lang=en&open=strategies/template");
  await press(page, "Check");
  await expect(page.locator(".strategy")).toContainText("The smallest win that it throws away");
  const perfect =
    "fn strategy(p) { for q in moves(p) { if (q[0] ^ q[1] ^ q[2]) == 0 { return q; } } moves(p)[0] }";
  await write(codeCells(page).first(), perfect);
  await press(page, "Check");
  await expect(page.locator(".strategy")).toContainText("3,840");
  await expect(page.locator(".strategy")).not.toContainText("throws away");
  await press(page, "Play against it");
  await expect(page.locator(".strategy button.stone")).toHaveCount(15);

  await press(page, "Save as a file");
  await expect(page.getByRole("alert")).toHaveText("Choose a nickname first.");
  await page.getByLabel("Nickname").fill("きつね");
  const file = await downloaded(page, named(page, "Save as a file"));
  expect(file.name).toBe("きつね.rhai");
  await write(codeCells(page).first(), FIRST);
  await press(page, "Share link");
  const scanned = await scan(page);
  const link = await shownLink(page);
  expect(scanned).toBe(link);

  await page.getByRole("link", { name: "Contest" }).click();
  await pick(page, "Choose files", { [file.name]: file.bytes });
  await expect(entries(page)).toHaveCount(1);
  const [box, cut] = [page.getByLabel("Or paste share links"), link.slice(0, -30)];
  await box.fill(`Fox: ${link.replace(/.{76}/g, "$&\n")}\nOwl\n${cut}`);
  await press(page, "Start the contest");
  await expect(page.getByRole("alert")).toContainText("This link cannot be read");
  await expect(box).toHaveValue(new RegExp(`^Fox: ✓.*${cut.slice(-20)}$`, "s"));
  await expect(ranked(page)).toHaveCount(0);
  await page.reload();
  await expect(entries(page)).toHaveText(["きつね", "きつね (2)"]);

  await press(page, "Start the contest");
  await expect(ranked(page)).toHaveText(["きつね", "きつね (2)"]);
  await press(page, "Watch their games");
  await expect(page.getByLabel("Game", { exact: false }).locator("option")).toHaveCount(40);
  const stones = page.locator(".stone:not(.gone)");
  const before = await stones.count();
  await press(page, "Next move →");
  await expect(page.locator(".board")).toContainText("Move 1: きつね hands over");
  expect(await stones.count()).toBeLessThan(before);
});

for (const lang of ["en", "ja"]) {
  test(`the same seed gives the command line's table: ${lang}`, async ({ page }, info) => {
    test.slow();
    const files = {
      "twins.rhai": example("twins"),
      "search.rhai": example("search"),
      "dice.rhai": "fn strategy(p) { random_move(p) }",
      "=1+1.rhai": example("take_one"),
      "cheat.rhai": "fn strategy(p) { best_move(p) }",
      "endless.rhai": "fn strategy(p) { loop {} }",
      "deep.rhai": "fn strategy(p) { strategy(p) }",
      "within.rhai": diver(95),
      "beyond.rhai": diver(105),
      "hoarder.rhai": "fn strategy(p) { let a = [p]; loop { a += a; } }",
      "ぬけ.rhai": "// %% [markdown]\n// Note\n// %%\nfn strategy(p) { p.take(0, 1 }",
    };
    const [folder, csv] = [info.outputPath("entries"), info.outputPath("native.csv")];
    mkdirSync(folder);
    for (const [name, text] of Object.entries(files)) writeFileSync(`${folder}/${name}`, text);
    const seed = "18446744073709551615";
    native("--lang", lang, "tournament", folder, "father", "random", "--seed", seed, "--csv", csv);

    await page.goto(`?lang=${lang}&page=contest&seed=${seed}`);
    await drop(page, files);
    await expect(entries(page)).toHaveCount(11);
    await page.getByLabel(/father/).check();
    await page.getByLabel(/random/).check();
    await press(page, /Start the contest|大会を始める/);
    await expect(ranked(page)).toHaveCount(13, { timeout: 200_000 });
    expect((await downloaded(page, named(page, "CSV"))).text).toBe(readFileSync(csv, "utf8"));
    await expect(page.locator(".result")).toContainText(/beyond (forfeited|の反則負け)/);
    await expect(page.locator(".result")).not.toContainText(/within (forfeited|の反則負け)/);
  });
}

test("a class of thirty, from a zip, fits on the projector", async ({ page }, info) => {
  const pupils = Array.from({ length: 30 }, (_, n) => [
    `class/${n}/${["たぬき", "fox", "<b>owl"][n % 3]}.rhai`,
    strToU8(`fn strategy(p) { let all = moves(p); all[${n} % all.len()] }`),
  ]);
  const zip = zipSync({ ...Object.fromEntries(pupils), "class/fox.rhai.txt": strToU8(FIRST) });
  await page.goto("?lang=en&page=contest&starts=2");
  await pick(page, "Choose files", { "class.zip": zip });
  await expect(page.getByRole("alert")).toContainText("class/fox.rhai.txt is left out");
  await press(page, "Start the contest");
  await press(page, "Show on the projector");
  const places = page.getByRole("dialog").getByRole("listitem");
  await expect(places).toHaveCount(30);
  await expect(places.last()).toBeInViewport({ ratio: 1 });
  await expect(places.filter({ hasText: "<b>owl (10)" })).toHaveCount(1);
  await page.screenshot({ path: info.outputPath("projector.png") });
});

test("bad settings are explained, and a contest can be stopped", async ({ page }) => {
  await page.goto("?lang=en&page=contest&starts=1000&max=3000");
  await press(page, "Start the contest");
  await expect(page.locator(".mistake")).toContainText("two entries or more");
  await drop(page, { "a.rhai": example("take_one"), "b.rhai": example("take_one") });
  await page.getByLabel("Seed").fill("-1");
  await press(page, "Start the contest");
  await expect(page.locator(".mistake")).toContainText("“Seed” must be a whole number");
  await page.getByLabel("Seed").fill("７");
  await press(page, "Start the contest");
  await press(page, "Stop");
  await expect(page.getByText("The contest was stopped.")).toBeVisible();

  await press(page, "Remove a");
  await expect(entries(page)).toHaveText(["b"]);
  await press(page, "Undo");
  await expect(entries(page)).toHaveText(["a", "b"]);
});

test("an entry that brings down its worker forfeits, and the rest play on", async ({ page }) => {
  // The trap is sprung inside the worker, when the engine turns to the second entry.
  await page.addInitScript(() => {
    const trap = `{
      const instantiate = WebAssembly.instantiate;
      WebAssembly.instantiate = (module, { page }) => instantiate(module, { page: { ...page,
        entering(entry) { page.entering(entry); if (entry === 1) throw new RangeError("stack"); } } });
    }`;
    globalThis.Blob = class extends Blob {
      constructor(parts: string[], options: BlobPropertyBag) {
        super(parts[0] ? [trap, ...parts] : parts, options);
      }
    };
  });
  await page.goto("?lang=en&page=contest");
  await drop(page, { "a.rhai": FIRST, "b.rhai": FIRST, "c.rhai": FIRST });
  await expect(entries(page)).toHaveCount(3);
  await press(page, "Start the contest");
  await expect(ranked(page)).toHaveText(["a", "c", "b"]);
  await expect(page.locator(".result")).toContainText("b forfeited: the browser could not finish");
});

test("names and results stay put when an entry is removed", async ({ page }) => {
  await page.goto("?lang=en&page=contest&guests=father");
  for (let count = 1; count <= 3; count++) {
    await drop(page, { "fox.rhai": FIRST });
    await expect(entries(page)).toHaveCount(count);
  }
  await press(page, "Start the contest");
  await expect(ranked(page)).toHaveCount(4);
  await press(page, "Remove fox (2)");
  await expect(entries(page)).toHaveText(["fox", "fox (3)"]);
  await press(page, "日本語");
  await expect(page.locator(".result")).toContainText("どの組み合わせも");
  await expect(ranked(page)).toHaveCount(4);
});
