import { expect, field, followLink, list, openTab, press, region, test, verdict } from "./fixtures.js";

const says = (page) => region(page, "The plan").getByRole("status");

test.beforeEach(({ page }) => page.goto("./#plan"));

test("an example is solved, and any state of its plan is explained", async ({ page }) => {
  await expect(says(page)).toContainText("6 steps at a cost of 6, proved cheapest");
  await press(page, "(unstack c a)");
  await expect(region(page, "The state")).toContainText("(holding c)");
  await field(page, "Example").selectOption("river");
  await expect(says(page)).toContainText("7 steps");
  await expect(field(await followLink(page), "Example")).toHaveValue("river");
});

test("a slip is shown beside its file, and a plan is checked", async ({ page }) => {
  const problem = field(page, "Problem");
  const text = await problem.inputValue();
  await problem.fill(text.replace("(on c a)", "(on c <b>)"));
  await expect(problem).toHaveAccessibleDescription(/Line 10, column 29: the object "<b>" is unknown/);
  await press(page, "Go to that place in the problem");
  expect(await problem.evaluate((own) => own.value.slice(own.selectionStart))).toMatch(/^<b>/);
  await expect(field(page, "Example")).toHaveValue("");
  await press(page, "Undo");
  await openTab(page, "Check a plan");
  await page.getByLabel("Your plan").fill("(pick-up a)");
  await expect(page.locator(".judged")).toHaveText("Step 1, (pick-up a), needs (clear a), which is false.");
});

test("a search is watched, with each state named by what has changed", async ({ page }) => {
  await openTab(page, "Watch a search");
  await expect(verdict(page)).toContainText("6");
  await expect(list(page, "CLOSED").filter({ hasText: "(holding c)" }).first()).toBeVisible();
});

test("a file that Notepad has saved as UTF-16 is opened", async ({ page }) => {
  const text = (await field(page, "Problem").inputValue()).replace("(on b c)", "");
  const buffer = Buffer.from(`\ufeff${text}`, "utf16le");
  await field(page, "Or open the problem's file").setInputFiles({ name: "p.pddl", mimeType: "text/plain", buffer });
  await expect(says(page)).toContainText("4 steps");
});

test("one text may hold both parts, and checking a plan marks the part that has a fault", async ({ page }) => {
  const [domain, problem] = [field(page, "Domain"), field(page, "Problem")];
  const text = await problem.inputValue();
  await domain.fill((await domain.inputValue()) + text.replace("(on b c)", ""));
  await problem.fill("");
  await expect(says(page)).toContainText("4 steps");
  await openTab(page, "Check a plan");
  await page.getByLabel("Your plan").fill("(pick-up a)");
  await problem.fill(text.replace("(on c a)", "(on c)"));
  await expect(problem).toHaveAccessibleDescription(/is declared with 2/);
});
