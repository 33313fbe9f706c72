import { toggle } from "./kinds";

const reserved = true;

export const RESERVED_SETTINGS = {
  customTools: toggle({
    page: "customTools",
    reserved,
    label: "Custom tools",
    help: "Lets the agent call tools that you define.",
    default: true,
  }),
};
