import { Mic } from "lucide-react";
import { useState } from "react";
import { localStore } from "@/components/browser/local-store";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Sheet } from "@/components/ui/sheet";
import { useDictation } from "./use-dictation";

const AGREED_KEY = "a0p:dictation-agreed";

export interface DictateButtonProps {
  text: string;
  onText(text: string): void;
  className: string;
}

export function DictateButton({ text, onText, className }: DictateButtonProps) {
  const { listening, start, stop } = useDictation(text, onText);
  const [asking, setAsking] = useState(false);

  function toggle() {
    if (listening) stop();
    else if (localStore.read(AGREED_KEY)) start();
    else setAsking(true);
  }

  function agree() {
    localStore.write(AGREED_KEY, "1");
    setAsking(false);
    start();
  }

  return (
    <>
      <Button
        variant={listening ? "destructive" : "ghost"}
        size="icon"
        aria-label="Dictate"
        title="Dictate"
        aria-pressed={listening}
        className={cn(className, listening && "*:animate-pulse")}
        onClick={toggle}
      >
        <Mic />
      </Button>
      <Sheet
        open={asking}
        onOpenChange={setAsking}
        title="Dictate with this browser?"
        description="The browser turns your speech into text, and may send the sound to its maker, such as Google, Apple or Microsoft, to do so. a0p gets only the text, when you send it."
      >
        <Button className="w-full" onClick={agree}>
          Start dictating
        </Button>
      </Sheet>
    </>
  );
}
