import { createHmac } from "node:crypto";
import type { BotRow } from "@/db/stores/surface-bots";
import { AppError } from "@/engine/errors";
import { type BotMode, SURFACE_NAMES, SURFACES, type Surface } from "@/engine/surfaces/surface";
import { readWebAddress } from "@/lib/auth/origin";
import type { Environment } from "@/lib/runtime/config";
import type { Runtime } from "@/lib/runtime/runtime";
import { CHAT_APPS } from "../apps";
import type { BotSetup } from "../bot";

/** What the owner chose. `origin` is where the app reaches a0p. */
export interface Chosen {
  mode: BotMode;
  values: Record<string, string>;
  origin?: string;
  /** So that whichever process holds the bot connects again, also if it was saved as it was. */
  savedAt?: number;
}

export interface Setup extends BotSetup {
  surface: Surface;
  source: "saved" | "environment";
  /** Changes with anything that a connection would have to be made again for. */
  digest: string;
  /** On a serverless host, where nobody holds the bot for most of the time. */
  inShifts?: boolean;
}

const WEBHOOK_ORIGIN = "A0P_CHAT_WEBHOOK_ORIGIN";

export const webhookUrlOf = (origin: string, surface: Surface) => `${origin}/api/surfaces/${surface}/webhook`;

const apiRootOf = (env: Environment, surface: Surface) =>
  readWebAddress(env, CHAT_APPS[surface].apiRootEnv)?.href.replace(/\/+$/, "");

/** A saved token opens only for the server that it was saved for. */
export const botBinding = (env: Environment, surface: Surface) =>
  `bot:${surface}:${apiRootOf(env, surface) ?? ""}`;

export const missingFields = (surface: Surface, { mode, values }: Chosen) =>
  CHAT_APPS[surface].fields.filter(({ name, modes }) => modes.includes(mode) && !values[name]);

function chosenByEnvironment(env: Environment, surface: Surface): Chosen | undefined {
  const given = CHAT_APPS[surface].fields.flatMap((field) => {
    const value = env[field.env]?.trim();
    return value ? [[field.name, value] as const] : [];
  });
  const origin = readWebAddress(env, WEBHOOK_ORIGIN)?.origin;
  return given.length > 0
    ? { mode: origin ? "webhook" : "connect", values: Object.fromEntries(given), origin }
    : undefined;
}

/** Half a set-up stops the start, since the bot would otherwise stay silent with no reason given. */
export function checkBotEnvironment(env: Environment): void {
  for (const surface of SURFACES) {
    apiRootOf(env, surface);
    const chosen = chosenByEnvironment(env, surface);
    const [missing] = chosen ? missingFields(surface, chosen) : [];
    if (missing)
      throw new AppError("invalid", `${missing.env}: is not set (${SURFACE_NAMES[surface]} needs it too)`);
  }
}

export const sealChosen = ({ keys, config }: Runtime, surface: Surface, chosen: Chosen) =>
  keys.seal(JSON.stringify(chosen), botBinding(config.env, surface));

export function toSetup(
  { config }: Runtime,
  surface: Surface,
  chosen: Chosen,
  source: Setup["source"],
): Setup {
  const { mode, values, origin, savedAt } = chosen;
  const apiRoot = apiRootOf(config.env, surface);
  const webhookUrl = mode === "webhook" && origin ? webhookUrlOf(origin, surface) : undefined;
  const keyed = (purpose: string, ...parts: unknown[]) =>
    createHmac("sha256", config.secret)
      .update(JSON.stringify([purpose, surface, ...parts]))
      .digest("base64url");
  const digest = keyed("bot-setup", mode, values, apiRoot, webhookUrl, savedAt);
  const secret = keyed("bot-webhook", values);
  return { surface, source, mode, values, apiRoot, webhookUrl, digest, secret, inShifts: config.serverless };
}

/** What the owner saved, or else what the environment sets. */
export function setupOf(runtime: Runtime, surface: Surface, row: BotRow | undefined): Setup | undefined {
  const { env } = runtime.config;
  const saved = row?.sealedSetup && runtime.keys.unseal(row.sealedSetup, botBinding(env, surface));
  if (saved) return toSetup(runtime, surface, JSON.parse(saved), "saved");
  const chosen = chosenByEnvironment(env, surface);
  return chosen && toSetup(runtime, surface, chosen, "environment");
}
