"""What the card shows of each kind of unit and state, in Chromium against a real Home Assistant."""

import json
import re
from datetime import UTC, datetime, timedelta
from itertools import accumulate

import pytest
from playwright.sync_api import expect

from heatcall_engine import control as thermostat
from heatcall_engine.boards import PHASES
from heatcall_engine.control import protections
from tests.e2e.card_support import HEAT, Card, lock_out

MARKUP = "<img src=x><b>bold</b>"


def test_each_step_of_a_start_is_told_in_plain_words(card, puppet):
    puppet.become("white_rodgers_50a55")
    puppet.command(**HEAT)
    for phase, title, step, part, words in [
        ("pre_purge", "Clearing the vent", "Clear vent", "inducer", "Running"),
        ("igniter_warm_up", "Warming the igniter", "Warm igniter", "igniter", "On"),
        ("ignition", "Lighting the burner", "Ignite", "gas", "Open"),
        ("heating", "Heating", "Heat", "flame", "Lit"),
    ]:
        puppet.run_until(phase=phase)
        expect(card.title).to_have_text(title)
        expect(card["[aria-current=step]"]).to_have_text(step)
        expect(card.words(part)).to_have_text(words)
        expect(card.drawn(part)).to_have_attribute("data-look", "on")
    expect(card[".reason"]).to_contain_text("below its target")
    expect(card[".badge"]).to_have_text("Simulated")


def test_a_retry_is_counted_and_a_lockout_explained(card, puppet):
    puppet.command(faults={"no_flame": True}, **HEAT)
    puppet.run_until(trial=2)
    expect(card[".trial"]).to_have_text(f"Try 2 of {puppet.unit.info['board']['max_trials']}")
    puppet.run_until(phase="lockout")
    [problem] = puppet.unit.state["problems"]
    expect(card.title).to_have_text("Stopped for safety")
    for words in (problem["description"], problem["advice"], f"Code {problem['code']}", "Simulated"):
        expect(card.root.get_by_role("alert")).to_contain_text(words)


@pytest.mark.parametrize(("board", "colours"), [("goodman_pcbag123", {0, 1}), ("variable_speed", {0, 1, 2})])
def test_the_led_blinks_the_boards_own_pattern(card, puppet, board, colours):
    puppet.become(board)
    lock_out(puppet)
    code = puppet.unit.state["furnace"]["code"]
    expect(card[".model"]).to_contain_text(puppet.label)
    expect(card.words("led")).to_have_text(f"Code {code}")
    levels, lengths = zip(*puppet.unit.info["codes"][code]["pattern"], strict=True)
    middles = [end - length / 2 for end, length in zip(accumulate(lengths), lengths, strict=True)]
    assert card.lamp_levels(middles + [sum(lengths) + middle for middle in middles]) == list(levels * 2)
    assert set(levels) == colours


def test_a_pair_of_leds_flashes_together_and_then_in_turn(card, puppet):
    puppet.become("lennox_surelight")
    expect(card[".model"]).to_contain_text(puppet.label)
    expect(card.words("led")).to_have_text("No code")
    expect(card.title).to_have_text("Idle")
    assert card.lamp_levels([0.25, 0.75]) == [3, 0]
    lock_out(puppet)
    expect(card.words("led")).to_have_text("Alternating slowly")
    assert card.lamp_levels([0.25, 0.75]) == [1, 2]


def test_a_displayed_code_is_shown_as_text(card, puppet):
    puppet.become("trane_s9")
    lock_out(puppet)
    expect(card.words("led")).to_have_text("Code E2.1")
    assert card.lamp_levels([0.25]) == [0]


def test_two_stages_have_two_flames(card, puppet):
    puppet.become("variable_speed")
    for calls, stage, words, look in [
        ({"w1": True}, 1, "Low", "low"),
        ({"w1": True, "w2": True}, 2, "High", "on"),
    ]:
        puppet.command(mode="heat", calls=calls, lease=900)
        puppet.run_until(phase="heating", gas=stage)
        expect(card.words("flame")).to_have_text(words)
        expect(card.drawn("flame")).to_have_attribute("data-look", look)


