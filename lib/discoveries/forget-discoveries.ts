import { removeDiscoveriesAbout } from "@/db/stores/discoveries";
import { type Forgetter, whollyGone } from "@/lib/memory/forgetter";

/** A draft holds a conversation's title and figures, and no message's words. */
export const forgetDiscoveries: Forgetter = (change, gone) => {
  const whole = whollyGone(gone);
  if (whole.length > 0) removeDiscoveriesAbout(change, whole);
};
