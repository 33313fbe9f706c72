import { readStanding } from "@/db/stores/standing";
import { AppError } from "@/engine/errors";
import { callsModel, type SchedulePlan } from "@/engine/schedules/schedule";
import { clipLine } from "@/engine/text/clip";
import { refuseIfBarred } from "@/lib/members/refusals";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import { isReady } from "@/lib/providers/slot-config";
import type { UserRuntime } from "@/lib/runtime/caller";
import { readAddedTools } from "@/lib/tools/added";
import { triggerOf } from "./triggers";
import { momentOf } from "./views";

/** A run is given the first two when it needs them. The rest make or start schedules. */
const NOT_ON_OFFER = [
  "find_tools",
  "read_output",
  "set_reminder",
  "create_schedule",
  "watch_page",
  "watch_mail",
  "watch_github_issues",
  "watch_github_checks",
  "watch_linear",
  "watch_notion",
  "create_webhook",
  "change_schedule",
];

/** The names of the tools that a schedule may be given. */
export async function toolsOnOffer(user: UserRuntime): Promise<string[]> {
  const [{ settings }, added] = await Promise.all([readStanding(user), readAddedTools(user)]);
  const tools = user.runtime.toolsFor(settings, null, added.tools);
  return tools.map(({ name }) => name).filter((name) => !NOT_ON_OFFER.includes(name));
}

interface Means extends Pick<SchedulePlan, "slot" | "tools"> {
  needsModel: boolean;
}

/** Checks what is new in the model and tools of unattended work. `who` begins a sentence. It gives the user's redactor. */
export async function checkMeans(
  user: UserRuntime,
  who: string,
  { needsModel, slot, tools }: Means,
  before?: Means,
) {
  const [offered, { redact, slots: known }] = await Promise.all([
    toolsOnOffer(user),
    resolveSlots(user.runtime, user),
  ]);
  const slots = known.filter(isReady).map((each) => each.slot);
  if (needsModel && !before?.needsModel && slots.length === 0)
    throw new AppError("not_configured", "This needs a model. Add one under Account → Models.");
  if (slot !== null && slot !== before?.slot && !slots.includes(slot))
    throw new AppError("invalid", `slot: "${slot}" is not one of ${slots.join(", ") || "your ready slots"}.`);
  const unknown = tools.find((tool) => !offered.includes(tool) && !before?.tools.includes(tool));
  if (unknown !== undefined)
    throw new AppError(
      "invalid",
      `${who} cannot have the tool “${unknown}”. Choose from ${offered.join(", ")}.`,
    );
  return redact;
}

const meansOf = (plan: SchedulePlan): Means => ({ ...plan, needsModel: callsModel(plan.action) });

/** The family of tools with which the agent would make such a schedule. */
export const familyOfPlan = ({ action }: Pick<SchedulePlan, "action">) =>
  callsModel(action) ? "scheduled_tasks" : "reminders";

/** Checks what is new in a plan against what this user has, and takes secrets out of its words. */
export async function checkPlan(
  user: UserRuntime,
  plan: SchedulePlan,
  before?: SchedulePlan,
): Promise<SchedulePlan> {
  const { name, trigger, action } = plan;
  const [redact, at] = await Promise.all([
    checkMeans(user, "A schedule", meansOf(plan), before && meansOf(before)),
    momentOf(user),
    before || refuseIfBarred(user, familyOfPlan(plan)),
  ]);
  const written = JSON.stringify(trigger);
  if (redact(written) !== written)
    throw new AppError("invalid", "The trigger holds one of a0p's own keys, tokens or webhook addresses.");
  if (written !== JSON.stringify(before?.trigger))
    triggerOf(trigger).check?.(trigger, at, user.runtime.config);
  return {
    ...plan,
    name: clipLine(redact(name), Infinity),
    action: { ...action, text: redact(action.text) },
  };
}
