import { findOnPath } from "@/cli/processes";

// The headless shell comes first, as it draws a page with the least work.
const NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

/** With none, Playwright takes its own download, or says how to get it. */
export const findChromium = () => process.env.A0P_TEST_CHROMIUM || NAMES.map(findOnPath).find(Boolean);
