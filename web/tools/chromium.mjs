import { existsSync } from "node:fs";

/**
 * The system's own Chromium if there is one, and otherwise Playwright's.
 * @type {import("@playwright/test").LaunchOptions}
 */
export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? ["/usr/bin/chromium"].find(existsSync),
};
