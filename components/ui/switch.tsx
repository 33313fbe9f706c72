"use client";

import { Switch as Primitive } from "radix-ui";
import type { ComponentProps } from "react";
import { cn } from "./cn";

export function Switch({ className, ...props }: ComponentProps<typeof Primitive.Root>) {
  return (
    <Primitive.Root
      className={cn("group flex h-11 w-12 shrink-0 items-center rounded-full disabled:opacity-50", className)}
      {...props}
    >
      <span className="flex h-7 w-12 items-center rounded-full bg-input px-0.5 transition-colors group-aria-checked:bg-primary">
        <Primitive.Thumb className="size-6 rounded-full bg-white shadow-sm transition-transform group-aria-checked:translate-x-5" />
      </span>
    </Primitive.Root>
  );
}
