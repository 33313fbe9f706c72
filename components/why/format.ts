import { formatCost } from "@/components/chat/messages/format-cost";
import { DAY_MS, HOUR_MS } from "@/engine/calendar";

const UNITS = [
  { name: "ms", ms: 1, below: 1000 },
  { name: "s", ms: 1000, below: 100 },
  { name: "min", ms: 60_000, below: 100 },
  { name: "h", ms: HOUR_MS, below: 48 },
];
const DAYS = { name: "days", ms: DAY_MS };

/** Never below zero, which two servers' clocks could make it. */
export function formatDuration(ms: number): string {
  const length = Math.max(ms, 0);
  const unit = UNITS.find((each) => Math.round(length / each.ms) < each.below) ?? DAYS;
  const amount = length / unit.ms;
  return `${amount.toLocaleString("en-US", { maximumFractionDigits: amount < 10 ? 1 : 0 })}\u00a0${unit.name}`;
}

export const formatCount = (count: number) => count.toLocaleString("en-US");

export const formatPrice = (priced: { costMicros: number | null; estimated?: boolean }) =>
  formatCost(priced) ?? "";

export { counted } from "@/engine/text/counted";

export const STATUS_WORDS = {
  running: "Running",
  waiting: "Waiting for you",
  done: "Finished",
  continue: "Paused at a limit",
  steered: "Moved on",
  stopped: "Stopped",
  failed: "Failed",
  interrupted: "Cut off",
};
