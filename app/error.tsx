"use client";

import { PageError } from "@/components/shell/page-error";

export default function RootError() {
  return (
    <div className="flex min-h-dvh">
      <PageError />
    </div>
  );
}
