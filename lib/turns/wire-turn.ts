import { randomUUID } from "node:crypto";
import type { Scope } from "@/db/scope";
import { listDecisions, readRules } from "@/db/stores/approvals";
import { findOwnConversation } from "@/db/stores/conversations";
import { listAttached } from "@/db/stores/entries";
import { readStanding } from "@/db/stores/standing";
import { rootOf } from "@/engine/agents/agent-turn";
import { toolWeight } from "@/engine/bandit/tool-weight";
import { readChoice } from "@/engine/brain/choice";
import { toMicros } from "@/engine/budget/budget";
import type { Ledger } from "@/engine/budget/ledger";
import { AppError } from "@/engine/errors";
import { asAmended } from "@/engine/hooks/amend-history";
import { barOf, barredSkills, whyBarred } from "@/engine/resolver/bar";
import { refusalAloud } from "@/engine/resolver/in-room";
import { narrow, permits } from "@/engine/resolver/narrow";
import { recordOf } from "@/engine/resolver/place-record";
import { surroundingsOf } from "@/engine/skills/domains";
import { toolsOfRound } from "@/engine/tools/for-model";
import { askAside } from "@/engine/turn/ask-aside";
import { chargedTo, payFrom } from "@/engine/turn/charges";
import { giveNotice, type Turn } from "@/engine/turn/turn";
import { findPreset } from "@/lib/brain/presets";
import { readForModel } from "@/lib/chat/read-for-model";
import { toolsInCodeMode } from "@/lib/code/code-turn";
import { requireRoom } from "@/lib/files/quota";
import { hookPorts } from "@/lib/hooks/hook-ports";
import { type Held, inItsMode, resolveTurn } from "@/lib/resolver/resolve-turn";
import { bindingsAt } from "@/lib/resolver/stored-bindings";
import type { UserRuntime } from "@/lib/runtime/caller";
import { explainOutage } from "@/lib/runtime/explain-outage";
import { systemClock } from "@/lib/runtime/system-clock";
import { guardedSandbox } from "@/lib/sandbox/guarded-sandbox";
import { askMeaning } from "@/lib/search/ask-meaning";
import { recallsByMeaning } from "@/lib/search/recall";
import { savingFiles } from "@/lib/storage/saving-tool";
import type { ToolContext } from "@/lib/tools/context";
import { toolsIn, withAdded } from "@/lib/tools/registry";
import { readEngine } from "@/lib/triad/read-engine";
import { closeLostCalls } from "@/lib/undo/record-changes";
import { undoable } from "@/lib/undo/undoable";
import { lookUp } from "./look-up";
import { storedOutput } from "./stored-output";
import type { Lease } from "./transitions";
import type { TurnMaterial } from "./turn-material";

type Given = Pick<Turn, "journal" | "signal" | "isSteered" | "relief" | "ledger" | "budget">;

/** What a turn knows before it runs: its material, as far as the resolver lets its place have it. */
export function viewOf(held: Held & Pick<Lease, "id" | "slot">, material: TurnMaterial) {
  const { id, conversationId, slot, charter } = held;
  const { history, summary, hasEarlier, models, redact } = material;
  const resolution = material.resolution ?? resolveTurn(held, material);
  const { brief, settings, engineState } = narrow(inItsMode(material), resolution, material.bound);
  const tools = toolsIn(resolution, charter, material.addedTools);
  return {
    ...{ id, conversationId, history, hasEarlier, brief, settings, models, engineState, redact },
    resolution,
    place: recordOf(resolution, held.surface),
    catalogue: { ...material.catalogue, barred: barredSkills(resolution) },
    summarised: { latest: summary },
    // Work that nobody watches takes a preset only by name.
    ...readChoice(slot, charter ? undefined : (brief.presetId ?? engineState.defaultPreset)),
    cause: "chat" as const,
    tools: brief.repo ? toolsInCodeMode(tools, history, brief.repo) : tools,
    clock: systemClock,
  };
}

/** A refusal is told to the model and shown under the answer. */
const inRoom = (ledger: Ledger): Ledger => ({
  ...ledger,
  async reserve(claim) {
    const reservation = await ledger.reserve(claim);
    return "refusal" in reservation
      ? { ...reservation, refusal: refusalAloud(reservation.refusal) }
      : reservation;
  },
});

const readForSentinels = (scope: Scope, turn: Lease) =>
  Promise.all([
    readStanding(scope),
    findOwnConversation(scope, turn.conversationId),
    readRules(scope),
    listDecisions(scope, turn),
  ]);

