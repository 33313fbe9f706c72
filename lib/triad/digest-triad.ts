import { readEngineState } from "@/db/stores/engine-state";
import { feedOmega } from "@/engine/omega/feed";
import { OMEGA } from "@/engine/omega/omega";
import { feedPsi } from "@/engine/psi/feed";
import { PSI } from "@/engine/psi/psi";
import type { Digester } from "@/lib/digest/digester";
import { digestSeeds } from "@/lib/seeds/digest-seeds";
import { digestSubCore } from "@/lib/subcore/digest-subcore";
import { digestCore } from "./digest-core";
import { digestField } from "./digest-field";

/** The three tensors and the SubCore, which share one read. The seeds come first, for the bias that they gave. */
export const digestTriad: Digester = async (batch) => {
  const { change, settings } = batch;
  const [stored, biases] = await Promise.all([
    readEngineState(change, ["field", "psi", "omega", "subcore", "rhythmBreak"]),
    digestSeeds(batch),
  ]);
  if (settings.tensors) digestField(batch, stored.field, ({ id }) => biases.get(id));
  if (settings.psi) await digestCore(batch, PSI, stored.psi, feedPsi);
  if (settings.omega) await digestCore(batch, OMEGA, stored.omega, feedOmega);
  if (settings.subcore) digestSubCore(batch, stored);
};
