"""Operations on dictionaries, lists, strings and instances that Python, JavaScript and `jq` share."""

from collections.abc import Callable
from functools import partial

from skillwire.scripts.flow.logic import ALWAYS, NEVER, Condition
from skillwire.scripts.flow.machine import Machine
from skillwire.scripts.flow.values import (
    ABSENT,
    NONE,
    Call,
    Choice,
    Class,
    Const,
    Function,
    Input,
    Items,
    Record,
    Scope,
    Serialised,
    Text,
    Unknown,
    Value,
    derived,
    joined,
    known_text,
    one_of,
    origins_of,
    string_of,
    text_of,
)
from skillwire.scripts.located import HOLE
from skillwire.text.spans import Span

_MAX_COMPARED = 6
_UNCHANGED = frozenset({
    "strip", "lstrip", "rstrip", "trim", "trimEnd", "trimStart", "decode", "encode", "toString", "resolve",
    "expanduser", "absolute",
})  # fmt: skip
_RECASED: dict[str, Callable[[str], str]] = {
    "lower": str.lower, "toLowerCase": str.lower, "upper": str.upper, "toUpperCase": str.upper,
}  # fmt: skip
_ADDING = frozenset({"append", "push", "add", "insert", "unshift", "appendleft"})
_REMOVING = frozenset({"pop", "remove", "clear", "shift", "splice", "discard", "delete", "popitem", "sort", "reverse"})


def new_record(machine: Machine, span: Span | None) -> Record:
    record = machine.records[span] = Record(machine.reach, span)
    return record


def put(machine: Machine, holder: Value, key: Value, value: Value) -> Value:
    if isinstance(holder, Choice):
        return machine.each(holder, lambda each: put(machine, each, key, value))
    name = known_text(key := machine.narrowed(key))
    if isinstance(holder, Record):
        holder.sources = origins_of((holder, value))
        holder.open = holder.open or name is None
        if name is not None:
            reach = machine.within(machine.reach, holder.serial)
            unset = derived(holder) if holder.kind and holder.open else ABSENT
            old = value if reach == holder.born else holder.entries.get(name, unset)
            holder.entries[name] = machine.choose(reach, value, old)
            holder.key_spans[name] = holder.key_spans.get(name) or (key.span if isinstance(key, Const) else None)
    elif isinstance(holder, Items):
        append(machine, holder, value)
    elif isinstance(holder, Scope | Class) and name is not None:
        (holder.names if isinstance(holder, Scope) else holder.members)[name] = value
    elif isinstance(holder, Input) and name is not None:
        machine.assigned.add((*holder.path, name))
    return ABSENT


def update(machine: Machine, record: Record, other: Value) -> Value:
    """Copies the entries of `other` into `record`."""

    def single(source: Value) -> Value:
        if isinstance(source, Record):
            for name, entry in list(source.entries.items()):
                kept = machine.choose(machine.is_present(entry), entry, record.entries.get(name, ABSENT))
                put(machine, record, Const(name, source.key_spans.get(name)), kept)
        if source.open if isinstance(source, Record) else not isinstance(source, Const):
            record.open, record.sources = True, origins_of((record, source))
        return ABSENT

    machine.each(other, single)
    return record


def append(machine: Machine, items: Items, value: Value, when: Condition = ALWAYS) -> None:
    reach = machine.within(machine.reach, items.serial)
    for _, part in machine.cases(value) if reach != items.born else ():
        if isinstance(part, Record) and part.kind:  # one of many: the path that made it says nothing about a later one
            part.entries = {
                name: derived(each) if isinstance(each, Choice) else each for name, each in part.entries.items()
            }
    condition = when if reach == items.born else machine.logic.both(reach, when)
    items.entries.append((condition, value))
    items.exact = items.exact and condition == ALWAYS
    items.sources = origins_of((items, value))


def extend(machine: Machine, items: Items, more: Value) -> Items:
    if isinstance(more := machine.narrowed(more), Items):
        for condition, value in list(more.entries):
            append(machine, items, value, condition)
        items.exact = items.exact and more.exact
    else:
        append(machine, items, element(machine, more), machine.truth(more, "loop"))
        items.exact = False
    return items


