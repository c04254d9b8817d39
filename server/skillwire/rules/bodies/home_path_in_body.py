"""A body reaches a file through the author's own home folder.

No one else has that folder. A plugin is not installed under `~/.claude/skills` either, so a path through there fails
as well, and one into the plugin's own folder in `~/.claude/plugins/cache` holds for one version at most. It is reported
when the path ends in a bundled file, or when a plugin or skill runs or imports it. The fix writes the variable that
leads to the bundled file; it is unsafe because the file is recognised by the end of its path.

It is a note unless the text runs, reads or lists the path. So it is under a made-up account such as `/home/user`,
beside a fallback, a test or search for the file or the portable spelling, in a comment, a crontab line or a block of
data, and in a plugin that a script or its own instructions install there. An account's folder is a note in a worked
example, in a marketplace or a collection of bare skills that calls itself personal, and in a copy of that account's
skills folder that has no README. A path to no bundled file may be meant for its author alone. It is a warning only as a
script that a packaged plugin runs, outside a section that works on another machine.

A skill that only lists its own `SKILL.md` under `~/.claude/skills` stays quiet, since that is the user's override.

Flagged:
    === skills/count/scripts/tally.py
    === skills/count/SKILL.md
    Run `python3 /Users/ops7/work/demo/skills/count/scripts/tally.py`.

Accepted:
    === skills/count/scripts/tally.py
    === skills/count/SKILL.md
    Run `python3 "${CLAUDE_SKILL_DIR}/scripts/tally.py" /home/user/data.csv`.
"""

from collections.abc import Iterator
from re import Match

from skillwire.facts.home_paths import SHARED_ACCOUNTS
from skillwire.facts.teaching import in_shown_markdown, is_denied, is_example, is_in_a_worked_example, is_stand_in
from skillwire.project.copies import is_packaged
from skillwire.project.database import Project
from skillwire.project.files import namesakes
from skillwire.project.model import SKILL_FILE, Component
from skillwire.project.readmes import is_offered_to_nobody, is_personal
from skillwire.project.variables import PLUGIN_ROOT, PROJECT_DIR, SKILL_DIR, variable_folder
from skillwire.rules.bodies._layout import has_installer, is_installed_by_hand
from skillwire.rules.bodies._wording import (
    has_fallback,
    is_comment,
    is_commented_out,
    is_created,
    is_entry,
    is_ordered,
    sends_there,
)
from skillwire.rules.findings import Finding, Fix, merged
from skillwire.rules.registry import rule
from skillwire.rules.subjects import ComponentFile, each_component
from skillwire.syntax import fence_languages
from skillwire.syntax.frontmatter import body_start
from skillwire.syntax.outline import outline
from skillwire.syntax.sentences import Sentence, sentence_around
from skillwire.text import paths
from skillwire.text.edits import Edit
from skillwire.text.file_types import SCRIPTS
from skillwire.text.limits import MAX_REFERENCES, at_most
from skillwire.text.patterns import rx
from skillwire.text.source import Source, per_file
from skillwire.text.spans import Span

_SIGN = rx(r"/(?:Users/|home/|(?<=\.claude/)(?:skills|plugins)/)")
_FOLDER = rx(r"\.claude/(?:skills|plugins)/")
_HOME = rx(
    r"(?:(?<![\w.}/~-])(?:[A-Za-z]:|(?:/mnt)?/[a-z](?=/Users))?/(?:Users|home)/|\b[A-Za-z]:\\++Users\\++)"
    r"([\w.-]++)[/\\]++([\w./\\@+-]{0,300}\w)"
)
_IN_SKILLS = rx(r"\.(?:claude|agents)/skills\b")
_BACKSLASHES = rx(r"\\+")
_INSTALLED = rx(
    r"(?:(?:~|\$HOME|\$\{HOME\})/|(?<![\w/.}-])(?:\./)?)\.claude/(?:skills|plugins(?!/(?:marketplaces|data)/))/([\w./@+-]{0,300}\w)"
)
_RUNS = r"python3?|node|bash|sh|run"
_USED = rx(rf"(?i)(?:(?<![\w.-])(?:{_RUNS}|source|read|open|load|follow) [`\"']?|\s@|!`(?:cat )?|\]\()$")
_RUN = rx(rf"(?i)(?<![\w.-])(?:{_RUNS}) [`\"']?$")
_PORTABLE = rx(r"CLAUDE_(?:PLUGIN_ROOT|SKILL_DIR)[\w}\"./-]{0,300}\w")
_ORDER = rx(r"[\s\d.*-]*+(?:Run|Read|Load|Follow|Use)\b")
_DESCRIBES = rx(r"[\s\d.*-]*+(?:Reads|Loads|Copies|Merges|Checks|Creates|Writes|Updates|Uses)\b")
_FILE_TEST = rx(r"(?:\[|\btest) -[efrsx] \"?")
_FIND = rx(r"\bfind .{1,200}? -i?(?:name|path) (\S++)")
_TEST_REACH = 400
_CRONTAB = rx(r"\s*+(?:[\d*][\d*/,-]*+ ++){4}[\d*]")
_ELSEWHERE = rx(r"\b(?:ssh|(?:docker|podman|kubectl) (?:exec|run)) ")
_ANYONE = SHARED_ACCOUNTS | {
    "user", "username", "you", "me", "name", "yourname", "claude", "runner", "ubuntu", "app", "ec2-user", "jovyan",
    "core", "admin", "deploy", "git", "pi", "vagrant", "jenkins",
}  # fmt: skip
_MADE_UP = rx(r"(?i)(?:my|your|some|the|test|example)[-_]?(?:user|name|account|login)\w*|user[-_]?(?:name|\d+)")


