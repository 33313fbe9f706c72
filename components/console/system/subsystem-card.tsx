"use client";

import { useLinkedSetting } from "@/components/settings/linked-setting";
import { SettingControl } from "@/components/settings/setting-control";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { counted } from "@/components/why/format";
import type { Subsystem } from "@/engine/settings/kinds";
import type { SettingView } from "@/engine/settings/registry";

interface SubsystemCardProps {
  subsystem: Subsystem;
  settings: SettingView[];
}

/** A part's switch, and under it whatever else the registry holds for that part. */
export function SubsystemCard({ subsystem, settings }: SubsystemCardProps) {
  const own = settings.filter(({ page }) => page === subsystem);
  const toggle = own.find(({ name }) => name === subsystem);
  const parameters = own.filter((setting) => setting !== toggle);
  const linked = useLinkedSetting();
  const holdsLinked = parameters.some(({ name }) => name === linked);
  return (
    <Card id={subsystem} className="scroll-mt-4 divide-y p-0">
      <div className="min-w-0 px-4 pt-2 pb-4">{toggle && <SettingControl setting={toggle} />}</div>
      {parameters.length > 0 && (
        <Disclosure
          key={String(holdsLinked)}
          startsOpen={holdsLinked}
          className="rounded-2xl px-4"
          summary={
            <span className="flex-1">
              {counted(parameters.length, "setting")}
              <span className="sr-only"> for {toggle?.label}</span>
            </span>
          }
        >
          {parameters.map((setting) => (
            <div key={setting.name} className="min-w-0 border-t p-4">
              <SettingControl setting={setting} />
            </div>
          ))}
        </Disclosure>
      )}
    </Card>
  );
}
