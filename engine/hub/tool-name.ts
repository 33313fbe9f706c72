export const HUB_RUN = "hub_run";
