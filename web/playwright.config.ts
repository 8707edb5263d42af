import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tools/chromium.mjs";

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  // These only catch a hang. Speed is for `cargo bench`.
  timeout: 240_000,
  expect: { timeout: 30_000 },
  use: { launchOptions, viewport: { width: 1366, height: 768 }, actionTimeout: 30_000 },
});
