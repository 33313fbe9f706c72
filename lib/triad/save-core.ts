import type { Change } from "@/db/scope";
import { saveEngineState } from "@/db/stores/engine-state";
import { readTensor, saveTensor } from "@/db/stores/tensors";
import type { Core, CoreSpec } from "@/engine/tensor/core";
import { tick } from "@/engine/tensor/core-tensor";

/** The tensor is forty times the rest, so it is read, ticked and written only by the first change of a beat. */
export async function saveCore(change: Change, spec: CoreSpec, core: Core): Promise<void> {
  if (core.beat === core.tensorBeat) return saveEngineState(change, spec.key, core);
  saveTensor(change, spec.key, tick(spec, core, await readTensor(change, spec.key)));
  saveEngineState(change, spec.key, { ...core, tensorBeat: core.beat, marks: {} });
}
