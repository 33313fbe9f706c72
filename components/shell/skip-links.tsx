"use client";

const TARGETS = { "Skip to content": "main", "Skip to navigation": "nav[aria-label=Main]" };

function skipTo(selector: string) {
  // A page that is still streaming in has a hidden twin.
  const target = [...document.querySelectorAll<HTMLElement>(selector)].find((each) => each.offsetParent);
  if (!target) return;
  target.tabIndex = -1;
  target.addEventListener("blur", () => target.removeAttribute("tabindex"), { once: true });
  target.focus();
}

/** The first stops of the Tab key, out of sight until then. Every page draws its own `main`, so there is no id to link to. */
export function SkipLinks() {
  return (
    <nav aria-label="Skip">
      {Object.entries(TARGETS).map(([label, selector]) => (
        <button
          key={label}
          type="button"
          className="-translate-y-40 fixed top-2 left-2 z-50 min-h-11 rounded-xl bg-primary px-4 font-medium text-primary-foreground focus:translate-y-0"
          onClick={() => skipTo(selector)}
        >
          {label}
        </button>
      ))}
    </nav>
  );
}
