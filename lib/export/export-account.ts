import { findMember } from "@/db/stores/members";
import { decision } from "@/engine/audit/decision";
import type { Redactor } from "@/engine/text/redact";
import { type FileToZip, zipDownload } from "@/lib/archive/write-zip";
import { attachedFiles } from "@/lib/attachments/attached-files";
import { chainLines } from "@/lib/audit/audit-log";
import { binnedFiles, workspaceFiles } from "@/lib/files/all-files";
import { asJsonLines } from "@/lib/http/download";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import type { UserRuntime } from "@/lib/runtime/caller";
import { everything, folder, jsonFile, type Part } from "./parts";
import { tableFiles } from "./tables";

async function readAccount({ db, userId }: UserRuntime) {
  const { id, email, role, createdAt, terms } = (await findMember(db, userId)) ?? {};
  return { id, email, role, createdAt, terms };
}

const PARTS: readonly Part[] = [
  jsonFile("account.json", readAccount),
  everything,
  (user) => [{ path: "audit.jsonl", content: asJsonLines(chainLines(user)) }],
  folder("tables", tableFiles),
  folder("attachments", attachedFiles),
  folder("workspace", workspaceFiles),
  folder("bin", binnedFiles),
];

async function* wholeAccount(user: UserRuntime, redact: Redactor): AsyncGenerator<FileToZip> {
  for (const part of PARTS) yield* part(user, redact);
}

/** All that a0p holds of a user, but for secrets. */
export async function exportAccount(user: UserRuntime): Promise<Response> {
  await user.change((change) => change.audit(decision("account.exported")));
  const { redact } = await resolveSlots(user.runtime, user);
  return zipDownload("a0p-account.zip", wholeAccount(user, redact));
}
