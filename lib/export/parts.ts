import { listAllProposals } from "@/db/stores/proposals";
import type { Redactor } from "@/engine/text/redact";
import { redactJson } from "@/engine/text/redact-json";
import type { FileToZip } from "@/lib/archive/write-zip";
import { exportAutomations } from "@/lib/automation/automations";
import { exportBilling } from "@/lib/billing/export";
import { listPresets } from "@/lib/brain/presets";
import { listCallers } from "@/lib/bridge/callers";
import { listReceivers } from "@/lib/bridge/receivers";
import { listCustomTools } from "@/lib/custom-tools/custom-tools";
import { listDiscoveries } from "@/lib/discoveries/discoveries";
import { readFacts } from "@/lib/facts/facts";
import { readHeartbeat } from "@/lib/heartbeat/heartbeat";
import { hubRunFiles } from "@/lib/hub/export-hub";
import { listLineUps } from "@/lib/hub/line-ups";
import { exportRuns } from "@/lib/jobs/export-runs";
import { listMachines } from "@/lib/machines/open-machine";
import { listMcpServers } from "@/lib/mcp/views";
import { listRegistry } from "@/lib/model-registry/registry";
import { exportInbox } from "@/lib/notifications/inbox";
import { readStored } from "@/lib/resolver/stored-bindings";
import type { UserRuntime } from "@/lib/runtime/caller";
import { listSchedules } from "@/lib/schedules/views";
import { exportSeeds } from "@/lib/seeds/export-seeds";
import { filesOfAll } from "@/lib/skills/export-skills";
import { listLinks } from "@/lib/surfaces/accounts/links";
import { exportHistory } from "@/lib/terminal/history";
import { listTraits } from "@/lib/traits/traits";
import { exportSources } from "@/lib/transcripts/reports";
import { asJson } from "./json";
import { markdownFiles } from "./markdown";
import { allConversations } from "./read-conversations";

export type Part = (user: UserRuntime, redact: Redactor) => AsyncIterable<FileToZip> | Iterable<FileToZip>;

const FACTS_AT_ONCE = 500;

export const jsonFile = (path: string, read: (user: UserRuntime) => Promise<unknown>): Part =>
  async function* (user, redact) {
    yield { path, content: `${JSON.stringify(redactJson(await read(user), redact), null, 2)}\n` };
  };

export const folder = (name: string, part: Part): Part =>
  async function* (user, redact) {
    for await (const file of part(user, redact)) yield { ...file, path: `${name}/${file.path}` };
  };

async function allFacts(user: UserRuntime) {
  const facts = [];
  for (let before: string | undefined; ; before = facts.at(-1)?.id) {
    const page = await readFacts(user, { before, limit: FACTS_AT_ONCE });
    if (page.length === 0) return facts;
    facts.push(...page);
  }
}

/** What "everything" is. */
const PARTS: readonly Part[] = [
  (user, redact) => [{ path: "conversations.json", content: asJson(allConversations(user, redact)) }],
  folder("conversations", (user, redact) => markdownFiles(allConversations(user, redact))),
  jsonFile("facts.json", allFacts),
  jsonFile("seeds.json", exportSeeds),
  jsonFile("code-proposals.json", listAllProposals),
  jsonFile("traits.json", listTraits),
  jsonFile("places.json", readStored),
  jsonFile("custom-tools.json", listCustomTools),
  jsonFile("mcp-servers.json", listMcpServers),
  jsonFile("brain-presets.json", listPresets),
  jsonFile("model-registry.json", listRegistry),
  jsonFile("transcript-reports.json", exportSources),
  jsonFile("automations.json", exportAutomations),
  jsonFile("runs.json", exportRuns),
  jsonFile("notifications.json", exportInbox),
  jsonFile("schedules.json", listSchedules),
  jsonFile("heartbeat.json", async (user) => ({
    ...(await readHeartbeat(user)),
    drafts: await listDiscoveries(user),
  })),
  jsonFile("bridge.json", async (user) => ({
    receivers: await listReceivers(user),
    callers: await listCallers(user),
  })),
  jsonFile("chat-accounts.json", listLinks),
  jsonFile("terminal.json", exportHistory),
  jsonFile("machines.json", listMachines),
  jsonFile("billing.json", exportBilling),
  folder("skills", filesOfAll),
  jsonFile("hub-line-ups.json", listLineUps),
  folder("hub", hubRunFiles),
];

export async function* everything(user: UserRuntime, redact: Redactor): AsyncGenerator<FileToZip> {
  for (const part of PARTS) yield* part(user, redact);
}
