// Markup is only ever this card's own. Whatever comes from a unit or a user goes in through `write`.

export function build(markup) {
  const template = document.createElement("template");
  template.innerHTML = markup;
  return template.content.firstElementChild;
}

/** Set the text of a child, and hide it if there is none. Unchanged text is left, so as not to be read out again. */
export function write(parent, selector, text) {
  const element = parent.querySelector(selector);
  if (element.textContent !== (text ?? "")) element.textContent = text ?? "";
  element.hidden = !text;
}

/** Wrap `draw` so that it runs only when its plain-data argument has changed. */
export function onChange(draw) {
  let last;
  return (value) => {
    const key = JSON.stringify(value);
    if (key !== last) draw(value);
    last = key;
  };
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
