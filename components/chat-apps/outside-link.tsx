import type { ComponentProps } from "react";

/** Opens beside this page, whose steps are still needed. */
export function OutsideLink(props: ComponentProps<"a">) {
  return <a target="_blank" rel="noreferrer" {...props} />;
}
