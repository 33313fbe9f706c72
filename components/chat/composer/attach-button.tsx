import { useRef } from "react";
import { Button, type ButtonProps } from "@/components/ui/button";

/** Opens the device's file picker. */
export function AttachButton({ onPick, ...props }: ButtonProps & { onPick(files: Iterable<File>): void }) {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          onPick(target.files ?? []);
          target.value = "";
        }}
      />
      <Button {...props} onClick={() => picker.current?.click()} />
    </>
  );
}
