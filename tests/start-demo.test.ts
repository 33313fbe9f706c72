import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { A0P, launch } from "./support/launcher";
import { processTree, stillRunning } from "./support/processes";
import { tempFolder } from "./support/temp-folder";

test("the demo ignores the user's settings, and leaves nothing behind", async () => {
  // Each of these would stop the start if it were used.
  const home = tempFolder({ ".env": "A0P_RATE_LIMIT=many" });
  const demo = launch([...A0P, "demo"], {
    PORT: "0",
    A0P_ENV_FILE: join(home, ".env"),
    A0P_DATA_DIR: "/dev/null/a0p",
    A0P_SECRET: "short",
    DATABASE_URL: "postgresql://a0p@localhost/a0p?host=/nonexistent",
  });
  onTestFinished(() => demo.signal("SIGTERM"));

  expect((await fetch(`${await demo.ready()}/api/health`)).status).toBe(200);
  const dataDir = /Data folder: (.*)/.exec(demo.output())[1];
  const tree = processTree(demo.pid);
  expect(existsSync(join(dataDir, "postgres"))).toBe(true);

  expect(await demo.signal("SIGINT")).toBe(0);
  expect(existsSync(dataDir)).toBe(false);
  expect(stillRunning(tree)).toEqual([]);
});
