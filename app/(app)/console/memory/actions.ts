"use server";

import { z } from "zod";
import { action } from "@/lib/http/action";
import { clearSeed, deleteSeedLine, editSeed, importSeedText, resolveDrift } from "@/lib/seeds/edit-seeds";
import { importSeeds } from "@/lib/seeds/import-seeds";
import {
  driftRemedy,
  lineParams,
  seedParams,
  seedPatch,
  seedText,
  snapshotParams,
} from "@/lib/seeds/schemas";
import { seedFile } from "@/lib/seeds/seed-file";
import { rollBack, snapshotNow } from "@/lib/seeds/snapshots";

export const editSeedAction = action(
  { input: seedParams.extend({ patch: seedPatch }) },
  (caller, { index, patch }) => editSeed(caller, index, patch),
);

export const importSeedTextAction = action(
  { input: seedParams.extend(seedText.shape) },
  (caller, { index, text }) => importSeedText(caller, index, text),
);

export const clearSeedAction = action({ input: seedParams }, (caller, { index }) => clearSeed(caller, index));

export const deleteSeedLineAction = action({ input: lineParams }, (caller, { index, lineId }) =>
  deleteSeedLine(caller, index, lineId),
);

export const resolveDriftAction = action(
  { input: seedParams.extend(driftRemedy.shape) },
  (caller, { index, remedy }) => resolveDrift(caller, index, remedy),
);

export const importSeedsAction = action({ input: seedFile }, (caller, file) => importSeeds(caller, file));

export const snapshotSeedsAction = action({ input: z.void() }, (caller) => snapshotNow(caller));

export const rollBackSeedsAction = action({ input: snapshotParams }, (caller, { id }) =>
  rollBack(caller, id),
);
