import { findReadingsOf, removeReadingsOf, saveReading } from "@/db/stores/transcript-readings";
import { dropReports } from "@/db/stores/transcript-scans";
import { quotingOnly } from "@/engine/transcripts/passages";
import { type Forgetter, isGone, whollyGone } from "@/lib/memory/forgetter";

/** A report loses a conversation's figures as well as its words. Of a single message, it loses the words. */
export const forgetReadings: Forgetter = async (change, gone) => {
  const readings = await findReadingsOf(
    change,
    gone.map(({ conversationId }) => conversationId),
  );
  if (readings.length === 0) return;
  for (const reading of readings) {
    const passages = quotingOnly(reading.passages, (id) => !isGone(gone, reading.conversationId, [id]));
    if (reading.passages.length > 0) await saveReading(change, reading, { passages });
  }
  removeReadingsOf(change, whollyGone(gone));
  dropReports(
    change,
    readings.map(({ scanId }) => scanId),
  );
};
