import { formatCost } from "@/components/chat/messages/format-cost";
import { inWords } from "@/components/ui/facts";
import type { AuditEvent } from "@/engine/audit/chain";
import { HOOK_POINTS, type HookPoint } from "@/engine/hooks/hook";
import { SETTINGS } from "@/engine/settings/registry";
import { ACCOUNT_WORDS } from "./account-words";
import { BILLING_WORDS } from "./billing-words";
import { BRAIN_NOTICES, BRAIN_WORDS } from "./brain-words";
import { CODE_WORDS } from "./code-words";
import { COMMAND_WORDS } from "./command-words";
import { type Facts, who } from "./facts";
import { FILE_WORDS } from "./file-words";
import { HEARTBEAT_WORDS } from "./heartbeat-words";
import { HUB_WORDS } from "./hub-words";
import { RUN_WORDS } from "./run-words";
import { SCHEDULE_WORDS } from "./schedule-words";
import { SURFACE_WORDS } from "./surface-words";
import { TOOL_WORDS } from "./tool-words";

const ENDINGS: Record<string, string> = {
  done: "The agent finished its answer",
  continue: "The agent paused at a limit",
  steered: "The agent moved on to a newer message",
  stopped: "The answer was stopped",
  failed: "The answer failed",
};

const PURPOSES: Record<string, string> = {
  agent: " for a sub-agent",
  stage: " for a stage of a preset",
  check: " to check an answer",
  summary: " for a summary",
  title: " for a title",
  api: " through the API",
  test: " as a test",
  replay: " for a replay",
  hub: " for the hub",
  research: " to sift what research found",
  automation: " to plan an automation",
  voice: " to transcribe a voice note",
};

const SKILL_ORIGINS: Record<string, string> = {
  authored: "You wrote",
  imported: "You imported",
  drawn: "The agent proposed",
};

const MISHAPS: Record<string, string> = { failed: ", which failed", stopped: ", which was stopped" };

/** By a notice's code. Its own words are private content, which may have been erased. */
const NOTICES: Record<string, string> = {
  ...BRAIN_NOTICES,
  agent_limit: "A task was not handed to a sub-agent",
  answer_shortened: "An answer was shortened to fit a spending limit",
  auto_slot: "The bandit could not choose a model, so the usual one was asked",
  budget_low: "A spending limit was near",
  context_clipped: "A long turn was shortened for the model",
  context_pruned: "Old tool output was left out to make room",
  context_too_dear: "Less of a conversation was sent, to fit a spending limit",
  context_trimmed: "Earlier messages were left out to make room",
  fallback: "A model failed, so another was asked",
  files_as_text: "A model was given only the text of a PDF",
  loop: "The agent was going in circles",
  memory_left_out: "Memory and skills were left out to make room",
  not_proposed: "A file that the agent wrote out could not be proposed",
  not_learnt: "The engine could not learn from an answer",
  price_unknown: "A model's price is not known",
  research_weaker: "Background research fell back on a weaker way",
  retried: "A model was asked again",
  revised: "The agent corrected its draft before sending it",
  rhythm_break: "You were told of a break in the agent's rhythm",
  room_unmapped: "You were asked what a room is for",
  round_limit: "The agent reached its limit of tool rounds",
  simple_request: "The model for simple requests was asked",
  skill_cut: "There was room for only a part of a skill",
  skill_left_out: "A skill that matched was left out",
  skill_not_used: "A message called a skill that is not in force",
  slot_fallback: "The chosen model was not ready, so another was asked",
  summarised: "A summary took the place of earlier messages",
  summary_failed: "A summary could not be written",
  tier_economy: "The cheapest model was asked, near a spending limit",
  tier_standard: "A cheaper model was asked, near a spending limit",
  unchecked: "An answer was sent without its check",
  unstable_tensor: "A request took the working tensor past its energy limit",
  window_unknown: "A model's window is not known",
};

const costOf = ({ costMicros, estimated }: Facts) =>
  formatCost({
    costMicros: typeof costMicros === "number" ? costMicros : null,
    estimated: estimated === true,
  });

function describeModelCall(facts: Facts): string {
  const { model, cause, outcome } = facts;
  return `Called ${model}${PURPOSES[String(cause)] ?? ""}${MISHAPS[String(outcome)] ?? ""} · ${costOf(facts)}`;
}

