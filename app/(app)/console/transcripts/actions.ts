"use server";

import { z } from "zod";
import { action } from "@/lib/http/action";
import { fetchTranscript } from "@/lib/transcripts/fetch-transcript";
import { setFile } from "@/lib/transcripts/files";
import { fetchRequest, fileParams, newSource, slugParams } from "@/lib/transcripts/schemas";
import { createSource, deleteSource } from "@/lib/transcripts/sources";
import { startScan } from "@/lib/transcripts/start-scan";

export const createSourceAction = action({ input: newSource }, (caller, { displayName }) =>
  createSource(caller, displayName),
);

export const deleteSourceAction = action({ input: slugParams }, (caller, { slug }) =>
  deleteSource(caller, slug),
);

export const setSourceFileAction = action(
  { input: fileParams.extend({ inside: z.boolean() }) },
  (caller, { inside, ...file }) => setFile(caller, file, inside),
);

export const fetchTranscriptAction = action(
  { input: fetchRequest.extend(slugParams.shape) },
  (caller, input) => fetchTranscript(caller, input),
);

export const scanSourceAction = action({ input: slugParams }, (caller, { slug }) => startScan(caller, slug));
