import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { strToU8, zipSync } from "fflate";
import {
  backup,
  codeCells,
  downloaded,
  drop,
  expect,
  inRepository,
  named,
  native,
  notebookOf,
  pick,
  press,
  scan,
  shownLink,
  stored,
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
  await page.getByLabel("Nickname").fill("たぬき");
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
  await expect(page.locator(".left-out li")).toHaveText([/cut off/]);
  await expect(ranked(page)).toHaveCount(0);
  await page.reload();
  await expect(entries(page)).toHaveText(["きつね", "たぬき"]);

  await press(page, "Start the contest");
  await expect(ranked(page)).toHaveText(["きつね", "たぬき"]);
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

test("a class of forty, from a zip, fits on the projector", async ({ page }, info) => {
  const name = (n: number) =>
    n === 0
      ? "<b>owl"
      : `みやまくずしの達人${"ぬきつね"[n % 4]}${"０１２３４５６７８９"[Math.floor(n / 4)]}号`;
  const pupils = Array.from({ length: 40 }, (_, n) => [
    `class/${name(n)}/strategies/template.rhai`,
    strToU8(`fn strategy(p) { let all = moves(p); all[${n} % all.len()] }`),
  ]);
  const zip = zipSync({ ...Object.fromEntries(pupils), "class/fox.docx": strToU8(FIRST) });
  await page.goto("?lang=en&page=contest&starts=1");
  await pick(page, "Choose files", { "class.zip": zip });
  await expect(page.locator(".left-out")).toContainText("class/fox.docx");
  await press(page, "Start the contest");
  await press(page, "Show on the projector");
  const places = page.getByRole("dialog").getByRole("listitem");
  await expect(places).toHaveCount(40);
  await expect(places.filter({ hasText: "<b>owl" })).toHaveCount(1);
  await expect(places.filter({ hasText: name(39) })).toHaveCount(1);
  for (const [width, height] of [
    [1024, 768],
    [1280, 720],
    [1920, 1080],
  ]) {
    await page.setViewportSize({ width, height });
    await page.screenshot({ path: info.outputPath(`projector-${width}.png`) });
    const isWhole = (place: Element) => {
      const [{ bottom, right }, name] = [place.getBoundingClientRect(), place.querySelector("bdi")];
      return bottom <= innerHeight && right <= innerWidth && name.scrollWidth <= name.clientWidth;
    };
    await expect
      .poll(async () => Promise.all((await places.all()).map((place) => place.evaluate(isWhole))))
      .toEqual(Array(40).fill(true));
  }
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
    await drop(page, { "fox.rhai": `${FIRST} // ${count}` });
    await expect(entries(page)).toHaveCount(count);
  }
  await press(page, "Start the contest");
  await expect(ranked(page)).toHaveCount(4);
  await press(page, "Remove fox (2)");
  await expect(entries(page)).toHaveText(["fox", "fox (3)"]);
  await press(page, "日本語");
  await expect(page.getByText("どの組み合わせも")).toBeVisible();
  await expect(ranked(page)).toHaveCount(4);
});

