import { THEME_COOKIE } from "./theme";

const YEAR_SECONDS = 365 * 24 * 60 * 60;

/** The browser's own bars follow at the next refresh. */
export function applyTheme(theme: string): void {
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API is missing over plain HTTP
  document.cookie = `${THEME_COOKIE}=${theme}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;
  document.documentElement.dataset.theme = theme;
}
