// A browser compiles each part of the engine when it is first used, and all workers share the
// result. Using the main parts while the pupil reads spares them the wait at their first proof.

import { Remote } from "./remote";

const CODE = `
  let equal = induction(|n| (n, n));
  show(induction(|n| (1, 2*n, 2*n + 1), [equal]));
  show(prove(|a, b| is_losing_by_search((a, b)) == (a == b)));
  for q in moves((1,2,3)) { show(reply_table(q, [equal])); }
`;

export async function warmUp(): Promise<void> {
  const worker = new Remote();
  // If workers cannot start, the first cell to need one says so.
  await worker.ask("run", { code: CODE, files: {} }).catch(() => {});
  worker.close();
}
