"""An advisory as the entities and the cards show it."""

from __future__ import annotations

from ..engine.host import contract, messages
from ..hosting.link import Document


def with_title(advisory: contract.AdvisoryDocument) -> Document:
    """Add its title, and leave out the `words` that its texts were made from."""
    return {
        **{key: value for key, value in advisory.items() if key != "words"},
        "title": messages.advisory_title(advisory["advisory"]),
        "evidence": advisory["evidence"] or "",
        "advice": advisory["advice"] or "",
    }