@rule("home-path-in-body", "warning", on=each_component)
def check(project: Project, file: ComponentFile) -> Iterator[Finding]:
    by_message: dict[str, list[Finding]] = {}
    for finding in _mentions(project, file):
        by_message.setdefault(finding.message, []).append(finding)
    for found in by_message.values():
        first, *others = sorted(found, key=lambda each: each.severity == "info")
        yield merged(first, others)


def _mentions(project: Project, file: ComponentFile) -> Iterator[Finding]:
    source, component = file.source, file.component
    if not (_SIGN.search(source.text) or ("\\" in source.text and "\\Users\\" in source.text)):
        return
    homes = _HOME.finditer(source.text, body_start(source)) if "Users" in source.text or "/home/" in source.text else ()
    found = at_most(MAX_REFERENCES, homes, source.path, "paths")
    if component.plugin.kind == "plugin":
        found += _installed_paths(source)
    for match in found:
        personal, below = match.lastindex == 2, _BACKSLASHES.sub("/", match[match.lastindex or 0])
        is_cached = not personal and "/plugins/cache/" in match[0]
        if is_cached and component.plugin.name not in below.split("/")[1:3]:
            continue
        span, right = source.span(*match.span()), _through_variable(project, component, below)
        if not right and (not personal or _is_anyone(match[1]) or is_stand_in(f"{match[1]}/{below}")):
            continue
        sentence = sentence_around(source, span)
        if is_denied(sentence) or is_example(sentence) or in_shown_markdown(source, span.start):
            continue
        if match[0].startswith(".") and not _USED.search(sentence.before):
            continue  # it may be a file that the user is to create
        if component.plugin.kind == "project" and not (sentence.in_code_block or _USED.search(sentence.before)):
            continue
        if not (personal or is_cached) and _is_an_override(component, below, sentence):
            continue
        if personal:
            message = f"`{match[0]}` lies in one account's home folder, so other users will not find it"
        elif is_cached:
            message = (
                f"`{match[0]}` lies in the plugin cache, where each version gets a new folder, so it does not last"
            )
        else:
            message = f"`{match[0]}` is not where Claude Code installs a plugin, so it is not found after an install"
        if right:
            fix = Fix.unsafe(f"Change to `{right}`", Edit(span, right))
            is_made_up = personal and (
                _is_anyone(match[1]) or is_stand_in(match[1]) or _is_told(source, span, sentence)
            )
            is_sure = not is_made_up and _is_relied_on(file, span, sentence, right)
            if is_sure and personal:
                is_a_backup = _IN_SKILLS.match(below) is not None and is_offered_to_nobody(project, component.plugin)
                is_sure = not (is_a_backup or is_personal(project, component.plugin))
            elif is_sure and not is_cached:
                is_sure = not (has_installer(project, component.plugin) or is_installed_by_hand(project, component))
            yield Finding(span, f"{message}; write `{right}`", (fix,), severity=None if is_sure else "info")
        elif component.plugin.kind != "project" and _USED.search(sentence.before):
            is_sure = (
                (below.endswith(SCRIPTS) or _RUN.search(sentence.before) is not None)
                and is_packaged(project, component.plugin)
                and not is_personal(project, component.plugin)
                and not _works_elsewhere(source, *outline(source).section_at(span.start)[:2])
                and _is_relied_on(file, span, sentence, match[0])
            )
            advice = _advice(project, component, f"/{below}")
            yield Finding(span, f"{message}; {advice}", severity=None if is_sure else "info")


@per_file
def _works_elsewhere(source: Source, start: int, end: int) -> bool:
    """Whether a section runs commands on another machine."""
    return _ELSEWHERE.search(source.text, start, end) is not None