def get(machine: Machine, holder: Value, key: Value) -> Value:
    """An entry, an element or a property. `ABSENT` where there is none."""
    if isinstance(holder, Choice):
        return machine.each(holder, lambda each: get(machine, each, key))
    key = machine.narrowed(key)
    name = known_text(key)
    if isinstance(holder, Input) and isinstance(key, Const) and isinstance(key.value, str) and name:
        return machine.field(holder, key)
    if isinstance(holder, Record):
        if name is None:
            found = one_of([*holder.entries.values(), *([derived(holder, key)] if holder.open else [ABSENT])])
            return found if isinstance(found, Unknown) or not holder.entries else derived(found, key)
        member = holder.entries.get(name) or (holder.kind.member(name) if holder.kind else None)
        return member or (derived(holder, key) if holder.open or holder.kind else ABSENT)
    if isinstance(holder, Items):
        index = key.value if isinstance(key, Const) and type(key.value) is int else None
        if holder.exact and isinstance(index, int):
            return holder.entries[index][1] if -len(holder.entries) <= index < len(holder.entries) else ABSENT
        return element(machine, holder)
    if isinstance(holder, Scope | Class) and name:
        return (holder.names.get(name) if isinstance(holder, Scope) else holder.member(name)) or Unknown()
    if isinstance(holder, Unknown) and holder.options:
        return one_of([get(machine, each, key) for each in holder.options if not isinstance(each, Input)] or [holder])
    return ABSENT if isinstance(holder, Const) and holder.value is None else derived(holder, key)


def element(machine: Machine, sequence: Value) -> Value:
    """What a loop over the sequence may see."""
    if isinstance(sequence, Choice):
        return one_of([element(machine, part) for _, part in machine.cases(sequence)])
    if isinstance(sequence, Items) and sequence.entries:
        return one_of(sequence.values)
    if isinstance(sequence, Record) and sequence.entries and not sequence.open:
        return one_of(_keys(machine, sequence))
    if isinstance(sequence, Unknown) and sequence.options:
        return one_of([element(machine, option) for option in sequence.options])
    return derived(sequence)


def _keys(machine: Machine, record: Record) -> list[Value]:
    spans = [(name, record.key_spans.get(name)) for name in record.entries]
    return [Const(name, span, machine.written(span) if span else "") for name, span in spans]


def view(machine: Machine, record: Value, part: str) -> Value:
    """The `keys`, the `values`, or else the pairs of a dictionary."""
    if not isinstance(record, Record) or record.open:
        return derived(record)
    keys, values = _keys(machine, record), list(record.entries.values())
    pairs: list[Value] = [Items(machine.reach, pair) for pair in zip(keys, values, strict=True)]
    return Items(machine.reach, {"keys": keys, "values": values}.get(part, pairs), exact=False)


def size(machine: Machine, value: Value) -> Value:
    if isinstance(value, Items) and value.exact:
        return Const(len(value.entries))
    return Unknown(value.origins, machine.truth(value), numeric=True)


def greater(machine: Machine, left: Value, right: Value, or_equal: bool = False) -> Condition:
    numbers = [
        int(text) if (text := known_text(each) or "").isdecimal() and len(text) < 9 else None for each in (left, right)
    ]
    low, high = numbers[1], numbers[0]
    if low is not None and high is not None:
        return ALWAYS if high + or_equal > low else NEVER
    if low == int(or_equal):
        return -machine.equal(left, Const(0))
    if high == 1 - or_equal:
        return machine.equal(right, Const(0))
    if low is not None:
        return machine.asked(">", left, Const(low - or_equal))
    if high is not None:
        return -machine.asked(">", right, Const(high - 1 + or_equal))
    return -machine.asked(">", right, left) if or_equal else machine.asked(">", left, right)


def contains(machine: Machine, holder: Value, wanted: Value) -> Condition:
    def single(each: Value) -> Condition:
        if isinstance(each, Items) and all(isinstance(value, Const) for value in each.values):
            is_tool = machine.tool_name.origins <= wanted.origins
            if is_tool or len(each.entries) <= _MAX_COMPARED or isinstance(wanted, Const):
                return machine.logic.some(
                    [machine.logic.both(when, machine.equal(wanted, value)) for when, value in each.entries]
                )
        if isinstance(each, Record) and not each.open and known_text(wanted):
            return machine.is_present(get(machine, each, wanted))
        if isinstance(each, Input) and each.path in ((), ("tool_input",)) and string_of(wanted):
            return machine.truth(get(machine, each, Const(string_of(wanted))))  # asking is not reading
        if (text := string_of(each)) is not None and (part := string_of(wanted)) is not None:
            return ALWAYS if part in text else NEVER
        if isinstance(each, Unknown):
            return machine.asked("in", each, wanted)
        return NEVER if isinstance(each, Const) and not each.value else machine.test(origins_of((each, wanted)))

    return machine.holds(holder, single)


def plus(machine: Machine, left: Value, right: Value) -> Value:
    left, right = machine.narrowed(left), machine.narrowed(right)
    if isinstance(left, Items):
        return extend(machine, extend(machine, Items(machine.reach), left), right)
    if isinstance(left, Record):
        return update(machine, _copy(machine, left), right)
    is_text = any(isinstance(each, Text | Serialised) or string_of(each) is not None for each in (left, right))
    return joined([left, right]) if is_text else derived(left, right)


def _copy(machine: Machine, record: Record) -> Record:
    copy = Record(machine.reach, record.span)
    update(machine, copy, record)
    return copy


