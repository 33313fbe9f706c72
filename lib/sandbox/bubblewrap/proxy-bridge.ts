import { parseHostName } from "@/lib/network/host-name";
import { setVariables } from "./launch-arguments";

const SOCKET = "/run/proxy.sock";
const PORT = 31_280;

/** Programs know a proxy by its port, so this runs inside the sandbox and joins one to the socket. */
const BRIDGE = `
  process.title = "proxy-bridge";
  net.createServer({ allowHalfOpen: true }, (client) => {
    const proxy = net.connect({ path: "${SOCKET}", allowHalfOpen: true });
    stream.pipeline(client, proxy, () => {});
    stream.pipeline(proxy, client, () => {});
  }).listen(${PORT}, "127.0.0.1", () => console.log("listening"));
`.replace(/\n */g, "");

/** Goes before the command on its first line, and returns once the bridge listens. */
export const START_BRIDGE = `(node -e '${BRIDGE}' &) | read -r _; `;

export function bridgeOptions(socketPath: string, hosts: string[]): string[] {
  const proxy = `http://127.0.0.1:${PORT}`;
  // A server that the command starts stays reachable, unless its name means an approved host.
  const approved = hosts.map((name) => parseHostName(name)?.host);
  const direct = ["localhost", "127.0.0.1"].filter((host) => !approved.includes(host)).join(",");
  return [
    ...["--dir", "/run", "--ro-bind", socketPath, SOCKET],
    ...setVariables({ http_proxy: proxy, https_proxy: proxy, no_proxy: direct }),
    ...setVariables({ HTTP_PROXY: proxy, HTTPS_PROXY: proxy, NO_PROXY: direct, NODE_USE_ENV_PROXY: "1" }),
  ];
}