def _is_told(source: Source, span: Span, sentence: Sentence) -> bool:
    """Whether a worked example speaks of the path, and gives no order to use it."""
    is_an_order = sentence.in_code_block or _ORDER.match(sentence.before)
    return not is_an_order and is_in_a_worked_example(source, span.start)


def _is_an_override(component: Component, below: str, sentence: Sentence) -> bool:
    """Whether a skill lists the user's skill of its own name. It has no need to find its own text, which is loaded."""
    is_its_namesake = component.kind == "skill" and below == f"{paths.name(component.folder)}/{SKILL_FILE}"
    return is_its_namesake and not (sentence.in_code_block or sends_there(sentence))


def _is_anyone(account: str) -> bool:
    return account.lower() in _ANYONE or _MADE_UP.fullmatch(account) is not None


def _advice(project: Project, component: Component, written: str) -> str:
    """For a path that ends in no bundled file, though it may end in a bundled folder."""
    plugin = component.plugin
    tail = written.rpartition(f"/{paths.name(plugin.root)}/")[2]
    if plugin.kind == "plugin" and tail != written and project.is_folder(plugin.path(tail)):
        return f"write `${{{PLUGIN_ROOT}}}/{tail}`"
    is_script = plugin.kind == "plugin" and written.endswith(SCRIPTS)
    if is_script and len(found := namesakes(project, plugin.root, paths.name(written))) == 1:
        return f"write `${{{PLUGIN_ROOT}}}/{paths.relative(found[0], plugin.root)}` if that is the file"
    return "bundle the file, or have the user give its path"


def _is_relied_on(file: ComponentFile, span: Span, sentence: Sentence, portable: str) -> bool:
    """Whether the model is to reach the file by this path and by no other."""
    source = file.source
    if _DESCRIBES.match(sentence.before) or is_created(sentence) or has_fallback(source, span, sentence):
        return False
    if is_comment(sentence) or is_commented_out(source, span.start) or _is_probed(source, span):
        return False
    line = source.line_span(span.start).start
    if _CRONTAB.match(source.text, max(line, source.text.rfind("`", line, span.start) + 1)) or _is_searched_for(
        source, span, portable
    ):
        return False
    if (fence := outline(source).fence_at(span.start)) and fence.language in fence_languages.DATA:
        return False
    start, end = outline(source).section_at(span.start)[:2]
    if any(found[0].endswith("/" + paths.name(portable)) for found in _PORTABLE.finditer(source.text, start, end)):
        return False
    return sentence.in_code_block or is_ordered(sentence) or is_entry(sentence) or bool(_USED.search(sentence.before))


def _is_searched_for(source: Source, span: Span, portable: str) -> bool:
    """Whether the block of code goes on to look for a file of that name with `find`."""
    fence = outline(source).fence_at(span.start)
    searches = _FIND.findall(source.text, span.end, min(fence.content_end, span.end + _TEST_REACH)) if fence else ()
    return any(paths.name(portable) in each for each in searches)


def _is_probed(source: Source, span: Span) -> bool:
    """Whether shell code on its line first tests that the file is there, and goes on if it is not."""
    start = max(source.line_span(span.start).start, span.start - _TEST_REACH)
    if "|| exit" in source.text[start : span.start]:
        return False
    tests = _FILE_TEST.finditer(source.text, start, span.end)
    return any(source.text.startswith(source.text[span.start : span.end], each.end()) for each in tests)


def _installed_paths(source: Source) -> Iterator[Match[str]]:
    """The whole pattern begins with no literal, so it is tried only from just before a folder that it could hold."""
    text, done = source.text, body_start(source)
    while (folder := _FOLDER.search(text, done)) and (
        match := _INSTALLED.search(text, max(folder.start() - len("${HOME}/"), done))
    ):
        yield match
        done = match.end()


def _through_variable(project: Project, component: Component, below_home: str) -> str | None:
    """The portable spelling of the bundled file that the path ends in."""
    parts = below_home.split("/")
    for start in range(len(parts)):
        tail = "/".join(parts[start:])
        for variable in (SKILL_DIR, PLUGIN_ROOT, PROJECT_DIR):
            folder = variable_folder(variable, component.plugin, component)
            names = (paths.name(folder or ""), *([component.plugin.name] if variable == PLUGIN_ROOT else []))
            recognised = "/" in tail or (start > 0 and parts[start - 1] in names)
            if folder and recognised and project.is_file(paths.join(folder, tail)):
                is_left_as_typed = variable == PROJECT_DIR and component.kind == "agent"
                return f"./{tail}" if is_left_as_typed else f"${{{variable}}}/{tail}"
    return None
