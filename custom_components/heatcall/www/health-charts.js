// What each of the health card's charts holds, in the home's units.

import { roundNumbers } from "./chart.js";
import { DAY_MS, calendarDay, hours, joined, number, startCount } from "./format.js";

const LEAST_DAYS = 7;

const dayNumber = (date) => Date.parse(date) / DAY_MS;
const inFahrenheit = (hass) => hass.config.unit_system.temperature === "°F";
const levels = (values, hass, unit = "", count = 3) =>
  roundNumbers(values, count).map((value) => [value, number(value, hass, 2) + unit]);

/** A title for run time, which says so if nothing saw the burner. */
export function marked(title, sources) {
  const guess = ["expected", "inferred"].find((source) => sources.includes(source));
  return guess ? `${title} (${guess})` : title;
}

function outdoors(celsius, hass) {
  const degrees = inFahrenheit(hass) ? celsius * 1.8 + 32 : celsius;
  return { degrees, text: `${number(degrees, hass)}\u00a0${hass.config.unit_system.temperature}` };
}

/** An axis for these dates, whose ticks keep clear of its ends. */
function overDays(dates, hass, shares) {
  const last = dayNumber(dates.at(-1));
  const first = Math.min(dayNumber(dates[0]), last - LEAST_DAYS + 1);
  const ticks = shares.map((share) => Math.round(first + share * (last - first)));
  return { across: [first - 0.6, last + 0.6], ticks: ticks.map((day) => [day, calendarDay(day * DAY_MS, hass)]) };
}

export function runTimeCharts(overview, hass) {
  const ran = overview.days.some((day) => day.hours || day.compressor_hours);
  return [ran && byDay(overview, hass), overview.weather && byWeather(overview, hass)].filter(Boolean);
}

function byDay({ days, sources }, hass) {
  const marks = days.flatMap(({ date, hours: heat, compressor_hours: compressor, starts, outdoor }) => {
    const facts = joined(", ", [
      heat !== null && hours(heat),
      starts && startCount(starts),
      compressor && `${hours(compressor)} of compressor`,
      outdoor !== null && `${outdoors(outdoor, hass).text} outside`,
    ]);
    const day = { x: dayNumber(date), says: `${calendarDay(date, hass)}: ${facts || "not known"}` };
    const [lower, upper] = [heat ?? 0, (heat ?? 0) + (compressor ?? 0)];
    const bar = { ...day, kind: "heat", from: 0, y: lower };
    return compressor ? [bar, { ...day, kind: "compressor", from: lower, y: upper }] : [bar];
  });
  const busiest = marks.reduce((most, mark) => (mark.y > most.y ? mark : most));
  const key = marks.some(({ kind }) => kind === "compressor") ? ". Blue is the compressor" : "";
  return {
    title: marked("Run time by day", sources),
    summary: `Most: ${hours(busiest.y)}, on ${calendarDay(busiest.x * DAY_MS, hass)}${key}`,
    ...overDays(days.map(({ date }) => date), hass, [0.06, 0.35, 0.65, 0.94]),
    up: levels([0, Math.max(1, busiest.y)], hass, "\u00a0h"),
    marks,
  };
}

function byWeather({ weather: { points, line }, sources }, hass) {
  const says = (outdoor, time) => `${hours(time)} on a day that averages ${outdoors(outdoor, hass).text}`;
  const marks = points.map(([outdoor, time], index) => ({
    kind: index < points.length - LEAST_DAYS ? "earlier" : "heat",
    x: outdoors(outdoor, hass).degrees,
    y: time,
    says: says(outdoor, time),
  }));
  const ticks = levels(marks.map(({ x }) => x), hass, "°", 5);
  return {
    title: marked("Run time against the weather", sources),
    summary: `About ${says(...line[0])}. The last seven heating days are orange`,
    across: [ticks[0][0], ticks.at(-1)[0]],
    ticks,
    up: levels([0, ...[...points, ...line].map(([, time]) => time)], hass, "\u00a0h"),
    line: line.map(([outdoor, time]) => [outdoors(outdoor, hass).degrees, time]),
    marks,
  };
}

export function partCharts({ trends }, hass) {
  return trends.map(({ title, unit: own, usual, points }) => {
    const isRise = own === "K";
    const [scale, unit] = isRise ? [inFahrenheit(hass) ? 1.8 : 1, hass.config.unit_system.temperature] : [1, own];
    const band = usual?.map((limit) => limit * scale);
    const amount = (value) => number(value, hass, Math.abs(value) < 20 ? 1 : 0);
    const marks = points.map(([date, value]) => ({
      kind: usual && (value < usual[0] || value > usual[1]) ? "odd" : "usual",
      x: dayNumber(date),
      y: value * scale,
      says: `${calendarDay(date, hass)}: ${amount(value * scale)}\u00a0${unit}`,
    }));
    const range = band ? `usually ${band.map(amount).join("–")}` : "still learning";
    return {
      title,
      summary: `${marks.at(-1).says}, ${range}`,
      ...overDays(points.map(([date]) => date), hass, [0.15, 0.85]),
      up: levels([...(band ?? []), ...marks.map(({ y }) => y)], hass),
      band,
      marks,
    };
  });
}
