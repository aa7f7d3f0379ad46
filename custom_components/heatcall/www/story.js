// What to say of a unit: its documents in, plain data out.

import { capitalised, spelledOut } from "./format.js";
import { ABSENCES, NOTES, PHASES, REASONS, SOURCES, WHILE_IDLE, WITHOUT_PHASE, lookUp } from "./words.js";

/** A signal's value and where it came from. Null is unknown, but for a code or a fault, where it may mean "none". */
export function signal(state, name) {
  const { furnace } = state ?? {};
  const source = furnace?.sources?.[name] ?? furnace?.source ?? "unknown";
  const value = furnace?.[name] ?? null;
  return source === "unknown" || (value === null && !["code", "fault"].includes(name))
    ? { value: null, source: "unknown" }
    : { value, source };
}

export const runs = (state, name) => ![null, false, 0, "off"].includes(signal(state, name).value);

const isReal = (problem) => problem.source !== "rehearsal";

export const hedged = (words, source) => capitalised(`${lookUp(SOURCES, source)?.hedge ?? ""} ${words}`.trim());

const COMPRESSOR_PHASES = ["cooling", "heat_pump"];

/** The phase to show. A lockout outlasts the call that met it, and outranks a start that is only expected. */
export function phase(state) {
  const current = signal(state, "phase");
  const lockout = state.problems.find((problem) => problem.lockout && isReal(problem));
  const guessed = current.source === "expected" && !COMPRESSOR_PHASES.includes(current.value);
  if (lockout && (guessed || [null, "idle"].includes(current.value)))
    return { value: "lockout", source: lockout.source };
  return { ...current, ends: state.furnace.phase_ends };
}

export function headline(state, absence) {
  if (!state) return { ...(lookUp(ABSENCES, absence) ?? ABSENCES.unavailable), tone: "unknown" };
  const { doing, source, why, ends, timer = "left", tone = "rest" } = activity(state);
  return { title: hedged(doing, source), why, ends, timer, tone };
}

function activity(state) {
  const { value, source, ends } = phase(state);
  if (value === null) return withoutPhase(state);
  const words = value === "idle" ? idleWords(state) : lookUp(PHASES, value);
  return { doing: spelledOut(value), ...words, source, ends };
}

function withoutPhase(state) {
  if (state.problems.some(isReal)) return WITHOUT_PHASE.problem;
  const motor = ["inducer", "blower", "compressor"].find((name) => runs(state, name));
  if (motor) return { ...WITHOUT_PHASE.running, source: signal(state, motor).source };
  const { value, source } = signal(state, "fault");
  return source !== "unknown" && !value ? { ...WITHOUT_PHASE.faultless, source } : WITHOUT_PHASE.nothing;
}

function idleWords(state) {
  if (state.calls.w1 || state.calls.y1) return WHILE_IDLE.called;
  return runs(state, "blower") ? WHILE_IDLE.blowing : PHASES.idle;
}

const sentence = (name) => `${capitalised(spelledOut(name))}.`;

export const notes = (state) =>
  (state?.furnace.notes ?? []).map((name) => lookUp(NOTES, name) ?? sentence(name)).join(" ");

export function reason(state) {
  const name = state?.thermostat.reason;
  return name && (lookUp(REASONS, name) ?? sentence(name));
}

/** The steps of a start on gas, or null while they are beside the point. */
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

/** What each source that the card names means, and whether silence is good news. */
export function legend(state, sources) {
  if (!state) return null;
  const meanings = Object.entries(SOURCES)
    .filter(([source]) => sources.includes(source))
    .map(([source, { means }]) => `${capitalised(source)}: ${means}.`);
  const blind = signal(state, "lockout").source === "unknown";
  return [...meanings, ...(blind ? ["Whether it has locked out is not known."] : [])].join(" ");
}
