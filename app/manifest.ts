import type { MetadataRoute } from "next";
import { THEME_BACKGROUND } from "@/components/theme/theme";

export default function manifest(): MetadataRoute.Manifest {
  return {
    id: "/",
    name: "a0p",
    short_name: "a0p",
    description: "An AI agent that you run yourself, and can leave alone.",
    start_url: "/",
    display: "standalone",
    background_color: THEME_BACKGROUND.dark,
    theme_color: THEME_BACKGROUND.dark,
    icons: [
      { src: "/icons/icon-192.png", sizes: "192x192", type: "image/png" },
      { src: "/icons/icon-512.png", sizes: "512x512", type: "image/png" },
      { src: "/icons/maskable-512.png", sizes: "512x512", type: "image/png", purpose: "maskable" },
    ],
  };
}
