import { expect, field, followLink, openTab, press, region, test, verdict } from "./fixtures.js";

const board = (page) => page.getByRole("application");
const tile = (page, number) => board(page).getByText(String(number), { exact: true });
const says = (page, who = "You") => region(page, who).getByRole("status");

async function paste(page, text, rows) {
  await page.getByLabel("Or type or paste").fill(text);
  await expect(board(page)).toHaveAccessibleName(`Your board: ${rows}`);
}

test.beforeEach(({ page }) => page.goto("./#puzzle"));

test("tiles slide by mouse and by keys", async ({ page }) => {
  await paste(page, "1 2 3\n_ 5 6\n4 7 8", "1 2 3/0 5 6/4 7 8");
  await tile(page, 3).click();
  await tile(page, 6).click();
  await expect(board(page)).toHaveAccessibleName(/1 2 3\/5 6 0\/4 7 8/);
  await press(page, "Undo");
  await expect(board(page)).toHaveAccessibleName(/1 2 3\/0 5 6\/4 7 8/);
  for (const key of ["ArrowLeft", "ArrowRight", "ArrowRight", "ArrowUp", "a", "ArrowLeft"])
    await board(page).press(key);
  await expect(says(page)).toHaveText("Solved in 5 moves!");
});

test.describe("on a phone", () => {
  test.use({ hasTouch: true, viewport: { width: 360, height: 740 } });

  test("tiles slide by touch", { tag: "@chromium" }, async ({ page }) => {
    await paste(page, "123456078", "1 2 3/4 5 6/0 7 8");
    await tile(page, 8).tap();
    await expect(says(page)).toHaveText("Solved in 2 moves!");
  });
});

test("a scramble has the size, goal and difficulty asked for, and its solution plays", async ({ page }) => {
  await field(page, "Goal").selectOption("spiral");
  await field(page, "Size").selectOption("4x3");
  await field(page, "Difficulty").selectOption("5");
  await press(page, "Scramble");
  await expect(page.locator("[data-busy]")).toHaveCount(0);
  await press(page, "Solve");
  await expect(says(page)).toHaveText("5 moves, proved shortest.");
  await expect(board(page)).toHaveAccessibleName("Your board: 1 2 3 4/10 11 0 5/9 8 7 6");
  await press(page, "Step back");
  await expect(region(await followLink(page), "You")).toContainText("Move 4 of 5");
});

test("a hint is the first move of a shortest solution", async ({ page }) => {
  await paste(page, "023156478", "0 2 3/1 5 6/4 7 8");
  await press(page, "Hint");
  await expect(says(page)).toHaveText("Slide 1 up. From here it takes 4 moves, proved shortest.");
  await expect(page.locator(".hinted")).toHaveText("1");
});

test("the shortest solutions are counted", async ({ page }) => {
  await paste(page, "867254301", "8 6 7/2 5 4/3 0 1");
  await press(page, "Count");
  await expect(says(page)).toHaveText("From here it takes 31 moves, proved shortest. 40 solutions are that short.");
});

test("a move may slide any tiles of a line", async ({ page }) => {
  await paste(page, "023156478", "0 2 3/1 5 6/4 7 8");
  await field(page, "A move slides").selectOption("multi");
  await press(page, "Hint");
  await expect(says(page)).toHaveText("Slide 1, 4 up. From here it takes 2 multi-tile moves, proved shortest.");
  await board(page).locator(".hinted").click();
  await expect(region(page, "You").locator(".tally")).toHaveText("1 multi-tile move");
  await expect(says(page, "The bot")).toContainText("there is no race");
  await expect(field(await followLink(page), "A move slides")).toHaveValue("multi");
});

test("a goal may name only some tiles", async ({ page }) => {
  await paste(page, "023156478", "0 2 3/1 5 6/4 7 8");
  await field(page, "Goal").selectOption("own");
  await page.getByLabel("Goal board").fill("1 2 3/? ? ?/? ? ?");
  await expect(region(page, "The bot")).toContainText("The bot needs a whole goal");
  await press(page, "Solve");
  await expect(says(page)).toHaveText("1 move, proved shortest.");
  await expect(board(page)).toHaveClass(/solved/);
  await press(page, "Scramble");
  await expect(board(page)).not.toHaveClass(/solved/);
  await expect((await followLink(page)).getByLabel("Goal board")).toHaveValue("1 2 3/? ? ?/? ? ?");
});