def join(machine: Machine, separator: Value, items: Value) -> Value:
    if not isinstance(items := machine.narrowed(items), Items) or not items.entries:
        return Unknown(origins_of((items,)), machine.truth(items))
    if items.exact:
        return joined([part for value in items.values for part in (separator, value)][1:])
    first = joined([items.values[0], derived(items)])
    return machine.choose(machine.truth(items), first if text_of(first).strip(HOLE) else derived(items), Const(""))


def invoke(machine: Machine, callee: Value, call: Call) -> Value:
    """Calls a function or a class of the user's. Anything else cannot be followed."""
    if isinstance(callee, Choice):
        return machine.each(callee, lambda each: invoke(machine, each, call))
    if isinstance(callee, Function):
        return machine.call(callee, call)
    if isinstance(callee, Class):
        instance = Record(machine.reach, call.span, callee)
        if constructor := callee.member("__init__") or callee.member("constructor"):
            invoke(machine, constructor, call._replace(this=instance))
        else:
            for name, value in (*zip(callee.fields, call.arguments, strict=False), *call.keywords.items()):
                put(machine, instance, Const(name), value)
            instance.sources = origins_of(call.values)
        return instance
    if isinstance(callee, Unknown) and (options := [each for each in callee.options if isinstance(each, Function)]):
        return invoke(machine, machine.any_of([*options], callee.sources), call)
    return ABSENT if isinstance(callee, Const) else machine.lose_track(callee, *call.values)


def handed_over(machine: Machine, call: Call, *more: Value) -> Unknown:
    """The result of a library call, which may call any function that it is given."""
    results = []
    for value in call.values:
        if isinstance(value, Function):
            inner = Call([derived(*call.values, *more)], {}, call.span, spread=True)
            results.append(machine.branch(machine.test(), partial(invoke, machine, value, inner), Unknown))
    return derived(*call.values, *more, *results)


def method(machine: Machine, holder: Value, name: str, call: Call) -> Value:
    """A method of a plain value that neither language treats in a way of its own."""
    first = call.get(0)
    if isinstance(holder, Scope | Class) or (isinstance(holder, Record) and (holder.kind or name in holder.entries)):
        member = get(machine, holder, Const(name))
        if not isinstance(member, Unknown) or member.options or not isinstance(holder, Record):
            return invoke(machine, member, call._replace(this=None if isinstance(holder, Scope) else holder))
    if name == "get" and isinstance(holder, Record | Unknown) and call.arguments:
        return _get_or_default(machine, holder, first, call.get(1, "default"))
    if isinstance(holder, Record):
        return _record_method(machine, holder, name, call)
    if isinstance(holder, Items) and (name in _ADDING or name in _REMOVING or name == "extend"):
        if name == "extend":
            extend(machine, holder, first)
        elif name in _ADDING:
            append(machine, holder, call.get(max(len(call.arguments) - 1, 0)))
        elif name not in ("sort", "reverse"):
            holder.entries = [(machine.logic.both(when, machine.test()), value) for when, value in holder.entries]
        holder.exact = holder.exact and name in ("append", "push", "add", "extend")
        return element(machine, holder)
    if name in _UNCHANGED and not isinstance(holder, Items) and (not call.arguments or "strip" not in name):
        return holder
    if name in _RECASED and (text := string_of(holder)) is not None:
        return Const(_RECASED[name](text))
    if name in ("includes", "has"):
        return machine.boolean(contains(machine, holder, first))
    if isinstance(holder, Unknown) and name.lower() in ("startswith", "endswith"):
        return machine.boolean(machine.asked(name, holder, first))
    if isinstance(holder, Unknown) and (own := machine.methods.get(name)):
        return invoke(machine, own, call._replace(this=holder))
    return handed_over(machine, call, holder)


def _get_or_default(machine: Machine, holder: Value, key: Value, default: Value) -> Value:
    found = get(machine, holder, key)
    if isinstance(found, Unknown) and not found.options:
        return found if default is ABSENT else machine.otherwise(found, lambda: default)
    return machine.choose(machine.is_present(found), found, NONE if default is ABSENT else default)


def _record_method(machine: Machine, record: Record, name: str, call: Call) -> Value:
    key = call.get(0)
    if name in ("keys", "values", "items"):
        return view(machine, record, name)
    if name == "copy":
        return _copy(machine, record)
    if name == "update":
        for keyword, value in call.keywords.items():
            put(machine, record, Const(keyword), value)
        return update(machine, record, key)
    if name == "setdefault":
        value = _get_or_default(machine, record, key, call.get(1))
        put(machine, record, key, value)
        return value
    if name == "pop":
        value = _get_or_default(machine, record, key, call.get(1))
        put(machine, record, key, ABSENT)
        return value
    record.open = True
    return handed_over(machine, call, record)


def iterate(machine: Machine, sequence: Value, body: Callable[[Value], object]) -> None:
    """One round of a loop, if the sequence is not empty."""
    machine.maybe(machine.truth(sequence, "loop"), lambda: body(element(machine, sequence)))
