import { test as base, expect } from "@playwright/test";

import { serve } from "./launch.js";

export { expect };

/** Each worker has a server of its own. Any console error, uncaught exception or foreign request fails the test. */
export const test = base.extend({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await serve("debug");
      await use(server);
      await server.stop();
    },
    { scope: "worker" },
  ],
  baseURL: ({ server }, use) => use(server.address),
  context: async ({ context, server }, use) => {
    const faults = [];
    context.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("request", (request) => request.url().includes(server.address) || faults.push(request.url()));
    await use(context);
    expect(faults).toEqual([]);
  },
});

export const field = (scope, label) => scope.getByLabel(label, { exact: true });
export const press = (scope, name) => scope.getByRole("button", { name, exact: true }).click();
export const openTab = (page, name) => page.getByRole("tab", { name }).click();
export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const verdict = (page, which = "First") => region(page, `${which} search`).locator(".verdict");
export const list = (scope, name) => scope.getByRole("group", { name, exact: true }).locator("tbody tr");
export const file = (name, text) => ({ name, mimeType: "application/octet-stream", buffer: Buffer.from(text) });

/** Copies the link, and opens it in a new tab. */
export async function followLink(page) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await press(page, "Copy link");
  await expect(page.locator("#notice")).toContainText("copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const other = await page.context().newPage();
  await other.goto(link);
  return other;
}
