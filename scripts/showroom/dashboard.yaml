title: HeatCall
views:
  - title: HeatCall demo
    type: sections
    max_columns: 3
    sections:
      - type: grid
        cards:
          - {type: heading, heading: "1. Turn it up", icon: "mdi:thermostat"}
          - type: thermostat
            entity: climate.hall
            features:
              - {type: climate-hvac-modes}
          - type: history-graph
            hours_to_show: 0.1
            show_names: false
            entities: [sensor.room_temperature]
      - type: grid
        cards:
          - {type: heading, heading: "2. Watch it light", icon: "mdi:fire"}
          - {type: "custom:heatcall-card", entity: climate.hall}
      - type: grid
        cards:
          - {type: heading, heading: "3. Shut off the gas", icon: "mdi:alert-outline"}
          - type: tile
            entity: switch.gas_supply
            grid_options: {columns: 12}
            features_position: inline
            features:
              - {type: toggle}
          - type: markdown
            content: >-
              {% if is_state('binary_sensor.hall_lockout', 'on') %}
              <ha-alert alert-type="error">The furnace has locked out. The automation has told you why, under
              **Notifications**.</ha-alert>

              To start again, turn the gas on, and set the thermostat to Off and back to Heat.
              {% else %}
              With no gas, the furnace makes three trials, locks out and blinks a code. An automation then tells
              you what the code means.
              {% endif %}
          - type: tile
            entity: automation.lockout_alert
            state_content: last_triggered
            grid_options: {columns: 12}
          - type: tile
            entity: select.hall_simulated_fault
            name: Other faults to try
            hide_state: true
            grid_options: {columns: 12}
            features:
              - {type: select-options}
