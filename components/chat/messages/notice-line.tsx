import { Alert } from "@/components/ui/alert";
import type { Notice } from "@/engine/turn/chat-message";
import { Remedy } from "../composer/remedy";

export function NoticeLine({ notice }: { notice: Notice }) {
  if (notice.level === "error") {
    return (
      <Alert variant="destructive" className="my-2">
        {notice.text}
        <Remedy code={notice.code} />
      </Alert>
    );
  }
  return (
    <p
      role="note"
      className="wrap-anywhere my-2 border-warning/50 border-l-2 pl-3 text-muted-foreground text-sm"
    >
      <span className="mr-1 font-medium text-warning">hmmm</span> {notice.text}
    </p>
  );
}
