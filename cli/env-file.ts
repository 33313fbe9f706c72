import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { parse } from "dotenv";
import { AppError, messageOf } from "@/engine/errors";
import { ROOT } from "./root";
import { expandHome } from "./settings";

/** Adds the settings in `.env`, or in the file that A0P_ENV_FILE names, to those that `env` lacks. */
export function loadEnvFile(env: Record<string, string | undefined>): void {
  const path = resolve(env.A0P_ENV_FILE || join(ROOT, ".env"));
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
