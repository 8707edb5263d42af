// An exported notebook as JupyterLab really draws it. It comes from elsewhere, so it is not trusted.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { freePort, inRepository, LONG_PROOF, native, photo } from "./support";

const NOTE = `形**「必勝型」**は 2*3*4、a<b and c>d。Nim[^1]

| form | use | end |
|---|---|---|
| $|a-b|$ | \`|n| n\` | last |

$$
¥frac{a}{2}
+ \\cancel{b}
$$

![stones](<石の 山.jpg>) ![figure](図.svg)

[^1]: Bouton`;

/** One of each kind of result. */
const CODE = [
  'print("a < b"); 6 * 7',
  "table([[1, 22], [333, 4]])",
  "draw((1,2))",
  "grid(4, 4, |a, b| a == b)",
  "plot([0, 1, 4])",
  "tree((1,2), 2)",
  "solve(subtraction([1, 3, 4]), 1)",
  "solve(subtraction([1, 2]), 2)",
  "prove(|n| n + 1 > n)",
  "prove(|n| n < 3)",
  "check_strategy(|p| moves(p)[0], 2, 3)",
  LONG_PROOF,
  "1 / 0",
];

test("JupyterLab shows all of every kind of result, and notes as we do", async ({ page }, info) => {
  const folder = info.outputPath("work");
  mkdirSync(folder);
  const cells = CODE.map((code) => `// %%\n${code}\n`).join("");
  writeFileSync(`${folder}/a.rhai`, `// %% [markdown]\n${NOTE.replace(/^/gm, "// ")}\n${cells}`);
  writeFileSync(`${folder}/石の 山.jpg`, await photo(page, 120, 80));
  const circle = '<circle cx="20" cy="20" r="20"/>';
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40">${circle}</svg>`;
  writeFileSync(`${folder}/図.svg`, svg);
  for (const out of ["a.ipynb", "a.html"]) {
    native("--lang", "en", "export", `${folder}/a.rhai`, "-o", `${folder}/${out}`);
  }
  // Our own page says what each result has in it.
  await page.setContent(readFileSync(`${folder}/a.html`, "utf8"));
  const expected = await page.locator(".output").evaluateAll((outputs) =>
    outputs.map((output) => {
      const pictures = [...output.querySelectorAll("svg")];
      for (const picture of pictures) picture.remove();
      return { text: output.textContent.replace(/\s/g, ""), pictures: pictures.length };
    }),
  );
  expect(expected.filter(({ text, pictures }) => text && pictures > 0)).not.toEqual([]);

  const port = await freePort();
  const options = [
    ...["--no-browser", "--allow-root", "--ip=127.0.0.1", `--port=${port}`],
    ...[
      "--IdentityProvider.token=test",
      "--LabApp.news_url=",
      "--LabApp.extension_manager=readonly",
    ],
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
  ];
  const env = { ...process.env, HOME: info.outputPath("home") };
  const program = process.env.JUPYTER_LAB ?? inRepository("target/python/bin/jupyter-lab");
  const lab = spawn(program, options, { cwd: folder, env, stdio: "ignore" });
  try {
    // It draws only the cells that are in sight.
    await page.setViewportSize({ width: 1200, height: 9000 });
    const address = `http://127.0.0.1:${port}/lab/tree/a.ipynb?token=test`;
    await expect(() => page.goto(address)).toPass({ timeout: 120_000 });
    const outputs = page.locator(".jp-OutputArea-output");
    await expect(outputs).toHaveCount(expected.length, { timeout: 120_000 });
    for (const [index, { text, pictures }] of expected.entries()) {
      const output = outputs.nth(index);
      await expect.poll(async () => (await output.textContent()).replace(/\s/g, "")).toBe(text);
      await expect(output.locator("img")).toHaveCount(pictures);
    }
    const note = page.locator(".jp-MarkdownOutput");
    await expect(note.locator("strong")).toHaveText("「必勝型」");
    await expect(note).toContainText("2*3*4、a<b and c>d。Nim[1]");
    await expect(note).toContainText("[1]: Bouton");
    await expect(note.locator("td")).toHaveText([/a/, "|n| n", "last"]);
    await expect(note.locator("mjx-container[display] :is(mjx-mfrac, mjx-menclose)")).toHaveCount(
      2,
    );
    const widths = (images: HTMLImageElement[]) => images.map((image) => image.naturalWidth);
    await expect.poll(() => note.locator("img").evaluateAll(widths)).toEqual([120, 40]);
    expect(await outputs.locator("img").evaluateAll(widths)).not.toContain(0);
    await page.screenshot({ path: info.outputPath("jupyterlab.png") });
  } finally {
    lab.kill();
    await once(lab, "exit");
  }
});
