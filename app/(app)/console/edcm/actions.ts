"use server";

import { parseTranscript } from "@/engine/edcm/parse-transcript";
import { evaluateConversation } from "@/lib/edcm/edcm";
import { pastedRequest } from "@/lib/edcm/schemas";
import { action } from "@/lib/http/action";

export const evaluatePastedAction = action({ input: pastedRequest }, (caller, { transcript, ...aims }) =>
  evaluateConversation(caller, { turns: parseTranscript(transcript), ...aims }),
);
