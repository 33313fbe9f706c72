"use client";

import { BellRing } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect, useState } from "react";
import { addDeviceAction, deleteDeviceAction, testDeviceAction } from "@/app/(app)/inbox/actions";
import { RemoveButton } from "@/components/account/remove-button";
import { Rows } from "@/components/account/rows";
import { callAction } from "@/components/browser/call-action";
import { useAction } from "@/components/browser/use-action";
import { useHydrated } from "@/components/browser/use-hydrated";
import { Alert } from "@/components/ui/alert";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { toast } from "@/components/ui/toast";
import { messageOf } from "@/engine/errors";
import type { DeviceView } from "@/engine/notifications/notification";
import { momentInWords } from "@/engine/time-zone";
import { ownDigest, pushObstacle, subscribe } from "./browser-push";

export function DeviceList({
  devices,
  publicKey,
  zone,
}: {
  devices: DeviceView[];
  publicKey: string;
  zone: string;
}) {
  const router = useRouter();
  const obstacle = useHydrated() ? pushObstacle() : undefined;
  const [own, setOwn] = useState<string>();
  const [pending, setPending] = useState(false);
  const [error, setError] = useState<string>();
  useEffect(() => void ownDigest().then(setOwn, () => {}), []);

  async function addThisDevice(): Promise<string | undefined> {
    const device = await subscribe(publicKey);
    if (!device) return "Notifications were not allowed, so nothing was turned on.";
    const result = await callAction(addDeviceAction(device));
    if (!result.ok) return result.error.message;
    setOwn(result.data.digest);
    router.refresh();
  }

  async function turnOn() {
    setPending(true);
    setError(await addThisDevice().catch((cause) => `The browser could not subscribe: ${messageOf(cause)}`));
    setPending(false);
  }

  const isOn = devices.some(({ digest }) => digest === own);
  return (
    <>
      {devices.length > 0 && (
        <Rows>
          {devices.map((device) => (
            <DeviceRow key={device.id} device={device} isOwn={device.digest === own} zone={zone} />
          ))}
        </Rows>
      )}
      {obstacle && <Alert>{obstacle}</Alert>}
      {!obstacle && error && <Alert variant="destructive">{error}</Alert>}
      {!obstacle && !isOn && (
        <Button className="sm:self-start" pending={pending} onClick={turnOn}>
          <BellRing aria-hidden />
          Turn on push on this device
        </Button>
      )}
    </>
  );
}

function DeviceRow({ device, isOwn, zone }: { device: DeviceView; isOwn: boolean; zone: string }) {
  const { id, name, pushedAt, problem } = device;
  const router = useRouter();
  const { pending, run } = useAction();
  const test = () =>
    run(testDeviceAction({ id }), () => toast("Sent. It should show in a moment.")).then(router.refresh);
  return (
    <li className="flex flex-col gap-3 px-4 py-3">
      <div className="wrap-anywhere text-sm">
        <p className="font-medium text-[0.9375rem]">
          {name} {isOwn && <Badge variant="success">This device</Badge>}
        </p>
        <p className="text-muted-foreground">
          {pushedAt ? `Last push: ${momentInWords(Date.parse(pushedAt), zone)}` : "No push yet"}
        </p>
        {problem && <p className="text-destructive">{problem}</p>}
      </div>
      <div className="flex gap-2">
        <Button
          variant="secondary"
          size="sm"
          aria-label={`Send a test to ${name}`}
          pending={pending}
          onClick={test}
        >
          Send a test
        </Button>
        <RemoveButton
          verb="Delete"
          name={name}
          consequence="It gets no more pushes."
          remove={() => deleteDeviceAction({ id })}
        />
      </div>
    </li>
  );
}
