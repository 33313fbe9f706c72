import { runningServerUrl } from "@/cli/data-folder";
import { loadEnvFile } from "@/cli/env-file";
import { readSettings } from "@/cli/settings";
import { AppError, isAppError } from "@/engine/errors";
import { localToken } from "./local-token";
import { openServer, type Server } from "./server";

async function signIn(url: string, token: string): Promise<Server> {
  if (!/^[!-~]+$/.test(token))
    throw new AppError("unauthenticated", "The token holds a character that no token has. Copy it again.");
  const server = openServer(url, token);
  await server.read("/api/auth/user");
  return server;
}

function originOf(address: string): string {
  const url = URL.parse(address);
  if (url?.protocol === "http:" || url?.protocol === "https:") return url.origin;
  throw new AppError("invalid", `The address must start with https:// or http://, not "${address}".`);
}

/** The server that was named, or else the one on this machine's data folder. Only that one gets the folder's token. */
export async function connect(options: { url?: string; token?: string }): Promise<Server> {
  const { env } = process;
  loadEnvFile(env);
  const named = options.url || env.A0P_URL;
  const token = (options.token || env.A0P_TOKEN)?.trim();
  if (named && token) return signIn(originOf(named), token);

  const { dataDir } = readSettings(env);
  const url = await runningServerUrl(dataDir);
  if (named && originOf(named) !== (url && originOf(url)))
    throw new AppError(
      "unauthenticated",
      "Another server needs a token: give --token, or set A0P_TOKEN. Make one under Account.",
    );
  if (!url) {
    throw new AppError(
      "unavailable",
      `a0p is not running on the data folder ${dataDir}.\nStart it with \`a0p start\`, or name another server with --url and --token.`,
    );
  }
  if (token) return signIn(url, token);
  const kept = await localToken(dataDir);
  return signIn(url, kept).catch(async (error) => {
    if (!isAppError(error) || error.code !== "unauthenticated") throw error;
    return signIn(url, await localToken(dataDir, kept));
  });
}
