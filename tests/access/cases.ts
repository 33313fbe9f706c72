import { beatOf } from "@/engine/beat";
import { seal } from "@/engine/subcore/payload";
import { seedFile } from "../support/seed-file";

/**
 * What a second user sends to each route, server action and page. Anything that is missing here fails
 * the access test, so whoever adds one has to say what it takes, and what a stranger's id must get.
 */

/** Anybody may call these. */
export const PUBLIC = {
  "GET /api/health": "monitors and the launcher ask it; it tells only whether the server is up",
  "GET /api/auth/[...nextauth]": "next-auth's own routes, and the way back from a provider",
  "POST /api/auth/[...nextauth]": "next-auth's own sign-in and sign-out, behind its CSRF token",
  "GET /manifest.webmanifest": "browsers fetch it without cookies; it is the same for everybody",
  "page /sign-in": "where nobody is sent",
  "page /setup": "shows its form only for a valid link",
  "page /invitation": "shows its form only for a valid link",
  "page /_not-found": "Next's own",
  "page /_global-error": "Next's own",
  "action signInWithPassword": "limited by address",
  "action signUpWithPassword": "needs a set-up link or an invitation",
  "action continueWithProvider": "only starts a trip to a provider",
};

interface Call {
  params?: Record<string, string>;
  query?: Record<string, string>;
  /** A route's JSON body, or an action's argument. */
  input?: unknown;
  form?: FormData;
}

/** Names an object of the first user's: it must not be found. */
const theirs = (call: Call) => ({ ...call, outcome: "not_found" });
/** Takes no id, or one within the caller's own space: it works, on the caller's own data. */
const own = (call: Call = {}) => ({ ...call, outcome: "ok" });
const ownerOnly = (call: Call = {}) => ({ ...call, outcome: "forbidden" });

const message = (part) => ({ id: crypto.randomUUID(), role: "user", parts: [part] });
const hello = () => message({ type: "text", text: "hello" });

/** It is switched off, so nothing is ever sent to it. */
export const newHook = { name: "Mine", url: "https://hooks.test/", points: ["after_tool"], enabled: false };

export function upload(name: string, content: string) {
  const form = new FormData();
  form.append("file", new Blob([content]), name);
  return form;
}

