"""A `yaml handoff` block does not parse, or does not follow the format.

The part that is malformed declares nothing, so none of it is checked. The rest of the block, and everything that is
inferred from the prose, still counts. `schemas/handoff.schema.json` defines the format.

Flagged:
    === skills/survey/SKILL.md
    ```yaml handoff
    produce:
      - {path: .tides/stations.json, for: user}
    ```

Accepted:
    === skills/survey/SKILL.md
    ```yaml handoff
    produces:
      - {path: .tides/stations.json, for: user}
    ```
"""

from collections.abc import Iterator
from typing import Any

from skillwire.facts.contracts import contract_fences
from skillwire.project.database import Project
from skillwire.rules.contracts._subjects import ContractFile, each_contract
from skillwire.rules.findings import Finding, Fix, Related
from skillwire.rules.registry import rule
from skillwire.rules.shapes._wording import token
from skillwire.syntax.nodes import Mapping, Node, Pair, Scalar, Sequence
from skillwire.syntax.tree_edits import replace_scalar
from skillwire.text.patterns import rx
from skillwire.text.spans import Span
from skillwire.text.spelling import nearest
from skillwire.text.wording import code, listed

_KINDS = {"object": "a mapping", "array": "a list", "string": "text"}
_SYNONYMS = {
    "inputs": "consumes",
    "reads": "consumes",
    "outputs": "produces",
    "writes": "produces",
    "file": "path",
    "to": "for",
    "next-skill": "next",
    "next_skill": "next",
    "command": "run",
}
_BRACES_IN_FLOW = rx(r"[\[{][^\n]*\$\{")


@rule("malformed-contract", "error", on=each_contract)
def check(project: Project, file: ContractFile) -> Iterator[Finding]:
    source, contract = file.source, file.contract
    for fence in contract_fences(source)[1:]:
        message = "only a file's first `yaml handoff` block is read; merge this one into it"
        span = source.span(fence.start, source.line_span(fence.start).end)
        yield Finding(span, message, related=(Related(contract.span, "the first block"),))
    if not contract.fence.closed:
        return  # the rest of the file is in it, and `unclosed-fence` says so
    if problem := contract.problem:
        needs_quotes = _BRACES_IN_FLOW.search(source.text[problem.span.start : problem.span.end][:500])
        advice = "; inside `{…}` or `[…]`, quote a value that holds `${…}`" if needs_quotes else ""
        yield Finding(problem.span, f"this is not YAML ({problem.message}), so this part declares nothing{advice}")
    elif contract.root:
        schema = project.data("handoff.schema")
        yield from _Format(schema).faults(contract.root, schema, "the contract", contract.span)


class _Format:
    """Walks a contract beside the format's schema, which uses few enough keywords to word each fault exactly."""

    def __init__(self, schema: dict[str, Any]) -> None:
        self.definitions = schema["$defs"]

    def faults(self, node: Node, rules: dict[str, Any], label: str, owner: Span) -> Iterator[Finding]:
        rules = self.definitions[rules["$ref"].rpartition("/")[2]] if "$ref" in rules else rules
        kind = "object" if isinstance(node, Mapping) else "array" if isinstance(node, Sequence) else None
        kind = kind or ("string" if (node.string or "").strip() else None)
        kinds = rules.get("type", [])
        kinds = [kinds] if isinstance(kinds, str) else kinds
        place = token(node) if node.span.start < node.span.end else owner
        if "const" in rules and node.plain() != rules["const"]:
            fix = Fix.unsafe(f"Change to {code(rules['const'])}", replace_scalar(node, rules["const"]))
            message = f"{label} can only be {code(rules['const'])}, so this contract may be misread"
            yield Finding(place, message, (fix,) if isinstance(node, Scalar) and place is not owner else ())
        elif kinds and kind not in kinds:
            wanted = " or ".join(_KINDS[each] for each in kinds)
            advice = "; write `[]` for none" if "array" in kinds and node.plain() is None else ""
            yield Finding(place, f"{label} must be {wanted}, so this declares nothing{advice}")
        for item in node.items if kind in kinds else ():
            yield from self.faults(item, rules["items"], f"each item of {label}", owner)
        if isinstance(node, Mapping) and "additionalProperties" in rules:
            yield from self.keys(node, rules, label)

    def keys(self, node: Mapping, rules: dict[str, Any], label: str) -> Iterator[Finding]:
        known, meant = rules.get("properties", {}), set()
        for pair in node.pairs:
            if node.pair(pair.name) is not pair:
                yield Finding(pair.key.span, f"{code(pair.name)} is written twice, so this value is lost; merge them")
            elif pair.name in known:
                yield from self.faults(pair.value, known[pair.name], code(pair.name), pair.key.span)
            elif "propertyNames" in rules:
                if rx(rules["propertyNames"]["pattern"]).match(pair.name):
                    yield from self.faults(pair.value, rules["additionalProperties"], "the action", pair.key.span)
                else:
                    yield Finding(pair.key.span, f"{code(pair.name)} is no exit code; write 0 to 255, or `other`")
            else:
                likely = _SYNONYMS.get(pair.name) or nearest(pair.name, known)
                likely = (
                    likely if likely and likely in known and not node.pair(likely) and likely not in meant else None
                )
                meant.add(likely)
                yield _unknown_key(pair, likely, known)
        for name in rules.get("required", ()):
            if not node.pair(name) and not meant:
                place = node.pairs[0].key.span if node.pairs else node.span
                yield Finding(place, f"{label} needs {code(name)}, so this one declares nothing")


def _unknown_key(pair: Pair, likely: str | None, known: dict[str, Any]) -> Finding:
    if likely:
        fix = Fix.unsafe(f"Change to `{likely}`", replace_scalar(pair.key, likely))
        return Finding(
            pair.key.span, f"{code(pair.name)} is no key here, so it declares nothing; write `{likely}`", (fix,)
        )
    is_cut_off = isinstance(pair.value, Scalar) and pair.value.span.start == pair.value.span.end and " " in pair.name
    advice = "quote a value that holds a comma" if is_cut_off else f"the keys are {listed(known, 'and')}"
    return Finding(pair.key.span, f"{code(pair.name)} is no key here, so it declares nothing; {advice}")
