import {
  Coins,
  Compass,
  Cpu,
  Layers,
  type LucideIcon,
  Scale,
  TriangleAlert,
  Users,
  Webhook,
  Wrench,
} from "lucide-react";
import { VERDICT_WORDS } from "@/components/chat/messages/verdict-words";
import { inWords } from "@/components/ui/facts";
import { STAGE_ROLES } from "@/engine/brain/preset";
import { DIRECTIVES } from "@/engine/edcm/directive";
import { HOOK_POINTS } from "@/engine/hooks/hook";
import { isInRoom } from "@/engine/resolver/scope";
import type { Step, StepOf } from "@/engine/why/timeline";
import { counted, formatDuration } from "./format";

export interface StepWords {
  icon: LucideIcon;
  title: string;
  /** What a reader should know without opening it. */
  remarks?: (string | false | undefined)[];
  tone?: "warning" | "destructive";
}

const ROUND_STATES = {
  open: "still writing",
  done: undefined,
  "too-long": "ran into the output limit",
  stopped: "stopped",
  failed: "failed",
  interrupted: "made again",
};

const GAVE_WAY = { fallback: "failed, so another model was asked", overflow: "found the prompt too long" };

export const CALL_STATES: Record<string, string | undefined> = {
  pending: "not run yet",
  running: "running",
  failed: "failed",
  refused: "refused",
  denied: "not allowed",
  skipped: "not run",
  stopped: "stopped",
};

const CAUSES: Record<string, string> = {
  summary: "Summarised earlier messages",
  title: "Named the conversation",
  check: "Checked its answer",
  tool: "Paid for a service",
  chat: "A model call that a crash cut off",
  stage: "A stage's model call that a crash cut off",
  agent: "A sub-agent's model call that a crash cut off",
};

const SENTINELS: Record<string, string> = {
  S1: "Provenance",
  S2: "Policy",
  S3: "Bounds",
  S4: "Approval",
  S5: "Context",
  S6: "Identity",
  S7: "Memory",
  S8: "Risk",
  S9: "Audit",
};

export const sentinelLabel = (id: string) => `${SENTINELS[id]} (${id})`;

const HOOK_ACTIONS = { allow: "let it pass", amend: "amended it", block: "blocked it", fail: "failed" };

function describeModel({ model, slot, state, gaveWay, wordsOnly, retries }: StepOf<"model">): StepWords {
  const ending = gaveWay ? GAVE_WAY[gaveWay] : ROUND_STATES[state];
  return {
    icon: Cpu,
    title: `Asked ${model} (slot ${slot})`,
    remarks: [
      retries.length > 0 && counted(retries.length + 1, "attempt"),
      wordsOnly && "no more tools",
      ending,
    ],
    tone: state === "failed" ? "destructive" : gaveWay || retries.length > 0 ? "warning" : undefined,
  };
}

export function describeApproval({ status, askedAt, decidedAt }: NonNullable<StepOf<"tool">["approval"]>) {
  if (status === "pending") return "waiting for your approval";
  if (status === "withdrawn") return "you moved on without answering";
  const wait =
    askedAt && decidedAt ? ` after ${formatDuration(Date.parse(decidedAt) - Date.parse(askedAt))}` : "";
  return `you ${status === "approved" ? "allowed" : "denied"} it${wait}`;
}

function describeCall({ tool, summary, state, sentinels, approval, rules }: StepOf<"tool">): StepWords {
  const refuser = state === "refused" && sentinels.find(({ passed }) => !passed)?.sentinel;
  const saidByApproval = approval && (state === "denied" || state === "pending");
  return {
    icon: tool === "delegate" ? Users : Wrench,
    title: summary,
    remarks: [
      approval && describeApproval(approval),
      rules && "allowed by a rule of yours",
      refuser ? `refused by ${sentinelLabel(refuser)}` : !saidByApproval && CALL_STATES[state],
    ],
    tone: state === "failed" || state === "refused" ? "destructive" : saidByApproval ? "warning" : undefined,
  };
}

function describeGuidance({
  guidance: { edcm, seeds, skills, choices, place },
}: StepOf<"guidance">): StepWords {
  const fired = edcm?.fired?.map(({ directive }) => DIRECTIVES[directive].name) ?? [];
  return {
    icon: Compass,
    title: fired.length > 0 ? "Corrected its course" : "Took stock, and gave no directive",
    remarks: [
      ...fired,
      place &&
        (isInRoom(place) ? "in a room" : place.rulings.length > 0 && "narrowed or added to by its place"),
      seeds?.injected[0] && counted(seeds.injected.length, "memory seed"),
      ...(skills?.brought.map(({ name }) => `skill ${name}`) ?? []),
      choices?.model && `picked slot ${choices.model.name}`,
    ],
    tone: fired.length > 0 ? "warning" : undefined,
  };
}

function describeStage({
  state,
  facts: { preset, role, name, weight, timedOut },
}: StepOf<"stage">): StepWords {
  return {
    icon: Layers,
    title: `${STAGE_ROLES[role].name} by ${name}`,
    remarks: [preset, role === "draft" && `weight ${weight}`, timedOut ? "timed out" : CALL_STATES[state]],
    tone: state === "failed" ? "warning" : undefined,
  };
}

/** `hookNames` are by id. */
export function describeStep(step: Step, hookNames: Record<string, string>): StepWords {
  switch (step.kind) {
    case "guidance":
      return describeGuidance(step);
    case "model":
      return describeModel(step);
    case "tool":
      return describeCall(step);
    case "charge": {
      const remarks = [step.model, step.afterwards && "after the answer"];
      return { icon: Coins, title: CAUSES[step.cause] ?? inWords(step.cause), remarks };
    }
    case "hook": {
      const name = hookNames[step.hookId];
      return {
        icon: Webhook,
        title: `${name ? `The hook “${name}”` : "A hook that is now deleted"} ${HOOK_ACTIONS[step.action]}`,
        remarks: [HOOK_POINTS[step.point].toLowerCase()],
        tone: step.action === "allow" ? undefined : "warning",
      };
    }
    case "stage":
      return describeStage(step);
    case "verdict": {
      const { decision, delta } = step.facts;
      return {
        icon: Scale,
        title: VERDICT_WORDS[decision],
        remarks: [delta !== null && `distance ${delta.toFixed(2)}`],
      };
    }
    case "notice":
      return {
        icon: TriangleAlert,
        title: step.text,
        tone: step.level === "error" ? "destructive" : "warning",
      };
  }
}
