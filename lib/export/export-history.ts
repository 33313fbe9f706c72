import { decision } from "@/engine/audit/decision";
import { zipDownload } from "@/lib/archive/write-zip";
import { requireConversation } from "@/lib/chat/require-conversation";
import { download } from "@/lib/http/download";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { asJson } from "./json";
import { asMarkdown, markdownFiles } from "./markdown";
import { everything } from "./parts";
import { allConversations, openForExport } from "./read-conversations";

type Format = "json" | "markdown";

/** Audits the export, and gives what takes out keys that were saved after they had been said. */
async function begin(user: UserRuntime, format: string, conversationId?: string) {
  await user.change((change) =>
    change.audit(decision("history.exported", { conversationId, facts: { format } })),
  );
  return (await resolveSlots(user.runtime, user)).redact;
}

export async function exportHistory(user: UserRuntime, format: Format | "all"): Promise<Response> {
  const redact = await begin(user, format);
  if (format === "all") return zipDownload("a0p-export.zip", everything(user, redact));
  const conversations = allConversations(user, redact);
  return format === "json"
    ? download("a0p-conversations.json", "application/json", asJson(conversations))
    : zipDownload("a0p-conversations.zip", markdownFiles(conversations));
}

export async function exportConversation(user: UserRuntime, id: string, format: Format): Promise<Response> {
  const row = await requireConversation(user, id);
  const conversation = await openForExport(user, row, await begin(user, format, id));
  const words = conversation.heading.title
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z\d]+/g);
  const name = words?.join("-").slice(0, 60) ?? "conversation";
  return format === "json"
    ? download(`${name}.json`, "application/json", asJson([conversation]))
    : download(`${name}.md`, "text/markdown", asMarkdown(conversation));
}
