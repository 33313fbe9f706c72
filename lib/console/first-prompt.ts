import { windowOf } from "@/engine/context/window";
import { bring, broughtSections } from "@/engine/guidance/bring";
import { draftRound, routeRound } from "@/engine/turn/draft-round";
import { catchUp } from "@/lib/digest/digest";
import type { UserRuntime } from "@/lib/runtime/caller";
import { findSeeds } from "@/lib/seeds/find-seeds";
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
  // The seeds that are told whatever the message is.
  const seeds = await findSeeds(user, {
    ...view,
    request: "",
    guidance: undefined,
  });
  const found = { items: [], seeds };
  const lookup = { found, find: async () => found };
  const unguided = { ...view, lookup, journal: { parts: [] }, budget: () => material.budget };
  const turn = { ...unguided, journal: { parts: [bring(unguided, { type: "guidance" })] } };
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
    opening: [...textsOf("user"), ...broughtSections(turn).map(({ text }) => text)].join("\n\n"),
    tools: tools.map(({ name, description = "" }) => ({ name, description })),
    undeclaredTools: view.tools.length - tools.length,
  };
}
