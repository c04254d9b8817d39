"""The data in `schemas/`."""

import json
import os
from functools import cache
from typing import Any

_PACKAGE = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
_SHIPPED = os.path.join(_PACKAGE, "_schemas")
FOLDER = _SHIPPED if os.path.isdir(_SHIPPED) else os.path.join(os.path.dirname(os.path.dirname(_PACKAGE)), "schemas")
"""A wheel carries a copy; an editable install reads the checkout's own."""


@cache
def runtime_facts(name: str) -> Any:
    with open(os.path.join(FOLDER, name + ".json"), encoding="utf-8") as file:
        return json.load(file)
