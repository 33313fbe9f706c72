import { slider, toggle } from "./kinds";

export const HEARTBEAT_SETTINGS = {
  heartbeat: toggle({
    page: "heartbeat",
    label: "Heartbeat",
    help: "Runs your background research. The audit chain is checked, and the rhythm watched, either way.",
    default: true,
  }),
  heartbeatSeconds: slider({
    page: "heartbeat",
    label: "Seconds between ticks",
    help: "Each tick starts at most one task.",
    min: 5,
    max: 600,
    step: 1,
    default: 30,
  }),
};
