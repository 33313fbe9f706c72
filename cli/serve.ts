import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { report } from "./bootstrap/progress";
import { ensureBuild } from "./build";
import { instanceKey, lockDataFolder, secondKeySetting } from "./data-folder";
import type { Lifetime } from "./lifetime";
import { startPrivatePostgres } from "./postgres/private-postgres";
import { ROOT } from "./root";
import { banner, localUrl } from "./server/banner";
import { withDirectRoutes } from "./server/direct-routes";
import { withFirstScripts } from "./server/first-scripts";
import { listen } from "./server/http-server";
import { appStarted, startNextApp } from "./server/next-app";
import { explainWrongMethods } from "./server/wrong-method";
import type { Settings } from "./settings";

interface ServeOptions extends Settings {
  dev?: boolean;
  anyPortIfBusy?: boolean;
}

/** Brings a0p up, quickest checks first, and resolves once it is serving. */
export async function serve(options: ServeOptions, lifetime: Lifetime): Promise<void> {
  const { dataDir, dev = false } = options;
  const { signal, defer, unlessStopped } = lifetime;

  const lock = options.sharedData ? undefined : await lockDataFolder(dataDir);
  defer(() => lock?.release());
  const announceLeaving = () => lock?.announce({ state: "leaving" });
  signal.addEventListener("abort", announceLeaving);

  const { server, address, open } = await listen(options).catch((error: unknown) => {
    if (!options.anyPortIfBusy) throw error;
    return listen({ ...options, port: 0 });
  });
  signal.addEventListener("abort", () => server.close());
  defer(() => server.closeAllConnections());
  lock?.announce({ url: localUrl(address) });

  const secret = options.secret ?? instanceKey(dataDir);
  const databaseUrl = options.databaseUrl ?? (await privateDatabase(dataDir, lifetime));
  if (!dev) await ensureBuild(signal);
  signal.throwIfAborted();

  Object.assign(
    process.env,
    { DATABASE_URL: databaseUrl, A0P_DATA_DIR: dataDir, A0P_SECRET: secret },
    // As bound: the settings may hold a host's name, or a port that was taken.
    { HOST: address.address, PORT: String(address.port) },
    secondKeySetting(dataDir),
  );
  const next = await unlessStopped(startNextApp(server, localUrl(address), dev));
  defer(next.close);
  const app = await unlessStopped(appStarted());
  defer(() => app.stop());
  lifetime.drainWith(() => {
    announceLeaving();
    return app.drain();
  });

  const handle = explainWrongMethods(next.handle);
  // Only Next reloads a changed route.
  open(dev ? handle : withDirectRoutes(app.directRoutes, withFirstScripts(join(ROOT, ".next"), handle)));
  const purpose = "Set up the owner account with this one-time link:";
  const firstLink = app.setupPath ? { purpose, path: app.setupPath } : undefined;
  const colour = Boolean(process.stdout.isTTY);
  console.log(banner({ bound: address, interfaces: networkInterfaces, dataDir, firstLink, colour }));
}

async function privateDatabase(dataDir: string, { defer }: Lifetime): Promise<string> {
  const postgres = await startPrivatePostgres({ dataDir, report, freshLog: true });
  defer(postgres.stop);
  return postgres.url;
}
