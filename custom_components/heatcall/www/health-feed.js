// A unit's last weeks, asked for again when its totals move, and its downloads.

import { whyFailed } from "./format.js";

/** Each answer costs Home Assistant a read of the log. */
const SOONEST_MS = 30_000;
/** An idle unit's totals never move, but its days do. */
const LATEST_MS = 600_000;
/** The errors that last. Any other is taken for a reload, and waited out. */
const FAILURES = ["unreadable", "invalid_coldest"];

export class HealthFeed {
  overview = null;
  /** Why the log or a download could not be had. */
  trouble = null;

  #changed;
  #hass;
  #question;
  #standing;
  #totals;
  #timer;
  #askedAt = -Infinity;
  #attempt = null;

  constructor(changed) {
    this.#changed = changed;
  }

  follow(hass, { entity, coldest }, { info, state, absence }) {
    this.#hass = hass;
    this.#question = { type: "heatcall/health", entity_id: entity, coldest: String(coldest ?? "") || undefined };
    if (!info) return this.stop();
    const standing = JSON.stringify([coldest, state ? [...state.advisories, ...state.problems].map(({ id }) => id) : absence]);
    const totals = JSON.stringify([state?.totals, state?.usual]);
    if (standing !== this.#standing) this.#askIn(0);
    else if (totals !== this.#totals) this.#askIn(this.#askedAt + SOONEST_MS - performance.now());
    [this.#standing, this.#totals] = [standing, totals];
  }

  stop() {
    clearTimeout(this.#timer);
    this.overview = this.trouble = this.#standing = this.#attempt = null;
  }

  /** By a signed address and not a blob, which the phone apps cannot all save. A link fails in silence, so ask first. */
  async download(file) {
    const { coldest } = this.#question;
    const query = file === "report.html" && coldest ? `?${new URLSearchParams({ coldest })}` : "";
    try {
      if (this.#hass.connection?.connected === false) throw new Error(whyFailed());
      await this.#hass.callWS(this.#question);
      const path = `/api/heatcall/health/${this.#question.entity_id}/${file}${query}`;
      const signed = await this.#hass.callWS({ type: "auth/sign_path", path });
      const link = Object.assign(document.createElement("a"), { href: signed.path, target: "_blank", download: signed.name ?? "" });
      document.body.append(link);
      link.dispatchEvent(new MouseEvent("click"));
      link.remove();
      this.tell(null);
    } catch (error) {
      this.tell(`No download: ${whyFailed(error)}`);
    }
  }

  tell(trouble) {
    this.trouble = trouble;
    this.#changed();
  }

  #askIn(milliseconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#ask(), milliseconds);
  }

  /** While a unit reloads, or the page has lost contact, the last answer stands. */
  async #ask() {
    this.#askedAt = performance.now();
    this.#askIn(LATEST_MS);
    const attempt = (this.#attempt = this.#hass.callWS(this.#question));
    const answer = await attempt.then(
      (overview) => [overview, null],
      (error) => (FAILURES.includes(error?.code) ? [null, `No charts: ${error.message}`] : [this.overview, null]),
    );
    if (attempt !== this.#attempt) return;
    [this.overview, this.trouble] = answer;
    this.#changed();
  }
}
