// The time left in a timed phase, in the furnace's own seconds.

import { build, write } from "./dom.js";
import { duration } from "./format.js";

const SHORTEST_TICK_MS = 100;

export class Countdown {
  element = build(`<div class="countdown" role="timer" hidden><b></b><span></span></div>`);
  #timer;

  /** `secondsLeft` returns real seconds; `speed` is a simulation's. */
  start(secondsLeft, speed, caption) {
    this.stop();
    const left = secondsLeft() * speed;
    if (!(left > 0)) return;
    this.element.hidden = false;
    write(this.element, "b", duration(Math.ceil(left)));
    write(this.element, "span", caption);
    const nextChange = Math.max(((left % 1) / speed) * 1000, SHORTEST_TICK_MS);
    this.#timer = setTimeout(() => this.start(secondsLeft, speed, caption), nextChange);
  }

  stop() {
    clearTimeout(this.#timer);
    this.element.hidden = true;
  }
}