function describeSettings({ changed }: Facts): string {
  const labels = Object.entries(SETTINGS).flatMap(([name, { label }]) =>
    Array.isArray(changed) && changed.includes(name) ? `“${label}”` : [],
  );
  return `You changed ${labels.join(", ") || "a setting"}`;
}

const pointInWords = (point: unknown) => HOOK_POINTS[point as HookPoint]?.toLowerCase();

const WORDS: Record<string, string | ((facts: Facts) => string)> = {
  ...ACCOUNT_WORDS,
  ...RUN_WORDS,
  ...SURFACE_WORDS,
  ...COMMAND_WORDS,
  ...HUB_WORDS,
  ...BILLING_WORDS,
  ...CODE_WORDS,
  "welcome.set": "The agent changed the public welcome page",
  ...FILE_WORDS,
  ...TOOL_WORDS,
  ...BRAIN_WORDS,
  ...SCHEDULE_WORDS,
  ...HEARTBEAT_WORDS,
  "account.created": "Your account was created",
  "backups.planned": "You set up scheduled backups",
  "backups.stopped": "You turned scheduled backups off",
  "key.rotated": "This server's key was changed",
  "account.email_set": "You set your email",
  "account.password_set": "You set your password",
  "answer.rated": ({ rating }) => (rating ? `You gave an answer a thumb ${rating}` : "You took back a thumb"),
  "answer.regenerated": "You asked for another answer",
  "approval.approved": ({ tool }) => `You allowed ${tool}`,
  "approval.denied": ({ tool }) => `You denied ${tool}`,
  "approval.requested": ({ tool }) => `The agent asked to use ${tool}`,
  "bandit.reset": "You made the bandit forget its rewards",
  "branch.switched": "You switched to another branch",
  "bundle.exported": "You exported an answer's bundle",
  "chain.broken": "The chain was found cut or changed",
  "conversation.deleted": "You deleted a conversation",
  "conversation.moved": ({ into }) => `You moved a conversation ${into ? "into" : "out of"} a project`,
  "conversation.privacy_set": (facts) =>
    facts.private ? "You made a conversation private" : "You let a conversation be remembered again",
  "conversation.renamed": "You renamed a conversation",
  "dimension.boosted": (facts) => `${who(facts)} moved ${facts.dimension} (${facts.core}) by ${facts.amount}`,
  "emergency.resumed": "You lifted the emergency stop",
  "emergency.stopped": "You turned the emergency stop on",
  "file.attached": "You attached a file",
  "fact.deleted": (facts) => `${who(facts)} deleted a fact`,
  "fact.edited": "You edited a fact",
  "fact.saved": (facts) => `${who(facts)} saved a fact`,
  "message.forgotten": "You took a message out of memory",
  "goal.completed": (facts) => `${who(facts)} completed a goal`,
  "goal.removed": "You removed a goal",
  "goal.set": (facts) => `${who(facts)} set a goal`,
  "history.exported": "You exported your history",
  hmmm: ({ code }) => `${NOTICES[String(code)] ?? "The agent did something differently"} (hmmm)`,
  "hook.amended": ({ point }) => `A hook amended a step (${pointInWords(point)})`,
  "hook.blocked": ({ point }) => `A hook blocked a step (${pointInWords(point)})`,
  "hook.changed": ({ enabled }) => `You changed a hook, which is now ${enabled ? "on" : "off"}`,
  "hook.created": "You added a hook",
  "hook.deleted": "You deleted a hook",
  "hook.failed": ({ point }) => `A hook failed (${pointInWords(point)})`,
  "hook.tested": "You sent a hook a test",
  "identity.linked": "You linked a way to sign in",
  "identity.unlinked": "You unlinked a way to sign in",
  "import.cancelled": "You cancelled an import",
  "import.ended": ({ status, imported, skipped, failed }) =>
    `An import ${status === "done" ? "finished" : "ended early"}: ${imported} imported, ${skipped} skipped, ${failed} failed`,
  "import.started": "You began an import",
  "invitation.accepted": "You accepted an invitation",
  "invitation.created": "You created an invitation",
  "invitation.revoked": "You revoked an invitation",
  "member.created": "You added a member",
  "message.accepted": ({ edited }) => (edited ? "You edited a message" : "You sent a message"),
  "message.taken_back": "You took back a message that was waiting",
  "mode.changed": ({ core, to }) => `The agent set the mode of ${core} to ${to}`,
  "model.called": describeModelCall,
  "summary.written": "The start of a conversation was summarised",
  "tool.paid": (facts) => `A paid service was used · ${costOf(facts)}`,
  "pin.added": "You pinned a rule",
  "pin.removed": "You unpinned a rule",
  "project.changed": "You changed a project",
  "project.created": "You created a project",
  "project.deleted": "You deleted a project",
  "replay.ended": ({ outcome }) => (outcome === "done" ? "A replay finished" : `A replay ended (${outcome})`),
  "replay.started": ({ slot }) => `You replayed an answer on slot ${slot}`,
  "replay.stopped": "You stopped a replay",
  "rhythm.broken": "There was a sudden burst of spending, errors or refusals",
  "rhythm.cleared": "You cleared a break in the agent's rhythm",
  "rule.created": ({ tool }) => `You added an “Always allow” rule for ${tool}`,
  "rule.revoked": ({ tool }) => `You revoked a rule for ${tool}`,
  "seed.cleared": ({ index }) => `You cleared memory seed ${index}`,
  "seed.drift_resolved": ({ index }) => `You answered the drift warning of memory seed ${index}`,
  "seed.edited": ({ index }) => `You changed memory seed ${index}`,
  "seed.imported": ({ index }) => `You imported a text into memory seed ${index}`,
  "seed.line_deleted": ({ index }) => `You deleted a line of memory seed ${index}`,
  "seeds.imported": "You imported all 11 memory seeds",
  "seeds.rolled_back": "You rolled the memory seeds back to a snapshot",
  "seeds.snapshot": "You took a snapshot of the memory seeds",
  "session.ended": "You signed out",
  "session.started": ({ method }) => `You signed in (${method})`,
  "settings.changed": describeSettings,
  "skill.added": ({ provenance, version }) =>
    `${SKILL_ORIGINS[String(provenance)]} version ${version} of a skill`,
  "skill.approved": ({ version }) => `You approved version ${version} of a skill`,
  "skill.deleted": "You deleted a skill",
  "skill.deprecated": "You deprecated a skill",
  "skill.version_deleted": ({ version }) => `You deleted version ${version} of a skill`,
  "slot.deleted": ({ slot }) => `You removed model slot ${slot}`,
  "slot.saved": ({ slot }) => `You saved model slot ${slot}`,
  "transcript_file.added": "A file was added to a transcript source",
  "transcript_file.removed": "You took a file out of a transcript source",
  "transcript_scan.started": "A scan of transcripts was begun",
  "transcript_source.created": "A transcript source was created",
  "transcript_source.deleted": "You deleted a transcript source",
  "token.created": "You created an API token",
  "token.revoked": "You revoked an API token",
  "tool.cancelled": ({ tool }) => `${tool} was cancelled`,
  "tool.denied": ({ tool }) => `${tool} did not run: it was denied`,
  "tool.finished": ({ tool, state }) => `${tool} ${state === "done" ? "finished" : "failed"}`,
  "tool.interrupted": ({ tool }) => `${tool} was interrupted, with its outcome unknown`,
  "tool.refused": ({ tool, sentinel }) =>
    sentinel ? `A check refused ${tool} (${sentinel})` : `${tool} did not run`,
  "tool.started": ({ tool }) => `The agent started ${tool}`,
  "binding.removed": "You removed a binding from a place",
  "binding.set": "You changed what applies in a place",
  "place.purpose_set": "The purpose of a room was set",
  "profile.added": "You added a profile",
  "profile.cloned": "You cloned a profile",
  "profile.deleted": "You deleted a profile",
  "profile.edited": "You edited a profile",
  "trait.added": "You added a trait",
  "trait.approved": "You approved a trait",
  "trait.deleted": "You deleted a trait",
  "trait.edited": "You reworded a trait",
  "trait.proposed": "The agent proposed a trait",
  "trait.withdrawn": "You withdrew a trait",
  "turn.ended": ({ outcome }) => ENDINGS[String(outcome)] ?? "The answer ended",
  "turn.error": ({ code }) =>
    code === "over_budget" || code === "payment_required"
      ? "A spending limit ended an answer"
      : "Something went wrong in an answer",
  "turn.stopped": ({ by }) =>
    by === "emergency" ? "The emergency stop ended an answer" : "You pressed Stop",
};

/** An action that has no sentence of its own still reads as words: `job.started` is "Job started". */
export function describeEvent({ payload }: AuditEvent): string {
  const words = WORDS[payload.action];
  if (words) return typeof words === "string" ? words : words(payload);
  return inWords(payload.action) + (payload.tool ? `: ${payload.tool}` : "");
}
