// The table's socket, which connects again by itself. docs/web.md has the protocol.

const PAST_EVENTS = 60;
const ANSWER_MS = 10000;
const RETRY_MS = { first: 250, longest: 3000 };
// With these close codes the server says that trying again would not help.
const FINAL_CODES = [1008, 1009];

export class Connection {
  #socket;
  #listeners;
  #lastEvent = null;
  #lastError = null;
  #retryMs = RETRY_MS.first;
  #awaiting;

  // The listeners are `update(message)`, `refused(error)`, `lost()` and `stopped(error)`.
  constructor(listeners) {
    this.#listeners = listeners;
    this.#connect();
    // A phone that has slept or changed network may hold a socket that is dead and never says so.
    window.addEventListener("online", () => this.#replace());
    window.addEventListener("pageshow", (event) => event.persisted && this.#replace());
  }

  // Whether the message could be sent.
  send(message) {
    const open = this.#socket.readyState === WebSocket.OPEN;
    if (open) this.#socket.send(JSON.stringify(message));
    return open;
  }

  // The server answers every move, so silence means that the line is dead.
  move(token, tiles) {
    const sent = this.send({ token, tiles });
    if (sent) this.#awaiting ??= setTimeout(() => this.#replace(), ANSWER_MS);
    return sent;
  }

  #stopAwaiting() {
    clearTimeout(this.#awaiting);
    this.#awaiting = undefined;
  }

  #connect() {
    this.#stopAwaiting();
    const url = new URL(`${location.pathname}/socket`, location.href);
    url.protocol = url.protocol.replace("http", "ws");
    url.search = this.#lastEvent === null ? `last=${PAST_EVENTS}` : `after=${this.#lastEvent}`;
    const socket = new WebSocket(url);
    this.#socket = socket;
    this.#lastError = null;
    socket.addEventListener("message", (event) => socket === this.#socket && this.#receive(JSON.parse(event.data)));
    socket.addEventListener("close", (event) => socket === this.#socket && this.#closed(event.code));
  }

  #replace() {
    this.#socket.close();
    this.#listeners.lost();
    this.#connect();
  }

  #receive(message) {
    this.#stopAwaiting();
    if (message.error) {
      this.#lastError = message.error;
      this.#listeners.refused(message.error);
      return;
    }
    this.#retryMs = RETRY_MS.first;
    this.#lastEvent = message.last_event ?? message.events.at(-1)?.number ?? this.#lastEvent;
    this.#listeners.update(message);
  }

  #closed(code) {
    this.#stopAwaiting();
    if (FINAL_CODES.includes(code)) {
      this.#listeners.stopped(this.#lastError ?? { message: "the server closed the connection" });
      return;
    }
    this.#listeners.lost();
    const closed = this.#socket;
    // At odd moments, so that a restarted server does not meet all its clients at once.
    setTimeout(() => closed === this.#socket && this.#connect(), this.#retryMs * (0.75 + Math.random() / 2));
    this.#retryMs = Math.min(2 * this.#retryMs, RETRY_MS.longest);
  }
}
