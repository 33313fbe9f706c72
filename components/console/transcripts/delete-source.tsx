"use client";

import { deleteSourceAction } from "@/app/(app)/console/transcripts/actions";
import { RemoveButton } from "@/components/account/remove-button";
import { SOURCES_PAGE } from "./addresses";

export function DeleteSource({ slug, name }: { slug: string; name: string }) {
  return (
    <div>
      <RemoveButton
        verb="Delete"
        name={name}
        label="Delete this source"
        consequence="Its report goes with it. Its files and their conversations stay."
        leaveFor={SOURCES_PAGE}
        remove={() => deleteSourceAction({ slug })}
      />
    </div>
  );
}
