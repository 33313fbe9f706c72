const POLL_MS = 100;

/** npm cannot pass on a `kill -9`. Whoever sends it one means a0p, so stop when npm is gone. */
export function followNpm() {
  if (!process.env.npm_lifecycle_script?.includes("cli/bin.js")) return;
  const npm = process.ppid;
  const watch = setInterval(() => {
    if (process.ppid === npm) return;
    clearInterval(watch);
    process.kill(process.pid, "SIGTERM");
  }, POLL_MS).unref();
  // Under nohup, a closing terminal takes npm with it, and a0p is meant to stay.
  if (!process.stdout.isTTY) process.on("SIGHUP", () => clearInterval(watch));
}
