/** Ask before a refresh or a navigation: Next answers one that fails with the browser's error page. */
export const isReachable = (): Promise<boolean> =>
  fetch("/api/health").then(
    ({ ok }) => ok,
    () => false,
  );
