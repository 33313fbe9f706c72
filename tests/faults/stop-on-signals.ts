/** The servers are in process groups of their own, which Ctrl-C does not reach. */
export function stopOnSignals(stop: () => Promise<unknown>): void {
  new Promise((asked) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, asked);
  })
    .then(stop)
    .finally(() => process.exit(130));
}
