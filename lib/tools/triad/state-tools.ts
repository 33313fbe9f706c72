import { z } from "zod";
import { rounded } from "@/engine/numbers";
import type { CoreView } from "@/engine/tensor/core-view";
import type { FieldView } from "@/engine/tensor/field";
import { type OmegaView, type PsiView, readOmega, readPsi, readTriad } from "@/lib/triad/state";
import { defineTool } from "../context";
import { describeStack } from "./goal-tools";

function describeCore(
  title: string,
  view: CoreView & { enabled: boolean; mode: string },
  notes: readonly string[] = [],
): string {
  if (!view.enabled) return `${title} is turned off.`;
  const lines = view.dimensions.map(
    ({ index, name, energy, reached, threshold }) =>
      `${index} ${name}: ${energy.toFixed(2)}, ${reached ? "reaches" : "under"} its threshold of ${threshold}${notes[index] ?? ""}`,
  );
  return [`${title}: mode ${view.mode}, total energy ${view.totalEnergy.toFixed(2)}`, ...lines].join("\n");
}

function describePsi(view: PsiView): string {
  const notes = view.pairings.map(
    ({ sentinel, omega }) =>
      `${sentinel ? `; follows ${sentinel}` : ""}${omega ? `; paired with Ω ${omega}` : ""}`,
  );
  const gate = view.toolGate.open ? "open" : `shut, for want of ${view.toolGate.short.join(" and ")}`;
  return `${describeCore("Ψ", view, notes)}\nThe gate on making tools is ${gate}.`;
}

const describeOmega = (view: OmegaView) => `${describeCore("Ω", view)}\n${describeStack(view.goals)}`;

function describeField({ enabled, last }: FieldView): string {
  if (!enabled) return "PTCA is turned off.";
  if (!last) return "PTCA: no request has passed through it yet.";
  const { energy, routes, channelEnergies } = last;
  const channels = channelEnergies.map((value, at) => `S${at + 1} ${value}`).join(", ");
  return `PTCA: total energy ${rounded(energy.total)}, on the routes ${routes.pcna} and ${routes.ptca}\n${channels}`;
}

const reading = { input: z.object({}), effect: "read" } as const;

export const getPsiState = defineTool({
  ...reading,
  name: "get_psi_state",
  description:
    "Get the state of Psi, the self-model: its mode, and 11 dimension energies with their sentinels and pairings.",
  isOn: ({ psi }) => psi,
  summarize: () => "Read the self-model (Ψ)",
  run: async (_, { user }) => ({ text: describePsi(await readPsi(user)) }),
});

export const getOmegaState = defineTool({
  ...reading,
  name: "get_omega_state",
  description:
    "Get the state of Omega, the autonomy tensor: its mode, 10 dimension energies with thresholds, and goals.",
  isOn: ({ omega }) => omega,
  summarize: () => "Read the autonomy state (Ω)",
  run: async (_, { user }) => ({ text: describeOmega(await readOmega(user)) }),
});

export const getTriadState = defineTool({
  ...reading,
  name: "get_triad_state",
  description:
    "Get the state of the triad, all three tensors at once: the energies and modes of PTCA, Psi and Omega.",
  isOn: ({ tensors, psi, omega }) => tensors || psi || omega,
  summarize: () => "Read the three tensors",
  async run(_, { user }) {
    const { ptca, psi, omega } = await readTriad(user);
    return { text: [describeField(ptca), describeCore("Ψ", psi), describeCore("Ω", omega)].join("\n\n") };
  },
});
