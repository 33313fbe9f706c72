import { counted } from "@/engine/text/counted";
import type { ImportCounts } from "./import-view";

export function describeCounts({ imported, grown, skipped, failed, messages }: ImportCounts): string {
  const added = imported > 0 ? ` (${counted(messages, "message")})` : "";
  const others = { "of them grown": grown, skipped, failed };
  return [
    `${counted(imported, "conversation")} imported${added}`,
    ...Object.entries(others).flatMap(([words, count]) =>
      count ? `${count.toLocaleString("en")} ${words}` : [],
    ),
  ].join(", ");
}
