import { findOauthApp, putOauthApp } from "@/db/stores/connections";
import { SERVICE_NAMES, type Service } from "@/engine/connections/connection";
import { AppError } from "@/engine/errors";
import type { UserRuntime } from "@/lib/runtime/caller";
import type { Runtime } from "@/lib/runtime/runtime";
import type { OauthApp } from "./providers/provider";

export const appBinding = (service: Service, clientId: string) => `oauth-app:${service}:${clientId}`;

/** One that the owner saved on the page comes before the environment's. */
export async function findApp({ config, database, keys }: Runtime, service: Service) {
  const saved = await findOauthApp(database.db, service);
  const prefix = service.toUpperCase();
  const clientId = saved?.clientId ?? config.env[`${prefix}_CLIENT_ID`];
  const clientSecret = saved
    ? keys.unseal(saved.sealedSecret, appBinding(service, saved.clientId))
    : config.env[`${prefix}_CLIENT_SECRET`];
  return clientId && clientSecret ? { clientId, clientSecret, isSaved: !!saved } : undefined;
}

export async function requireApp(runtime: Runtime, service: Service): Promise<OauthApp> {
  const app = await findApp(runtime, service);
  if (app) return app;
  throw new AppError(
    "not_configured",
    `The owner has not set up an OAuth app for ${SERVICE_NAMES[service]}. Account → Connections shows them how.`,
  );
}

/** Null removes the one that was saved. */
export function saveApp(
  { runtime, change }: UserRuntime,
  service: Service,
  app: OauthApp | null,
): Promise<void> {
  const sealed = app && {
    clientId: app.clientId,
    sealedSecret: runtime.keys.seal(app.clientSecret, appBinding(service, app.clientId)),
  };
  return change((commit) => {
    putOauthApp(commit, service, sealed);
    const action = app ? "connection.app_saved" : "connection.app_removed";
    commit.audit({ type: "decision", action, actor: "user", facts: { service } });
  });
}
