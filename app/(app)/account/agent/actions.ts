"use server";

import { settingsPatch } from "@/engine/settings/registry";
import { revokeRule } from "@/lib/approvals/approvals";
import { action } from "@/lib/http/action";
import { idParams } from "@/lib/http/common-schemas";
import { listedInput, setListed } from "@/lib/settings/set-listed";
import { updateSettings } from "@/lib/settings/settings";

export const updateSettingsAction = action({ input: settingsPatch }, (caller, patch) =>
  updateSettings(caller, patch),
);

export const setListedAction = action({ input: listedInput }, (caller, edit) => setListed(caller, edit));

export const revokeRuleAction = action({ input: idParams }, (caller, { id }) => revokeRule(caller, id));
