import type { Change } from "@/db/scope";
import type { StepEnding } from "@/db/stores/run-steps";
import { createDeadline } from "@/engine/clock";
import { outputLimit } from "@/engine/context/window";
import { explainFailure } from "@/engine/model/classify-failure";
import type { Model } from "@/engine/model/model";
import type { ModelRequest, ModelResult } from "@/engine/model/model-door";
import { NOTHING_METERED } from "@/engine/model/usage";
import { noModel, routeCall } from "@/engine/router/route-call";
import { cleanText } from "@/engine/text/clean-text";
import { redactJson } from "@/engine/text/redact-json";
import type { Notice } from "@/engine/turn/chat-message";
import { askModel } from "@/lib/providers/ask-model";
import { doneWith, type Execution } from "./enter-step";
import type { Question, Reply } from "./job";
import { tryRepeatedly } from "./try-repeatedly";
import type { Work } from "./work-step";

type Answer = ModelResult & { text: string };

const endingOf = (reply: Reply): StepEnding => ({
  ...doneWith(reply),
  error: reply.error,
  costMicros: reply.metered.costMicros,
});

function problemOf({ name }: Model, answer: Answer, timeoutMs = 0): string | undefined {
  if (answer.outcome === "refused") return answer.refusal.message;
  if (answer.outcome === "failed") return explainFailure(name, answer.failure);
  if (answer.outcome === "stopped") return `${name} did not finish in ${timeoutMs / 1000} s.`;
  return answer.text.trim() ? undefined : `${name} sent an empty answer.`;
}

/** The work of `run.ask`. Its prompt is text alone. */
export function askWork({ books, readModels, run }: Execution, asked: Question): Work {
  const { slot, timeoutMs, findFault, ...question } = asked;
  // Read while the step is being claimed.
  const early = readModels().catch(() => undefined);
  return async (step, keep) => {
    const { runtime } = books;
    const { standing, redact, models } = (await early) ?? (await readModels());
    const route =
      slot || models.length === 0
        ? undefined
        : routeCall("background", { ...standing, models, askedSlot: null });
    const model = route?.chain[0] ?? models.find((each) => each.slot === slot);
    if (!model) {
      const error = slot ? `There is no slot "${slot}" that is ready.` : noModel().message;
      return endingOf({ slot: slot ?? "", model: "", text: "", error, ms: 0, metered: NOTHING_METERED });
    }

    const conversationId = run.conversationId ?? undefined;
    const notices: Pick<Notice, "code" | "text">[] = [...(route?.notices ?? [])];
    const began = performance.now();
    const deadline = createDeadline(runtime.clock, step.signal);
    if (timeoutMs) deadline.expireIn(timeoutMs);
    const wasCalledOff = ({ outcome }: Answer) => outcome === "stopped" && step.signal.aborted;
    const endingFor = (answer: Answer) => {
      const problem = problemOf(model, answer, timeoutMs);
      const reply = {
        ...{ slot: model.slot, model: model.id, text: redact(answer.text), metered: answer.metered },
        error: problem && cleanText(redact(problem)),
        refused: answer.outcome === "refused" || undefined,
        cutShort: (answer.outcome === "done" && answer.finishReason.unified === "length") || undefined,
        ms: Math.round(performance.now() - began),
      };
      return endingOf({ ...reply, error: reply.error ?? findFault?.(reply) });
    };

    let kept: StepEnding | undefined;
    const keepWithCost = (change: Change, answer: Answer) => {
      for (const { code, text: content } of notices)
        change.audit({
          type: "alert",
          action: "hmmm",
          actor: "system",
          conversationId,
          refs: [run.id],
          facts: { code },
          content,
        });
      if (wasCalledOff(answer)) return;
      kept = endingFor(answer);
      keep(change, kept);
    };
    const request: ModelRequest = {
      ...question,
      conversationId,
      prompt: redactJson(question.prompt, redact),
      maxOutputTokens: outputLimit(
        model,
        Math.min(question.maxOutputTokens ?? Infinity, standing.settings.answerTokens),
      ),
      signal: deadline.signal,
      hear: (part) => part.type === "text-delta" && step.write(part.delta),
      onRetry: () =>
        notices.push({
          code: "retried",
          text: `${model.name} did not answer at first, and was asked again.`,
        }),
    };
    const call = askModel(
      books,
      model,
      { ...request, settings: standing.settings, runId: run.id },
      keepWithCost,
      // The reply has been paid for, so it waits for a database that is down.
      (work) => tryRepeatedly(runtime, step.signal, () => books.change(work)),
    );
    const answer = await call.finally(deadline.dispose);
    if (wasCalledOff(answer)) throw step.signal.reason;
    return kept ?? endingFor(answer);
  };
}
