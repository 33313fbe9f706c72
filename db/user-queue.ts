/** Two, so that the next change is already waiting in the database when the lock comes free. */
const LANES = 2;

/** Makes a user's changes wait here rather than on connections, which other users need. */
export function createUserQueue() {
  const lastChanges = new Map<string, Promise<unknown>[]>();

  return function inTurn<T>(userId: string, work: () => Promise<T>): Promise<T> {
    const lanes = lastChanges.get(userId) ?? [];
    const ahead = lanes.length === LANES ? lanes.shift() : undefined;
    const result = ahead ? ahead.then(work) : work();
    const done = result
      .catch(() => {})
      .then(() => {
        if (lanes.includes(done)) lanes.splice(lanes.indexOf(done), 1);
        if (lanes.length === 0 && lastChanges.get(userId) === lanes) lastChanges.delete(userId);
      });
    lanes.push(done);
    lastChanges.set(userId, lanes);
    return result;
  };
}
