import { randomUUID } from "node:crypto";
import { listDecisions, readRules } from "@/db/stores/approvals";
import { findOwnConversation } from "@/db/stores/conversations";
import { findToolOutput } from "@/db/stores/entries";
import { readStanding } from "@/db/stores/standing";
import type { Turn } from "@/engine/turn/turn";
import { readForModel } from "@/lib/chat/read-for-model";
import { hookPorts } from "@/lib/hooks/hook-ports";
import type { UserRuntime } from "@/lib/runtime/caller";
import { systemClock } from "@/lib/runtime/system-clock";
import type { ToolContext } from "@/lib/tools/context";
import { TOOLS } from "@/lib/tools/registry";
import { turnLedger } from "./turn-ledger";
import type { TurnMaterial } from "./turn-material";

type Given = Pick<Turn, "id" | "conversationId" | "model" | "journal" | "signal" | "isSteered">;

/** Connects the engine's ports to this user's stores, workspace and tools. */
export function wireTurn(user: UserRuntime, material: TurnMaterial, given: Given): Turn<ToolContext> {
  const { runtime, userId } = user;
  const { history, hasEarlier, brief, settings, redact, isOwner } = material;
  const { id, conversationId } = given;
  const files = new Map<string, ReturnType<typeof readForModel>>();

  return {
    ...given,
    history,
    hasEarlier,
    brief,
    cause: "chat",
    hooks: material.hooks ? hookPorts(user, redact) : undefined,
    settings,
    ...turnLedger(user, given.journal, material),
    redact,
    tools: TOOLS,
    clock: systemClock,
    newId: () => randomUUID().replaceAll("-", ""),
    reportFault: (error) => runtime.log("A tool failed", error),

    async readPolicy() {
      const [{ halt, settings }, conversation, rules, decisions] = await Promise.all([
        readStanding(user),
        findOwnConversation(user, conversationId),
        readRules(user),
        listDecisions(user, { id, conversationId }),
      ]);
      const role = isOwner ? "owner" : "member";
      return {
        role,
        halted: halt !== undefined,
        marked: conversation?.marked ?? true,
        settings,
        rules,
        decisions,
      };
    },

    readFile(part) {
      const content = files.get(part.attachmentId) ?? readForModel(user, part, redact);
      files.set(part.attachmentId, content);
      return content;
    },

    toolContext: (signal) => ({
      signal,
      env: runtime.config.env,
      network: runtime.network,
      commandTimeoutMs: settings.commandSeconds * 1000,
      tools: TOOLS,
      sandbox: runtime.sandbox,
      workspace: () => runtime.storage.workspace(userId),
      storedOutput: (outputId) => findToolOutput(user, conversationId, outputId),
    }),
  };
}
