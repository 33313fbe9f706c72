"use server";

import { action } from "@/lib/http/action";
import { idParams } from "@/lib/http/common-schemas";
import { cancelRun, retryRun } from "@/lib/jobs/runs";

export const cancelRunAction = action({ input: idParams }, (caller, { id }) => cancelRun(caller, id));
export const retryRunAction = action({ input: idParams }, (caller, { id }) => retryRun(caller, id));
