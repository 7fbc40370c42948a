import { launchOptions } from "./tests/browser/launch.js";

// Playwright drives an ordinary Firefox by WebDriver BiDi.
const firefox = {
  browserName: "firefox",
  channel: "moz-firefox",
  launchOptions: { executablePath: process.env.FIREFOX },
};

// The page is the same in both places, so the static one gets only the tests that try each of its engines and workers.
const OF_ENGINES = /(answers|classroom|compat|field|plan|puzzle|routes|static|tictactoe|walk)\.spec\.js/;

export default {
  testDir: "tests/browser",
  projects: [
    { name: "served", testIgnore: ["static.spec.js", "package.spec.js"] },
    // HSTAR_SITE is a folder that scripts/site has written.
    ...(process.env.HSTAR_SITE ? [{ name: "static", grepInvert: /@served/, testMatch: OF_ENGINES }] : []),
    ...(process.env.HSTAR_GAME ? [{ name: "package", testMatch: "package.spec.js" }] : []),
  ],
  // That driver reports no downloads, has no touch, fills a box key by key, and keeps room for scroll bars.
  ...(process.env.FIREFOX && { grepInvert: /@chromium/ }),
  fullyParallel: true,
  workers: 2,
  timeout: 60_000,
  expect: { timeout: 15_000 },
  reporter: "dot",
  use: {
    ...(process.env.FIREFOX ? firefox : { launchOptions }),
    viewport: { width: 1440, height: 900 },
    actionTimeout: 15_000,
  },
};
