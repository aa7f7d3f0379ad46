// What both cards share: Home Assistant's calls, and the life of a unit's subscription.

import { withText } from "./dom.js";
import { Feed } from "./feed.js";
import { stubConfig } from "./picker.js";

const NO_UNIT = { info: null, state: null, absence: "unchosen", lastProblems: [] };
/** The parts of `hass` that the cards read. It is set anew at every state change in the house. */
const READ = ["config", "locale", "entities", "devices"];

/** A subclass has `show(unit, feed, hass, config)`, and `stop()` for when it leaves the page or changes unit. */
export class UnitCard extends HTMLElement {
  #config;
  #hass;
  #feed = null;
  /** The unit's name, and the ids of its `thermostat` and its `buttons`, where it has them. */
  #unit = {};

  static getStubConfig = stubConfig;

  mount(styles, element) {
    const card = document.createElement("ha-card");
    card.append(element);
    this.attachShadow({ mode: "open" }).append(withText("style", styles), card);
  }

  setConfig(config) {
    if (typeof config.entity !== "string") throw new Error("entity: choose any entity of a HeatCall unit");
    if (config.entity !== this.#config?.entity) this.#close();
    this.#config = config;
    this.#refresh();
  }

  set hass(hass) {
    const before = this.#hass;
    this.#hass = hass;
    const { thermostat } = this.#unit;
    const changed = READ.some((key) => hass[key] !== before?.[key]);
    if (changed || hass.states[thermostat] !== before.states[thermostat]) this.#refresh();
  }

  getCardSize() {
    return 12;
  }

  getGridOptions() {
    return { columns: 12, min_columns: 9, rows: "auto" };
  }

  connectedCallback() {
    this.#refresh();
  }

  disconnectedCallback() {
    this.#close();
  }

  /** Press one of the unit's buttons, by its translation key. */
  press(key) {
    return this.#hass.callService("button", "press", {}, { entity_id: this.#unit.buttons[key] }, false);
  }

  /** Run one of HeatCall's actions on the unit. */
  act(action, data) {
    return this.#hass.callService("heatcall", action, { device_id: this.#deviceId, ...data }, undefined, false);
  }

  openMoreInfo() {
    const detail = { entityId: this.#unit.thermostat ?? this.#config.entity };
    this.dispatchEvent(new CustomEvent("hass-more-info", { detail, bubbles: true, composed: true }));
  }

  #close() {
    this.#feed?.close();
    this.#feed = null;
    this.stop();
  }

  #refresh() {
    if (!this.isConnected || !this.#hass || !this.#config) return;
    const { entity } = this.#config;
    if (entity) this.#feed ??= new Feed(this.#hass.connection, entity, () => this.#refresh());
    const entities = Object.values(this.#hass.entities).filter(({ device_id: id }) => id && id === this.#deviceId);
    const buttons = Object.fromEntries(
      entities.filter(({ entity_id: id }) => id.startsWith("button.")).map((one) => [one.translation_key, one.entity_id]),
    );
    this.#unit = {
      name: this.#name,
      thermostat: entities.find(({ entity_id: id }) => id.startsWith("climate."))?.entity_id,
      buttons,
    };
    this.show(this.#unit, this.#feed ?? NO_UNIT, this.#hass, this.#config);
  }

  get #deviceId() {
    return this.#hass.entities[this.#config.entity]?.device_id;
  }

  get #name() {
    const device = this.#hass.devices[this.#deviceId];
    return String(this.#config.name || device?.name_by_user || device?.name || this.#feed?.info?.name || "HeatCall");
  }
}
