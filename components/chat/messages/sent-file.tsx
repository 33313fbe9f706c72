import type { DynamicToolUIPart } from "ai";
import Link from "next/link";
import { filesHref } from "@/components/files/links";
import { nameOf } from "@/engine/files/path-words";
import { isMap } from "@/engine/is-map";
import { SEND_FILE } from "@/engine/surfaces/tool-name";
import { FileChip } from "../file-preview";

/** Follows a call that has sent a file to a chat app. The copy that was sent is not kept, so it opens the workspace's. */
export function SentFile({ call: { toolName, state, input } }: { call: DynamicToolUIPart }) {
  const path = toolName === SEND_FILE && state === "output-available" && isMap(input) && input.path;
  if (typeof path !== "string") return null;
  return (
    <Link href={filesHref(path)} prefetch={false} className="mb-1.5 block w-fit rounded-xl">
      <FileChip name={nameOf(path)} />
    </Link>
  );
}
