"use client";

import { RefreshCw } from "lucide-react";
import { useRouter } from "next/navigation";
import { useEffect, useEffectEvent, useState } from "react";
import { useVisibleInterval } from "@/components/browser/use-visible-interval";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { BEAT_MS } from "@/engine/beat";
import { syncCopy } from "./sync-copy";

/** Less than this is rounding. */
const TENSE = 0.005;

/** Each beat, and on a tap, syncs this device's copy of the seeds and draws the page afresh. */
export function PhoneSync({ userId }: { userId: string }) {
  const router = useRouter();
  const [pending, setPending] = useState(false);
  const [status, setStatus] = useState({ failed: false, text: "Syncing this device's copy…" });

  async function sync(redraw = true) {
    setPending(true);
    const result = await syncCopy(userId);
    setPending(false);
    if ("problem" in result) return setStatus({ failed: true, text: `Not synced. ${result.problem}` });
    const moved = result.copy.tensionField.filter((tension) => tension > TENSE).length;
    const news = moved > 0 ? ` ${moved} of its seeds had fallen behind.` : "";
    setStatus({
      failed: false,
      text: `This device's copy was synced at ${new Date().toLocaleTimeString()}.${news}`,
    });
    if (redraw) router.refresh();
  }
  const syncOnArrival = useEffectEvent(() => void sync(false));
  useEffect(() => syncOnArrival(), []);
  useVisibleInterval(BEAT_MS, sync);

  return (
    <div className="flex items-center justify-between gap-3 pl-1">
      <p className={cn("text-sm", status.failed ? "text-warning" : "text-muted-foreground")}>{status.text}</p>
      <Button variant="outline" size="icon" aria-label="Refresh" pending={pending} onClick={() => sync()}>
        <RefreshCw />
      </Button>
    </div>
  );
}
