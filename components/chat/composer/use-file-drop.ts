import { useEffect, useEffectEvent, useState } from "react";

/** Takes files dropped anywhere on the page, and says whether some are being held over it. */
export function useFileDrop(onDrop: (files: FileList) => void): boolean {
  const [depth, setDepth] = useState(0);
  const dropped = useEffectEvent(onDrop);

  useEffect(() => {
    const listening = new AbortController();
    function on(
      type: "dragenter" | "dragover" | "dragleave" | "drop",
      handle?: (data: DataTransfer) => void,
    ) {
      const listener = (event: DragEvent) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        handle?.(event.dataTransfer);
      };
      window.addEventListener(type, listener, listening);
    }
    on("dragover");
    on("dragenter", () => setDepth((count) => count + 1));
    on("dragleave", () => setDepth((count) => Math.max(0, count - 1)));
    on("drop", ({ files }) => {
      setDepth(0);
      dropped(files);
    });
    return () => listening.abort();
  }, []);

  return depth > 0;
}
