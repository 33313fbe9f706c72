/** In the order in which a turn meets them, each with its name in plain words. */
export const HOOK_POINTS = {
  before_turn: "Before the turn",
  before_generate: "Before generating",
  after_generate: "After generating",
  before_tool: "Before a tool",
  after_tool: "After a tool",
} as const;

export type HookPoint = keyof typeof HOOK_POINTS;

export const HOOK_POINT_NAMES = Object.keys(HOOK_POINTS) as HookPoint[];

export interface Hook {
  id: string;
  name: string;
  points: HookPoint[];
  /** The tools that its two tool points apply to. Empty means all. */
  tools: string[];
}

export interface HookView extends Hook {
  /** Empty for a JavaScript hook. */
  url: string;
  /** The body of a function that reads `event`. */
  code?: string | null;
  enabled: boolean;
}

export interface HookTest {
  point: HookPoint;
  ok: boolean;
  message: string;
}

export interface Delivery {
  point: HookPoint;
  /** Names the step. It is the same when a step is taken up again after a crash. */
  step: string;
  data: object;
}

export interface HookPorts {
  /** They guard the turn, but their own words are not permitted here: no context, name or reason. */
  quiet?: boolean;
  /** Those that are on, oldest first. */
  list(): Promise<readonly Hook[]>;
  /** The body of the reply. Throws an `AppError` that says why there is none. */
  deliver(hook: Hook, delivery: Delivery, signal?: AbortSignal): Promise<string>;
}
