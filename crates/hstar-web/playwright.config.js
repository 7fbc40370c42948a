import { launchOptions } from "./tests/browser/launch.js";

export default {
  testDir: "tests/browser",
  fullyParallel: true,
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  reporter: "dot",
  use: { launchOptions, viewport: { width: 1440, height: 900 }, actionTimeout: 15_000 },
};
