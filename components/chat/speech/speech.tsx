import dynamic from "next/dynamic";
import { useSyncExternalStore } from "react";
import { useHydrated } from "@/components/browser/use-hydrated";
import type { DictateButtonProps } from "./dictate-button";
import { recogniser } from "./recogniser";

// One that cannot be fetched stays away, and the page goes on without it.
const Nothing = () => null;
const DictateButton = dynamic(
  () =>
    import("./dictate-button").then(
      (module) => module.DictateButton,
      () => Nothing,
    ),
  { loading: Nothing },
);
const ReadButton = dynamic(
  () =>
    import("./read-button").then(
      (module) => module.ReadButton,
      () => Nothing,
    ),
  { loading: Nothing },
);

/** Nothing is shown or loaded where the browser cannot listen. */
export function Dictation(props: DictateButtonProps) {
  return useHydrated() && recogniser() && <DictateButton {...props} />;
}

function onVoices(changed: () => void) {
  window.speechSynthesis?.addEventListener?.("voiceschanged", changed);
  return () => window.speechSynthesis?.removeEventListener?.("voiceschanged", changed);
}

const hasVoice = () => window.speechSynthesis?.getVoices().length > 0;

/** A browser may have the API and no voice, as on many Linux desktops. */
export function ReadAloud({ text }: { text: string }) {
  return useSyncExternalStore(onVoices, hasVoice, () => false) && <ReadButton text={text} />;
}