/** `first` holds the ids of the first user's objects. The calls are made in this order. */
export function casesFor(first, password: string) {
  const chat = { id: first.conversation };
  const answer = { ...chat, answerId: first.answer };
  const project = { id: first.project };
  const slot = { slot: first.slot };
  const sharedSlot = { slot: first.sharedSlot };
  const hook = { id: first.hook };
  const skill = { id: first.skill };
  const skillVersion = { ...skill, version: "1" };
  const skillWords = { description: "Mine", instructions: "Mine" };
  const source = { slug: first.source };
  const trait = { id: first.trait };
  const goal = { id: first.goal };
  const seeds = seal({ seeds: [], heartbeat: beatOf(Date.now()), direction: "phone-to-server" });
  const boost = { dimension: 0, amount: 0.1 };
  const slotPatch = { provider: "openai", model: "mine" };
  const file = message({ type: "file", url: `/api/attachments/${first.attachment}` });

  return {
    ...Object.fromEntries(
      ["GET", "POST", "PUT", "PATCH", "DELETE"].flatMap((method) =>
        ["api", "v1"].map((root) => [
          `${method} /${root}/[...unknown]`,
          theirs({ params: { unknown: "nothing-here" } }),
        ]),
      ),
    ),
    "GET /api/chat": [own(), theirs({ query: { projectId: first.project } })],
    "POST /api/chat": [
      theirs({ input: { ...chat, message: hello() } }),
      theirs({
        input: { ...chat, trigger: "regenerate-message", messageId: first.message, requestId: "mine" },
      }),
      theirs({ input: { id: "editing-theirs", message: hello(), messageId: first.message } }),
      theirs({ input: { id: "in-their-project", message: hello(), projectId: first.project } }),
      theirs({ input: { id: "with-their-file", message: file } }),
      own({ input: { id: "with-their-message-id", message: { ...hello(), id: first.message } } }),
    ],
    "GET /api/chat/[id]": [
      theirs({ params: chat }),
      theirs({ params: chat, query: { before: first.message } }),
    ],
    "PATCH /api/chat/[id]": theirs({ params: chat, input: { title: "Mine" } }),
    "DELETE /api/chat/[id]": theirs({ params: chat }),
    "POST /api/chat/[id]/stop": theirs({ params: chat }),
    "DELETE /api/chat/[id]/waiting": theirs({ params: chat }),
    "GET /api/chat/[id]/stream": theirs({ params: chat }),
    "POST /api/chat/[id]/branch": theirs({ params: chat, input: { messageId: first.message } }),
    "GET /api/chat/[id]/summary": theirs({ params: chat }),
    "action readSummaryAction": theirs({ input: chat }),
    "GET /api/chat/[id]/pins": theirs({ params: chat }),
    "POST /api/chat/[id]/pins": theirs({ params: chat, input: { text: "Mine" } }),
    "DELETE /api/chat/[id]/pins/[pinId]": theirs({ params: { ...chat, pinId: first.pin } }),
    "action listConversationsAction": own({ input: {} }),
    "action readConversationAction": theirs({ input: chat }),
    "action renameConversationAction": theirs({ input: { ...chat, title: "Mine" } }),
    "action deleteConversationAction": theirs({ input: chat }),
    "action takeBackAction": theirs({ input: chat }),
    "action stopTurnAction": theirs({ input: chat }),
    "action switchBranchAction": theirs({ input: { ...chat, messageId: first.message } }),
    "action addPinAction": theirs({ input: { ...chat, source: { text: "Mine" } } }),
    "action removePinAction": theirs({ input: { ...chat, pinId: first.pin } }),
    "page /": [own(), theirs({ query: { project: first.project } })],
    "page /c/[id]": theirs({ params: chat }),

    "GET /api/projects": own(),
    "POST /api/projects": own({ input: { name: "Mine" } }),
    "GET /api/projects/[id]": theirs({ params: project }),
    "PATCH /api/projects/[id]": theirs({ params: project, input: { name: "Mine" } }),
    "DELETE /api/projects/[id]": theirs({ params: project }),
    "POST /api/projects/[id]/files": theirs({
      params: project,
      input: { attachmentIds: [first.attachment] },
    }),
    "DELETE /api/projects/[id]/files/[fileId]": theirs({ params: { ...project, fileId: first.attachment } }),
    "PUT /api/chat/[id]/project": [
      theirs({ params: chat, input: { projectId: null } }),
      theirs({ params: { id: "with-their-message-id" }, input: { projectId: first.project } }),
    ],
    "action createProjectAction": own({ input: { name: "Mine" } }),
    "action updateProjectAction": theirs({ input: { ...project, name: "Mine" } }),
    "action deleteProjectAction": theirs({ input: project }),
    "action addProjectFilesAction": theirs({ input: { ...project, attachmentIds: [first.attachment] } }),
    "action removeProjectFileAction": theirs({ input: { ...project, fileId: first.attachment } }),
    "action moveConversationAction": theirs({ input: { ...chat, projectId: null } }),
    "page /projects": own(),
    "page /projects/[id]": theirs({ params: project }),

    "POST /api/attachments": own({ form: upload("mine.txt", "mine") }),
    "GET /api/attachments/[id]": theirs({ params: { id: first.attachment } }),

    "GET /api/approvals": own(),
    "POST /api/approvals/[id]": theirs({ params: { id: first.approval }, input: { approved: true } }),
    "action decideApprovalAction": theirs({ input: { id: first.approval, approved: true } }),
    "GET /api/rules": own(),
    "DELETE /api/rules/[id]": theirs({ params: { id: first.rule } }),
    "action revokeRuleAction": theirs({ input: { id: first.rule } }),

    "GET /v1/models": own(),
    "GET /v1/models/[id]": [theirs({ params: { id: first.slot } }), own({ params: { id: "a" } })],
    "POST /v1/chat/completions": [
      theirs({ input: { model: first.slot, messages: [{ role: "user", content: "hello" }] } }),
      own({ input: { model: "a0p", messages: [{ role: "user", content: "hello" }] } }),
    ],
    "GET /api/ai/models": own(),
    ...Object.fromEntries(
      ["complete", "stream", "estimate"].map((name) => [
        `POST /api/ai/${name}`,
        [theirs({ input: { ...slot, prompt: "hello" } }), own({ input: { prompt: "hello" } })],
      ]),
    ),
    "GET /api/openapi.json": own(),
    "page /account/api": own(),

    // The owner's ready slots are for members to use, but not to change. Saving makes one's own.
    "GET /api/agent/slots": own(),
    "POST /api/agent/slots/[slot]/test": [theirs({ params: slot }), own({ params: sharedSlot })],
    "action testSlotAction": [theirs({ input: slot }), own({ input: sharedSlot })],
    "action connectSlotAction": { input: sharedSlot, outcome: "conflict" },
    "DELETE /api/agent/slots/[slot]": [theirs({ params: slot }), theirs({ params: sharedSlot })],
    "action deleteSlotAction": [theirs({ input: slot }), theirs({ input: sharedSlot })],
    "page /account/models": own(),
    "PATCH /api/agent/slots/[slot]": [
      ownerOnly({ params: sharedSlot, input: slotPatch }),
      own({ params: slot, input: slotPatch }),
    ],
    "action saveSlotAction": [
      ownerOnly({ input: { ...sharedSlot, ...slotPatch } }),
      own({ input: { ...sharedSlot, ...slotPatch, apiKey: "a-key-of-my-own" } }),
    ],

    "GET /api/metrics/costs": own(),
    "GET /api/metrics/costs/history": own(),
    "GET /api/metrics/costs/export": own(),
    "GET /api/budget": own(),
    "PUT /api/budget": own({ input: { monthlyUsd: 1 } }),
    "GET /api/tools": own(),
    "GET /api/settings": own(),
    "PATCH /api/settings": own({ input: {} }),
    "action updateSettingsAction": own({ input: {} }),
    "action setListedAction": own({ input: { name: "ptcaArmsOff", item: "standard", listed: false } }),
    "page /account/agent": own(),

    "page /console/psi": own(),
    "page /console/omega": own(),
    "page /console/s17": own(),
    "action boostPsiAction": own({ input: boost }),
    "action boostOmegaAction": own({ input: boost }),
    "action setGoalAction": own({ input: { description: "Mine too" } }),
    "action completeGoalAction": theirs({ input: goal }),
    "action removeGoalAction": theirs({ input: goal }),
    "action clearRiskAction": own(),
    "action pullSeedsAction": own(),
    "action pushSeedsAction": own({ input: seeds }),
    "GET /api/triad/state": own(),
    "GET /api/psi/state": own(),
    "POST /api/psi/boost": own({ input: boost }),
    "GET /api/omega/state": own(),
    "POST /api/omega/boost": own({ input: boost }),
    "GET /api/omega/goals": own(),
    "POST /api/omega/goals": own({ input: { description: "Mine" } }),
    "POST /api/omega/goals/[id]/complete": theirs({ params: goal }),
    "DELETE /api/omega/goals/[id]": theirs({ params: goal }),
    "GET /api/subcore/state": own(),
    "DELETE /api/subcore/risk": own(),
    "GET /api/subcore/sync": own(),
    "POST /api/subcore/sync": own({ input: seeds }),

    "GET /api/search": own({ query: { q: first.words } }),
    "page /search": own({ query: { q: "the" } }),
    "page /account/memory": own({ query: { before: first.fact } }),
    "GET /api/facts": [own(), own({ query: { before: first.fact } })],
    "POST /api/facts": own({ input: { text: "Mine" } }),
    "PATCH /api/facts/[id]": theirs({ params: { id: first.fact }, input: { text: "Mine" } }),
    "DELETE /api/facts/[id]": theirs({ params: { id: first.fact } }),
    "action saveFactAction": own({ input: { text: "Mine too" } }),
    "action editFactAction": theirs({ input: { id: first.fact, text: "Mine", topic: null } }),
    "action deleteFactAction": theirs({ input: { id: first.fact } }),
    "GET /api/chat/[id]/memory/[messageId]": theirs({ params: { ...chat, messageId: first.answer } }),
    "DELETE /api/chat/[id]/memory/[messageId]": theirs({ params: { ...chat, messageId: first.message } }),
    "action readAnswerMemoryAction": theirs({ input: { ...chat, messageId: first.answer } }),
    "action forgetMessagesAction": theirs({ input: { ...chat, messageIds: [first.message] } }),
    "PUT /api/chat/[id]/private": theirs({ params: chat, input: { private: true } }),
    "action setPrivacyAction": theirs({ input: { ...chat, private: true } }),

    "GET /api/import": own(),
    "POST /api/import": own({ form: upload("mine.txt", "mine") }),
    "GET /api/import/[id]": theirs({ params: { id: first.import } }),
    "POST /api/import/[id]/cancel": theirs({ params: { id: first.import } }),
    "action cancelImportAction": theirs({ input: { id: first.import } }),
    "GET /api/export": [own(), own({ query: { format: "markdown" } }), own({ query: { format: "all" } })],
    "GET /api/chat/[id]/export": [
      theirs({ params: chat }),
      theirs({ params: chat, query: { format: "markdown" } }),
    ],
    "page /account/history": own(),

    "GET /api/skills": own(),
    "POST /api/skills": own({ input: { name: "mine", ...skillWords } }),
    "POST /api/skills/import": own({ form: upload("SKILL.md", "---\nname: imported\n---\nMine") }),
    "GET /api/skills/export": own(),
    "GET /api/skills/[id]": theirs({ params: skill }),
    "DELETE /api/skills/[id]": theirs({ params: skill }),
    "POST /api/skills/[id]/deprecate": theirs({ params: skill }),
    "GET /api/skills/[id]/export": [
      theirs({ params: skill }),
      theirs({ params: skill, query: { version: "1" } }),
    ],
    "GET /api/skills/[id]/versions/[version]": theirs({ params: skillVersion }),
    "DELETE /api/skills/[id]/versions/[version]": theirs({ params: skillVersion }),
    "POST /api/skills/[id]/versions/[version]/approve": theirs({ params: skillVersion }),
    "POST /api/skills/[id]/versions/[version]/revise": theirs({ params: skillVersion, input: skillWords }),
    "GET /api/skills/[id]/versions/[version]/file": theirs({
      params: skillVersion,
      query: { path: "notes.txt" },
    }),
    "action createSkillAction": own({ input: { name: "mine-too", ...skillWords } }),
    "action reviseSkillAction": theirs({ input: { ...skillVersion, ...skillWords } }),
    "action approveSkillAction": theirs({ input: skillVersion }),
    "action deprecateSkillAction": theirs({ input: skill }),
    "action deleteSkillAction": theirs({ input: skill }),
    "action deleteSkillVersionAction": theirs({ input: skillVersion }),
    "action reviewSkillFileAction": theirs({ input: { ...skillVersion, path: "notes.txt" } }),
    "action listCallableSkillsAction": own(),
    "page /account/skills": own(),
    "page /account/skills/new": own(),
    "page /account/skills/[id]": theirs({ params: skill }),
    "page /account/skills/[id]/edit": theirs({ params: skill }),

    "GET /api/transcripts/sources": own(),
    "POST /api/transcripts/sources": own({ input: { displayName: "Mine" } }),
    "GET /api/transcripts/sources/[slug]": [theirs({ params: source }), own({ params: { slug: "all" } })],
    "DELETE /api/transcripts/sources/[slug]": theirs({ params: source }),
    "GET /api/transcripts/sources/[slug]/files": [
      theirs({ params: source }),
      own({ params: { slug: "all" } }),
    ],
    "POST /api/transcripts/sources/[slug]/files": theirs({
      params: source,
      form: upload("mine.txt", "mine"),
    }),
    "PUT /api/transcripts/sources/[slug]/files/[id]": theirs({ params: { slug: "mine", id: first.import } }),
    "DELETE /api/transcripts/sources/[slug]/files/[id]": theirs({ params: { ...source, id: first.import } }),
    "POST /api/transcripts/sources/[slug]/fetch": theirs({
      params: source,
      input: { url: "https://chats.test/" },
    }),
    "POST /api/transcripts/sources/[slug]/scan": theirs({ params: source }),
    "GET /api/transcripts/sources/[slug]/report": theirs({ params: source }),
    "action createSourceAction": own({ input: { displayName: "Mine too" } }),
    "action deleteSourceAction": theirs({ input: source }),
    "action setSourceFileAction": theirs({ input: { slug: "mine", id: first.import, inside: true } }),
    "action fetchTranscriptAction": theirs({ input: { ...source, url: "https://chats.test/" } }),
    "action scanSourceAction": theirs({ input: source }),
    "page /console/transcripts": own(),
    "page /console/transcripts/[slug]": [theirs({ params: source }), own({ params: { slug: "all" } })],

    "GET /api/traits": own(),
    "POST /api/traits": own({ input: { text: "Mine" } }),
    "PATCH /api/traits/[id]": theirs({ params: trait, input: { text: "Mine now" } }),
    "DELETE /api/traits/[id]": theirs({ params: trait }),
    "POST /api/traits/[id]/approve": theirs({ params: trait }),
    "POST /api/traits/[id]/withdraw": theirs({ params: trait }),
    "action addTraitAction": own({ input: { text: "Mine too" } }),
    "action editTraitAction": theirs({ input: { ...trait, text: "Mine now" } }),
    "action approveTraitAction": theirs({ input: trait }),
    "action withdrawTraitAction": theirs({ input: trait }),
    "action deleteTraitAction": theirs({ input: trait }),
    "page /account/traits": own(),
    "page /console/memory": own(),
    "GET /api/memory/state": own(),
    "GET /api/memory/export": own(),
    "POST /api/memory/import": own({ input: seedFile() }),
    "POST /api/memory/seeds/[index]/import": own({ params: { index: "1" }, input: { text: "Mine" } }),
    "PATCH /api/memory/seeds/[index]": own({ params: { index: "1" }, input: { pinned: true } }),
    "POST /api/memory/seeds/[index]/drift": own({ params: { index: "1" }, input: { remedy: "accept" } }),
    "DELETE /api/memory/seeds/[index]": own({ params: { index: "1" } }),
    "DELETE /api/memory/seeds/[index]/lines/[lineId]": theirs({
      params: { index: "1", lineId: first.seedLine },
    }),
    "GET /api/memory/snapshots": own(),
    "POST /api/memory/snapshots": own(),
    "POST /api/memory/snapshots/[id]/rollback": theirs({ params: { id: first.snapshot } }),
    "action editSeedAction": own({ input: { index: 1, patch: { weight: 2 } } }),
    "action importSeedTextAction": own({ input: { index: 1, text: "Mine" } }),
    "action resolveDriftAction": own({ input: { index: 1, remedy: "accept" } }),
    "action clearSeedAction": own({ input: { index: 1 } }),
    "action deleteSeedLineAction": theirs({ input: { index: 1, lineId: first.seedLine } }),
    "action importSeedsAction": own({ input: seedFile() }),
    "action snapshotSeedsAction": own(),
    "action rollBackSeedsAction": theirs({ input: { id: first.snapshot } }),

    "GET /api/hooks": own(),
    "POST /api/hooks": own({ input: newHook }),
    "PATCH /api/hooks/[id]": theirs({ params: hook, input: { enabled: true } }),
    "DELETE /api/hooks/[id]": theirs({ params: hook }),
    "POST /api/hooks/[id]/test": theirs({ params: hook }),
    "action createHookAction": own({ input: newHook }),
    "action updateHookAction": theirs({ input: { ...hook, enabled: true } }),
    "action deleteHookAction": theirs({ input: hook }),
    "action testHookAction": theirs({ input: hook }),
    "page /account/hooks": own(),

    "GET /api/audit": own(),
    "GET /api/audit/verify": own(),
    "action listAuditAction": own({ input: { before: 1000 } }),
    "action verifyAuditAction": own(),
    "page /account/spending": own(),
    "page /account/audit": own(),

    "POST /api/chat/[id]/rating": theirs({ params: chat, input: { messageId: first.answer, rating: "up" } }),
    "action rateAnswerAction": theirs({ input: { ...chat, messageId: first.answer, rating: "up" } }),
    "GET /api/bandit": own(),
    "DELETE /api/bandit": own(),
    "action resetBanditAction": own(),
    "GET /api/bandit/correlations": own(),
    "POST /api/edcm/evaluate": own({ input: { turns: [{ actor: "user", text: "hello" }] } }),
    "GET /api/edcm/history": [own(), theirs({ query: { conversation: first.conversation } })],
    "action evaluatePastedAction": own({ input: { transcript: "User: hello" } }),
    "page /console/edcm": own(),
    "GET /api/logs/[stream]": own({ params: { stream: "master" } }),
    "GET /api/logs/[stream]/file": own({ params: { stream: "master" } }),
    "action readLogAction": own({ input: { stream: "master" } }),
    "GET /api/audit/export": own(),
    "GET /api/engine/export": own(),
    ...Object.fromEntries(
      ["workflow", "bandit", "metrics", "system", "logs", "tools", "keys", "api", "export"].map((tab) => [
        `page /console/${tab}`,
        own(),
      ]),
    ),

    "GET /api/chat/[id]/why/[answerId]": theirs({ params: answer }),
    "GET /api/chat/[id]/why/[answerId]/bundle": theirs({ params: answer }),
    "GET /api/chat/[id]/why/[answerId]/replays": theirs({ params: answer }),
    "POST /api/chat/[id]/why/[answerId]/replays": theirs({ params: answer, input: { requestId: "mine" } }),
    "POST /api/chat/[id]/why/[answerId]/replays/estimate": theirs({ params: answer, input: {} }),
    "page /c/[id]/why/[answerId]": theirs({ params: answer }),
    "page /c/[id]/why/[answerId]/replays/[replayId]": theirs({
      params: { ...answer, replayId: first.replay },
    }),
    "action estimateReplayAction": theirs({ input: answer }),
    "action startReplayAction": theirs({ input: answer }),
    "action stopReplayAction": theirs({ input: { id: first.replay } }),
    "page /console/context": own(),
    "GET /api/replays/[id]": theirs({ params: { id: first.replay } }),
    "POST /api/replays/[id]/stop": theirs({ params: { id: first.replay } }),

    "GET /api/emergency-stop": own(),
    "POST /api/emergency-stop": own(),
    "DELETE /api/emergency-stop": own(),
    "action readStopAction": own(),
    "action engageStopAction": own(),
    "action releaseStopAction": own(),

    "GET /api/tokens": own(),
    "POST /api/tokens": own({ input: { name: "Mine" } }),
    "DELETE /api/tokens/[id]": theirs({ params: { id: first.token } }),
    "action createTokenAction": own({ input: { name: "Mine" } }),
    "action revokeTokenAction": theirs({ input: { id: first.token } }),

    "GET /api/admin/users": ownerOnly(),
    "POST /api/admin/users": ownerOnly({ input: { email: "third@example.com" } }),
    "GET /api/invitations": ownerOnly(),
    "POST /api/invitations": ownerOnly({ input: {} }),
    "DELETE /api/invitations/[id]": ownerOnly({ params: { id: first.invitation } }),
    "action createInvitationAction": ownerOnly({ input: {} }),
    "action revokeInvitationAction": ownerOnly({ input: { id: first.invitation } }),

    "GET /api/auth/user": own(),
    "page /account": own(),
    "action linkProviderAction": own({ input: { provider: "oidc" } }),
    "action unlinkIdentityAction": theirs({ input: { id: first.identity } }),
    "action changePasswordAction": own({ input: { current: password, password } }),
    "POST /api/auth/logout": own(),
    "action signOutAction": own(),
  };
}
