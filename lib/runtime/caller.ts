import type { Change, Scope } from "@/db/scope";
import type { User } from "@/db/stores/users";
import type { Runtime } from "./runtime";

/** The runtime on behalf of one user, with or without a request. */
export interface UserRuntime extends Scope {
  runtime: Runtime;
  change<T>(work: (change: Change) => T | Promise<T>): Promise<T>;
}

/** A signed-in user: the first argument of every use case. */
export interface Caller extends UserRuntime {
  user: User;
}

export function runtimeFor(runtime: Runtime, userId: string): UserRuntime {
  return {
    runtime,
    userId,
    db: runtime.database.db,
    billed: runtime.config.billing !== undefined,
    change: (work) => runtime.database.change(userId, work),
  };
}

export function callerFor(runtime: Runtime, user: User): Caller {
  return { ...runtimeFor(runtime, user.id), user };
}
