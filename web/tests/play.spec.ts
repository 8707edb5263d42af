import { expect, named, newNotebook, press, run, test } from "./support";

test("a visitor taps stones, loses, and is led to the report", async ({ page }) => {
  await page.goto("?lang=en");
  const [stones, onward] = [
    page.locator("button.stone"),
    page.getByRole("link", { name: /secret/ }),
  ];
  await expect(stones).toHaveCount(15);
  await expect(onward).toBeHidden();
  // Taking all of C is a losing first move.
  for (let stone = 1; stone <= 7; stone++) await press(page, `Heap C, stone ${stone}`);
  await press(page, "Take 7 stones");
  await expect(page.getByRole("status")).toContainText("The father took 2 from B");
  for (let left = 6; left > 0; left -= 2) {
    await expect(stones).toHaveCount(left);
    await stones.first().click();
    await press(page, "Take 1 stone");
  }
  await expect(page.getByRole("status")).toContainText("The father won.");
  await onward.click();
  await expect(page.getByRole("heading", { level: 1 })).toHaveText("1. First tries");
});

test("stones come from one heap, and there are hints and undo in either language", async ({
  page,
}) => {
  await page.goto("?lang=en&start=5,3");
  await press(page, "Hint");
  await expect(page.getByRole("status")).toContainText("Take 2 from A");
  await press(page, "Heap B, stone 1");
  await press(page, "Heap A, stone 1");
  await expect(named(page, "Heap B, stone 1")).toHaveAttribute("aria-pressed", "false");
  await press(page, "Take 1 stone");
  await expect(page.locator("button.stone")).toHaveCount(6);
  await press(page, "日本語");
  await expect(page.getByRole("status")).toContainText("お父さん：山Aから1個取って");
  await press(page, "もどす");
  await expect(page.locator("button.stone")).toHaveCount(8);
});

test("a bad start is explained, and a huge one is played by typing", async ({ page }) => {
  await page.goto("?lang=en&start=3,x");
  await expect(page.locator(".mistake")).toContainText("x");
  await page.getByText("Start from other heaps").click();
  await page.getByLabel("Stones in each heap").fill("9007199254740993, 1");
  await press(page, "Start");
  await expect(page.locator(".position")).toHaveText("(9007199254740993,1)");
  await page.getByLabel("The position that you hand over").fill("（１，１）");
  await press(page, "Move");
  await expect(page.locator("button.stone")).toHaveCount(1);
});

test("other rules let a move take from two heaps", async ({ page }) => {
  await newNotebook(page);
  const output = await run(page, ":play (1,1) --rules wythoff()");
  await press(output, "Heap A, stone 1");
  await press(output, "Heap B, stone 1");
  await press(output, "Take 2 stones");
  await expect(output).toContainText("You win!");
});