test("standings, seed and guests last, and are marked when the entries change", async ({
  page,
}, info) => {
  await page.goto("?lang=en&page=contest");
  await drop(page, {
    "fox.rhai": FIRST,
    "owl.rhai": "fn strategy(p) { p }",
    "bat.rhai": "const RULES = misere(); fn strategy(p) { mooves(p) }",
  });
  await page.getByLabel(/father/).check();
  await page.getByLabel("Seed").fill("77");
  await press(page, "Start the contest");
  const [order, outOfDate] = [["father", "fox", "bat", "owl"], page.getByText("Out of date")];
  await expect(ranked(page)).toHaveText(order);
  await expect(page.locator(".standings tbody tr").first().locator("td").last()).toHaveText("0");
  await expect(page.getByText("of bat is misere(), which is not")).toBeVisible();

  await page.reload();
  await page.getByRole("link", { name: "Contents" }).click();
  await page.getByRole("link", { name: "Contest", exact: true }).click();
  await expect(ranked(page)).toHaveText(order);
  await expect(page.getByText("Seed: 77")).toBeVisible();
  await expect(page.getByLabel("Seed")).toHaveValue("77");
  await expect(page.getByRole("checkbox", { name: /father/ })).toBeChecked();
  await expect(outOfDate).toBeHidden();

  await press(page, "Remove owl");
  await expect(outOfDate).toBeVisible();
  const [notice, table] = await Promise.all(
    [".notice", ".standings"].map((part) => page.locator(part).boundingBox()),
  );
  expect(notice.y + notice.height).toBeLessThan(table.y);

  // The replay is of the contest that was held, which still had the owl.
  await page.getByRole("combobox", { name: "Entry" }).selectOption("owl");
  await page.getByRole("combobox", { name: "Opponent" }).selectOption("bat");
  await press(page, "Watch their games");
  await expect(page.locator("option", { hasText: "nobody won" })).toHaveCount(40);
  await expect(page.locator(".board .forfeit")).toHaveText([/^bat forf/, /^owl forf/]);
  await press(page, "日本語");
  await expect(page.locator(".board .forfeit").last()).toContainText("ルールにない手");
  await page.screenshot({ path: info.outputPath("result.png"), fullPage: true });
  await page.setViewportSize({ width: 390, height: 844 });
  await page.screenshot({ path: info.outputPath("phone.png"), fullPage: true });
  await press(page, "もどす");
  await expect(page.getByText("古い結果です")).toBeHidden();
});

test("a strategy goes from the QR button to the list, is flagged, and is replaced", async ({
  page,
  home,
}, info) => {
  await home.goto("?lang=en&open=strategies/template");
  await write(codeCells(home).first(), "fn strategy(p) { moves(p)[0 }");
  await press(home, /QR/);
  await expect(home.getByRole("dialog")).toContainText("It holds none of your work");
  const empty = await home.getByRole("dialog").getByRole("textbox").inputValue();
  await press(home, "Make a link with my work");
  await press(home, "Choose a nickname");
  await home.getByRole("dialog").getByLabel("Nickname").fill("きつね");
  await press(home, "Make the link");
  await expect(home.getByRole("dialog")).toContainText("your nickname: きつね");
  await expect(home.getByRole("dialog")).toContainText("this strategy cannot run");
  await home.screenshot({ path: info.outputPath("link.png") });
  const broken = await shownLink(home);
  await press(home, "File");
  await expect(home.getByRole("dialog")).toContainText("this strategy cannot run");
  await home.keyboard.press("Escape");
  await press(home, "Save as a file");
  await press(home, "Mend it first");
  await write(codeCells(home).first(), FIRST);
  await press(home, "Share link");
  await expect(home.getByRole("dialog")).not.toContainText("cannot run");
  const mended = await shownLink(home);

  await page.goto("?lang=en&page=contest");
  const paste = async (text: string) => {
    await page.getByLabel("Or paste share links").fill(text);
    await press(page, "Add the links");
  };
  await paste(`${broken}\n${empty}`);
  await expect(page.locator(".left-out li")).toContainText(["open=strategies"]);
  await expect(page.locator(".entries li")).toHaveText(["きつね⚠ cannot run"]);
  await press(page, /^きつね/);
  await expect(page.getByRole("dialog").locator(".mistake")).toContainText("moves(p)[0 }");
  await page.screenshot({ path: info.outputPath("entry.png") });
  await page.getByLabel("Name", { exact: true }).fill("Fox");
  await press(page, "Rename");
  await paste(broken);
  await expect(page.getByText("Already entered, unchanged: Fox")).toBeVisible();

  await paste(mended);
  await expect(page.locator(".entries li")).toHaveText(["Fox"]);
  await press(page, "Undo this round");
  await expect(page.locator(".entries li")).toHaveText(["Fox⚠ cannot run"]);
  await paste(mended);
  await page.reload();
  await paste(broken);
  await expect(page.getByText("Kept, as the entry is the newer: Fox")).toBeVisible();
  await press(page, /^Fox/);
  await press(page, "Put back the code before");
  await expect(page.locator(".entries li")).toHaveText(["Fox⚠ cannot run"]);

  await drop(page, { "Fox.rhai": FIRST });
  await expect(entries(page)).toHaveText(["Fox", "Fox (2)"]);
  await page.screenshot({ path: info.outputPath("apart.png") });
  await press(page, "They are one pupil");
  await expect(page.locator(".entries li")).toHaveText(["Fox"]);
});

