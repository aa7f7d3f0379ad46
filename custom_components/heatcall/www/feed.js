// One unit's documents, kept current through restarts of Home Assistant.

const RETRY_MS = 5000;

export class Feed {
  info = null;
  state = null;
  /** Why there is no state: "loading", "unavailable", "disconnected", or the code of a refusal. */
  absence = "loading";

  #connection;
  #entityId;
  #changed;
  #attempt = null;
  #retry;
  #clockOffset = 0;

  constructor(connection, entityId, changed) {
    this.#connection = connection;
    this.#entityId = entityId;
    this.#changed = changed;
    connection.addEventListener("ready", this.#subscribe);
    connection.addEventListener("disconnected", this.#disconnected);
    if (connection.connected) this.#subscribe();
  }

  close() {
    this.#connection.removeEventListener("ready", this.#subscribe);
    this.#connection.removeEventListener("disconnected", this.#disconnected);
    this.#attempt?.then((unsubscribe) => unsubscribe()).catch(() => {});
    this.#abandon();
  }

  /** Seconds until an ISO time, by Home Assistant's clock: the browser's may be wrong, or be reset. */
  secondsUntil(time) {
    return (Date.parse(time) - this.#clockOffset - performance.now()) / 1000;
  }

  // The library's own resubscription gives up if it reconnects before the integration has loaded.
  #subscribe = () => {
    this.#abandon();
    const attempt = this.#connection.subscribeMessage(
      (message) => attempt === this.#attempt && this.#receive(message),
      { type: "heatcall/subscribe", entity_id: this.#entityId },
      { resubscribe: false },
    );
    this.#attempt = attempt;
    attempt.catch((error) => {
      if (attempt !== this.#attempt) return;
      this.#retry = setTimeout(this.#subscribe, RETRY_MS);
      this.#lose(error?.code);
    });
  };

  #receive({ now, info = this.info, state = this.state }) {
    this.#clockOffset = Date.parse(now) - performance.now();
    this.info = info ?? this.info;
    this.state = state;
    this.absence = "unavailable";
    this.#changed();
  }

  #disconnected = () => {
    this.#abandon();
    this.#lose("disconnected");
  };

  #abandon() {
    clearTimeout(this.#retry);
    this.#attempt = null;
  }

  #lose(absence) {
    this.state = null;
    this.absence = absence;
    this.#changed();
  }
}
