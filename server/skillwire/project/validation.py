"""Data checked against a JSON Schema, and a schema against its meta-schema.

Importing jsonschema costs more than most audits, so callers come here only with something real to validate.
Nothing is fetched, users' patterns go to the project's matcher, and the work is bounded.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any

from skillwire.project.database import Project
from skillwire.syntax.json_tree import json_data
from skillwire.syntax.nodes import Node
from skillwire.text import paths
from skillwire.text.records import NamedTuple

_MAX_VIOLATIONS = 100
_MAX_SCHEMA_LENGTH = 100_000
_STEPS = 50_000
_STEPS_PER_CHARACTER = 10

_Keyword = Callable[[Any, Any, Any, Any], Iterable[Any] | None]


class Violation(NamedTuple):
    node: Node
    """The offending value. For a missing field, the object that lacks it; for a field too many, its key."""
    keyword: str
    expected: Any
    """The keyword's value. For a missing field, its name; for a field too many, the names that are allowed."""


class _OutOfStepsError(Exception):
    pass


def schema_violations(schema: Node) -> list[Violation]:
    """Where a schema breaks the meta-schema that it names. One that names none may follow draft 7 or 2020-12."""
    from jsonschema import Draft7Validator, Draft202012Validator

    if _is_too_long(schema):
        return []
    data = schema.plain()
    named = _dialect(data)
    found: list[list[Violation]] = []
    for dialect in [named] if named else [Draft202012Validator, Draft7Validator]:
        found.append(_located(schema, dialect(dialect.META_SCHEMA).iter_errors(data)))
    return found[0] if all(found) else []


def violations(project: Project, schema: Node, instances: Iterable[Node]) -> list[Violation]:
    """Where data breaks a schema. Nothing, if the schema is itself broken."""
    from jsonschema import Draft7Validator, Draft202012Validator, validators
    from referencing import Registry
    from referencing.jsonschema import specification_with

    if _is_too_long(schema) or schema_violations(schema):
        return []
    data, instances = schema.plain(), list(instances)
    is_current = Draft202012Validator(Draft202012Validator.META_SCHEMA).is_valid
    dialect = _dialect(data) or (Draft202012Validator if is_current(data) else Draft7Validator)
    specification = specification_with(dialect.META_SCHEMA["$schema"])

    def retrieve(uri: str) -> Any:
        path = paths.join(paths.parent(schema.span.path), uri) if ":" not in uri else None
        source = project.peek(path) if path else None
        other = json_data(source) if source else None
        return specification.create_resource(_tamed(other) if isinstance(other, dict) else {})

    size = sum(node.span.end - node.span.start for node in instances)
    keywords = _Keywords(project, _STEPS + _STEPS_PER_CHARACTER * size).replacing(dialect.VALIDATORS)
    extended = validators.extend(dialect, keywords)  # type: ignore[no-untyped-call]
    validator = extended(_tamed(data), registry=Registry(retrieve=retrieve))  # type: ignore[call-arg]
    found = (each for node in instances for each in _located(node, validator.iter_errors(node.plain())))
    return list(islice(found, _MAX_VIOLATIONS))


def _is_too_long(schema: Node) -> bool:
    """Each of its properties takes half a millisecond to check."""
    return schema.span.end - schema.span.start > _MAX_SCHEMA_LENGTH


def _dialect(data: Any) -> Any:
    from jsonschema import validators

    name = data.get("$schema") if isinstance(data, dict) else None
    if not isinstance(name, str) or not name.isascii() or "[" in name or "]" in name:
        return None
    return validators.validator_for(data, default=None)  # type: ignore[arg-type]


def _tamed(data: Any) -> Any:
    """A schema without the two things that would take a user's pattern to Python's own engine."""
    has_patterns = '"patternProperties"' in json.dumps(data)

    def copy(value: Any) -> Any:
        if isinstance(value, list):
            return [copy(item) for item in value]
        if not isinstance(value, dict):
            return value
        dropped = ["$schema"] * isinstance(value.get("$schema"), str) + ["unevaluatedProperties"] * has_patterns
        return {key: copy(item) for key, item in value.items() if key not in dropped}

    return copy(data)


