// A contest's settings, which are the command line's flags.

import { Failure } from "../engine/failure";
import { randomSeed } from "../engine/instance";
import type { ContestSetup } from "../engine/protocol";
import type { Route } from "../routes";
import { field, h, input } from "../ui/dom";
import { t, type Words } from "../words";

const LABELS = {
  seed: t("Seed", "シード"),
  heaps: t("Heaps", "山の数"),
  max: t("Most stones in a heap", "1つの山の石の上限"),
  starts: t("Starting positions", "最初の形の数"),
  rules: t("Rules, such as misere()", "ルール（例：misere()）"),
} satisfies Record<string, Words>;

type Setting = keyof typeof LABELS;

export class Settings {
  readonly #inputs: Record<Setting, HTMLInputElement>;

  constructor(route: Route) {
    const number = (value: string): HTMLInputElement =>
      input({ value, size: 8, inputmode: "numeric" });
    this.#inputs = {
      seed: number(route.seed ?? `${1 + (randomSeed() % 9999)}`),
      heaps: number(route.heaps ?? ""),
      max: number(route.max ?? "15"),
      starts: number(route.starts ?? "20"),
      rules: input({ value: route.rules ?? "" }),
    };
  }

  field(setting: Setting): HTMLElement {
    return field(LABELS[setting], this.#inputs[setting]);
  }

  /** All but the seed, folded away. */
  more(): HTMLElement {
    const fields = (["heaps", "max", "starts", "rules"] as const).map((name) => this.field(name));
    const summary = h("summary", {}, t("More settings", "くわしい設定"));
    return h("details", {}, summary, h("div", { class: "row" }, ...fields));
  }

  route(): Route {
    const pairs = Object.entries(this.#inputs).map(([name, { value }]) => [name, value.trim()]);
    return Object.fromEntries(pairs.filter(([, value]) => value));
  }

  read(): Omit<ContestSetup, "entries"> {
    const { heaps, rules } = this.route();
    return {
      seed: `${this.#whole("seed", 0n, 2n ** 64n - 1n)}`,
      heaps: heaps ? Number(this.#whole("heaps", 1n, 10_000n)) : null,
      max: Number(this.#whole("max", 1n, 10_000n)),
      starts: Number(this.#whole("starts", 1n, 1000n)),
      rules: rules ?? null,
    };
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
