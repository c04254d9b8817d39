"""What every kind of eval result reduces to."""

from typing import Literal

from skillwire.text.records import NamedTuple

Outcome = Literal["PASS", "FAIL", "N/A", "ERROR"]
"""`ERROR` is a run, or one verdict of it, lost to infrastructure. It says nothing about the skill."""
Arm = Literal["with", "without"]

EXACT_GRADERS = frozenset({"exact", "script", "code", "regex", "tool_used", "tool_order", "file_exists"})


class Verdict(NamedTuple):
    """One grader's verdict on one assertion in one run of a case."""

    plugin: str | None
    skill: str | None
    case: str
    assertion: str
    run: tuple[str, str]
    """The file or folder that it comes from, and its name there."""
    grader: str
    outcome: Outcome
    arm: Arm = "with"
    weight: float = 1
    known_wrong: bool = False
    """The run is an answer that is known to be wrong, put in to test the graders."""
    note: str = ""

    @property
    def is_exact(self) -> bool:
        return self.grader.partition(":")[0].lower() in EXACT_GRADERS
