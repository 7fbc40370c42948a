import AxeBuilder from "@axe-core/playwright";
import { deflateSync } from "node:zlib";

import { expect, openTab, press, test, verdict } from "./fixtures.js";

const VIEWS = {
  grid: ["Compare", "Exercises"],
  puzzle: ["Watch a search"],
  graph: ["Table", "Figures"],
  plan: ["Check a plan", "Watch a search"],
  queens: [],
  chess: ["Audit"],
  tictactoe: [],
};

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 1440],
  ["dark", 360],
]) {
  test.describe(`${colorScheme}, ${width} pixels wide`, () => {
    test.use({ colorScheme, viewport: { width, height: 800 } });

    for (const [view, tabs] of Object.entries(VIEWS)) {
      test(`${view} fits, and is accessible`, { tag: "@served" }, async ({ page }) => {
        await page.goto(`./#${view}`);
        await expect(page.locator(".view")).toBeVisible();
        for (const tab of [null, ...tabs]) {
          if (tab) await openTab(page, tab);
          for (const closed of await page.getByRole("button", { expanded: false }).elementHandles())
            await closed.click();
          await expect(page.locator("[data-busy]")).toHaveCount(0);
          expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
          const { violations } = await new AxeBuilder({ page }).setLegacyMode().options({ preload: false }).analyze();
          expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
        }
      });
    }
  });
}

test("the theme can be chosen, and is remembered", async ({ page }) => {
  await page.goto("./");
  await expect(verdict(page)).toContainText("cost");
  const corner = () =>
    page
      .locator("canvas")
      .evaluate((canvas) => canvas.getContext("2d").getImageData(canvas.width - 40, 20, 1, 1).data[0]);
  expect(await corner()).toBeGreaterThan(200);
  await press(page, "Dark");
  expect(await corner()).toBeLessThan(50);
  await page.reload();
  await expect(page.getByRole("button", { name: "Dark" })).toHaveAttribute("aria-pressed", "true");
});

test("the Tab key reaches the playback, and keys drive it", async ({ page }) => {
  await page.goto("./");
  await expect(verdict(page)).toContainText("cost");
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel);
  for (let presses = 0; presses < 40 && (await focused()) !== "To the start"; presses++)
    await page.keyboard.press("Tab");
  for (const key of ["Enter", ...Array(5).fill("Tab"), "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
  await expect(page.locator(".transport")).toContainText("Step 2 of");
});

test("a damaged link says so, and opens the view afresh", async ({ page }) => {
  const packed = (state) => `1.${deflateSync(JSON.stringify(state)).toString("base64url")}`;
  const links = [
    "grid/1.eJxVj",
    `grid/${packed({ map: { width: 1e9, height: 1e9, runs: [], start: [0, 0], goal: [1, 1] } })}`,
    `graph/${packed({ graph: { nodes: [], edges: [], start: 3, goal: 0 } })}`,
    `puzzle/${packed({ player: { moves: "UUUU" } })}`,
    `tictactoe/${packed({ played: "44" })}`,
  ];
  for (const link of links) {
    await page.goto("about:blank");
    await page.goto(`./#${link}`);
    await expect(page.locator("#notice")).toContainText("damaged");
    await expect(page.locator(".view")).toBeVisible();
  }
});

test("a chart keeps names as text, and follows the theme and its width", { tag: "@chromium" }, async ({ page }) => {
  await page.goto("./#tictactoe");
  await page.getByRole("heading", { level: 2 }).first().waitFor();
  await page.evaluate(async () => {
    const { Plot } = await import(new URL("ui/chart.js", location.href));
    const series = [{ name: "<b>&amp;", look: 0, line: [[1, Infinity]] }];
    const plot = new Plot(200).show({ across: { title: "<i>" }, up: { title: "y" }, series });
    document.body.append(plot.element, plot.legend);
  });
  await expect(page.locator(".plot-legend")).toHaveText("<b>&amp;");
  await page.setViewportSize({ width: 500, height: 900 });
  await expect(page.getByRole("img", { name: "y against <i>" })).toHaveAttribute("viewBox", "0 0 500 200");
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator(".plot polyline")).toHaveCSS("stroke", "rgb(98, 179, 245)");
});

test("a tree is laid out only if each node follows its parent", { tag: "@served" }, async ({ request }) => {
  const status = async (data) => (await request.post("/api/page/tree", { data })).status();
  expect(await Promise.all([[null, 0], [0], [1, null]].map(status))).toEqual([200, 422, 422]);
});
