import type { ToolContext } from "../context";

export const RESULT_COUNT = 8;

export interface SearchResult {
  title: string;
  url: string;
  snippet: string;
}

export type SearchContext = Pick<ToolContext, "env" | "network" | "signal" | "pay" | "searchMicros">;
