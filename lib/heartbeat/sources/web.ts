import { searchTheWeb } from "@/lib/tools/web/search-the-web";
import type { Source } from "./source";

export const searchWeb: Source = async (inquiry) => {
  const notices: string[] = [];
  const results = await searchTheWeb(inquiry.topic, inquiry, (notice) => notices.push(notice));
  const findings = results.map(({ title, url, snippet }) => ({
    key: url.replace(/#.*/, ""),
    title,
    url,
    text: snippet,
  }));
  return { findings, notices };
};
