// A contest's settings, which are the command line's flags.

import { Failure } from "../engine/failure";
import { randomSeed } from "../engine/instance";
import { CONTEST_DEFAULTS, type ContestSetup, type Files, type Piece } from "../engine/protocol";
import type { Game } from "../handins/trial";
import type { Route } from "../routes";
import { field, h, input } from "../ui/dom";
import { t, type Words } from "../words";
import { importedBy } from "../work/imports";
import { importable } from "../work/shelf";

const LABELS = {
  seed: t("Seed", "シード"),
  heaps: t("Heaps", "山の数"),
  max: t("Most stones in a heap", "1つの山の石の上限"),
  starts: t("Starting positions", "最初の形の数"),
  rules: t("Rules: misere(), say, or a notebook's name", "ルール（misere() などか、ノートの名前）"),
} satisfies Record<string, Words>;

type Setting = keyof typeof LABELS;

/** The rules may be a notebook of the teacher's, or may import one. */
function rulesFrom(typed: string | undefined): Pick<ContestSetup, "rules" | "files"> {
  if (!typed) return { rules: null, files: {} };
  const filesFor = (text: string): Files => {
    const cells: Piece[] = [{ kind: "code", text }];
    return importedBy(cells, importable(cells));
  };
  const named = filesFor(`import ${JSON.stringify(typed)} as rules;`);
  if (Object.keys(named).length === 0) return { rules: typed, files: filesFor(typed) };
  return { rules: `${typed.replace(/\.rhai$/, "")}.rhai`, files: named };
}

export class Settings {
  readonly #inputs: Record<Setting, HTMLInputElement>;

  constructor(route: Route, onChange: () => void) {
    const number = (value: string): HTMLInputElement =>
      input({ value, size: 8, inputmode: "numeric" });
    this.#inputs = {
      seed: number(route.seed ?? `${1 + (randomSeed() % 9999)}`),
      heaps: number(route.heaps ?? ""),
      max: number(route.max ?? ""),
      starts: number(route.starts ?? `${CONTEST_DEFAULTS.starts}`),
      rules: input({ value: route.rules ?? "" }),
    };
    this.#inputs.max.placeholder = `${CONTEST_DEFAULTS.max}`;
    for (const one of Object.values(this.#inputs)) one.addEventListener("change", onChange);
  }

  field(setting: Setting): HTMLElement {
    return field(LABELS[setting], this.#inputs[setting]);
  }

  /** All but the seed, folded away. */
  more(): HTMLElement {
    const fields = (["heaps", "max", "starts", "rules"] as const).map((name) => this.field(name));
    const summary = h("summary", {}, t("More settings", "くわしい設定"));
    return h(
      "details",
      { open: this.#inputs.rules.value !== "" },
      summary,
      h("div", { class: "row" }, ...fields),
    );
  }

  route(): Route {
    const pairs = Object.entries(this.#inputs).map(([name, { value }]) => [name, value.trim()]);
    return Object.fromEntries(pairs.filter(([, value]) => value));
  }

  read(): Omit<ContestSetup, "entries"> {
    const { heaps, max, rules } = this.route();
    return {
      seed: `${this.#whole("seed", 0n, 2n ** 64n - 1n)}`,
      heaps: heaps ? Number(this.#whole("heaps", 1n, 10_000n)) : null,
      max: max ? Number(this.#whole("max", 1n, 10_000n)) : null,
      starts: Number(this.#whole("starts", 1n, 1000n)),
      ...rulesFrom(rules),
    };
  }

  /** Undefined while a setting cannot be read. */
  game(): Game | undefined {
    try {
      const { rules, files, heaps, max } = this.read();
      return { rules, files, heaps, max };
    } catch {
      return undefined;
    }
  }

  #whole(setting: Setting, least: bigint, most: bigint): bigint {
    const digits = this.#inputs[setting].value.normalize("NFKC").trim();
    const number = /^\d{1,20}$/.test(digits) ? BigInt(digits) : -1n;
    if (least <= number && number <= most) return number;
    const { en, ja } = LABELS[setting];
    throw Failure.of(
      t(
        `“${en}” must be a whole number from ${least} to ${most}`,
        `「${ja}」には、${least} から ${most} までの整数を入れてください`,
      ),
    );
  }
}
