import type { Runtime } from "./runtime";

/** What a process would cut short if it stopped now. Streams are not among it, since their clients reconnect. */
export const loadOf = ({ requests, turns, jobs }: Runtime) => requests.open + turns.load() + jobs.load();
