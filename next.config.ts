import type { NextConfig } from "next";

const root = import.meta.dirname;

const config: NextConfig = {
  turbopack: { root },
  outputFileTracingRoot: root,
  poweredByHeader: false,
  // Otherwise a NextRequest turns 127.0.0.1 into localhost, and sign-in returns to a host without its cookies.
  skipProxyUrlNormalize: true,
  // `npm run check` owns type checking; repeating it here would only slow the first start.
  typescript: { ignoreBuildErrors: true },
  redirects: async () => [{ source: "/console", destination: "/console/workflow", permanent: false }],
  serverExternalPackages: ["pg", "just-bash", "undici"],
};

export default config;
