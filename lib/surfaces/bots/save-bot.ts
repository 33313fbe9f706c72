import { findBot, saveBot } from "@/db/stores/surface-bots";
import { decision } from "@/engine/audit/decision";
import { AppError } from "@/engine/errors";
import { isSurfaceFault } from "@/engine/surfaces/fault";
import { SURFACE_NAMES, type Surface } from "@/engine/surfaces/surface";
import type { Caller } from "@/lib/runtime/caller";
import { CHAT_APPS } from "../apps";
import type { BotRequest } from "../schemas";
import { NEEDS_WEBHOOK } from "./in-shifts";
import { type Chosen, missingFields, type Setup, sealChosen, setupOf, toSetup } from "./setup";

function checkValues(surface: Surface, given: Record<string, string>): void {
  for (const [name, value] of Object.entries(given)) {
    const field = CHAT_APPS[surface].fields.find((each) => each.name === name);
    if (!field) throw new AppError("invalid", `${SURFACE_NAMES[surface]} takes no value named "${name}".`);
    if (field.shape && !field.shape.pattern.test(value))
      throw new AppError("invalid", `${field.label}: that is not one. It should ${field.shape.words}.`);
  }
}

function checkOrigin({ mode, webhookUrl, apiRoot, surface, inShifts }: Setup): void {
  if (inShifts && mode === "connect") throw new AppError("invalid", NEEDS_WEBHOOK);
  // A server of the owner's own may call any address.
  if (mode === "connect" || apiRoot || webhookUrl?.startsWith("https:")) return;
  throw new AppError(
    "invalid",
    `${SURFACE_NAMES[surface]} calls only a public https address. Open a0p at one, or choose the way that needs none.`,
  );
}

async function identify(setup: Setup) {
  try {
    const bot = await CHAT_APPS[setup.surface].open(setup);
    const identity = await bot.identify();
    await bot.tryValues?.();
    return identity;
  } catch (error) {
    if (!isSurfaceFault(error)) throw error;
    throw new AppError(
      error.kind === "unusable" ? "invalid" : "upstream",
      `Nothing was saved. ${error.message}`,
    );
  }
}

/** Saves a bot once its app has accepted the token. A value that is left out stays. `origin` is where a0p is reached. */
export async function setUpBot(
  owner: Caller,
  surface: Surface,
  request: BotRequest,
  origin: string,
): Promise<void> {
  const { runtime } = owner;
  const given = Object.fromEntries(Object.entries(request.values).filter(([, value]) => value));
  checkValues(surface, given);
  const row = await findBot(owner.db, surface);
  const chosen: Chosen = {
    mode: request.mode,
    values: { ...setupOf(runtime, surface, row)?.values, ...given },
    origin,
    savedAt: Date.now(),
  };
  const [missing] = missingFields(surface, chosen);
  if (missing) throw new AppError("invalid", `${missing.label}: is needed.`);
  const setup = toSetup(runtime, surface, chosen, "saved");
  checkOrigin(setup);
  const identity = await identify(setup);

  await owner.change((change) => {
    saveBot(change, surface, {
      sealedSetup: sealChosen(runtime, surface, chosen),
      setupDigest: setup.digest,
      identity,
    });
    change.audit(decision("bot.saved", { facts: { surface, mode: chosen.mode } }));
  });
  await runtime.surfaces.reconnect();
}

/** Linked accounts stay, for the next bot. One that the environment sets takes over. */
export async function removeBot(owner: Caller, surface: Surface): Promise<void> {
  const setup = setupOf(owner.runtime, surface, await findBot(owner.db, surface));
  if (setup?.source === "environment") {
    const names = CHAT_APPS[surface].fields.map(({ env }) => env).join(", ");
    throw new AppError(
      "conflict",
      `The environment sets this bot. Remove ${names} there, and start a0p again.`,
    );
  }
  await owner.change((change) => {
    saveBot(change, surface, { sealedSetup: null, setupDigest: null, identity: null });
    if (setup) change.audit(decision("bot.removed", { facts: { surface } }));
  });
  await owner.runtime.surfaces.reconnect();
}
