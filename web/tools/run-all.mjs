// Runs in the page, and gives the milliseconds from pressing "Run all" to its end.

/** @type {() => Promise<number>} */
export async function timeRunAll() {
  const [runAll, progress] = [".toolbar .primary", ".toolbar progress"].map(
    (css) => /** @type {HTMLElement} */ (document.querySelector(css)),
  );
  if (!runAll || !progress) throw new Error("this is not a notebook");
  const start = performance.now();
  await new Promise((resolve) => {
    const watch = new MutationObserver(() => progress.hidden && resolve(null));
    watch.observe(progress, { attributes: true });
    runAll.click();
  });
  if (document.querySelector(".code-cell:not(.ran)")) throw new Error("a cell failed");
  return performance.now() - start;
}