def test_a_heat_pump_alone_has_no_burner(card, puppet):
    puppet.become(equipment={"heat_stages": 0, "heat_pump": "o"})
    puppet.command(**HEAT)
    puppet.run_until(phase="heat_pump")
    expect(card[".why"]).to_contain_text("heat pump")
    expect(card.words("compressor")).to_have_text("Running")
    expect(card["dt:visible"]).to_have_text(["Blower", "Compressor", "Status LED"])
    expect(card[".sequence"]).to_be_hidden()


def test_a_boiler_is_not_drawn_or_spoken_of_as_a_furnace(card, puppet):
    puppet.become(role="control", equipment={"heat_source": "boiler", "cool_stages": 0})
    puppet.command(**HEAT)
    puppet.run_until(phase="heating")
    expect(card.title).to_have_text("Should be heating")
    expect(card[".cutaway"]).to_be_hidden()
    expect(card[".furnace-view"]).not_to_contain_text(
        re.compile("furnace|burner|locked"), use_inner_text=True
    )


def test_a_hold_or_the_next_change_is_told(card, puppet):
    coming = {"mode": "heat", "next_preset": "sleep", "next_target": 17, "next_at": "2027-01-10T12:00:00Z"}
    puppet.publish(thermostat=coming)
    expect(card[".plan"]).to_contain_text("Next: Sleep, 17 °C on Jan 1")
    puppet.publish(thermostat=coming | {"until": "2027-01-12T16:00"})
    expect(card[".plan"]).to_contain_text("Held until Jan 12, 4:00 PM. Next: Sleep")


def test_the_thermostat_says_why_it_waits(card, puppet):
    puppet.command(mode="cool", target=20, temperature=27)
    puppet.run_until(phase="cooling")
    expect(card.title).to_have_text("Cooling")
    puppet.run_until(blower="cool")
    puppet.command(mode="off")
    puppet.command(mode="cool")
    expect(card.title).to_have_text("Resting the compressor")
    expect(card[".why"]).to_contain_text("the compressor must rest")
    expect(card.countdown).to_have_text(re.compile(r"^[1-5]:\d\d$"))


def test_a_flame_that_is_not_sensed_is_not_drawn_as_one(card, puppet):
    puppet.command(**HEAT)
    puppet.run_until(phase="heating")
    flame, looks = card[".outer"].first, set()
    for source, words in [("observed", "Lit"), ("inferred", "Probably lit"), ("expected", "Should be lit")]:
        puppet.publish(furnace={"sources": {"flame": source}})
        expect(card.words("flame")).to_have_text(words)
        expect(card[".from:visible"]).to_have_text([source] * (source == "observed"))
        looks.add(
            flame.evaluate("flame => ['fill', 'fillOpacity'].map(key => getComputedStyle(flame)[key]).join()")
        )
    assert len(looks) == 3
    expect(flame).to_have_css("fill", "none")


def test_real_equipment_without_sensors_is_never_called_healthy(card, puppet):
    puppet.become(role="control", relays=["w1"])
    expect(card.title).to_have_text("Should be idle")
    expect(card.words("led")).to_have_text("Unknown")
    expect(card[".words:visible"].filter(has_text="Should be")).to_have_count(5)
    expect(card[".legend"]).to_contain_text("locked out is not known")
    expect(card.words("compressor")).to_be_hidden()


def test_a_watched_furnace_with_nothing_sensed_is_unknown(card, puppet):
    puppet.become(role="watch")
    expect(card.title).to_have_text("Not known")
    expect(card[".words:visible"]).to_have_text(["Unknown"] * 7)
    expect(card[".query:visible"]).to_have_count(7)


