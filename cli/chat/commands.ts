import { randomUUID } from "node:crypto";
import { formatCost } from "@/components/chat/messages/format-cost";
import { presetChoice } from "@/engine/brain/choice";
import type { PresetView } from "@/engine/brain/preset";
import { MICROS_PER_USD } from "@/engine/budget/budget";
import { AppError } from "@/engine/errors";
import { type SlotChoice, slotChoices } from "@/engine/model/slot-choices";
import type { Session } from "./session";

const listModels = async ({ server }: Session) =>
  slotChoices((await server.read<{ models: SlotChoice[] }>("/api/ai/models")).models);

async function findPreset({ server }: Session, name: string): Promise<SlotChoice | undefined> {
  const { presets } = await server.read<{ presets: PresetView[] }>("/api/brain/presets");
  const wanted = name.toLowerCase();
  return presets
    .map(presetChoice)
    .find(({ id, slot, label }) => [id, slot, label.toLowerCase().replaceAll(" ", "-")].includes(wanted));
}

export async function pickSlot(session: Session, name: string): Promise<SlotChoice> {
  const models = await listModels(session);
  const picked =
    models.find(({ slot }) => slot === name) ??
    models.find(({ model }) => model === name) ??
    (await findPreset(session, name));
  if (!picked) {
    const ready = models.map(({ slot }) => slot).join(", ") || "none";
    throw new AppError("not_found", `There is no slot "${name}" that is ready. These are: ${ready}.`);
  }
  session.slot = picked.slot;
  return picked;
}

const dollars = (usd: number) => formatCost({ costMicros: usd * MICROS_PER_USD });

const HELP = `/new           start a new conversation
/model [slot]  list the models, or pick one or a brain preset
/budget        what is spent this month
/help          this list
/exit          leave, as does Ctrl-D
/NAME ...      call one of your skills
Ctrl-C stops an answer.`;

const COMMANDS: Record<string, (session: Session, argument?: string) => unknown> = {
  new(session) {
    session.conversationId = randomUUID();
    session.screen.line("This is a new conversation.", "quiet");
  },
  async model(session, name) {
    const models = name ? [await pickSlot(session, name)] : await listModels(session);
    if (models.length === 0)
      session.screen.line("No model is set up yet. Add an API key under Account → Models.");
    for (const { slot, label, model } of models)
      session.screen.line(`${slot}: ${label}, ${model}${slot === session.slot ? " (chosen)" : ""}`);
  },
  async budget({ server, screen }) {
    const { spentUsd, monthlyUsd } = await server.read<{ spentUsd: number; monthlyUsd: number }>(
      "/api/budget",
    );
    screen.line(`${dollars(spentUsd)} of ${dollars(monthlyUsd)} is spent this month.`);
  },
  help: ({ screen }) => screen.block(HELP),
  exit: ({ keyboard }) => keyboard?.close(),
};

/** False if the line is a message, as one that starts with a path or calls a skill is. */
export async function runCommand(session: Session, line: string): Promise<boolean> {
  const [, name, argument] = /^\/([a-z]+)(?: +(\S+))?$/.exec(line.trim()) ?? [];
  if (!name) return false;
  if (!Object.hasOwn(COMMANDS, name)) {
    const { skills } = await session.server.read<{ skills: { name: string }[] }>("/api/skills");
    if (skills.some((skill) => skill.name === name)) return false;
    throw new AppError("invalid", `There is no command /${name}. /help lists them.`);
  }
  await COMMANDS[name]?.(session, argument);
  return true;
}
