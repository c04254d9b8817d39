"""A component's four points, and what each rests on."""

from typing import Literal

from skillwire.text.records import NamedTuple
from skillwire.text.spans import Span

Dimension = Literal["schema", "next", "sidecar", "exit"]
DIMENSIONS: tuple[Dimension, ...] = ("schema", "next", "sidecar", "exit")
LABELS: dict[Dimension, str] = {"schema": "schema", "next": "next skill", "sidecar": "sidecar", "exit": "exit code"}
ExitRoute = Literal["hook", "script"]


class Evidence(NamedTuple):
    span: Span
    """A place in the component's own file."""
    reason: str
    declared: bool = False
    """Nothing but a contract or a frontmatter key says so."""


class Scores(NamedTuple):
    """Each field is None where the point is not earned."""

    schema: Evidence | None
    next: Evidence | None
    sidecar: Evidence | None
    hook_gate: Evidence | None
    script_gate: Evidence | None

    def evidence(self, dimension: Dimension) -> Evidence | None:
        if dimension == "exit":
            return self.hook_gate or self.script_gate
        return {"schema": self.schema, "next": self.next, "sidecar": self.sidecar}[dimension]

    @property
    def missing(self) -> tuple[Dimension, ...]:
        return tuple(dimension for dimension in DIMENSIONS if not self.evidence(dimension))

    @property
    def exit_routes(self) -> tuple[ExitRoute, ...]:
        routes: dict[ExitRoute, Evidence | None] = {"hook": self.hook_gate, "script": self.script_gate}
        return tuple(route for route, evidence in routes.items() if evidence)

    @property
    def total(self) -> int:
        return bool(self.schema) + bool(self.next) + bool(self.sidecar) + bool(self.hook_gate or self.script_gate)

    @property
    def hooks_only(self) -> "Scores":
        """The same, without a gate that the model is merely told to run."""
        return self._replace(script_gate=None) if self.script_gate else self
