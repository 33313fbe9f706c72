export { formatUsd } from "@/engine/budget/format-usd";

export const formatTokens = (tokens: number) =>
  tokens.toLocaleString("en-US", { notation: "compact", maximumFractionDigits: 1 });

export const formatDay = (day: string) =>
  new Date(day).toLocaleDateString("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });

export const formatMonth = (month: string) =>
  new Date(`${month}-01`).toLocaleDateString("en-GB", { month: "long", year: "numeric", timeZone: "UTC" });
