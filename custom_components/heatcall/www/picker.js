// The card's place in the card picker, and its visual editor.

export const TAG = "heatcall-card";

const isOurs = (hass, entityId) => hass.entities[entityId]?.platform === "heatcall";

export const listing = {
  type: TAG,
  name: "HeatCall",
  description: "What your furnace is doing, in plain words, and what to check when it stops.",
  preview: true,
  documentationURL: "https://example.org/heatcall/blob/main/docs/card.md",
  getEntitySuggestion: (hass, entity) => (isOurs(hass, entity) ? { config: { type: `custom:${TAG}`, entity } } : null),
};

export function stubConfig(hass) {
  const ours = Object.keys(hass.entities).filter((entityId) => isOurs(hass, entityId));
  return { entity: ours.find((entityId) => entityId.startsWith("climate.")) ?? ours[0] ?? "" };
}

const LABELS = { entity: "Unit", name: "Name" };
const HELPERS = { entity: "Any entity of the unit to show.", name: "Optional. By default, the device's name." };

export const form = {
  schema: [
    { name: "entity", required: true, selector: { entity: { filter: { integration: "heatcall" } } } },
    { name: "name", selector: { text: {} } },
  ],
  computeLabel: ({ name }) => LABELS[name],
  computeHelper: ({ name }) => HELPERS[name],
};
