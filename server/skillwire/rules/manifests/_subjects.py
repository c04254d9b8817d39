"""What the manifest rules share."""

from skillwire.project.manifests import Declaration
from skillwire.rules.findings import Fix, Safety
from skillwire.syntax.json_values import JsonValue
from skillwire.syntax.tree_edits import replace_scalar


def when_refused(declaration: Declaration) -> str:
    return "this plugin cannot be installed" if declaration.is_entry else "the whole plugin fails to load"


def change_to(value: JsonValue, text: str, safety: Safety) -> tuple[Fix, ...]:
    return (Fix(f"Change to `{text}`", safety, (replace_scalar(value.node, text),)),)
