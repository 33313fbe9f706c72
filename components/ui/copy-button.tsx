"use client";

import { Check, Copy } from "lucide-react";
import { useEffect, useState } from "react";
import { copyText } from "@/components/browser/copy-text";
import { Button, type ButtonProps } from "./button";
import { toast } from "./toast";

/** An icon named by `label`, or with `children` a button that shows them. */
export function CopyButton({
  text,
  label = "Copy",
  children,
  ...props
}: ButtonProps & { text: string; label?: string }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1800);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy() {
    if (await copyText(text)) setCopied(true);
    else toast.error("This browser would not copy it. Select the text and copy it by hand.");
  }

  return (
    <Button
      variant={children ? "secondary" : "ghost"}
      size={children ? "default" : "icon"}
      aria-label={children ? undefined : label}
      onClick={copy}
      {...props}
    >
      {copied ? <Check className="text-success" /> : <Copy />}
      {children}
      <span aria-live="polite" className="sr-only">
        {copied && "Copied"}
      </span>
    </Button>
  );
}
