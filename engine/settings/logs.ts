import type { LogStream } from "@/engine/logs/log-entry";
import { toggle, wholeNumber } from "./kinds";

const page = "logging";

const stream = (label: string, help: string) => toggle({ page, label, help, default: true });

export const LOG_SETTINGS = {
  logging: toggle({
    page,
    label: "Keep logs",
    help: "What each part of the engine did. The audit chain is kept whether this is on or off.",
    default: true,
  }),
  logDays: wholeNumber({
    page,
    label: "Keep logs for",
    help: "Older entries are deleted.",
    min: 1,
    max: 3650,
    default: 30,
    unit: "days",
  }),
  masterLog: stream("Master log", "Every event of every part."),
  edcmLog: stream("EDCM log", "Each reading of a conversation."),
  sentinelLog: stream("Sentinel log", "The safety checks on each tool call and each memory seed."),
  memoryLog: stream("Memory log", "Changes to the memory seeds."),
  interferenceLog: stream("Interference log", "Conflicts between memory seeds."),
  attributionLog: stream("Attribution log", "What each memory seed gave to an answer."),
  transcriptsLog: stream("Transcripts log", "Scans of imported transcripts."),
};

export const streamSetting = <Stream extends LogStream>(name: Stream) => `${name}Log` as const;
