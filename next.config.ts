import type { NextConfig } from "next";
import { SECURITY_HEADERS } from "./lib/http/security-headers";
import { filesToShip } from "./lib/serverless/files-to-ship";

const root = import.meta.dirname;

const config: NextConfig = {
  turbopack: { root },
  outputFileTracingRoot: root,
  poweredByHeader: false,
  // Otherwise a NextRequest turns 127.0.0.1 into localhost, and sign-in returns to a host without its cookies.
  skipProxyUrlNormalize: true,
  // `npm run check` owns type checking; repeating it here would only slow the first start.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    // Loading every page at once would hold up the first requests after a start, and keep unused pages in memory.
    preloadEntriesOnStart: false,
    // An installed package may be read-only.
    isrFlushToDisk: false,
    // The server never reads them, and they are most of what a build writes.
    turbopackSourceMaps: process.env.NODE_ENV !== "production",
    // A build is made once for each version, so its cache would be 300 MB that is seldom read.
    turbopackFileSystemCacheForBuild: false,
  },
  headers: async () => [
    { source: "/:path*", headers: Object.entries(SECURITY_HEADERS).map(([key, value]) => ({ key, value })) },
  ],
  redirects: async () => [{ source: "/console", destination: "/console/workflow", permanent: false }],
  serverExternalPackages: [
    "pg",
    "just-bash",
    "undici",
    "graphile-worker",
    "inngest",
    "ssh2",
    "modal",
    "googleapis",
    "isomorphic-git",
    "@nangohq/node",
    "grammy",
    "@slack/web-api",
    "@discordjs/rest",
    "ws",
    "stripe",
    "prom-client",
    "@vercel/blob",
    "@vercel/postgres",
  ],
};

export default async (): Promise<NextConfig> =>
  process.env.VERCEL ? { ...config, outputFileTracingIncludes: { "/*": await filesToShip(root) } } : config;
