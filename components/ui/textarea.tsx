"use client";

import { type ComponentProps, useImperativeHandle, useLayoutEffect, useRef } from "react";
import { cn } from "./cn";
import { controlClasses } from "./input";

/** Grows with its `value`, up to its maximum height. */
export function Textarea({ className, ref, ...props }: ComponentProps<"textarea">) {
  const field = useRef<HTMLTextAreaElement>(null);
  useImperativeHandle(ref, () => field.current as HTMLTextAreaElement);
  useLayoutEffect(() => {
    const element = field.current;
    if (!element || CSS.supports("field-sizing", "content")) return;
    element.style.height = "auto";
    element.style.height = `${element.scrollHeight}px`;
  });
  return (
    <textarea
      ref={field}
      className={cn(controlClasses, "field-sizing-content max-h-[35dvh] resize-none py-2.5", className)}
      {...props}
    />
  );
}
