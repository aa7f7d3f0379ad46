"""Seeded junk on every topic: a message is applied whole or not at all, and nothing raises."""

import copy
import json
import random

import pytest
from homeassistant.config_entries import ConfigEntryState
from homeassistant.helpers.entity import Entity
from homeassistant.helpers.json import json_bytes

from custom_components.heatcall.engine.core.errors import HeatCallError
from custom_components.heatcall.engine.host import contract
from custom_components.heatcall.hosting.payloads import document_in

VALUES = [
    *(None, True, False, 0, -1, 0.5, 10**30, 1e308, float("nan"), float("inf")),
    *("", " ", "off", "unknown", "unavailable", "a/+/#", "\x00", "\ud800", "{x}", "é" * 120, "x" * 300),
    *([], [[]], [None], ["a", "a"], {}, {"a": {}}, {"": None}),
]
PAYLOADS = [
    b"\xff\xfe\xfd",
    b"null",
    b"7",
    b'"x"',
    b"{",
    b"[" * 50_000,
    b" " * 300_000,
    b'{"a":1,"a":2}',
    b"1e999",
]
READERS = {"info": contract.read_info, "state": contract.read_state, "history": contract.read_history}


def places(node):
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list) and key != "pattern":
            yield from places(node[key])


def spoil(document, chance):
    if chance.random() < 0.1:
        return chance.choice([*PAYLOADS, chance.randbytes(40), json.dumps(document).encode()[:-5]])
    document = copy.deepcopy(document)
    for _ in range(chance.randint(1, 2)):
        if spots := list(places(document)):
            parent, key = chance.choice(spots)
            if chance.random() < 0.2:
                del parent[key]
            else:
                parent[key] = copy.deepcopy(chance.choice(VALUES))
    return json.dumps(document).encode()


@pytest.fixture
async def good(home, bridge, monkeypatch):
    monkeypatch.setattr(Entity, "entity_registry_enabled_default", True)
    await bridge.add(board="variable_speed", equipment={"heat_pump": "o"})
    bridge.command(mode="heat", target=25, emergency_heat=True, faults={"no_flame": True})
    await home.wait(600)
    bridge.close()
    unit = bridge.unit
    assert unit.state["problems"]
    return {"info": bridge.info, "state": unit.state, "history": unit.history}


@pytest.mark.parametrize(("leaf", "rounds"), [("state", 500), ("history", 100), ("info", 100)])
async def test_a_spoiled_document_is_taken_whole_or_ignored(home, bridge, good, leaf, rounds):
    chance, taken = random.Random(leaf), 0
    for _ in range(rounds):
        bridge.publish(leaf, good[leaf])
        await home.wait(1 if leaf == "info" else 0)
        payload = spoil(good[leaf], chance)
        try:
            expected = READERS[leaf](document_in(payload))
            taken += 1
        except contract.NewerFormatError:
            continue
        except HeatCallError:
            expected = good[leaf]
        bridge.publish(leaf, payload)
        await home.wait(1 if leaf == "info" else 0)
        assert home.entry.state is ConfigEntryState.LOADED
        assert getattr(home.entry.runtime_data, leaf) == expected
        assert json_bytes([expected, *(state.as_dict() for state in home.hass.states.async_all())])
    assert rounds / 10 < taken < rounds * 9 / 10


@pytest.mark.parametrize("leaf", ["result", "availability", "event"])
async def test_junk_on_other_topics_changes_nothing_and_is_logged_sparingly(home, bridge, good, leaf, caplog):
    chance, changes = random.Random(leaf), home.count_changes()
    for payload in PAYLOADS:
        bridge.publish(leaf, payload, retain=False)
    assert caplog.text.count("Ignoring what cannot be read") <= 1
    for _ in range(200):
        bridge.publish(leaf, spoil({"id": "1", "ok": True, "error": None}, chance), retain=False)
    await home.settle()
    assert changes == []


async def test_junk_starts_no_discovery(home, bridge):
    for payload in (b"null", b"{}", b"[", b'{"role": "watch", "board": {}, "bridge": "a/#"}'):
        bridge.publish("info", payload)
        await home.settle()
    assert not home.hass.config_entries.flow.async_progress_by_handler("heatcall")
