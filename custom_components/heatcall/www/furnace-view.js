// Everything that the furnace card shows, put together.

import { Countdown } from "./countdown.js";
import { Cutaway } from "./cutaway.js";
import { build, showIf, write } from "./dom.js";
import { joined } from "./format.js";
import { Header } from "./header.js";
import { headline } from "./headline.js";
import { air, led, parts } from "./parts.js";
import { Problems, notices } from "./problems.js";
import { Prompt, acknowledgement, remedy } from "./prompts.js";
import { Steps } from "./steps.js";
import { legend, notes, phase, reason, sequence } from "./status.js";
import { ACKNOWLEDGEMENTS, REMEDIES } from "./words.js";

/** The certainties of a board whose `note` the owner should read. */
const DOUBTFUL = ["unconfirmed", "partial", "generic", "codes", "secondary"];

export class FurnaceView {
  element = build(`
    <div class="furnace-view">
      <div class="summary">
        <div class="status">
          <p class="title" role="status"></p>
          <p class="why"></p>
        </div>
      </div>
      <div class="details">
        <p class="reason"><b>Thermostat</b> <span></span></p>
        <div class="small-print"><p class="notes"></p><p class="legend"></p><p class="model"></p></div>
      </div>
    </div>`);

  #header;
  #remedy;
  #acknowledge;
  #countdown = new Countdown();
  #problems = new Problems();
  #cutaway = new Cutaway();
  #steps = new Steps();

  constructor({ open, retry, acknowledge }) {
    this.#header = new Header(open);
    this.#remedy = new Prompt("remedy", REMEDIES, retry);
    this.#acknowledge = new Prompt("acknowledge", ACKNOWLEDGEMENTS, acknowledge);
    const [summary, details] = this.element.children;
    summary.firstElementChild.append(this.#countdown.element);
    summary.prepend(this.#header.element);
    summary.append(this.#problems.element, this.#remedy.element, this.#acknowledge.element);
    summary.after(this.#cutaway.element);
    details.prepend(this.#steps.element);
  }

  show(unit, feed, hass) {
    const { info, state } = feed;
    const lamp = info && led(info, state);
    const shown = info ? [...parts(info, state), lamp].filter(Boolean) : [];
    const problems = notices(feed, lamp, hass);
    const status = headline(feed, hass);
    this.element.toggleAttribute("data-empty", !info);
    this.element.dataset.led = info?.led.style ?? "unknown";
    this.#header.show(unit, info, state, hass);
    this.#showStatus(feed, status);
    this.#problems.show(problems);
    this.#remedy.show(remedy(info, state, unit.buttons.try_again));
    this.#acknowledge.show(unit.buttons.acknowledge ? acknowledgement(state) : null);
    this.#cutaway.element.hidden = (info?.heat_source ?? "gas") !== "gas";
    this.#cutaway.show(shown, air(state), state?.furnace.source);
    this.#steps.show(sequence(info, state));
    this.#showDetails(info, state, [...shown, ...problems], status.why);
  }

  stop() {
    this.#countdown.stop();
    this.#cutaway.stop();
  }

  #showStatus(feed, { title, why, ends, timer, tone }) {
    this.element.dataset.tone = tone;
    write(this.element, ".title", title);
    write(this.element, ".why", why);
    if (ends) this.#countdown.start(() => feed.secondsUntil(ends), feed.info.speed, timer);
    else this.#countdown.stop();
  }

  #showDetails(info, state, sourced, alreadySaid) {
    const why = reason(state);
    const sources = state ? [state.furnace, phase(state), ...sourced].map(({ source }) => source) : [];
    const doubt = DOUBTFUL.includes(info?.board.certainty) && info.board.note;
    write(this.element, ".reason span", why);
    showIf(this.element, ".reason", why && why !== alreadySaid);
    write(this.element, ".notes", notes(state));
    write(this.element, ".legend", legend(info, state, sources));
    write(this.element, ".model", joined(". ", [info?.board.name, doubt]));
  }
}
