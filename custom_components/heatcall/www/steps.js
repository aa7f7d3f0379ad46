// The steps of a start, with the current one marked.

import { build, onChange, withText, write } from "./dom.js";

export class Steps {
  element = build(`
    <div class="sequence" role="group" aria-label="Start-up sequence">
      <div class="caption"><span>Start-up</span><span class="trial"></span></div>
      <ol></ol>
    </div>`);

  show = onChange((sequence) => {
    this.element.hidden = !sequence;
    if (!sequence) return;
    const { steps, current, source, trial } = sequence;
    this.element.dataset.source = source;
    write(this.element, ".trial", trial);
    this.element.querySelector("ol").replaceChildren(...steps.map((name, index) => step(name, index, current)));
  });
}

function step(name, index, current) {
  const item = withText("li", name);
  item.classList.toggle("done", index < current);
  if (index === current) item.setAttribute("aria-current", "step");
  return item;
}
