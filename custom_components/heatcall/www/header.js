// The unit's name, its temperatures, and a badge for how the card knows what it shows.

import { build, write } from "./dom.js";
import { capitalised, joined, moment, spelledOut, temperature } from "./format.js";

/** The thermostat entity's attribute for each of the state's temperatures. */
const ON_DIAL = {
  temperature: "current_temperature",
  target: "temperature",
  target_low: "target_temp_low",
  target_high: "target_temp_high",
};

export class Header {
  element = build(`
    <div class="header">
      <h2><button type="button" class="name"></button></h2>
      <span class="badge"></span>
      <p class="temperatures"></p>
      <p class="plan"></p>
    </div>`);

  constructor(open) {
    this.element.querySelector("button").addEventListener("click", open);
  }

  show({ name, thermostat }, info, state, hass) {
    const dial = hass.states[thermostat]?.attributes;
    const source = state?.furnace.source;
    const speed = source && info.speed !== 1 ? ` · ${info.speed}×` : "";
    write(this.element, ".name", name);
    write(this.element, ".badge", source && capitalised(source) + speed);
    write(this.element, ".temperatures", state && temperatures(info, state, hass, dial));
    write(this.element, ".plan", state && plan(info, state.thermostat, hass));
    this.element.dataset.source = source ?? "unknown";
  }
}

function temperatures(info, { thermostat, calls }, hass, dial) {
  const [room, outdoor, target, low, high] = ["temperature", "outdoor", "target", "target_low", "target_high"].map(
    (name) => temperature(thermostat[name], hass, dial?.[ON_DIAL[name]]),
  );
  const { mode } = thermostat;
  return [
    room ? `Inside ${room}` : info.role !== "watch" && "Inside unknown",
    ["heat", "cool"].includes(mode) && target && `${capitalised(mode)} to ${target}`,
    mode === "heat_cool" && low && high && `Keep ${range(low, high)}`,
    thermostat.emergency_heat && "Emergency heat",
    Number.isFinite(thermostat.humidity) && `Humidity ${Math.round(thermostat.humidity)}%`,
    calls.hum && "Humidifier on",
    outdoor && `Outside ${outdoor}`,
  ]
    .filter(Boolean)
    .map((phrase) => phrase.replaceAll(" ", "\u00a0"))
    .join("\u00a0· ");
}

const range = (low, high) => `${low.replace(/\s.*/, "")}–${high}`;

/** A preset and its targets, such as "Sleep, 63 °F". `prefix` chooses the state's fields. */
function setting(thermostat, prefix, hass) {
  const preset = thermostat[`${prefix}preset`];
  const [target, low, high] = ["target", "target_low", "target_high"].map((name) =>
    temperature(thermostat[prefix + name], hass),
  );
  const degrees = thermostat.mode === "heat_cool" ? low && high && range(low, high) : target;
  return joined(", ", [preset && capitalised(spelledOut(preset)), degrees]);
}

/** What is held, until when, and what comes next. */
export function plan(info, thermostat, hass) {
  const { mode, schedule, until, next_at: at } = thermostat;
  if (mode === "off") return null;
  if (schedule === "no_clock") return "The schedule is waiting for the clock to be set.";
  const [held, coming] = ["", "next_"].map((prefix) => setting(thermostat, prefix, hass));
  const ends = until === "forever" ? "you end the hold" : moment(until === "next" ? at : until, hass);
  const when = moment(at, hass);
  // A sped-up simulation holds by its own calendar, which `at` is not in.
  const atItsEnd = until && (ends === when || (info.speed !== 1 && until !== "forever"));
  const next = atItsEnd ? `Then ${coming}.` : `Next: ${coming} on ${when}.`;
  return joined(" ", [
    schedule === "unused" && `The schedule has no ${mode}ing target.`,
    until && ends && `${thermostat.preset ? `${held}. ` : ""}Held until ${ends}.`,
    when && coming && !(schedule === "unused" && coming === held) && next,
  ]);
}
