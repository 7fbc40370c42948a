import { drag, expect, field, idle, press, region, test, verdict } from "./fixtures.js";

test.beforeEach(async ({ page }) => {
  await page.goto("./#grid");
  await expect(verdict(page)).toContainText("23 cost");
  await press(page, "Clear");
});

test("a path at any angle goes round what is drawn, and only the exact one is called optimal", async ({ page }) => {
  const search = region(page, "First search");
  await field(page, "Moves").selectOption("corners");
  await drag(page, [9, 2], [9, 7]);
  await expect(verdict(page)).toContainText(/16\.232 cost.*proved optimal/);
  await press(page, "Step back");
  await expect(search.locator(".story")).toContainText(/Expands \(\d+,[28]\)/);
  await field(search, "Algorithm").selectOption("smooth");
  await expect(verdict(page)).toContainText("not proved optimal");
});

test("an agent replans when it sees a wall that was drawn on its way", async ({ page }) => {
  const story = region(page, "The walk").locator(".story");
  await page.getByLabel("Walk", { exact: true }).check();
  await expect(story).toContainText("a plan of cost 15");
  await press(page, "Step forward");
  await drag(page, [7, 4], [7, 6]);
  await idle(page);
  await expect(story).toContainText("keeps to its plan, whose rest costs 14");
  await press(page, "Step forward");
  await expect(story).toContainText(/It replans.*costs 17/);
  await press(page, "To the end");
  await expect(story).toContainText("arrives after 19 steps");
  await drag(page, [12, 0], [12, 9]);
  await expect(story).toContainText("no way leads to the goal");
  await page.getByLabel("Walk", { exact: true }).uncheck();
  await expect(verdict(page)).toContainText("No path, proved");
});
