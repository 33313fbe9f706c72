export const THEMES = { dark: "Dark", light: "Light", system: "Match the device" } as const;

export type Theme = keyof typeof THEMES;

/** A cookie, so that the server draws the first frame in the right colours. */
export const THEME_COOKIE = "a0p-theme";

/** `--background` in globals.css, for the browser's own bars. */
export const THEME_BACKGROUND = { dark: "#111213", light: "#fcfcfb" } as const;

export function parseTheme(value: string | undefined): Theme {
  return value === "light" || value === "system" ? value : "dark";
}
