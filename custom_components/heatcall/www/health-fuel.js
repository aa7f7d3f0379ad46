// The tank on the health card: its level, its days left, and where its owner enters a new level.

import { build, showIf, write } from "./dom.js";
import { joined } from "./format.js";

/** `record({level, delivered})` returns a promise of whether the unit took it. */
export function fuelPanel(record) {
  const element = build(`
    <section class="fuel">
      <h3>Fuel</h3>
      <p class="figure"></p>
      <div class="tank"><i></i></div>
      <p class="facts"></p>
      <details>
        <summary>Enter a delivery or the tank's level</summary>
        <form class="actions">
          <label>Level now, %<input name="level" type="number" min="0" max="100" step="any" required></label>
          <label><span></span><input name="delivered" type="number" min="0" step="any" placeholder="Optional"></label>
          <button>Save</button>
        </form>
      </details>
    </section>`);
  const form = element.querySelector("form");
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!(await record(Object.fromEntries([...new FormData(form)].filter(([, value]) => value))))) return;
    form.reset();
    form.parentElement.open = false;
  });

  function show(fuel, info, live) {
    element.hidden = !fuel;
    if (!fuel) return;
    const { percent, days_left: days, source } = fuel;
    const gauged = Object.values(info.inputs).includes("tank");
    const level = percent === null ? "Level not known" : `${source === "observed" ? "" : "About "}${Math.round(percent)}%`;
    const left = days !== null && (days < 1.5 ? "a day at most" : `about ${Math.round(days)} days left`);
    write(element, "h3", live ? "Fuel" : "Fuel, as last known");
    write(element, ".figure", joined(" · ", [level, left]));
    write(element, ".facts", basis(fuel, gauged, info.rated_input));
    write(element, "label span", `Delivered, ${info.fuel?.unit}`);
    showIf(element, ".tank", percent !== null);
    element.querySelector(".tank i").style.width = `${percent}%`;
    showIf(element, "label:has(span)", info.fuel?.tank);
    showIf(element, "details", live && !(gauged && source === "observed"));
  }
  return { element, show };
}

function basis({ percent, days_left: days, source }, gauged, rated) {
  const learning = rated ? "" : " Without the burner's rating, it takes two levels some days apart to tell more.";
  if (percent === null) return gauged ? "The gauge gives no reading." : `Enter what the tank's gauge shows.${learning}`;
  const from = source !== "observed" ? "Worked out from run time." : gauged ? "From the gauge." : "As you entered it.";
  return `${from} ${days === null ? "The days left show once enough has been burned." : "The days are at the recent weather."}`;
}
