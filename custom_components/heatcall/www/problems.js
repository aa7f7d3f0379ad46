// Each problem's meaning, what to check, and its code as the LED blinks it.

import { build, onChange, write } from "./dom.js";
import { capitalised, moment, spelledOut } from "./format.js";
import { codeName } from "./parts.js";
import { CODES, lookUp } from "./words.js";

/** Real lockouts first, rehearsals last. A code that raised no problem still gets its meaning. */
export function notices(info, state, led, hass) {
  const problems = [...(state?.problems ?? [])];
  if (led?.code && !problems.some(({ code }) => code === led.code)) {
    problems.push({ fault: "unknown_code", ...led.meaning, code: led.code, source: led.source });
  }
  const rank = ({ source, lockout }) => (source === "rehearsal" ? 2 : lockout ? 0 : 1);
  return problems
    .sort((one, other) => rank(one) - rank(other))
    .map(({ fault, code, lockout, source, since, description, advice }) => {
      const began = moment(since, hass);
      return {
        kind: source === "rehearsal" || !fault ? "note" : lockout ? "lockout" : "warning",
        what: `${source === "rehearsal" ? "Rehearsal: " : ""}${description || capitalised(spelledOut(fault))}`,
        advice,
        source,
        code: code && (lookUp(CODES, code) ? `LED: ${codeName(code).toLowerCase()}` : codeName(code)),
        pattern: (!lookUp(CODES, code) && lookUp(info.codes, code)?.pattern) || [],
        facts: [lockout && "Lockout", capitalised(source), began && `since ${began}`].filter(Boolean).join(" · "),
      };
    });
}

export class Problems {
  element = build(`<div class="problems" role="alert"></div>`);
  show = onChange((notices) => this.element.replaceChildren(...notices.map(panel)));
}

function panel({ kind, what, advice, code, pattern, facts }) {
  const element = build(`
    <div class="problem">
      <p class="what"></p>
      <p class="check"><b>What to check</b> <span class="advice"></span></p>
      <p class="about">
        <b class="code"></b><span class="blinks" aria-hidden="true"></span><span class="facts"></span>
      </p>
    </div>`);
  element.dataset.kind = kind;
  write(element, ".what", what);
  write(element, ".advice", advice);
  write(element, ".code", code);
  write(element, ".facts", facts);
  element.querySelector(".check").hidden = !advice;
  element.querySelector(".blinks").append(...pattern.slice(0, -1).map(flash));
  return element;
}

function flash([level, seconds]) {
  const element = document.createElement("i");
  element.dataset.level = level;
  element.style.setProperty("--seconds", seconds);
  return element;
}
