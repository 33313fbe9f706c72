import { readStanding } from "@/db/stores/standing";
import { saveChoices } from "@/db/stores/surface-choices";
import { presetChoice } from "@/engine/brain/choice";
import { type SlotChoice, slotChoices } from "@/engine/model/slot-choices";
import { literal } from "@/engine/surfaces/format/literal";
import type { HeardMessage } from "@/engine/surfaces/message";
import { clipLine } from "@/engine/text/clip";
import { listPresets } from "@/lib/brain/presets";
import { resolveSlots } from "@/lib/providers/resolve-slots";
import { isReady } from "@/lib/providers/slot-config";
import type { UserRuntime } from "@/lib/runtime/caller";
import { addressOf, isUnseen, reply, settle, type UsersVisit } from "./visit";
import { findWhereabouts } from "./whereabouts";

const USUAL = "default";

/** What the web's picker offers. */
async function listChoices(user: UserRuntime): Promise<SlotChoice[]> {
  const [{ slots }, presets, { settings }] = await Promise.all([
    resolveSlots(user.runtime, user),
    listPresets(user),
    readStanding(user),
  ]);
  const ready = settings.synthesis ? presets.filter(({ notReady }) => notReady.length === 0) : [];
  return [...slotChoices(slots.filter(isReady)), ...ready.map(presetChoice)];
}

const describe = ({ label, model }: SlotChoice) => (label === model ? label : `${label} (${model})`);

function menuOf(choices: SlotChoice[], current: string | null): string {
  const line = (word: string, what: string, isCurrent: boolean) =>
    `- ${literal(`/model ${word}${what && `: ${what}`}`)}${isCurrent ? " **← now**" : ""}`;
  return [
    line(USUAL, "as your settings say", current === null),
    ...choices.map((choice) =>
      "id" in choice
        ? line(choice.label, "", choice.slot === current)
        : line(choice.slot, describe(choice), choice.slot === current),
    ),
  ].join("\n");
}

/** `/model` lists the choices, and `/model NAME` takes one, for all direct messages or for this channel. */
export async function chooseModel(visit: UsersVisit<HeardMessage>, words: string): Promise<void> {
  const [choices, { slot, channelKey }] = await Promise.all([
    listChoices(visit.user),
    findWhereabouts(visit),
  ]);
  const wanted = words.toLowerCase();
  const by = (field: keyof SlotChoice) => choices.find((choice) => choice[field].toLowerCase() === wanted);
  const chosen = wanted ? (by("slot") ?? by("label") ?? by("model")) : undefined;

  await settle(visit, (change) => {
    const say = (text: string) => reply(change, addressOf(visit), text);
    if (chosen || wanted === USUAL) {
      saveChoices(change, channelKey, { slot: chosen?.slot ?? null });
      return say(
        literal(
          chosen ? `${describe(chosen)} answers here from now on.` : "Your usual model answers here again.",
        ),
      );
    }
    const unknown = wanted ? `${literal(`There is no model “${clipLine(words, 40)}”.`)}\n\n` : "";
    // The names that a user gave their presets are not for a group to read.
    const listed = isUnseen(visit.heard) ? choices : choices.filter((choice) => !("id" in choice));
    say(unknown + menuOf(listed, slot));
  });
}
