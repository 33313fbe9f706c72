import { A0P, launch } from "./launcher";

/** A global set-up: builds once if the sources have changed, so that no test's time goes on it. */
export default async function build() {
  const builder = launch([...A0P, "build"]);
  if ((await builder.exited) !== 0) throw new Error(builder.output());
}
