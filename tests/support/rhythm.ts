import { beatOf } from "@/engine/beat";
import { writeTurn } from "@/engine/subcore/subcore";
import { query } from "./database";
import { finishedTurn } from "./finished-turns";

/** Gives the owner a past: a quiet answer a minute, for the last half hour. */
export async function settleRhythm({ databaseUrl }) {
  let core;
  for (let ago = 60; ago > 0; ago -= 2)
    core = writeTurn(core, finishedTurn({ beat: beatOf(Date.now()) - ago })).core;
  await query(
    databaseUrl,
    `insert into engine_states select id, 'subcore', $1 from users where role = 'owner'
     on conflict (user_id, key) do update set state = excluded.state`,
    [core],
  );
}

/** So that a burst in earlier tests makes no later one's background work ask first. */
export async function forgetRhythm({ api, databaseUrl }) {
  // A read first counts the turns that have ended.
  await api("/api/subcore/state");
  await query(
    databaseUrl,
    "delete from engine_states where key in ('subcore', 'rhythmBreak', 'untoldBreak')",
  );
}

/** A round of calls that S5 refuses, as each holds the owner's token. */
export const refusedCalls = ({ ownerToken }, count) => ({
  calls: Array.from({ length: count }, (_, at) => ({
    name: "list_files",
    args: { path: `${ownerToken}/${at}` },
  })),
});
