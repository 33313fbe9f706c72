import { slider, toggle } from "./kinds";

const reserved = true;

export const RESERVED_SETTINGS = {
  heartbeat: toggle({
    page: "heartbeat",
    reserved,
    label: "Heartbeat",
    help: "Runs background tasks on a schedule.",
    default: true,
  }),
  heartbeatSeconds: slider({
    page: "heartbeat",
    reserved,
    label: "Seconds between ticks",
    help: "How often the scheduler looks for a task that is due.",
    min: 5,
    max: 600,
    step: 1,
    default: 30,
  }),
  customTools: toggle({
    page: "customTools",
    reserved,
    label: "Custom tools",
    help: "Lets the agent call tools that you define.",
    default: true,
  }),
};
