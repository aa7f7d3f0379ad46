// Home Assistant's two cards, with the bridge standing in for Home Assistant.

import { HeatCallCard } from "./cards/card.js";
import { HealthCard } from "./cards/health-card.js";

/** The command of each button whose key is not its command. */
const COMMANDS = { try_again: "retry" };
/** Hides what the page has already said, further up. */
const RESTYLED = `
.temperatures, .plan, .verdict { display: none; }
.name { pointer-events: none; }
ha-card { height: auto; }
.answers dt, h2, h3 { font-weight: 600; }`;

const onBridge = (Card) =>
  class extends Card {
    #bridge;

    constructor(bridge) {
      super();
      this.#bridge = bridge;
      this.shadowRoot.append(Object.assign(document.createElement("style"), { textContent: RESTYLED }));
    }

    draw(hass) {
      const { info, view } = this.#bridge;
      const name = { electric: "Heating", boiler: "Boiler" }[info.heat_source] ?? "Furnace";
      const buttons = { try_again: true, acknowledge: true, serviced: true, reset_filter: info.signals.includes("blower") };
      this.show({ name, buttons }, this.#bridge, hass, { entity: view.unit });
    }

    press(key) {
      return this.#bridge.command({ [COMMANDS[key] ?? key]: true });
    }

    /** The one action that a card runs is record_fuel. */
    act(action, { level, delivered }) {
      return this.#bridge.command({ fuel_level: level, fuel_delivered: delivered });
    }

    openMoreInfo() {}
  };

export const Furnace = onBridge(HeatCallCard);
export const Health = onBridge(HealthCard);
customElements.define("furnace-card", Furnace);
customElements.define("health-card", Health);

/** As much of Home Assistant's `hass` as the cards read. */
export function hassOf(bridge) {
  return {
    config: { unit_system: { temperature: bridge.scale }, time_zone: bridge.view?.zone ?? undefined },
    locale: { language: navigator.language, number_format: "system", time_format: "system", time_zone: "server" },
    states: {},
    callWS: ({ type, path }) => (type === "auth/sign_path" ? download(bridge, path.split("/").at(-1)) : health(bridge)),
  };
}

const health = (bridge) =>
  bridge.fromLog("health", "json").catch((error) => {
    throw Object.assign(error, { code: error.status && "unreadable" });
  });

/** A link cannot carry the password, so the file is fetched first. */
async function download(bridge, file) {
  const name = `${bridge.view.unit}-${file}`;
  return { name, path: URL.createObjectURL(await bridge.fromLog(file, "blob")) };
}
