import { windowOf } from "@/engine/context/window";
import { draftRound, routeRound } from "@/engine/turn/draft-round";
import { catchUp } from "@/lib/digest/digest";
import type { UserRuntime } from "@/lib/runtime/caller";
import { readTurnMaterial } from "@/lib/turns/turn-material";
import { viewOf } from "@/lib/turns/wire-turn";

/** No conversation has this id, so it has no history, project or pins. */
const NEW_CONVERSATION = "";

/** What a new conversation's first call would send now, without its message. Undefined if no model is ready. */
export async function readFirstPrompt(user: UserRuntime) {
  await catchUp(user);
  const material = await readTurnMaterial(user.runtime, user, NEW_CONVERSATION);
  if (material.models.length === 0) return undefined;
  const view = viewOf({ id: "", conversationId: NEW_CONVERSATION, slot: null }, material);
  const turn = { ...view, journal: { parts: [] }, budget: () => material.budget };
  const [model] = routeRound(turn).chain;
  const { prompt, tools, sizes, tokens } = draftRound(turn, model, new Map());
  const textsOf = (wanted: string) =>
    prompt
      .filter(({ role }) => role === wanted)
      .flatMap(({ content }) =>
        typeof content === "string"
          ? content
          : content.flatMap((part) => (part.type === "text" ? part.text : [])),
      );
  return {
    model: model.name,
    window: windowOf(model),
    tokens,
    sizes,
    system: textsOf("system").join("\n\n"),
    opening: textsOf("user").join("\n\n"),
    tools: tools.map(({ name, description = "" }) => ({ name, description })),
    undeclaredTools: view.tools.length - tools.length,
  };
}
