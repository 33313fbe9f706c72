export const HUB_WORDS = {
  "hub.continued": "You continued from an answer in the hub",
  "hub.line_up_deleted": "You deleted a line-up",
  "hub.line_up_saved": "You saved a line-up",
  "hub.run_deleted": "You deleted a hub run",
};