def test_an_led_alone_tells_of_faults_but_not_of_the_phase(card, puppet):
    puppet.become("goodman_gms", role="watch", inputs={"led": {}})
    puppet.flash([(1, 60)])
    expect(card.title).to_have_text("Showing no fault")
    expect(card.words("flame")).to_have_text("Unknown")
    puppet.flash(puppet.unit.info["codes"]["3"]["pattern"] * 8)
    expect(card.title).to_have_text("Needs attention")
    expect(card.problems).to_contain_text(re.compile("Code 3.*Observed"))


def test_an_unavailable_unit_keeps_only_its_last_problems(card, puppet):
    lock_out(puppet)
    expect(card.countdown).to_be_visible()
    puppet.go_offline()
    expect(card.title).to_have_text("Unavailable")
    expect(card[".words:visible"]).to_have_text(["Unknown"] * 7)
    expect(card[".what"]).to_have_text(re.compile("^Last known.*The burner would not light"))
    expect(card[".remedy:visible, .temperatures:visible, .countdown:visible"]).to_have_count(0)
    assert card.lamp_levels([0]) == [0]


def test_a_newer_bridges_words_and_any_markup_are_shown_as_text(card, puppet):
    problems = [
        {"id": "1", "fault": "condensate_full", "source": "observed", "code": "constructor"},
        {"id": "2", "fault": "no_heat", "source": "observed", "description": MARKUP, "advice": MARKUP},
    ]
    puppet.publish(furnace={"phase": "self_test"}, thermostat={"reason": "peak_price"}, problems=problems)
    expect(card.title).to_have_text("Self test")
    expect(card[".reason"]).to_contain_text("Peak price.")
    expect(card[".what"]).to_have_text(["Condensate full", MARKUP])
    expect(card[".code"].first).to_have_text("Code constructor")
    expect(card["img"]).to_have_count(0)


def test_the_card_has_words_for_all_that_the_engine_says(card, stage):
    folder = re.search(r"/heatcall_static/\w+", stage.content())[0]
    words = stage.evaluate("async (url) => ({ ...(await import(url)), lookUp: null })", f"{folder}/words.js")
    assert set(words["PHASES"]) >= {*PHASES, "heat_pump"}
    assert set(words["REASONS"]) == {*thermostat.REASONS, *protections.REASONS}


def test_a_retry_that_was_asked_for_with_no_call_still_shows_once_there_is_one(card, stage):
    script = """async (folder) => {
        const { Prompt } = await import(`${folder}/prompts.js`);
        const { REMEDIES } = await import(`${folder}/words.js`);
        const prompt = new Prompt("remedy", REMEDIES, async () => {});
        prompt.show("no_call");
        prompt.element.querySelector("button").click();
        await new Promise((resolve) => setTimeout(resolve));
        return ["no_call", "button", null, "button"].map((kind) => {
            prompt.show(kind);
            return prompt.element.querySelector("p").textContent.slice(0, 15);
        });
    }"""
    said = stage.evaluate(script, re.search(r"/heatcall_static/\w+", stage.content())[0])
    assert said == ["Asked. It tries", "Asked. The call", "", "Once the cause "]


def test_a_rehearsal_is_marked_and_stops_nothing(card, puppet):
    puppet.command(rehearse="ignition_lockout")
    expect(card[".what"]).to_contain_text("Rehearsal:")
    expect(card.title).to_have_text("Idle")


def test_a_fahrenheit_home_reads_fahrenheit(card, puppet, hass):
    puppet.command(mode="heat", target=17)
    expect(card[".temperatures"]).to_contain_text("Heat to 17 °C")
    hass.command("config/core/update", unit_system="us_customary")
    try:
        expect(card[".temperatures"]).to_contain_text("Heat to 63 °F")
    finally:
        hass.command("config/core/update", unit_system="metric")


def test_reduced_motion_stills_everything(card, puppet, stage):
    puppet.command(**HEAT)
    puppet.run_until(phase="heating")
    puppet.publish(furnace={"code": "4"})
    expect(card.words("led")).to_have_text("Code 4")
    assert card.animations()
    stage.emulate_media(reduced_motion="reduce")
    stage.wait_for_function("card => !card.shadowRoot.getAnimations().length", arg=card.root.element_handle())
    expect(card[".blinks [data-level='1']"]).to_have_count(4)


