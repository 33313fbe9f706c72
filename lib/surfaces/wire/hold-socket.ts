import { WebSocket } from "ws";
import { isSurfaceFault, SurfaceFault } from "@/engine/surfaces/fault";
import { jsonOrNothing } from "@/engine/text/json-or-nothing";
import { unreachable } from "./faults";
import { CALL_MS } from "./own-hosts";

export interface Socket {
  send(frame: object): void;
  ping(): void;
  /** Calls `prompt` now and every `ms`, and ends the connection if nothing has come in between. */
  keepAlive(ms: number, prompt: () => void): void;
  /** Runs after all earlier work. If it fails, the connection ends and later work is left undone. */
  inOrder(work: () => Promise<void>): void;
  end(fault: SurfaceFault): void;
}

interface Holding {
  app: string;
  url: string;
  signal: AbortSignal;
  /** Gets undefined for a frame that is not JSON. */
  onFrame(frame: unknown, socket: Socket): void;
  /** Gives the fault for a code that means more than a lost connection. */
  onClose?(code: number, socket: Socket): SurfaceFault | undefined;
}

/**
 * Holds one WebSocket. It resolves when `signal` aborts, and otherwise throws why the connection ended, once the work
 * in order is done. It never waits for a closing handshake, which a dead line would not answer.
 */
export function holdSocket({ app, url, signal, onFrame, onClose }: Holding): Promise<void> {
  if (signal.aborted) return Promise.resolve();
  const ws = new WebSocket(url, { handshakeTimeout: CALL_MS });
  let queue = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;
  let [alive, ended, failed] = [false, false, false];

  return new Promise<void>((resolve, reject) => {
    const hangUp = () => {
      ended = true;
      clearInterval(timer);
      ws.terminate();
    };
    const stop = () => {
      hangUp();
      resolve();
    };
    const fail = (error: unknown) => {
      failed = true;
      socket.end(
        isSurfaceFault(error) ? error : new SurfaceFault("passing", `a0p could not store what ${app} sent.`),
      );
    };
    const socket: Socket = {
      // With a callback, a closed socket is no error: the app delivers again what was not acknowledged.
      send: (frame) => ws.send(JSON.stringify(frame), () => {}),
      ping: () => ws.ping(undefined, undefined, () => {}),
      keepAlive(ms, prompt) {
        const beat = () => {
          alive = false;
          prompt();
        };
        clearInterval(timer);
        timer = setInterval(
          () => (alive ? beat() : socket.end(new SurfaceFault("passing", `${app} stopped answering.`))),
          ms,
        );
        beat();
      },
      inOrder(work) {
        queue = queue.then(() => (failed || signal.aborted ? undefined : work())).catch(fail);
      },
      end(fault) {
        if (ended) return;
        hangUp();
        void queue.then(() => {
          signal.removeEventListener("abort", stop);
          reject(fault);
        });
      },
    };

    signal.addEventListener("abort", stop, { once: true });
    // Until the app has greeted, which is when the adapter sets its own beat.
    socket.keepAlive(2 * CALL_MS, () => {});
    ws.on("error", (error) => socket.end(unreachable(app, error)));
    ws.on("close", (code) =>
      socket.end(
        onClose?.(code, socket) ?? new SurfaceFault("passing", `The connection to ${app} was lost.`),
      ),
    );
    ws.on("pong", () => {
      alive = true;
    });
    ws.on("message", (data) => {
      if (ended) return;
      alive = true;
      try {
        onFrame(jsonOrNothing(String(data)), socket);
      } catch (error) {
        fail(error);
      }
    });
  });
}
