import { readMcpServers } from "@/db/stores/mcp";
import { readBots } from "@/db/stores/surface-bots";
import { findOwner } from "@/db/stores/users";
import { SERVICE_NAMES, SERVICES } from "@/engine/connections/connection";
import { AppError } from "@/engine/errors";
import { SURFACE_NAMES, SURFACES } from "@/engine/surfaces/surface";
import { createRedactor } from "@/engine/text/redact";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import { runtimeFor, type UserRuntime } from "@/lib/runtime/caller";
import type { Config } from "@/lib/runtime/config";
import { wireRuntime } from "@/lib/runtime/create-runtime";
import type { Runtime } from "@/lib/runtime/runtime";
import { closeRuntime } from "@/lib/runtime/workers";
import { checkBackups } from "./backups";
import { checkGrant, checkMcpServer } from "./connections";
import type { Rows } from "./database";
import { about, attempt, type Finding } from "./finding";
import { checkInstanceKey, checkModels } from "./keys";
import { checkSandbox } from "./machine";
import { checkBlob, checkBot, checkInngest, checkStripe } from "./services";

async function ownersChecks(owner: UserRuntime) {
  const servers = (await readMcpServers(owner)).filter(({ enabled }) => enabled);
  return [
    ...SERVICES.map((service) => attempt(SERVICE_NAMES[service], () => checkGrant(owner, service))),
    ...servers.map((server) => attempt(`MCP ${server.name}`, () => checkMcpServer(owner, server))),
    attempt("Backups", () => checkBackups(owner)),
  ];
}

async function checkAll(runtime: Runtime, rows: Rows): Promise<Finding[]> {
  const { db } = runtime.database;
  const readsRows = rows === "current";
  const key =
    readsRows || rows === "older" ? await attempt("Instance key", () => checkInstanceKey(runtime, rows)) : [];
  const user = readsRows ? await findOwner(db) : undefined;
  if (readsRows && !user)
    key.push(about("Owner").warn("There is no account yet.", "Open the link that `a0p start` prints."));
  const owner = user && runtimeFor(runtime, user.id);
  const bots = readsRows ? await readBots(db) : [];
  const { slots, redact } = owner
    ? await resolveSlots(runtime, owner)
    : { slots: runtime.environmentSlots, redact: createRedactor(runtime.secrets) };
  const found = await Promise.all([
    key,
    attempt("Sandbox", () => checkSandbox(runtime)),
    attempt("Models", () => checkModels(runtime, slots, rows)),
    ...SURFACES.map((surface) =>
      attempt(SURFACE_NAMES[surface], () =>
        checkBot(
          runtime,
          surface,
          bots.find((row) => row.surface === surface),
        ),
      ),
    ),
    attempt("Stripe", () => checkStripe(runtime)),
    attempt("Inngest", () => checkInngest(runtime)),
    attempt("Blob", () => checkBlob(runtime)),
    ...(owner ? await ownersChecks(owner) : []),
  ]);
  return found.flat().map((finding) => ({ ...finding, text: redact(finding.text) }));
}

/** With no rows to read, only what the settings name is checked, and the database is left alone. */
export async function checkRuntime(config: Config, rows: Rows): Promise<Finding[]> {
  const runtime = await wireRuntime(config);
  // Such as when an MCP server asks for a sign-in, which a0p would otherwise note.
  runtime.database.change = () =>
    Promise.reject(new AppError("conflict", "It refuses what a0p has stored for it."));
  return checkAll(runtime, rows).finally(() => closeRuntime(runtime));
}
