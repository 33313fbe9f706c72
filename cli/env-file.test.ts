import { homedir } from "node:os";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "@/tests/support/temp-folder";
import { loadEnvFile } from "./env-file";
import { ROOT } from "./root";

function load(content, given = {}) {
  const folder = tempFolder({ ".env": content });
  const env = { A0P_ENV_FILE: join(folder, ".env"), ...given };
  loadEnvFile(env);
  const { A0P_ENV_FILE: _, ...settings } = env;
  return { folder, settings };
}

const TEXT = 'PORT=4000\n  # HOST=0.0.0.0\na stray line\nexport KEY = "pä$$ #1" # note\nEMPTY=\n';

test.each([
  ["UTF-8", TEXT],
  ["a byte-order mark and CRLF", `\ufeff${TEXT.replaceAll("\n", "\r\n")}`],
  ["UTF-16 LE", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["UTF-16 BE", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
])("reads a file saved with %s", (_, content) => {
  expect(load(content).settings).toEqual({ PORT: "4000", KEY: "pä$$ #1" });
});

test("the environment wins over the file", () => {
  expect(load("PORT=4000\nHOST=::", { PORT: "5000", HOST: "" }).settings).toEqual({ PORT: "5000", HOST: "" });
});

test("a data folder is relative to the file, or to home", () => {
  const { folder, settings } = load("A0P_DATA_DIR=data");
  expect(settings.A0P_DATA_DIR).toBe(join(folder, "data"));
  expect(load("A0P_DATA_DIR=~/a0p").settings.A0P_DATA_DIR).toBe(join(homedir(), "a0p"));
});

test("an unedited copy of the example changes nothing", () => {
  const env = { A0P_ENV_FILE: join(ROOT, ".env.example") };
  loadEnvFile(env);
  expect(Object.keys(env)).toEqual(["A0P_ENV_FILE"]);
});