/** Connects the engine's ports to this user's stores, workspace and tools. */
export function wireTurn(
  user: UserRuntime,
  lease: Lease,
  material: TurnMaterial,
  given: Given,
): Turn<ToolContext> {
  const { runtime, userId } = user;
  const { redact, isOwner } = material;
  const { id, conversationId } = lease;
  const files = new Map<string, ReturnType<typeof readForModel>>();

  const ledger = material.brief.room ? inRoom(given.ledger) : given.ledger;
  const turn = { ...viewOf(lease, material), ...given, ledger };
  const { settings, engineState } = turn;
  /** As the tool door last found them. */
  let { resolution } = turn;
  let { bound, terms } = material;

  async function meaningFor(asker: Parameters<typeof chargedTo>[0], query: string, signal: AbortSignal) {
    const payer = { ledger: chargedTo(asker), signal, conversationId };
    const { meaning, notice } = await askMeaning(runtime, material, query, payer);
    if (notice && !signal.aborted) giveNotice(asker, { level: "hmmm", code: "words_alone", text: notice });
    return meaning;
  }

  // At once, so that as little as possible of what happens after a crash is put down to the turn.
  if (lease.takeovers > 0) {
    closeLostCalls(user, (turnId) => turnId === id).catch((error) =>
      runtime.log("Recording changes failed", error),
    );
  }

  const { presetId } = turn;
  return {
    ...turn,
    tools: turn.tools.map(undoable).map(savingFiles),
    findPreset: presetId === undefined ? undefined : () => findPreset(user, presetId),
    lookup: {
      found: material.atHand,
      async find(request, guidance) {
        const meaning =
          guidance || !recallsByMeaning(settings) ? undefined : await meaningFor(turn, request, turn.signal);
        return lookUp(user, { ...turn, request, guidance, meaning, surroundings: surroundingsOf(turn) });
      },
    },
    hooks: material.hooks ? { ...hookPorts(user, redact), quiet: !permits(resolution, "hooks") } : undefined,
    newId: () => randomUUID().replaceAll("-", ""),
    reportFault: (error) => runtime.log("A tool failed", error),
    explainFault: (error) => explainOutage(error)?.message,

    async readPolicy(also) {
      const [[standing, conversation, rules, decisions], engine] = await Promise.all([
        runtime.database.together((db) => readForSentinels({ ...user, db }, lease)),
        also.engine ? readEngine(user) : undefined,
      ]);
      const { halt, settings, bindingsStamp, terms: latestTerms } = standing;
      const latest = await bindingsAt(user, bindingsStamp);
      if (latest !== bound || String(latestTerms?.barredTools) !== String(terms?.barredTools)) {
        [bound, terms] = [latest, latestTerms];
        resolution = resolveTurn(lease, { ...material, bound, terms });
      }
      const role = isOwner ? "owner" : "member";
      return {
        role,
        halted: halt !== undefined,
        marked: conversation?.marked ?? true,
        confidential: conversation?.confidential,
        settings,
        engine,
        bar: barOf(resolution, withAdded(material.addedTools)),
        rules,
        decisions,
      };
    },

    readFile(part, asText) {
      const key = `${part.attachmentId}${asText ? " as text" : ""}`;
      const content = files.get(key) ?? readForModel(user, part, redact, asText);
      files.set(key, content);
      return content;
    },

    toolContext: (signal, caller, callId) => ({
      signal,
      callId,
      user,
      conversationId,
      turnId: id,
      runId: lease.charter?.runId,
      surface: lease.surface ?? undefined,
      answerSoFar: () => rootOf(caller).journal.parts,
      env: runtime.config.env,
      network: runtime.network,
      tools: toolsOfRound(caller.tools, caller.journal.parts),
      commandTimeoutMs: turn.settings.commandSeconds * 1000,
      toolWeight: (name) => toolWeight(settings, engineState.bandit ?? [], name),
      sandbox: () => guardedSandbox(user, settings),
      resolution,
      // A tool of another family may take a file from it, as a mail does for an attachment.
      async workspace() {
        const why = whyBarred(resolution, ["filesystem"]);
        if (why) throw new AppError("forbidden", why);
        return runtime.storage.workspace(userId);
      },
      attachments: async () => [
        ...(turn.brief.project?.files ?? []),
        ...(await listAttached(user, conversationId)),
      ],
      requireRoom: (bytes) => requireRoom(user, bytes),
      storedOutput: (outputId) => storedOutput(user, asAmended(caller), outputId),
      searchMicros: toMicros(settings.searchUsd),
      meaningOf: (query) => meaningFor(caller, query, signal),
      pay: payFrom(caller, signal),
      ask: (question) => askAside(caller, question, signal),
    }),
  };
}
