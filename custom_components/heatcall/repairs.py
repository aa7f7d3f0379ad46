"""The fixes that Repairs offers."""

from __future__ import annotations

from typing import override

from homeassistant.components.repairs import ConfirmRepairFlow, RepairsFlow, RepairsFlowResult
from homeassistant.core import HomeAssistant


class DeleteUnitFlow(ConfirmRepairFlow):
    """Deletes the entry, device and entities of a unit that its bridge no longer has."""

    @override
    async def async_step_confirm(self, user_input: dict[str, str] | None = None) -> RepairsFlowResult:
        if user_input is not None and self.data:
            await self.hass.config_entries.async_remove(str(self.data["entry_id"]))
        return await super().async_step_confirm(user_input)


async def async_create_fix_flow(
    hass: HomeAssistant, issue_id: str, data: dict[str, str | int | float | None] | None
) -> RepairsFlow:
    """Offer to delete a removed unit. Other issues only need to be acknowledged."""
    return DeleteUnitFlow() if issue_id.startswith("unit_removed") else ConfirmRepairFlow()