test("bad and unsolvable boards are explained", async ({ page }) => {
  const text = page.getByLabel("Or type or paste");
  await text.fill("1 2 3/4 5 6/7 7 0");
  await expect(text).toHaveAccessibleDescription(/tile 7 appears twice/);
  await expect(text).toHaveValue("1 2 3/4 5 6/7 7 0");
  await paste(page, "283164705", "2 8 3/1 6 4/7 0 5");
  await press(page, "Solve");
  await expect(says(page)).toContainText('solvable with "spiral" under “Goal”');
  await field(page, "Size").selectOption("2x2");
  await expect(board(page).locator(".tile")).toHaveCount(3);
  await field(page, "Difficulty").selectOption("12");
  await press(page, "Scramble");
  await expect(field(page, "Difficulty")).toHaveAccessibleDescription(/6/);
});

test("the bot is raced, and each depth's climb is charted as it goes", async ({ page }) => {
  await paste(page, "238104765", "2 3 8/1 0 4/7 6 5");
  await field(page, "Lookahead").selectOption("2");
  await field(page, "Pace").selectOption("Move for move");
  await expect(page.locator(".climbs h3")).toHaveCount(5);
  await press(page, "Race");
  for (const key of ["ArrowUp", "ArrowDown"]) await page.keyboard.press(key);
  await expect(region(page, "The bot")).toContainText("2 moves");
  await expect(page.locator(".chosen .look0 polyline")).toHaveAttribute("points", /^(\S+ ?){6}$/);
  await expect(page.locator(".chosen .look1 polyline")).toHaveAttribute("points", /^(\S+ ?){6}$/);
  await field(page, "Lookahead").selectOption("0");
  await field(page, "Pace").selectOption("25");
  await press(page, "Race");
  await expect(says(page, "The bot")).toHaveText("The bot wins. The bot: solved in 18 moves.");
  await press(page, "Skip to the end");
  await expect(page.locator(".climbs h3")).toContainText(["18 moves", "702 moves", "12 moves", "12 moves"]);

  await paste(page, "123456708", "1 2 3/4 5 6/7 0 8");
  await field(page, "Pace").selectOption("Move for move");
  await press(page, "Race");
  await page.keyboard.press("ArrowLeft");
  await expect(says(page, "The bot")).toContainText("It is a tie.");
});

test("a search is watched, audited and compared", async ({ page }) => {
  await field(page, "Goal").selectOption("spiral");
  await paste(page, "283164705", "2 8 3/1 6 4/7 0 5");
  await openTab(page, "Watch a search");
  await expect(verdict(page)).toContainText("5 cost5 expanded");
  await expect(page.locator(".tree .node.lit")).toHaveCount(6);
  await field(page, "Step").fill("1");
  await expect(page.getByRole("group", { name: "OPEN" }).locator("li")).toContainText([
    "1 + 4 = 5",
    "1 + 6 = 7",
    "1 + 6 = 7",
  ]);
  await field(page, "Side by side").check();
  await field(region(page, "Second search"), "Heuristic").selectOption("nilsson");
  await expect(page.locator(".audit")).toContainText([
    /manhattan.*181,440.*Admissible yes/,
    /nilsson.*Admissible no.*it dominates/,
  ]);
  await openTab(page, "Compare");
  await expect(page.locator(".charts h2")).toContainText(["Work against", "Solution quality", "Hill climbing"]);
});

test(
  "a long search leaves the server free, and ends when it is stopped or its tab closes",
  { tag: "@served" },
  async ({ page, context }) => {
    const running = async () => (await (await context.request.get("/api/status")).json()).running;
    await paste(page, "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1", "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1");
    await openTab(page, "Watch a search");
    await field(page, "Algorithm").selectOption("idastar");
    await press(page, "Options");
    await field(page, "Time limit (s)").fill("60");
    await expect(page.locator(".audit")).toContainText("not refuted");
    await press(page, "Stop");
    await expect.poll(running).toBe(0);
    await press(page, "Run again");
    const other = await context.newPage();
    await other.goto("./#graph");
    await expect(verdict(other)).toContainText("418 cost");
    await expect.poll(running).toBe(1);
    await page.close();
    await expect.poll(running).toBe(0);
  },
);
