"""Follows the statements of a shell script: lists, pipelines, redirections, branches and loops."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TYPE_CHECKING

from skillwire.scripts.flow import objects
from skillwire.scripts.flow.code import Code
from skillwire.scripts.flow.logic import ALWAYS, NEVER, Condition
from skillwire.scripts.flow.machine import Machine, Sink
from skillwire.scripts.flow.values import (
    EMPTY,
    Call,
    Const,
    Function,
    Items,
    Scope,
    Status,
    Value,
    derived,
    from_outside,
    known_text,
    text_of,
)
from skillwire.scripts.parsing import children_of, parse_sitter
from skillwire.scripts.shell.commands import Commands
from skillwire.scripts.shell.conditions import fits, test_holds
from skillwire.scripts.shell.words import ARGUMENTS, FAILED, OK, Shell
from skillwire.text.edits import Edit
from skillwire.text.patterns import rx
from skillwire.text.spans import Span

if TYPE_CHECKING:
    from tree_sitter import Node

_OWN_PATH = r'"?\$\{?(?:BASH_SOURCE(?:\[0\])?|0)\}?"?'
_IS_MAIN = rx(rf"\[\[? (?=.*BASH_SOURCE){_OWN_PATH} (?:(!=)|==?) {_OWN_PATH} \]\]?")
"""The test by which a file tells whether it is run or sourced."""
_REDIRECTS = ("file_redirect", "heredoc_redirect", "herestring_redirect")
_DEVICES = {"/dev/stdout": 1, "/dev/stderr": 2, "1": 1, "2": 2}
_ANY_LEFT = rx(r"""(?:\[\[?|test) (?:"?\$#"? (?:-gt 0|-ne 0|!= 0|-ge 1)|-n "?\$\{?1(?::?-)?\}?"?)(?: \]\]?)?""")
_ASSIGNED = rx(r"(?m)^(\w++)=")
_MAX_ARGUMENTS = 8


def start(machine: Machine, code: Code, arguments: list[Value]) -> Value:
    shell = Shell(Items(machine.reach, arguments, not any(isinstance(each, Items) for each in arguments)))
    return _run_code(machine, code, shell)


def _run_code(machine: Machine, code: Code, shell: Shell) -> Value:
    tree = parse_sitter(code.source, "shell")
    runner, statements = _Statements(machine, code, tree, shell), children_of(tree.root)
    brace = None
    if tree.root.has_error:
        machine.lose_track()
        if brace := next((each for each in tree.root.children if each.type == "{"), None):
            # The body of a function that did not parse lies loose at the top, and is not run there.
            statements = [each for each in statements if each.start_byte < brace.start_byte]
    status = runner.block(statements)
    for name in _ASSIGNED.findall(code.source.text, tree.offset(brace.start_byte)) if brace else ():
        shell.globals.names.pop(name, None)
    return machine.status(status, runner.span(statements[-1] if statements else tree.root), "end")


class _Statements(Commands):
    def include(self, code: Code) -> Value:
        return _run_code(self.machine, code, self.shell)

    def succeeds(self, status: Value) -> Condition:
        return -self.machine.truth(status)

    def block(self, nodes: "list[Node]") -> Value:
        status: Value = OK
        for node in nodes:
            if self.machine.reach == NEVER:
                break
            self._discard(status, self.span(node))
            follower = node.next_sibling
            if follower and follower.type == "&":
                with self.machine.redirected({1: None, 2: None}):
                    self._discard(self.subshell(partial(self.run, node)), self.span(follower))
                status = self.shell.status = OK
            else:
                status = self.shell.status = self.run(node)
        return status

    def _discard(self, status: Value, by: Span, *removal: Edit) -> None:
        """Notes that `by` takes the place of an exit 2 that a script chose."""
        for condition, each in self.machine.cases(status):
            if isinstance(each, Status) and each.value == 2:
                self.machine.swallowers.append((self.machine.logic.both(self.machine.reach, condition), by, removal))

    def tested(self, nodes: "list[Node]", redirects: "tuple[Node, ...]" = ()) -> Value:
        self.shell.testing += 1
        status = self.shell.status = self.run(nodes[0], redirects) if len(nodes) == 1 else self.block(nodes)
        self.shell.testing -= 1
        return status

    def checked(self, status: Value, node: "Node") -> Value:
        """Applies `set -e` to a status that a script or a function chose."""
        if "e" in self.shell.options and not self.shell.testing:
            machine = self.machine
            failed = machine.holds(
                status, lambda each: machine.truth(each) if isinstance(each, Const) and each.span else NEVER
            )
            machine.maybe(failed, lambda: machine.exit(status, self.span(node), "end"))
        return status

    def subshell(self, body: Callable[[], Value]) -> Value:
        shell = self.shell
        before = shell.scope, shell.globals, shell.options, self.machine.sinks
        copy = Scope()
        for scope in reversed(list(_outwards(shell.scope))):
            copy.names.update(scope.names)
        shell.scope, shell.globals, shell.options = copy, copy, set(shell.options)
        status = self.machine.process(body)
        shell.scope, shell.globals, shell.options, self.machine.sinks = before
        return status

    def substitution(self, node: "Node") -> Value:
        statements = children_of(node)
        if len(statements) == 1 and statements[0].type == "file_redirect":
            return self._input_from(self.word(statements[0].child_by_field_name("destination")), statements[0])
        self.shell.testing += 1
        text, self.shell.status = self.machine.captured(lambda: self.subshell(lambda: self.block(statements)))
        self.shell.testing -= 1
        self._discard(self.shell.status, self.span(node))
        return text

    def _input_from(self, path: Value, node: "Node") -> Value:
        return (
            self.machine.stdin
            if known_text(path) in ("/dev/stdin", "0")
            else from_outside("file", "", self.span(node), path)
        )

    def run(self, node: "Node", redirects: "tuple[Node, ...]" = ()) -> Value:
        """The grammar hangs the redirections of the last command on a whole list, so they are passed down."""
        self.machine.step()
        kind, children = node.type, children_of(node)
        if kind == "redirected_statement":
            return self._redirected(node, redirects)
        if kind == "list" and len(children) == 2:
            return self._list(lambda: self.tested(children[:1]), children[0], children[1], redirects)
        if kind == "pipeline":
            stages = [partial(self.run, each, redirects if each == children[-1] else ()) for each in children]
            return self.checked(self._pipeline(stages, self.span(children[-1])), node)
        if kind == "negated_command" and children:
            return self.machine.choose(self.succeeds(self.tested(children, redirects)), FAILED, OK)
        redirects = (
            (*(child for child in children if child.type in _REDIRECTS), *redirects) if kind == "command" else redirects
        )
        sinks, stdin = self._streams(redirects)
        if kind == "command" and self.tree.text(node).strip() == "exec":
            self.machine.sinks = {**self.machine.sinks, **sinks}
            self.machine.drains = [] if stdin else self.machine.drains
            return OK
        if not redirects:
            return self._simple(node, children, redirects)
        with self.machine.redirected(sinks, stdin):
            return self._simple(node, children, redirects)

    def _simple(self, node: "Node", children: "list[Node]", redirects: "tuple[Node, ...]") -> Value:
        machine, kind = self.machine, node.type
        if kind == "command":
            return self.checked(self.command(node, redirects), node)
        if kind in ("variable_assignment", "variable_assignments"):
            self.shell.status = OK if "$?" not in self.tree.text(node) else self.shell.status
            for assignment in children if kind == "variable_assignments" else [node]:
                self.assignment(assignment)
            return self.checked(self.shell.status, node) if "$?" not in self.tree.text(node) else OK
        if kind == "test_command":
            if self.code.source.path in self.shell.sourced and (test := _IS_MAIN.fullmatch(self.tree.text(node))):
                return OK if test[1] else FAILED
            return machine.choose(test_holds(machine, self.operands(node.children[1:-1]), self.span(node)), OK, FAILED)
        if kind == "if_statement":
            return self._if(node, [child for child in children if child.type in ("elif_clause", "else_clause")])
        if kind == "case_statement":
            return self._case(
                self.word(node.child_by_field_name("value")), [each for each in children if each.type == "case_item"]
            )
        if kind in ("for_statement", "while_statement", "c_style_for_statement"):
            self._loop(node)
        elif kind == "function_definition":
            self._define(node)
        elif kind == "declaration_command":
            self.declare(node.children[0].type, children)
        elif kind == "subshell":
            return self.checked(self.subshell(lambda: self.block(children)), node)
        elif kind == "compound_statement" and node.children[0].type == "((":
            return machine.choose(machine.test(self.word(node).origins), OK, FAILED)
        elif kind in ("compound_statement", "do_group"):
            return self.block(children)
        elif kind != "unset_command":
            return machine.lose_track()
        return OK

    def _redirected(self, node: "Node", outer: "tuple[Node, ...]") -> Value:
        body = node.child_by_field_name("body")
        redirects = [child for child in node.named_children if child.type in _REDIRECTS]
        documents = [each for each in redirects if each.type == "heredoc_redirect"]
        inside = [child for document in documents for child in document.named_children]
        redirects += [child for child in inside if child.type in _REDIRECTS]

        def command() -> Value:
            return self.run(body, (*redirects, *outer)) if body else OK

        if piped := next((child for child in inside if child.type == "pipeline"), None):
            stages = [partial(self.run, each) for each in children_of(piped)]
            return self._pipeline([command, *stages], self.span(piped))
        right = documents[0].child_by_field_name("right") if documents else None
        if right and body:
            return self._list(lambda: self.tested([body], (*redirects, *outer)), None, right, ())
        return command()

    def _streams(self, redirects: "tuple[Node, ...]") -> tuple[dict[int, Sink], Value | None]:
        sinks, stdin = dict(self.machine.sinks), None
        for node in redirects:
            if node.type == "heredoc_redirect":
                parts = {child.type: child for child in node.named_children}
                is_quoted = "heredoc_start" in parts and not self.tree.text(parts["heredoc_start"]).isidentifier()
                stdin = self.document(parts["heredoc_body"], is_quoted) if "heredoc_body" in parts else EMPTY
                continue
            operator = next((child.type for child in node.children if not child.is_named), "")
            target = self.word(node.child_by_field_name("destination") or next(iter(node.named_children[-1:]), None))
            if operator.startswith("<"):
                stdin = target if operator == "<<<" else self._input_from(target, node)
                continue
            number = node.child_by_field_name("descriptor")
            text, descriptor = known_text(target) or "", self.tree.text(number) if number else "1"
            sink = sinks.get(_DEVICES.get(text, int(text) if operator == ">&" and text in tuple("3456789") else -1))
            self.machine.acts |= operator == ">>"
            self.machine.writes_files |= operator == ">" and not text.startswith("/dev/")
            sinks.update(dict.fromkeys((1, 2) if operator.startswith("&") else (int(descriptor[:3]),), sink))
        return sinks, stdin

    def _list(
        self, first: Callable[[], Value], left: "Node | None", right: "Node", redirects: "tuple[Node, ...]"
    ) -> Value:
        machine, status = self.machine, first()
        operator = right.prev_sibling
        while operator and operator.type == "comment":
            operator = operator.prev_sibling
        is_or = operator is not None and operator.type == "||"

        def second() -> Value:
            if is_or and operator:
                whole = self.code.span(self.tree.span(operator).start, self.tree.span(right).end)
                is_idle = left and self.tree.text(right) in ("true", ":", "exit 0")
                self._discard(
                    status, whole, *([Edit(whole._replace(start=self.span(left).end), "")] if left and is_idle else [])
                )
            self.shell.status = status
            return self.run(right, redirects)

        return machine.branch(self.succeeds(status) * (-1 if is_or else 1), second, lambda: machine.narrowed(status))

    def _pipeline(self, stages: Sequence[Callable[[], Value]], last: Span) -> Value:
        machine, statuses = self.machine, []
        text: Value | None = None
        self.shell.testing += 1
        for stage in stages[:-1]:
            text, status = machine.captured(partial(self.subshell, stage), text)
            statuses.append(status)
            self._discard(status, last)
        with machine.redirected({}, text):
            result = self.subshell(stages[-1])
        self.shell.testing -= 1
        self._discard(result, last)
        for status in reversed(statuses) if "pipefail" in self.shell.options else ():
            result = machine.choose(self.succeeds(result), status, result)
        return result

    def _if(self, node: "Node", others: "list[Node]") -> Value:
        parts = [child for child in node.children if child.type not in ("comment", "elif_clause", "else_clause")]
        split = next((index for index, child in enumerate(parts) if child.type in ("then", "else")), len(parts))
        tests, body = ([each for each in part if each.is_named] for part in (parts[:split], parts[split:]))
        if not tests:
            return self.block(body)
        holds = self.succeeds(self.tested(tests))
        return self.machine.branch(
            holds, lambda: self.block(body), lambda: self._if(others[0], others[1:]) if others else OK
        )

    def _case(self, subject: Value, items: "list[Node]") -> Value:
        logic, rest, arms = self.machine.logic, 1, list[tuple[Condition, Callable[[], Value]]]()
        for item in items:
            patterns = item.children_by_field_name("value")
            holds = logic.some([fits(self.machine, subject, each) for each in self.operands(patterns)])
            body = [each for each in children_of(item) if each not in patterns]
            arms.append((logic.both(rest, holds), partial(self.block, body)))
            rest = logic.both(rest, -holds)
        return self.machine.fork([*arms, (rest, lambda: OK)])

    def _loop(self, node: "Node") -> None:
        machine, body = self.machine, children_of(node.child_by_field_name("body"))
        if self._parsed_arguments(node, body):
            return
        assignments = (each for each in self.tree.walk(node) if each.type == "variable_assignment")
        changed = {self.tree.text(each.children[0]) for each in assignments}
        changed |= {ARGUMENTS} if "shift" in self.tree.text(node) else set()
        variable = node.child_by_field_name("variable")

        def round_with(element: Value) -> None:
            if variable:
                self.assign(self.tree.text(variable), element)
            tests = [each for each in node.children_by_field_name("condition") if each.is_named]
            holds = self.succeeds(self.tested(tests)) if node.type == "while_statement" else machine.test()
            machine.maybe(
                1 if variable else -holds if node.children[0].type == "until" else holds, lambda: self.block(body)
            )

        words = self.fields(node.children_by_field_name("value")) if variable else [OK]
        is_listed = words and all(
            isinstance(each, Const) and "*" not in text_of(each) and " " not in text_of(each) for each in words
        )
        is_array = any(
            each.type == "string" or "[@]" in self.tree.text(each) for each in node.children_by_field_name("value")
        ) and all(isinstance(each, Const) for each in words)
        sequence = (
            Items(machine.reach, words)
            if is_listed or is_array
            else words[0]
            if len(words) == 1 and isinstance(words[0], Items)
            else derived(*words)
        )
        objects.iterate(
            machine, sequence, lambda each: machine.loop(self.shell.scope, changed, lambda: round_with(each))
        )

    def _parsed_arguments(self, node: "Node", body: "list[Node]") -> bool:
        """Follows every round of a loop over arguments that are all known. False for any other loop."""
        machine, given = self.machine, self.machine.narrowed(self.arguments())
        if not isinstance(given, Items) or not given.exact or not 0 < len(given.values) <= _MAX_ARGUMENTS:
            return False
        variable = node.child_by_field_name("variable")
        head = [each for each in node.children_by_field_name("value" if variable else "condition") if each.is_named]
        written = " ".join(map(self.tree.text, head))
        if variable:
            is_over_them = written in ('"$@"', "$@")
        else:
            is_over_them = node.children[0].type == "while" and bool(_ANY_LEFT.fullmatch(written))
        if not is_over_them or any(known_text(each) is None for each in given.values):
            return False

        def rounds() -> Value:
            for each in given.values:
                if variable:
                    self.assign(self.tree.text(variable), each)
                holds = ALWAYS if variable else self.succeeds(self.tested(head))
                machine.maybe(holds, lambda: machine.catching(("continue",), lambda: self.block(body)))
            return OK

        machine.catching(("break",), rounds)
        return True

    def _define(self, node: "Node") -> None:
        name, body = node.child_by_field_name("name"), node.child_by_field_name("body")

        def run(call: Call) -> Value:
            outer, self.shell.scope = self.shell.scope, Scope(self.shell.scope)
            is_exact = not any(isinstance(each, Items) for each in call.arguments)
            self.machine.assign(self.shell.scope, ARGUMENTS, Items(self.machine.reach, call.arguments, is_exact))
            status = self.run(body, tuple(node.children_by_field_name("redirect"))) if body else OK
            self.shell.scope = outer
            return status

        if name:
            self.machine.assign(self.shell.functions, self.tree.text(name), Function(self.span(node), run))


def _outwards(scope: Scope | None) -> Iterator[Scope]:
    while scope:
        yield scope
        scope = scope.outer
