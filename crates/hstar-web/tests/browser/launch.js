// Starts the real command and finds a browser, for the tests and the benchmark.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const onPath = ["chromium", "chromium-browser", "google-chrome"].flatMap((name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
);

/** With no browser on the path, Playwright takes its own. */
export const launchOptions = {
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
  args: ["--disable-background-networking", "--disable-component-update", "--disable-sync"],
};

export async function serve(profile) {
  const program = process.env.HSTAR ?? fileURLToPath(new URL(`../../../../target/${profile}/hstar`, import.meta.url));
  const cache = await mkdtemp(join(tmpdir(), "hstar-"));
  const child = spawn(program, ["serve", "--port", "0", "--no-open"], {
    env: { ...process.env, HSTAR_CACHE_DIR: cache },
  });
  await once(child, "spawn");
  const [line] = await once(child.stdout, "data");
  return {
    address: String(line).match(/http:\S+/)[0],
    async stop() {
      child.kill();
      await once(child, "exit");
      await rm(cache, { recursive: true });
    },
  };
}
