// Home Assistant replaces the element registry as it starts, and an element defined before that is lost.
customElements.whenDefined("home-assistant").then(async () => {
  const [{ HeatCallCard }, { TAG, listing }] = await Promise.all([import("./card.js"), import("./picker.js")]);
  if (customElements.get(TAG)) return;
  customElements.define(TAG, HeatCallCard);
  (window.customCards ??= []).push(listing);
});
