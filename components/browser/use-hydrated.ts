import { useSyncExternalStore } from "react";

const never = () => () => {};

/** False on the server and while its HTML is adopted, for what depends on the device: its clock or storage. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    never,
    () => true,
    () => false,
  );
}
