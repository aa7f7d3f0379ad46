// Each problem's meaning, what to check, and its code as the LED blinks it.

import { CODES } from "./codes.js";
import { build, onChange, showIf, write } from "./dom.js";
import { capitalised, joined, moment, spelledOut } from "./format.js";
import { codeName } from "./parts.js";
import { isPast, isReal, signal } from "./status.js";
import { lookUp } from "./words.js";

const isGrave = ({ grave, lockout }) => grave || lockout;

/**
 * Real lockouts and dangers first, rehearsals last. A code that raised no problem still gets its meaning, and a unit that
 * cannot be heard keeps the problems that it last had.
 */
export function notices({ info, state, lastProblems }, led, hass) {
  const recovering = state?.incidents.filter((incident) => incident.recovering) ?? [];
  const problems = state ? [...state.problems, ...recovering] : lastProblems.filter(isReal);
  if (led?.code && !problems.some(({ code }) => code === led.code)) {
    problems.push({ fault: "unknown_code", ...led.meaning, code: led.code, source: led.source });
  }
  const rank = (problem) => (problem.source === "rehearsal" ? 2 : isGrave(problem) ? 0 : 1);
  return problems.sort((one, other) => rank(one) - rank(other)).map((problem) => notice(problem, info, state, hass));
}

function notice(problem, info, state, hass) {
  const { fault, code, lockout, source, since, description, advice, alternatives = [] } = problem;
  const began = moment(since, hass);
  const lastKnown = !state || (isPast(state, problem) && signal(state, "code").source === "unknown");
  const cleared = !lastKnown && (problem.recovering || isPast(state, problem));
  const guess = isReal(problem) && (alternatives.length > 0 || (source === "inferred" && lockout));
  const recurring = state?.incidents.some((each) => each.recurring && each.fault === fault) && isReal(problem);
  const lead = [
    source === "rehearsal" && "rehearsal",
    lastKnown && "last known",
    cleared && "earlier",
    guess && "probably",
  ].filter(Boolean);
  return {
    kind: source === "rehearsal" || !fault ? "note" : isGrave(problem) && !cleared ? "lockout" : "warning",
    what: (lead.length ? `${capitalised(lead.join(", "))}: ` : "") + (description || capitalised(spelledOut(fault))),
    otherwise: problem.or_else,
    advice,
    source,
    code: code && (lookUp(CODES, code) ? `LED: ${codeName(code).toLowerCase()}` : codeName(code)),
    pattern: (!lookUp(CODES, code) && lookUp(info?.codes ?? {}, code)?.pattern) || [],
    facts: joined(" · ", [
      lockout && "Lockout",
      recurring && "Comes and goes",
      capitalised(source),
      began && `${lastKnown || cleared ? "began" : "since"} ${began}`,
    ]),
  };
}

export class Problems {
  element = build(`<div class="problems" role="alert"></div>`);
  show = onChange((notices) => this.element.replaceChildren(...notices.map(panel)));
}

function panel({ kind, what, otherwise, advice, code, pattern, facts }) {
  const element = build(`
    <div class="problem">
      <p class="what"></p>
      <p class="otherwise"></p>
      <p class="check"><b>What to check</b> <span class="advice"></span></p>
      <p class="about">
        <b class="code"></b><span class="blinks" aria-hidden="true"></span><span class="facts"></span>
      </p>
    </div>`);
  element.dataset.kind = kind;
  write(element, ".what", what);
  write(element, ".otherwise", otherwise);
  write(element, ".advice", advice);
  write(element, ".code", code);
  write(element, ".facts", facts);
  showIf(element, ".check", advice);
  element.querySelector(".blinks").append(...pattern.slice(0, -1).map(flash));
  return element;
}

function flash([level, seconds]) {
  const element = document.createElement("i");
  element.dataset.level = level;
  element.style.setProperty("--seconds", seconds);
  return element;
}
