import { EVERY_SLOT, isLast, type Stage } from "./preset";

const readsEarlier = ({ input }: Stage) => input === "previous" || input === "all";

/** The stages whose work `reader` is given, if all goes well. */
function readBy(reader: Stage, stages: readonly Stage[]): Stage[] {
  if (!readsEarlier(reader)) return [];
  const earlier = stages.filter(({ order }) => order < reader.order);
  const latest = Math.max(...earlier.map(({ order }) => order));
  const given = reader.input === "all" ? earlier : earlier.filter(({ order }) => order === latest);
  return given.filter(({ role }) => (role === "plan") === (reader.role === "read"));
}

function problemWith(stage: Stage, stages: readonly Stage[]): string | undefined {
  const { role, slot, order, input, weight, timeoutSeconds } = stage;
  const given = readBy(stage, stages);
  if (slot === EVERY_SLOT && role !== "draft") return "only a draft can go to every slot";
  if (weight !== 1 && role !== "draft") return "only a draft has a weight";
  if (role === "read" && given.length === 0) return "a read must be given the searches of an earlier plan";
  if (role === "critique" && given.length === 0) return "a critique must be given an earlier step";
  if (readsEarlier(stage) && given.length === 0) return "there is no earlier step for it to read";
  if (!isLast(stage)) {
    if (stages.some((later) => readBy(later, stages).includes(stage))) return undefined;
    return role === "plan" ? "no read is given its searches" : "no later stage reads it";
  }

  if (stages.some((other) => other !== stage && other.order >= order))
    return `the ${role} must come last, and alone`;
  if (timeoutSeconds !== null) return `the ${role} has no timeout of its own`;
  if (input === "message") return `the ${role} always reads the conversation`;
  const reads = stages.some((other) => other.role === "read");
  if (role === "answer")
    return reads ? "after a read it must be a report, whose citations are checked" : undefined;
  if (!reads) return "a report needs an earlier read";
  return input === "all" ? undefined : "a report reads every earlier step";
}

/** Why these stages cannot run, or would pay for work that changes nothing. */
export function checkStages(stages: readonly Stage[]): string[] {
  if (stages.filter(isLast).length !== 1) return ["There must be exactly one answer or report"];
  const drafts = stages.filter(({ role }) => role === "draft");
  if (drafts.length > 0 && drafts.every(({ weight }) => weight === 0))
    return ["At least one draft must weigh more than 0"];
  return stages.flatMap((stage, at) => {
    const problem = problemWith(stage, stages);
    return problem ? `Stage ${at + 1}: ${problem}` : [];
  });
}