def _located(root: Node, errors: Iterator[Any]) -> list[Violation]:
    from jsonschema.exceptions import UnknownType, best_match
    from referencing.exceptions import Unresolvable

    found: dict[object, Violation] = {}
    try:
        for each in islice(errors, _MAX_VIOLATIONS):
            error = _deciding(each) or best_match([each])
            for violation in _violations(root, error):
                is_missing = violation.keyword == "required"
                found.setdefault((violation.node.span, is_missing and violation.expected), violation)
    except (_OutOfStepsError, RecursionError, Unresolvable, UnknownType, ArithmeticError, ValueError, TypeError):
        pass  # what was found before a schema proved unusable still stands
    return list(found.values())


def _deciding(error: Any) -> Any:
    """Of a failed `anyOf`, the one alternative that fails for more than being of another type."""
    rest = [each for each in error.context or () if each.validator != "type" or each.relative_path]
    return rest[0] if len(rest) == 1 and not rest[0].context else None


def _violations(root: Node, error: Any) -> Iterator[Violation]:
    node = root
    for step in error.absolute_path:
        node = (node.items[step] if isinstance(step, int) else node.get(step)) or node
    keyword, expected = error.validator or "not", error.validator_value
    if keyword == "required" and isinstance(expected, list):
        missing = (Violation(node, keyword, name) for name in expected if not node.pair(name))
        yield from islice(missing, _MAX_VIOLATIONS)
    elif keyword == "additionalProperties" and (pair := node.pair(error.message)):
        yield Violation(pair.key, keyword, list(error.schema.get("properties", ())))
    else:
        yield Violation(node, keyword, expected)


class _Keywords:
    """jsonschema's keywords, each counted against a budget, with those that could hang replaced."""

    def __init__(self, project: Project, steps: int) -> None:
        from jsonschema import ValidationError

        self.error = ValidationError
        self.matcher = project.matcher
        self.steps = steps

    def replacing(self, stock: dict[str, _Keyword]) -> dict[str, _Keyword]:
        own: dict[str, _Keyword] = {
            "pattern": self.pattern,
            "patternProperties": self.pattern_properties,
            "additionalProperties": self.additional_properties,
            "uniqueItems": self.unique_items,
        }
        return {name: self.counted(keyword) for name, keyword in (stock | own).items()}

    def counted(self, keyword: _Keyword) -> _Keyword:
        from referencing.exceptions import Unresolvable

        def run(validator: Any, value: Any, instance: Any, schema: Any) -> Iterator[Any]:
            self.steps -= 1
            if self.steps < 0:
                raise _OutOfStepsError
            try:
                yield from keyword(validator, value, instance, schema) or ()
            except Unresolvable:
                return  # a reference that we cannot follow allows anything

        return run

    def search(self, pattern: str, text: str) -> bool | None:
        return self.matcher.search(pattern, text, "u" if "\\p{" in pattern.lower() else "")

    def pattern(self, validator: Any, pattern: str, instance: Any, schema: Any) -> Iterator[Any]:
        if isinstance(instance, str) and self.search(pattern, instance) is False:
            yield self.error(pattern)

    def pattern_properties(self, validator: Any, patterns: Any, instance: Any, schema: Any) -> Iterator[Any]:
        for key, value in instance.items() if isinstance(instance, dict) else ():
            for pattern, inner in patterns.items():
                if self.search(pattern, key):
                    yield from validator.descend(value, inner, path=key)

    def additional_properties(self, validator: Any, inner: Any, instance: Any, schema: Any) -> Iterator[Any]:
        for key, value in instance.items() if isinstance(instance, dict) else ():
            matches = (self.search(pattern, key) for pattern in schema.get("patternProperties", ()))
            if key not in schema.get("properties", ()) and all(match is False for match in matches):
                yield from [self.error(key)] if inner is False else validator.descend(value, inner, path=key)

    def unique_items(self, validator: Any, wanted: bool, instance: Any, schema: Any) -> Iterator[Any]:
        items = instance if wanted and isinstance(instance, list) else []
        if len({json.dumps(item, sort_keys=True) for item in items}) < len(items):
            yield self.error("repeated")
