import { dollars, dollarsOrOff, wholeNumber } from "./kinds";

const page = "spending";
const max = 1_000_000;

export const SPENDING_SETTINGS = {
  monthlyUsd: dollars({
    page,
    label: "Monthly spending limit",
    help: "No call is made that could take the month past this.",
    max,
    default: 25,
  }),
  dailyUsd: dollarsOrOff({
    page,
    label: "Daily spending limit",
    help: "The same for each day, from midnight UTC.",
    max,
  }),
  turnUsd: dollarsOrOff({
    page,
    label: "Limit for one turn",
    help: "For one answer, with its tool rounds, summaries and sub-agents.",
    max,
  }),
  unpricedTokens: wholeNumber({
    page,
    label: "Monthly limit for models of unknown price",
    help: "Such a model cannot be held to an amount of money, so it is held to this many tokens.",
    min: 0,
    max: 100_000_000_000,
    default: 5_000_000,
    unit: "tokens",
  }),
  instanceUsd: dollarsOrOff({
    page,
    ownerOnly: true,
    label: "Monthly limit for this server",
    help: "For what all users together spend on your keys.",
    max,
  }),
  searchUsd: dollars({
    page,
    ownerOnly: true,
    label: "Price of a web search",
    help: "What Brave charges for one search. It applies only when a Brave key is set.",
    max: 1,
    default: 0.005,
  }),
};
