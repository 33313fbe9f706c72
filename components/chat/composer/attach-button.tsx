import { useRef } from "react";
import { Button, type ButtonProps } from "@/components/ui/button";

interface AttachButtonProps extends ButtonProps {
  /** Picks a folder, with all that is in it. */
  folder?: boolean;
  onPick(files: Iterable<File>): void;
}

/** Opens the device's file picker. */
export function AttachButton({ folder, onPick, ...props }: AttachButtonProps) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        {...(folder && { webkitdirectory: "" })}
        onChange={({ target }) => {
          onPick(target.files ?? []);
          target.value = "";
        }}
      />
      <Button {...props} onClick={() => picker.current?.click()} />
    </>
  );
}
