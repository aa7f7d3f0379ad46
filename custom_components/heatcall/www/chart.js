// A small chart. Everything is placed in per cent, so that it fits any width and its text keeps its size.

import { build, withText, write } from "./dom.js";

/** About `count` round numbers that span these values. */
export function roundNumbers(values, count) {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const rough = (most - least || Math.abs(most) / 5 || 1) / count;
  const step = [1, 2, 5, 10].map((times) => times * 10 ** Math.floor(Math.log10(rough))).find((one) => one >= rough);
  const first = Math.floor(least / step);
  const steps = Math.max(1, Math.ceil(most / step) - first);
  return Array.from({ length: steps + 1 }, (_, index) => Number(((first + index) * step).toPrecision(12)));
}

/**
 * `across` is the least and the most x. Ticks are [value, label]; those of `up` span the y axis.
 * A mark is {kind, x, y, from, says}: a dot, or with `from`, a bar. What it `says` replaces `summary` when pointed at.
 */
export function chart({ title, summary, across, ticks, up, marks, band, line }) {
  const element = build(`
    <figure>
      <figcaption><b></b><span class="facts"></span></figcaption>
      <div class="plot" role="img"></div>
    </figure>`);
  const plot = element.querySelector(".plot");
  const share = (value, least, most) => (100 * (value - least)) / (most - least);
  const [x, y] = [(value) => share(value, ...across), (value) => share(value, up[0][0], up.at(-1)[0])];
  const place = (kind, percents, text) => {
    const child = plot.appendChild(Object.assign(document.createElement("i"), { className: kind }));
    for (const [side, percent] of Object.entries(percents)) child.style[side] = `${percent}%`;
    if (text) child.append(withText("span", text));
    return child;
  };

  if (band) place("band", { bottom: y(band[0]), height: y(band[1]) - y(band[0]) });
  for (const [value, label] of up) place("level", { bottom: y(value) }, label);
  for (const [value, label] of ticks) place("tick", { left: x(value) }, label);
  if (line) {
    const drawing = build(`<svg viewBox="0 0 100 100" preserveAspectRatio="none"><polyline/></svg>`);
    drawing.firstChild.setAttribute("points", line.map(([at, value]) => `${x(at)},${100 - y(value)}`).join(" "));
    plot.append(drawing);
  }
  const width = Math.min(8, 72 / (across[1] - across[0]));
  const drawn = marks.map(({ kind, from, ...at }) =>
    from === undefined
      ? place(`dot ${kind}`, { left: x(at.x), bottom: y(at.y) })
      : place(`bar ${kind}`, { left: x(at.x), bottom: y(from), height: y(at.y) - y(from), width }),
  );

  const point = (index) => {
    write(element, "figcaption span", marks[index]?.says ?? summary);
    drawn.forEach((child, each) => child.classList.toggle("pointed", each === index));
  };
  const pointAt = ({ clientX, clientY }) => {
    const box = plot.getBoundingClientRect();
    const [right, high] = [(100 * (clientX - box.left)) / box.width, (100 * (box.bottom - clientY)) / box.height];
    // Height only settles which of the marks in one column is meant.
    const distances = marks.map((mark) => Math.hypot(x(mark.x) - right, (y(mark.y) - high) / 50));
    point(distances.indexOf(Math.min(...distances)));
  };
  plot.addEventListener("pointerdown", pointAt);
  plot.addEventListener("pointermove", pointAt);
  plot.addEventListener("pointerleave", ({ pointerType }) => pointerType !== "touch" && point(-1));
  plot.setAttribute("aria-label", `${title}. ${summary}`);
  write(element, "b", title);
  point(-1);
  return element;
}
