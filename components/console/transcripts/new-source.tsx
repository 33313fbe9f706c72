"use client";

import { useRouter } from "next/navigation";
import { createSourceAction } from "@/app/(app)/console/transcripts/actions";
import { SOURCE_LIMITS } from "@/engine/transcripts/views";
import { sourcePage } from "./addresses";
import { LineSheet } from "./line-sheet";

export function NewSource() {
  const router = useRouter();
  return (
    <LineSheet
      title="New source"
      label="Name"
      verb="Create"
      input={{ dir: "auto", maxLength: SOURCE_LIMITS.nameChars, placeholder: "Support chats" }}
      send={(displayName) => createSourceAction({ displayName })}
      onDone={({ slug }) => router.push(sourcePage(slug))}
    />
  );
}
