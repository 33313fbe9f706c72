export const RESULT_COUNT = 8;

export interface SearchResult {
  title: string;
  url: string;
  snippet: string;
}