def test_no_label_overlaps_another_at_any_width_in_the_dark(card, puppet, stage):
    puppet.command(**HEAT)
    puppet.run_until(phase="heating")
    longest = {"inducer": "high", "blower": "fan", "compressor": 2, "source": "expected"}
    puppet.publish(furnace=longest | {"sources": {"code": "observed", "gas": "observed"}})
    expect(card.words("blower")).to_have_text("Should be circulating")
    light = card[".bay"].first.evaluate("bay => getComputedStyle(bay).fill")
    stage.emulate_media(color_scheme="dark")
    expect(card[".bay"].first).not_to_have_css("fill", light)
    crowded = """(card, widths) => widths.filter((width) => {
        card.style.width = `${width}px`;
        const frame = card.shadowRoot.querySelector("ha-card");
        const boxes = [...frame.querySelectorAll(".label")].map((label) => label.getBoundingClientRect());
        const apart = (a, b) =>
            a.bottom <= b.top || b.bottom <= a.top || a.right <= b.left || b.right <= a.left;
        const fits =
            [frame, ...frame.querySelectorAll(".label, li")].every((x) => x.scrollWidth <= x.clientWidth);
        const clear = boxes.every((a) => boxes.every((b) => a === b || apart(a, b)));
        card.style.width = "";
        return !(fits && clear);
    })"""
    assert card.root.evaluate(crowded, list(range(220, 1000, 4))) == []


def test_the_name_opens_the_thermostat_from_the_keyboard(card, stage):
    card.root.get_by_role("button", name="Stage").press("Enter")
    expect(stage.locator("more-info-climate")).to_be_visible()
    stage.go_back()
    expect(stage.locator("more-info-climate")).to_be_hidden()


def test_the_countdown_ignores_a_wrong_clock_and_ends_with_the_card(puppet, page, hass):
    sent = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(json.loads(frame))))
    page.clock.set_system_time(datetime.now(UTC) + timedelta(days=1))
    puppet.become()
    lock_out(puppet)
    page.goto(f"{hass.url}/card-stage")
    card = Card(page)
    expect(card[".model"]).to_have_text(puppet.label)
    expect(card.countdown).to_have_text(re.compile(r"^(1:00:00|[45]\d:\d\d)$"))
    with hass.listen("state_changed") as changes:
        expect(card.countdown).not_to_have_text(card.countdown.inner_text())
        assert not [change for change in changes() if ".stage" in change["entity_id"]]

    def subscriptions():
        page.evaluate("0")  # Playwright hands over events only while it is being called.
        made = {message["id"] for message in sent if message["type"] == "heatcall/subscribe"}
        return made - {message.get("subscription") for message in sent}

    hass.wait_until(lambda: len(subscriptions()) == 1, "one subscription")
    countdown, lamp = card[".countdown"].element_handle(), card[".lamp"].first.element_handle()
    page.get_by_role("tab", name="Elsewhere").click()
    hass.wait_until(lambda: not subscriptions(), "the card to unsubscribe")
    page.clock.run_for(3000)
    assert countdown.evaluate("countdown => countdown.hidden")
    assert lamp.evaluate("lamp => lamp.getAnimations().length") == 0
    page.get_by_role("tab", name="Furnace").click()
    expect(card.countdown).to_be_visible()


def test_the_card_says_when_the_connection_is_lost_and_recovers(card, puppet, stage):
    connection = "document.querySelector('home-assistant').hass.connection"
    stage.evaluate(f"{connection}.suspendReconnectUntil(new Promise((go) => (window.reconnect = go)))")
    stage.evaluate(f"{connection}.suspend()")
    expect(card.title).to_have_text("Not connected")
    lock_out(puppet)
    stage.evaluate("reconnect()")
    expect(card.title).to_have_text("Stopped for safety")
