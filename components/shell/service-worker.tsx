"use client";

import { useEffect } from "react";

export function ServiceWorker() {
  useEffect(() => {
    // Missing over plain HTTP. The app works without it; only the offline page and push are lost.
    navigator.serviceWorker?.register("/sw.js").catch(() => {});
  }, []);
  return null;
}
