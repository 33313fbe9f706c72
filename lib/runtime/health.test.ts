import { expect, onTestFinished, test } from "vitest";
import { ERRORS, toAppError } from "@/lib/http/failure";
import { tempFolder } from "@/tests/support/temp-folder";
import { readConfig } from "./config";
import { wireRuntime } from "./create-runtime";
import { checkHealth } from "./health";
import { closeRuntime } from "./workers";

test("health is 503 while the database is down, which is how the service worker tells an outage", async () => {
  const folder = tempFolder();
  const DATABASE_URL = `postgresql://a0p@localhost/a0p?host=${folder}`;
  const runtime = await wireRuntime(
    readConfig({ DATABASE_URL, A0P_DATA_DIR: folder, A0P_SECRET: "s".repeat(32) }),
  );
  onTestFinished(() => closeRuntime(runtime));
  const reply = await checkHealth(runtime).catch((error) => ERRORS.respond(toAppError(error, runtime)));
  expect(reply.status).toBe(503);
});
