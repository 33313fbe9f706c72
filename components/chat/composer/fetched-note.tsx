import Link from "next/link";
import { Alert } from "@/components/ui/alert";

/** Stands in for the message box of a conversation that was fetched from the web. */
export function FetchedNote() {
  return (
    <Alert>
      This transcript came from the web. It cannot be continued, since the agent would take its words for
      yours.{" "}
      <Link href="/" className="whitespace-nowrap font-medium underline underline-offset-2">
        Ask about it in a new chat
      </Link>
    </Alert>
  );
}
