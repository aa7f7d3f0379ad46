// The card that shows how the heat has been doing: advisories, fuel, answers and charts.

import { chart } from "./chart.js";
import { build, onChange, showIf, withText, write } from "./dom.js";
import { DAY_MS, calendarDay, capitalised, hours, joined, moment, startCount, whyFailed } from "./format.js";
import { headline } from "./headline.js";
import { marked, partCharts, runTimeCharts } from "./health-charts.js";
import { HealthFeed } from "./health-feed.js";
import { fuelPanel } from "./health-fuel.js";
import { healthStyles } from "./health-styles.js";
import { healthForm } from "./picker.js";
import { notices } from "./problems.js";
import { isReal, meanings } from "./status.js";
import { styles } from "./styles.js";
import { UnitCard } from "./unit-card.js";
import { lookUp } from "./words.js";

/** These buttons erase what has been learned, so each asks first. */
const QUESTIONS = {
  reset_filter: "Have you changed the filter? HeatCall will learn the usual airflow afresh.",
  serviced: "Was it serviced? This ends the advisories about wear, and HeatCall will learn what is usual afresh.",
};
const EQUIPMENT = { boiler: "boiler", electric: "heating" };

export class HealthCard extends UnitCard {
  #element = build(`
    <div class="health">
      <div class="header"><h2></h2><span class="badge"></span></div>
      <div class="verdict"><p class="what" role="status"></p><p class="facts"></p></div>
      <div class="problems"></div>
      <dl class="answers"></dl>
      <dl class="days"></dl>
      <div class="charts"></div>
      <section class="parts">
        <h3>Signs of wear</h3>
        <p class="facts"></p>
        <div class="trends"></div>
      </section>
      <p class="upkeep facts"></p>
      <div class="actions work">
        <button type="button" data-key="reset_filter">Reset filter</button>
        <button type="button" data-key="serviced"></button>
      </div>
      <details class="unseen"><summary>What HeatCall cannot see here</summary><ul></ul></details>
      <div class="actions downloads">
        <button type="button" data-file="report.html">Download report</button>
        <button type="button" data-file="cycles.csv">Cycles as CSV</button>
      </div>
      <p class="trouble" role="alert" hidden></p>
      <p class="small-print"></p>
    </div>`);

  #log = new HealthFeed(() => this.#draw());
  #fuel = fuelPanel((entered) => this.#done(this.act("record_fuel", entered)));
  #shown;
  #lastState;

  static getConfigForm = () => healthForm;

  constructor() {
    super();
    this.mount(styles + healthStyles, this.#element);
    this.#element.querySelector(".problems").after(this.#fuel.element);
    for (const button of this.#element.querySelectorAll(".downloads button")) {
      button.addEventListener("click", () => this.#log.download(button.dataset.file));
    }
    for (const button of this.#element.querySelectorAll(".work button")) {
      const { key } = button.dataset;
      button.addEventListener("click", () => confirm(QUESTIONS[key]) && this.#done(this.press(key)));
    }
  }

  show(unit, feed, hass, config) {
    this.#shown = { unit, feed, hass };
    this.#log.follow(hass, config, feed);
    this.#draw();
  }

  stop() {
    this.#lastState = null;
    this.#log.stop();
  }

  /** Whether an action worked. If not, the card says why. */
  async #done(action) {
    const trouble = await action.then(() => null, whyFailed);
    this.#log.tell(trouble);
    if (trouble) this.#element.querySelector(".trouble").scrollIntoView({ block: "nearest" });
    return !trouble;
  }

  /** While the unit is away, what it last said stays, marked as old. */
  #draw() {
    const { unit, feed, hass } = this.#shown;
    const { overview, trouble } = this.#log;
    const { title, why } = verdict(feed, overview, hass);
    const live = Boolean(feed.state);
    this.#lastState = feed.info && (feed.state ?? this.#lastState);
    const known = this.#lastState ?? (feed.info && overview?.last_known) ?? {};
    const equipment = lookUp(EQUIPMENT, feed.info?.heat_source) ?? "furnace";
    write(this.#element, "h2", `${unit.name} health`);
    write(this.#element, ".header .badge", feed.info?.role === "simulate" ? "Simulated" : null);
    write(this.#element, ".verdict .what", title);
    write(this.#element, ".verdict .facts", why);
    write(this.#element, ".parts .facts", wear(feed.info, overview));
    write(this.#element, ".upkeep", upkeep(known.upkeep, hass));
    write(this.#element, "[data-key=serviced]", `The ${equipment} was serviced`);
    write(this.#element, ".trouble", trouble);
    write(this.#element, ".small-print", meanings(overview?.sources ?? []));
    showIf(this.#element, ".verdict", title);
    showIf(this.#element, ".parts", wear(feed.info, overview));
    showIf(this.#element, ".downloads", overview);
    showIf(this.#element, ".work", live);
    for (const key of Object.keys(QUESTIONS)) showIf(this.#element, `[data-key=${key}]`, unit.buttons[key]);
    this.#fuel.show(known.fuel, feed.info, live);
    this.#drawAdvisories((known.advisories ?? []).map((each) => ({ ...each, since: moment(each.since, hass), live })));
    this.#drawLog([overview, live, hass.locale, hass.config.unit_system]);
  }

  #drawAdvisories = onChange((advisories) => this.#fill(".problems", advisories.map(advisory)));

  #drawLog = onChange(([overview, live]) => {
    const { hass } = this.#shown;
    const unseen = overview?.unseen ?? [];
    this.#fill(".answers", (overview?.answers ?? []).map(answer));
    this.#fill(".days", overview ? lastDays(overview, live, hass) : []);
    this.#fill(".charts", overview ? runTimeCharts(overview, hass).map(chart) : []);
    this.#fill(".trends", overview ? partCharts(overview, hass).map(chart) : []);
    this.#fill(".unseen ul", unseen.map((text) => withText("li", text)));
    showIf(this.#element, ".unseen", unseen.length);
  });

  #fill(selector, children) {
    const parent = this.#element.querySelector(selector);
    parent.replaceChildren(...children);
    parent.hidden = !children.length;
  }
}

function verdict(feed, overview, hass) {
  if (!feed.state) return headline(feed, hass);
  const { what, otherwise, advice } = notices(feed, null, hass).find(isReal) ?? {};
  if (what) return { title: "This unit has a problem now", why: joined(" ", [what, otherwise, advice]) };
  if (overview?.today !== null) return {};
  return { title: "No records", why: "Its bridge is too old to keep them, or has lost the time." };
}

function wear(info, overview) {
  if (!info || !overview) return null;
  if (overview.trends.some(({ usual }) => usual)) return "Each dot is a day. A green band is what is usual for this furnace.";
  if (overview.trends.length) return "HeatCall is learning what is usual for this furnace, which takes a week of heating.";
  return Object.values(info.inputs).includes("power") ? "The plug has yet to show a start step by step." : null;
}

function upkeep({ serviced, filter_changed: filter } = {}, hass) {
  const on = (date) => calendarDay(date, hass, "numeric");
  return joined(" ", [serviced && `Serviced on ${on(serviced)}.`, filter && `Filter changed on ${on(filter)}.`]);
}

function answer({ question, answer: text, doubt }) {
  const element = build(`<div><dt></dt><dd class="answer"></dd><dd class="facts"></dd></div>`);
  write(element, "dt", question);
  write(element, ".answer", text.replace(/(\d) (?=°|h\b|min\b)/g, "$1\u00a0"));
  write(element, ".facts", doubt);
  return element;
}

function advisory({ title, evidence, advice, source, since, live }) {
  const element = build(`
    <div class="problem">
      <p class="what"></p><p class="evidence"></p>
      <p class="check"><b>What to do</b> <span></span></p>
      <p class="about"><span class="badge"></span><span class="facts"></span></p>
    </div>`);
  write(element, ".what", title);
  write(element, ".evidence", evidence);
  write(element, ".check span", advice);
  write(element, ".badge", capitalised(source));
  write(element, ".facts", joined(" · ", [!live && "Last known", since && `Since ${since}`]));
  element.querySelector(".about").dataset.source = source;
  return element;
}

function lastDays({ days, today, sources }, live, hass) {
  return ["today", "yesterday"].flatMap((name, ago) => {
    const day = days.find(({ date }) => Date.parse(today) - Date.parse(date) === ago * DAY_MS);
    if (!day || (day.hours === null && !day.compressor_hours)) return [];
    const element = build(`<div><dt></dt><dd class="figure"></dd><dd class="facts"></dd></div>`);
    const starts = day.starts !== null && startCount(day.starts);
    const also = [starts, day.compressor_hours && `${hours(day.compressor_hours)} of compressor`];
    const when = live ? name : `on ${calendarDay(day.date, hass)}${ago ? "" : ", as last known"}`;
    write(element, "dt", marked(`${day.compressor_hours && !day.hours ? "Compressor" : "Run time"} ${when}`, sources));
    write(element, ".figure", hours(day.hours || day.compressor_hours || 0));
    write(element, ".facts", day.hours ? joined(" · ", also) : null);
    return [element];
  });
}
