import { newId } from "@/components/browser/new-id";
import type { ErrorBody } from "@/engine/errors";
import type { ChatMessage, ConversationView, Rating } from "@/engine/turn/chat-message";
import type { AnswerStream, ChatServer, TurnRequest } from "./chat-server";
import { paceAnswer } from "./pace-answer";
import { withAnswer, withLatestPage, withRequest } from "./transcript";

export interface ChatState extends ConversationView {
  /** The server has this conversation. */
  stored: boolean;
  reconnecting: boolean;
  /** Why the conversation can no longer be read. */
  lost?: ErrorBody;
}

const RESEND_DELAYS_MS = [400, 1000, 2000, 3000];
const RECONNECT_DELAYS_MS = [0, 250, 500, 1000, 2000, 3000];
const HEALTHY_STREAM_MS = 3000;
const STOP_WAITS_FOR_SEND_MS = 1500;

const pause = (ms: number) => new Promise<void>((resolve) => setTimeout(resolve, ms));

/**
 * Keeps one conversation on screen true to the server. Whenever no stream is open it rereads the
 * conversation, and replays the turn if one is running: that one rule covers the end of an answer, a
 * reload, an approval, a dropped connection and a restart.
 */
export class ChatSession {
  private state: ChatState;
  private readonly listeners = new Set<() => void>();
  private readonly streams = new Set<AbortController>();
  private readonly sends = new Set<Promise<unknown>>();
  /** Two streams may carry one answer; the later one draws it. */
  private readonly drawnBy = new Map<string, AbortController>();
  private readonly dropped = new WeakSet<AbortController>();
  private readonly ended = new Set<string>();
  /** Raised by whatever outdates a read that is under way. */
  private epoch = 0;
  private attempts = 0;
  private open = false;

  constructor(
    private readonly server: ChatServer,
    view: ConversationView,
    stored: boolean,
  ) {
    this.state = { ...view, stored, reconnecting: false };
  }

