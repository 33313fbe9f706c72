import { findBot } from "@/db/stores/surface-bots";
import { AppError } from "@/engine/errors";
import { SURFACE_NAMES, type Surface } from "@/engine/surfaces/surface";
import { readSmallBody } from "@/lib/http/read-json";
import type { Runtime } from "@/lib/runtime/runtime";
import { earsOf } from "./ears";
import { setupOf } from "./setup";

/** Any process stores what it is sent. The one that holds the bot handles it. */
export async function answerWebhook(runtime: Runtime, surface: Surface, request: Request): Promise<Response> {
  const name = SURFACE_NAMES[surface];
  const row = await findBot(runtime.database.db, surface);
  const setup = setupOf(runtime, surface, row);
  if (setup?.mode !== "webhook") throw new AppError("not_configured", `No ${name} bot takes webhooks here.`);
  const self = row?.setupDigest === setup.digest ? row.identity : null;
  if (!self) throw new AppError("unavailable", `The ${name} bot is not connected yet.`, 5);
  const [bot, body] = await Promise.all([runtime.surfaces.open(setup), readSmallBody(request)]);
  return bot.answerWebhook(self, { headers: request.headers, body }, earsOf(runtime, surface, self));
}
