import { axeFindings } from "../browser/axe";

const VIEWS = [
  { width: 390, height: 844, theme: "dark" },
  { width: 390, height: 844, theme: "light", rules: ["color-contrast"] },
  { width: 1280, height: 800, theme: "dark", rules: ["color-contrast"] },
  { width: 1280, height: 800, theme: "light" },
];
const TALLEST_PICTURE = 3200;
const MOST_STOPS = 400;

/** Runs in the page. */
function overflowing() {
  const scrollers = [document.documentElement, ...document.querySelectorAll("main")];
  return scrollers
    .filter((each) => each.scrollWidth > each.clientWidth + 1)
    .map((each) => `${each.tagName} scrolls sideways`);
}

/** Runs in the page: notes each control that gets the focus, and whether that can be seen. */
function watchFocus() {
  const describe = (element) => element.outerHTML.replace(/ class="[^"]*"/g, "").slice(0, 140);
  const isOutlined = (element) => element && getComputedStyle(element).outlineStyle !== "none";
  const reached = new Set();
  const findings = [];
  window.walk = {
    /** True once the focus has come round. */
    step() {
      const element = document.activeElement;
      if (element === document.body) return false;
      // Tab moves within these without leaving them.
      if (reached.has(element))
        return !element.matches("iframe, [type=time], [type=date], [type=datetime-local]");
      reached.add(element);
      const hasCaret = element.matches("textarea, input:not([type]), [contenteditable], iframe");
      if (!hasCaret && ![element, element.parentElement, element.closest("label")].some(isOutlined))
        findings.push(`focus is not shown on ${describe(element)}`);
      const { top, bottom, left, right } = element.getBoundingClientRect();
      if (bottom < 0 || top > innerHeight || right < 0 || left > innerWidth)
        findings.push(`focus is off the screen on ${describe(element)}`);
      return false;
    },
    findings() {
      const missed = [
        ...document.querySelectorAll("a[href], button, input, select, textarea, summary"),
      ].filter(
        (each) =>
          !reached.has(each) &&
          each.checkVisibility({ visibilityProperty: true }) &&
          !each.matches(":disabled, [type=radio], [role=radio], [role=tab], [aria-hidden=true]"),
      );
      return [...findings, ...missed.map((each) => `Tab does not reach ${describe(each)}`)];
    },
  };
}

async function tabThrough(page) {
  await page.evaluate(watchFocus);
  for (let stops = 0; stops < MOST_STOPS; stops++) {
    await page.keyboard.press("Tab");
    if (await page.evaluate(() => walk.step())) break;
  }
  await page.evaluate(() => document.activeElement.blur());
  return page.evaluate(() => walk.findings());
}

/** The shell scrolls inside the window, so the window is made as tall as the page. */
async function photograph(page, { width, height }, path) {
  const hidden = await page.evaluate(() =>
    Math.max(
      0,
      ...[...document.querySelectorAll("main")].map((main) => main.scrollHeight - main.clientHeight),
    ),
  );
  await page.setViewportSize({ width, height: Math.min(height + hidden, TALLEST_PICTURE) });
  await page.screenshot({ path });
}

/** What a machine can see to be wrong with the open page, at both widths and in both themes. It saves a picture of each. */
export async function inspect(page, pictureOf: (view: string) => string) {
  const findings = [];
  for (const { theme, rules, ...size } of VIEWS) {
    const view = `${size.width}-${theme}`;
    await page.setViewportSize(size);
    await page.evaluate((chosen) => {
      document.documentElement.dataset.theme = chosen;
      for (const transition of document.getAnimations()) transition.finish();
    }, theme);
    const found = [...(await axeFindings(page, rules)), ...(await page.evaluate(overflowing))];
    await photograph(page, size, pictureOf(view));
    findings.push(...found.map((finding) => `${view}: ${finding}`));
  }
  await page.setViewportSize({ width: 1280, height: 800 });
  return [...findings, ...(await tabThrough(page))];
}
