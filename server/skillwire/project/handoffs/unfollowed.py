"""Code that no body is seen to run, such as the modules behind a launcher. It may read any file that it names."""

from skillwire.project.database import Project
from skillwire.project.files import files_under
from skillwire.project.handoffs.model import Access
from skillwire.project.model import Plugin
from skillwire.text import paths
from skillwire.text.file_types import SCRIPTS
from skillwire.text.patterns import rx

_CODE = (*SCRIPTS, ".go", ".rs", ".rb")
_TEST = rx(r"(?:^|[/_.-])(?:tests?|specs?|evals?|fixtures)[/_.-]")
_MOST_FILES = 1000


def is_in_unfollowed_code(project: Project, plugin: Plugin, known: tuple[Access, ...]) -> bool:
    """Whether the file that the `known` accesses are to is quoted in a script that none of them accounts for."""
    name = paths.longest_literal(known[0].mention.pattern)
    followed = {each.mention.span.path for each in known if each.component or each.mention.role in ("write", "mention")}
    scripts = [path for path in files_under(project, plugin.root) if path.endswith(_CODE) and path not in followed]
    for path in scripts[:_MOST_FILES] if len(name) > len(".jsonl") else ():
        source = None if _TEST.search(paths.relative(path, plugin.root)) else project.peek(path)
        if source and any(start + name + end in source.text for start in "/\"'" for end in "\"'"):
            return True
    return False
