import { dollars } from "./kinds";

const allowance = { page: "billing", ownerOnly: true, max: 10_000, default: 5 } as const;

export const BILLING_SETTINGS = {
  coreAllowanceUsd: dollars({
    ...allowance,
    label: "Monthly allowance with Core Access",
    help: "What a subscriber may spend on your keys each month before their credits are used.",
  }),
  founderAllowanceUsd: dollars({
    ...allowance,
    label: "Monthly allowance of a Founder",
    help: "The same for a Founder, who pays once and has it every month.",
  }),
};
