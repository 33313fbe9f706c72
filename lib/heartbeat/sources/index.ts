import type { ResearchType } from "@/engine/heartbeat/task";
import { searchDirectories } from "./directories";
import { searchGitHub } from "./github";
import type { Source } from "./source";
import { searchWeb } from "./web";
import { searchX } from "./x";

export const SOURCES: Record<ResearchType, Source> = {
  github_search: searchGitHub,
  ai_social_search: searchDirectories,
  x_monitor: searchX,
  custom: searchWeb,
};
