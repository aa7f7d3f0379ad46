// A unit's phase, reason, steps and sources as plain data, worked out from its documents.

import { capitalised, joined, spelledOut } from "./format.js";
import { NOTES, PHASES, REASONS, SOURCES, lookUp } from "./words.js";

/** A signal's value and where it came from. Null is unknown, but for a code or a fault, where it may mean "none". */
export function signal(state, name) {
  const { furnace } = state ?? {};
  const source = furnace?.sources[name] ?? furnace?.source ?? "unknown";
  const value = furnace?.[name] ?? null;
  return source === "unknown" || (value === null && !["code", "fault"].includes(name))
    ? { value: null, source: "unknown" }
    : { value, source };
}

export const runs = (state, name) => ![null, false, 0, "off"].includes(signal(state, name).value);

export const isReal = (problem) => problem.source !== "rehearsal";

export const hedged = (words, source) => capitalised(`${lookUp(SOURCES, source)?.hedge ?? ""} ${words}`.trim());

const COMPRESSOR_PHASES = ["cooling", "heat_pump"];

/** Whether a problem was read from a code that the LED is not known to be showing now. */
export function isPast(state, { source, code }) {
  const now = signal(state, "code");
  return source === "observed" && Boolean(code) && now.value !== code && now.source !== "simulated";
}

/** Trouble that has stopped showing, but stands until the furnace heats again. Another code outranks it. */
export function unproved(state) {
  if (signal(state, "fault").value) return undefined;
  const lockouts = state.problems.filter((problem) => problem.lockout && isReal(problem));
  if (lockouts.length) return lockouts.every((problem) => isPast(state, problem)) ? lockouts[0] : undefined;
  return state.incidents.find((incident) => incident.recovering && !incident.recurring && isReal(incident));
}

/** The phase to show. A fault that has stopped the furnace outranks a start that is only expected. */
export function phase(state) {
  const current = signal(state, "phase");
  const standing = state.problems.filter((problem) => isReal(problem) && !isPast(state, problem));
  const lockout = standing.find((problem) => problem.lockout);
  const guessed = current.source === "expected" && !COMPRESSOR_PHASES.includes(current.value);
  if (lockout && (guessed || [null, "idle"].includes(current.value)))
    return { value: "lockout", source: lockout.source };
  const stopped = state.calls.w1 && state.thermostat.action === "idle" && standing.length;
  if (guessed && stopped) return { value: null, source: "unknown" };
  return { ...current, ends: state.furnace.phase_ends };
}

const sentence = (name) => `${capitalised(spelledOut(name))}.`;

export const notes = (state) =>
  (state?.furnace.notes ?? []).map((name) => lookUp(NOTES, name) ?? sentence(name)).join(" ");

export function reason(state) {
  const name = state?.thermostat.reason;
  return name && (lookUp(REASONS, name) ?? sentence(name));
}

/** The steps of a start on gas, or null while they do not apply. */
export function sequence(info, state) {
  if (!state || !info.signals.includes("gas")) return null;
  const { value, source } = phase(state);
  const current = info.board.steps.indexOf(lookUp(PHASES, value)?.within ?? value);
  const otherwiseBusy = COMPRESSOR_PHASES.includes(value) || ["cool", "fan_only"].includes(state.thermostat.mode);
  if (value === null || (current < 0 && otherwiseBusy)) return null;
  const steps = info.board.steps.map((step) => lookUp(PHASES, step)?.step ?? capitalised(spelledOut(step)));
  return { steps, current, source, trial: current < 0 ? null : trial(info, state, value) };
}

function trial(info, state, phase) {
  const number = signal(state, "trial").value;
  if (!number) return null;
  if (phase === "heating") return number > 1 ? `Lit on try ${number}` : null;
  return info.board.max_trials >= number ? `Try ${number} of ${info.board.max_trials}` : `Try ${number}`;
}

/** What each of these sources means. */
export const meanings = (sources) =>
  Object.entries(SOURCES)
    .filter(([source]) => sources.includes(source))
    .map(([source, { means }]) => `${capitalised(source)}: ${means}.`)
    .join(" ");

/** What each source that the card names means, and whether a fault would show at all. */
export function legend(info, state, sources) {
  if (!state) return null;
  const blind = info.signals.includes("lockout") && signal(state, "lockout").source === "unknown";
  return joined(" ", [meanings(sources), blind && "Whether it has locked out is not known."]);
}
