import { useRouter } from "next/navigation";
import { useEffect, useState } from "react";
import type { HubEvent, HubRun } from "@/engine/hub/views";
import { hasEnded } from "@/engine/jobs/run";
import { runStream } from "./addresses";
import { applyEvent, type LiveRun } from "./live-run";

/** Eight models' words are drawn together, not one by one. */
const DRAW_EVERY_MS = 60;
const RECONNECT_MS = 1000;

/** Follows a run to its end. Every connection begins with the run as it stands, so a break loses nothing. */
export function useLiveRun(stored: HubRun): LiveRun & { isCutOff: boolean; reopen(): void } {
  const router = useRouter();
  const [live, setLive] = useState<LiveRun>({ run: stored, writing: {} });
  const [isCutOff, setCutOff] = useState(false);
  const isOver = hasEnded(live.run.status);

  useEffect(() => {
    if (isOver) return;
    const heard: HubEvent[] = [];
    let source: EventSource;
    let reconnecting: ReturnType<typeof setTimeout> | undefined;
    function connect() {
      source = new EventSource(runStream(stored.id));
      source.onopen = () => setCutOff(false);
      source.onmessage = ({ data }) => {
        const event = JSON.parse(data) as HubEvent;
        heard.push(event);
        if (event.type === "end") source.close();
      };
      source.onerror = () => {
        const wasRefused = source.readyState === EventSource.CLOSED;
        source.close();
        setCutOff(true);
        // The page knows what to say if the run was deleted, or the user signed out.
        if (wasRefused) router.refresh();
        reconnecting = setTimeout(connect, wasRefused ? 5 * RECONNECT_MS : RECONNECT_MS);
      };
    }
    connect();
    const drawing = setInterval(() => {
      const events = heard.splice(0);
      if (events.length > 0) setLive((now) => events.reduce(applyEvent, now));
    }, DRAW_EVERY_MS);
    return () => {
      source.close();
      clearInterval(drawing);
      clearTimeout(reconnecting);
    };
  }, [stored.id, isOver, router]);

  const reopen = () =>
    setLive(({ run }) => ({ run: { ...run, status: "queued", error: null }, writing: {} }));
  return { ...live, isCutOff, reopen };
}
