import { readEngineState } from "@/db/stores/engine-state";
import { feedOmega } from "@/engine/omega/feed";
import { OMEGA } from "@/engine/omega/omega";
import { feedPsi } from "@/engine/psi/feed";
import { PSI } from "@/engine/psi/psi";
import type { Digester } from "@/lib/digest/digester";
import { digestSubCore } from "@/lib/subcore/digest-subcore";
import { digestCore } from "./digest-core";
import { digestField } from "./digest-field";

/** The three tensors and the SubCore, which share one read. */
export const digestTriad: Digester = async (batch) => {
  const { change, settings } = batch;
  const stored = await readEngineState(change, ["field", "psi", "omega", "subcore", "rhythmBreak"]);
  if (settings.tensors) digestField(batch, stored.field);
  if (settings.psi) await digestCore(batch, PSI, stored.psi, feedPsi);
  if (settings.omega) await digestCore(batch, OMEGA, stored.omega, feedOmega);
  if (settings.subcore) digestSubCore(batch, stored);
};
