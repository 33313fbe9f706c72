import { casesFor } from "../../../access/cases";
import { furnishFirstUser } from "../../../access/first-user";
import { startIdentityProvider } from "../../../stand-ins/identity-provider";
import { startModel } from "../../../stand-ins/model";
import { startWebSite } from "../../../stand-ins/web-site";
import { startSetUpStripe } from "../../../support/billing";
import { startServer } from "../../../support/server";
import { PASSWORD } from "../../../support/visitor";

const SERVICE_ROOTS = [
  ...["BRAVE", "DISCORD", "GITHUB", "GOOGLE", "HUGGINGFACE", "SLACK", "TELEGRAM", "X"].map(
    (name) => `${name}_API_ROOT`,
  ),
  ...["DUCKDUCKGO_ROOT", "GITHUB_ROOT", "MODAL_SERVER_URL"],
];

/** Settings under which a Node process can reach these addresses and nothing else. */
export const confinedTo = (urls: string[]) => ({
  NODE_OPTIONS: `--import=${new URL("confine-process.js", import.meta.url)}`,
  FUZZ_PORTS: urls.map((url) => new URL(url).port).join(),
});

/** Words that get a request past a check which its schema does not show. */
const wordsFor = (first, site) => ({
  path: ["kept.txt", "their-repo", "their-repo/a.txt", "new/file.txt", "."],
  slot: ["a", first.sharedSlot],
  timezone: ["Europe/Berlin", "Pacific/Kiritimati"],
  cron: ["0 8 * * 1-5", "@daily", "0 0 29 2 *"],
  at: ["2099-01-04T08:00:00Z"],
  email: ["fuzz@example.test"],
  model: ["a0p", "a", "stand-in"],
  handler: [`${site.url}/tool`, "return args", "{{text}}"],
  command: ["true", "echo hello", "exit 3"],
  repo: ["their-repo"],
  tool: ["run_command", "read_file"],
});

/** A server whose owner has one object of every kind, with every outside address on loopback. */
export async function startFuzzStage() {
  const site = await startWebSite(({ url }, response) =>
    response.writeHead(url.length % 2 ? 200 : 404, { "content-type": "application/json" }).end("{}"),
  );
  const [model, provider, stripe] = await Promise.all([
    startModel(undefined, { keep: false, wordByWord: false }),
    startIdentityProvider(),
    startSetUpStripe(),
  ]);
  const server = await startServer({
    env: {
      ...{ ...model.env, ...provider.env, ...stripe.env, A0P_RATE_LIMIT: "0", A0P_ALLOW_HOSTS: site.host },
      ...Object.fromEntries(SERVICE_ROOTS.map((name) => [name, site.url])),
      ...confinedTo([site.url, model.url, provider.env.AUTH_OIDC_ISSUER, stripe.env.STRIPE_API_ROOT]),
    },
  });
  const stop = () =>
    Promise.all([server.stop(), site.close(), model.stop(), provider.stop(), stripe.close()]);
  try {
    const first = await furnishFirstUser(server, model, provider);
    const send = async (method, path, json) => {
      const response = await server.api(path, { method, json });
      if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
      return response.json();
    };
    // These were made with addresses that nothing was meant to use.
    await send("PATCH", `/api/hooks/${first.hook}`, { url: site.url });
    await send("PATCH", `/api/bridge/receivers/${first.receiver}`, { url: site.url });
    await send("PATCH", `/api/agent/slots/${first.slot}`, { baseUrl: site.url });
    await send("DELETE", `/api/push/devices/${first.device}`);
    // The routes that manage members are given one, so that the owner stays.
    const { id: userId } = await send("POST", "/api/admin/users", { email: "member@example.test" });
    const ids = { ...first, userId };
    const words = Object.entries(wordsFor(first, site));

    /** The words for a field, and the ids of the objects that its name suggests. */
    const known = (name) => [
      ...[...words, ...Object.entries(ids)].flatMap(([kind, values]) =>
        name.toLowerCase().includes(kind.toLowerCase()) ? values : [],
      ),
      ...(/^(id|before|after|ref)$/.test(name) ? Object.values(ids) : ["plain"]),
    ];
    return { server, site, known, cases: casesFor(ids, PASSWORD), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}
