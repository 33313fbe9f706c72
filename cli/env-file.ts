import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parse } from "dotenv";
import envPaths from "env-paths";
import { AppError, messageOf } from "@/engine/errors";
import { isCheckout } from "./bootstrap/sources";
import { PACKAGE } from "./root";
import { expandHome } from "./settings";

/** An update replaces an installed package, and a `.env` in the current folder is another program's. */
export function envFilePath(env: Record<string, string | undefined>): string {
  const hasOwn = isCheckout(PACKAGE) || existsSync(join(PACKAGE, ".env"));
  const folder = hasOwn ? PACKAGE : envPaths("a0p", { suffix: "" }).config;
  return resolve(env.A0P_ENV_FILE || join(folder, ".env"));
}

/** Adds the settings in `.env`, or in the file that A0P_ENV_FILE names, to those that `env` lacks. */
export function loadEnvFile(env: Record<string, string | undefined>): void {
  const path = envFilePath(env);
  if (!env.A0P_ENV_FILE && !existsSync(path)) return;
  const settings = parse(readText(path));
  // The same file must mean the same folder, wherever the command is run.
  if (settings.A0P_DATA_DIR)
    settings.A0P_DATA_DIR = resolve(dirname(path), expandHome(settings.A0P_DATA_DIR));
  for (const [name, value] of Object.entries(settings)) if (value) env[name] ??= value;
}

function readText(path: string): string {
  try {
    const bytes = readFileSync(path);
    const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
    return new TextDecoder(encoding).decode(bytes);
  } catch (error) {
    throw new AppError("invalid", `The settings file ${path} cannot be read: ${messageOf(error)}`);
  }
}