  readonly getState = () => this.state;

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  };

  /** Starts following, or starts again: a phone that slept may hold connections that are silently dead. */
  readonly connect = () => {
    this.open = true;
    this.attempts = 0;
    for (const stream of this.streams) stream.abort();
    void this.catchUp();
  };

  /** The turn itself belongs to the server, and goes on. */
  disconnect(): void {
    this.open = false;
    this.epoch++;
    for (const stream of this.streams) stream.abort();
  }

  /** Resolves once the server has the message, or with the reason why it has not. */
  send(message: ChatMessage, options: Pick<TurnRequest, "slot" | "whenBusy" | "messageId"> = {}) {
    return this.ask({
      ...options,
      message,
      projectId: this.state.stored ? undefined : (this.state.projectId ?? undefined),
      private: (!this.state.stored && this.state.private) || undefined,
    });
  }

  regenerate(answerId: string, slot?: string) {
    return this.ask({ trigger: "regenerate-message", messageId: answerId, requestId: newId(), slot });
  }

  async switchBranch(messageId: string): Promise<ErrorBody | undefined> {
    this.epoch++;
    const result = await this.server.switchBranch(this.state.id, messageId);
    if (result.ok) this.update({ ...result.data, ...withLatestPage(this.state, result.data) });
    if (!result.ok || result.data.status !== "idle") void this.catchUp();
    return result.ok ? undefined : result.error;
  }

  readonly showPins = (pins: ChatState["pins"]) => this.update({ pins });

  readonly showPrivacy = (isPrivate: boolean) => this.update({ private: isPrivate });

  showRating(answerId: string, rating: Rating | undefined): void {
    const rated = (message: ChatMessage) =>
      message.id === answerId ? { ...message, metadata: { ...message.metadata, rating } } : message;
    this.update({ messages: this.state.messages.map(rated) });
  }

  async stop(): Promise<ErrorBody | undefined> {
    // A stop that overtook its own message would find nothing to stop.
    await Promise.race([Promise.all(this.sends), pause(STOP_WAITS_FOR_SEND_MS)]);
    const result = await this.server.stop(this.state.id);
    void this.catchUp();
    return result.ok ? undefined : result.error;
  }

  async loadEarlier(): Promise<ErrorBody | undefined> {
    const first = this.state.messages[0]?.id;
    const result = await this.server.read(this.state.id, first);
    if (!result.ok) return result.error;
    if (this.state.messages[0]?.id === first) {
      const { messages, hasEarlier } = result.data;
      this.update({ messages: [...messages, ...this.state.messages], hasEarlier });
    }
    return undefined;
  }

  private async ask(request: TurnRequest): Promise<ErrorBody | undefined> {
    const { messages, status } = this.state;
    const { message, messageId: replaces } = request;
    const waits = request.whenBusy === "wait" && status !== "idle";
    this.epoch++;
    // An answer of the branch that is being left must not draw itself on the new one.
    if (replaces) this.dropStreams();
    this.update({ messages: withRequest(messages, request, waits), status: waits ? status : "running" });

    const connection = new AbortController();
    const delivery = this.deliver(request, connection.signal);
    this.sends.add(delivery);
    const result = await delivery;
    this.sends.delete(delivery);

    if (!result.ok) {
      const before = replaces ? messages : this.state.messages.filter(({ id }) => id !== message?.id);
      this.update({ messages: before, status, reconnecting: false });
      void this.catchUp();
      return result.error;
    }
    this.update({ stored: true, reconnecting: false });
    if (this.open && !waits) void this.follow(result.data, connection, message?.id);
    else {
      // A waiting message's stream is silent until its turn, and would keep an approval from being read.
      connection.abort();
      void this.catchUp();
    }
    return undefined;
  }

  private dropStreams(): void {
    for (const stream of this.streams) {
      this.dropped.add(stream);
      stream.abort();
    }
  }

  /** The server knows a request that it has seen, so sending again is harmless. */
  private async deliver(request: TurnRequest, signal: AbortSignal) {
    for (let attempt = 0; ; attempt++) {
      const result = await this.server.send(this.state.id, request, signal);
      const delay = RESEND_DELAYS_MS[attempt];
      if (result.ok || result.error.code !== "unavailable" || delay === undefined) return result;
      this.update({ reconnecting: true });
      await pause(delay);
    }
  }

  private async follow(stream: AnswerStream, connection: AbortController, askedBy?: string): Promise<void> {
    const began = Date.now();
    const seen = new Set<string>();
    const show = (answer: ChatMessage) => {
      if (this.dropped.has(connection)) return;
      // The pause before the next read is for a failing server, not for one that has just ended an answer.
      if (answer.metadata?.outcome && !this.ended.has(answer.id)) {
        this.ended.add(answer.id);
        this.attempts = 0;
      }
      if (!seen.has(answer.id)) this.drawnBy.set(answer.id, connection);
      seen.add(answer.id);
      if (this.drawnBy.get(answer.id) !== connection) return;
      this.update({ messages: withAnswer(this.state.messages, answer, askedBy), reconnecting: false });
    };

    this.streams.add(connection);
    try {
      await paceAnswer(stream, (id) => this.state.messages.find((message) => message.id === id), show);
    } catch {
      if (!connection.signal.aborted) this.update({ reconnecting: true });
    }
    this.streams.delete(connection);
    if (Date.now() - began > HEALTHY_STREAM_MS) this.attempts = 0;
    await this.catchUp();
  }

  private async catchUp(): Promise<void> {
    if (!this.open || !this.state.stored || this.streams.size > 0 || this.sends.size > 0) return;
    const epoch = ++this.epoch;
    const delay = RECONNECT_DELAYS_MS[Math.min(this.attempts++, RECONNECT_DELAYS_MS.length - 1)];
    if (delay) await pause(delay);
    if (epoch !== this.epoch) return;
    const result = await this.server.read(this.state.id);
    if (epoch !== this.epoch) return;

    if (!result.ok) {
      const final = result.error.code === "not_found" || result.error.code === "unauthenticated";
      this.update(
        final ? { lost: result.error, status: "idle", reconnecting: false } : { reconnecting: true },
      );
      if (!final) void this.catchUp();
      return;
    }

    const { title, status, pins, projectId, presetId, outside, room } = result.data;
    this.update({
      ...withLatestPage(this.state, result.data),
      title,
      status,
      pins,
      projectId,
      presetId,
      outside,
      room,
      private: result.data.private,
      reconnecting: false,
      lost: undefined,
    });
    if (status === "running") {
      const connection = new AbortController();
      void this.follow(this.server.replay(this.state.id, connection.signal), connection);
    } else this.attempts = 0;
  }

  private update(change: Partial<ChatState>): void {
    this.state = { ...this.state, ...change };
    for (const listener of this.listeners) listener();
  }
}
