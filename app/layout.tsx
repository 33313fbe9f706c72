import { GeistMono } from "geist/font/mono";
import { GeistSans } from "geist/font/sans";
import type { Metadata, Viewport } from "next";
import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { parseTheme, THEME_BACKGROUND, THEME_COOKIE } from "@/components/theme/theme";
import { Toaster } from "@/components/ui/toast";
import { uploadOrigins } from "@/lib/storage/upload-origins";
import "./globals.css";

export const metadata: Metadata = {
  title: { default: "a0p", template: "%s · a0p" },
  description: "An AI agent that you run yourself, and can leave alone.",
  appleWebApp: { capable: true, title: "a0p", statusBarStyle: "default" },
  icons: { icon: "/icons/icon.svg", apple: "/icons/apple-touch-icon.png" },
  formatDetection: { telephone: false },
  robots: { index: false },
};

const chosenTheme = async () => parseTheme((await cookies()).get(THEME_COOKIE)?.value);

export async function generateViewport(): Promise<Viewport> {
  const theme = await chosenTheme();
  const bySystem = Object.entries(THEME_BACKGROUND).map(([scheme, color]) => ({
    media: `(prefers-color-scheme: ${scheme})`,
    color,
  }));
  return {
    viewportFit: "cover",
    interactiveWidget: "resizes-content",
    themeColor: theme === "system" ? bySystem : THEME_BACKGROUND[theme],
  };
}

export default async function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html
      lang="en"
      data-theme={await chosenTheme()}
      className={`${GeistSans.variable} ${GeistMono.variable}`}
    >
      <body data-direct-uploads={uploadOrigins(process.env).length > 0 || undefined}>
        {children}
        <Toaster />
      </body>
    </html>
  );
}
