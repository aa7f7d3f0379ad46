// What the owner can do about trouble: get the heat back, and acknowledge the alert.

import { build, write } from "./dom.js";
import { whyFailed } from "./format.js";
import { isPast, isReal, signal } from "./status.js";
import { lookUp } from "./words.js";

/** A key of REMEDIES, or null while there is nothing to restart. */
export function remedy(info, state, hasButton) {
  const problems = state?.problems.filter(isReal) ?? [];
  const lockouts = problems.filter((problem) => problem.lockout && !isPast(state, problem));
  if (!lockouts.some(({ fault }) => !fault.startsWith("compressor"))) return null;
  const showing = lookUp(info.codes, signal(state, "code").value) ?? {};
  if ([...problems, showing].some((each) => each.forbids_reset)) return "forbidden";
  if (info.role === "watch") return "thermostat";
  if (!["heat", "heat_cool"].includes(state.thermostat.mode)) return "off";
  if (!hasButton) return "thermostat";
  return state.thermostat.reason === "satisfied" ? "no_call" : "button";
}

/** A key of ACKNOWLEDGEMENTS, or null while there is nothing that can be acknowledged. */
export function acknowledgement(state) {
  const acknowledged = state?.incidents.find((incident) => !incident.rehearsal)?.acknowledged;
  return { true: "done", false: "button" }[acknowledged] ?? null;
}

/** Shows one of some `rows`: what it `says` and, if it has a `button`, what it says once that is `pressed`. */
export class Prompt {
  element = build(`<div class="prompt" hidden><button type="button"></button><p aria-live="polite"></p></div>`);

  #rows;
  #kind = null;
  #pressed = false;

  /** `act` returns a promise. */
  constructor(name, rows, act) {
    this.#rows = rows;
    this.element.classList.add(name);
    this.element.querySelector("button").addEventListener("click", ({ target }) => this.#press(target, act));
  }

  /** The answer to a press stays until there is something else to say. */
  show(kind) {
    if (kind === this.#kind) return;
    const { says, button, pressed, staysPressedAfter } = this.#rows[kind] ?? {};
    this.#pressed &&= staysPressedAfter === this.#kind;
    this.#kind = kind;
    this.element.hidden = !kind;
    write(this.element, "button", button);
    write(this.element, "p", this.#pressed ? pressed : says);
  }

  async #press(button, act) {
    const kind = this.#kind;
    button.disabled = true;
    const failure = await act().then(() => null, whyFailed);
    button.disabled = false;
    if (kind !== this.#kind) return;
    const { says, pressed = says } = this.#rows[kind];
    this.#pressed = !failure;
    write(this.element, "p", failure ?? pressed);
  }
}
