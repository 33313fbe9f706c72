import { formatUsd } from "@/components/spend/format";
import { Alert } from "@/components/ui/alert";
import type { SettingName, SettingView } from "@/engine/settings/registry";

interface StrangersCostProps {
  mode: "by-mail" | "at-once";
  isBilled: boolean;
  settings: SettingView[];
}

/** What open sign-up can cost at worst. */
export function StrangersCost({ mode, isBilled, settings }: StrangersCostProps) {
  const valueOfSetting = (name: SettingName) => settings.find((each) => each.name === name)?.value;
  const amount = (name: SettingName) => Number(valueOfSetting(name));
  const aDay = amount("signUpsPerDay") * Math.min(amount("newcomerUsd"), amount("memberMonthlyUsd"));
  return (
    <Alert>
      {mode === "by-mail"
        ? "Each email is verified by a link. "
        : "No mail server is set, so emails are not verified. "}
      {isBilled
        ? "Strangers spend nothing on your keys until they have a plan. "
        : `One day's strangers can spend ${formatUsd(aDay)} a month on your keys, and run commands here unless you close those. `}
      {valueOfSetting("instanceUsd") === null && "A limit for the whole server is under Account → Spending."}
    </Alert>
  );
}
