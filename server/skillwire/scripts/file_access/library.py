"""What well-known functions and programs do with a path."""

from skillwire.scripts.file_access.model import Role
from skillwire.text.patterns import rx


def _roles(**groups: str) -> dict[str, Role]:
    roles: tuple[Role, ...] = ("read", "write", "presence", "mention")
    return {name: role for role in roles for name in groups.get(role, "").split()}


PROGRAMS = _roles(
    read="cat jq yq head tail grep rg sed awk wc cut sort diff",
    write="tee",
    presence="ls stat find test [",
    mention="rm mkdir touch git echo printf chmod open dirname basename #",
)

FUNCTIONS = _roles(
    read="require createReadStream",
    write="to_csv to_json createWriteStream appendFile appendFileSync outputJson",
    presence="exists isfile is_file isFile existsSync lexists pathExists access accessSync stat statSync "
    "getmtime getsize",
    mention="print log error warn warning info debug exit remove unlink unlinkSync rmSync mkdir mkdirSync makedirs "
    "dirname basename endswith endsWith startswith startsWith includes match search compile fnmatch len chmod "
    "dumps stringify with_suffix relative_to relpath isinstance",
)

JOINS = frozenset({"join", "joinpath", "resolve", "Path", "PurePath", "glob", "rglob", "iglob", "with_name"})
MOVES = frozenset({"replace", "rename", "renameSync", "move", "copy", "copy2", "copyfile", "copyFile", "copyFileSync"})
KEEPS = frozenset({
    "str", "String", "fspath", "abspath", "realpath", "normpath", "normalize", "expanduser", "expandvars", "absolute",
    "as_posix", "sorted", "list", "set", "frozenset", "tuple", "dict", "reversed", "enumerate", "zip", "next", "iter",
    "max", "min", "items", "values", "keys", "entries", "get", "getenv", "strip", "freeze",
})  # fmt: skip
"""These hand back what they are given."""

_READS = rx(r"(?i)read|load|parse")
_WRITES = rx(r"(?i)write|save|dump")


def role_of_function(name: str) -> Role:
    """For a function whose code is not at hand."""
    if name in FUNCTIONS:
        return FUNCTIONS[name]
    if name.endswith(("Error", "Exception", "Exit")):
        return "mention"
    return "write" if _WRITES.search(name) else "read" if _READS.search(name) else "maybe"
