import { listDrawnVersions, removeVersion, updateVersion } from "@/db/stores/skills";
import { type Forgetter, isGone } from "@/lib/memory/forgetter";
import { restamp } from "./catalogue";

/** A proposal goes with its answer. What the user has approved is theirs, and loses only the link. */
export const forgetSkills: Forgetter = async (change, gone) => {
  const affected = (await listDrawnVersions(change)).filter((version) =>
    isGone(gone, version.conversationId, [version.answerId]),
  );
  for (const version of affected) {
    if (version.approvedAt) updateVersion(change, version, { conversationId: null, answerId: null });
    else removeVersion(change, version);
  }
  if (affected.length > 0) restamp(change);
};