test("a second round replaces the right fox, and whatever would forfeit is flagged", async ({
  page,
}) => {
  const fox = (author: string, version: number, code: string) =>
    `// miyama: ${JSON.stringify({ nickname: "fox", stamp: { author, version } })}\n${code}`;
  await page.goto("?lang=en&page=contest&starts=1");
  await drop(page, { "fox.rhai": fox("a", 1, FIRST) });
  await expect(entries(page)).toHaveCount(1);
  await drop(page, { "fox.rhai": fox("b", 1, FIRST) });
  await expect(entries(page)).toHaveCount(2);
  await drop(page, {
    "fox.rhai": fox("b", 2, "fn strategy(p) { best_move(p) }"),
    "importer.rhai": 'import "mine" as m; fn strategy(p) { m::f(p) }',
    "misspelt.rhai": "fn strategy(p) { mooves(p)[0] }",
    "two.rhai": "fn strategy(p) { if p[0] > p[1] { (p[1], p[1]) } else { (p[0], 0) } }",
  });
  const flagged = ["fox (2)", "importer", "misspelt", "two"];
  await expect(page.locator(".entries .flawed bdi")).toHaveText(flagged);

  // The second click of a double one may land on a button that the first has moved there.
  await named(page, "Remove two").dispatchEvent("click", { detail: 2 });
  await named(page, "Start the contest").dblclick();
  await expect(ranked(page)).toHaveCount(5);
  await expect(entries(page)).toHaveText(["fox", ...flagged]);
});

test("a zip of all the work enters the strategy that the pupil ticked", async ({ page, home }) => {
  await home.goto("?lang=en&open=strategies/template");
  await home.getByLabel("Nickname").fill("fox");
  await write(codeCells(home).first(), "fn strategy(p) { best_move(p) }");
  await press(home, "Save as a file");
  await expect(home.getByRole("dialog")).toContainText(/cannot run.*best_move/s);
  await press(home, "Mend it first");
  await home.getByLabel("This is my entry").uncheck();
  await notebookOf(home, "Mine", FIRST);
  const mine = home.url();
  await backup(home);
  await expect(home.getByText("You have several strategies.")).toBeVisible();
  await home.goto(mine);
  await home.getByLabel("This is my entry").check();
  const { name, bytes } = await backup(home);

  await page.goto("?lang=en&page=contest");
  await pick(page, "Choose files", { [name]: bytes });
  await expect(entries(page)).toHaveText(["fox"]);
  await expect(page.locator(".left-out")).toContainText(/template.*that is .*notebooks\/Mine/);
});

test("entries that an earlier release stored are known when they come again", async ({ page }) => {
  const entry = {
    format: 1,
    name: "fox",
    source: { cells: [[FIRST, 1]] },
    order: 1,
    origin: "1x-2y",
  };
  await page.addInitScript(
    (json) => localStorage.setItem("miyama/entry/a", json),
    JSON.stringify(entry),
  );
  await page.goto("?lang=en&page=contest");
  await expect(entries(page)).toHaveText(["fox"]);
  await drop(page, { "fox.rhai": FIRST });
  await expect(page.getByText("Already entered, unchanged: fox")).toBeVisible();
});

test("a contest takes its rules and starts from a notebook", async ({ page }) => {
  const coins = '#{name: "Coins", valid: |p| p[0] < p[1], starts: [(2,5)], look: "strip"}';
  await notebookOf(page, "coins", `const RULES = game(moves, ${coins});`);
  await page.goto("?lang=en&page=contest&guests=father,random&rules=coins");
  await press(page, "Start the contest");
  await expect(page.getByText("Rules: Coins.")).toBeVisible();
  await press(page, "Watch their games");
  await expect(page.locator(".look-strip .piece")).toHaveText(["A", "B"]);
});

test("a result that was stored in format 1 is shown and replayed", async ({ page }) => {
  await page.addInitScript(
    (result) => localStorage.setItem("miyama/contest/result", result),
    `${stored("contest-result-1.json")}`,
  );
  await page.goto("?lang=en&page=contest");
  await expect(ranked(page)).toHaveText(["father", "fox"]);
  await press(page, "Watch their games");
  await expect(page.locator("option", { hasText: "father won" })).toHaveCount(2);
});
