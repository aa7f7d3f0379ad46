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

/** A new element with this text, which is never read as markup. */
export const withText = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

/** Show or hide a child. */
export function showIf(parent, selector, shown) {
  parent.querySelector(selector).hidden = !shown;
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
