import pytest

from skillwire.project.handoffs.script_files import script_files
from tests.fixtures import load


def opened(fixture, script, *words):
    project, _ = load(fixture)
    return {f"{each.role} {each.pattern}" for each in script_files(project, f"/demo/{script}", words)}


def test_python_through_imports_constants_and_helpers():
    assert opened('''
        === scripts/main.py
        """Never opens docstring.json."""
        import os
        from lib import store
        for domain in ("north", "south"):
            store.load(f"{domain}_summary.json")
        print("see message.json")
        os.path.exists(os.path.join("out", "marker.json"))
        store.save({})
        === scripts/lib/store.py
        from pathlib import Path
        LEDGER = "ledger.json"
        def load(name):
            return (Path("out") / name).read_text()
        def save(data):
            with open(Path("out", LEDGER), "w") as file:
                file.write(str(data))
        def unused():
            open("dead.json")
    ''', "scripts/main.py") == {"read north_summary.json", "read south_summary.json", "presence marker.json", "write ledger.json"}


SUBCOMMANDS = {
    "parser.py": """
        def put(args): open("a.json", "w")
        def get(args): open("b.json")
        p = sub.add_parser("put")
        p.set_defaults(func=put)
        p = sub.add_parser("get")
        p.set_defaults(func=get)
    """,
    "table.py": """
        def put(): open("a.json", "w")
        def get(): open("b.json")
        {"put": put, "get": get}[sys.argv[1]]()
    """,
    "chain.py": """
        if command == "put":
            open("a.json", "w")
        elif command == "get":
            open("b.json")
    """,
    "case.sh": """
        OUT="$DIR/a.json"
        # cat comment.json
        case "$1" in
          put) echo '{}' > "$OUT" ;;
          get) jq . b.json ;;
        esac
    """,
    "switch.mjs": """
        const out = path.join(dir, "a.json");
        switch (process.argv[2]) {
          case "put": fs.writeFileSync(out, "{}"); break;
          case "get": load(`${dir}/b.json`); break;
        }
        function load(file) { return fs.readFileSync(file); }
    """,
}


@pytest.mark.parametrize("name", SUBCOMMANDS)
def test_only_the_chosen_subcommand_counts(name):
    fixture = f"        === {name}{SUBCOMMANDS[name]}"
    assert opened(fixture, name, "put") == {"write a.json"}
    assert opened(fixture, name, "get") == {"read b.json"}
    assert opened(fixture, name) == {"write a.json", "read b.json"}


@pytest.mark.parametrize("code", ['library.handle("a.json")', 'def broken(: "a.json"'])
def test_what_cannot_be_followed_may_be_read(code):
    assert opened(f"=== x.py\n{code}", "x.py") == {"maybe a.json"}


@pytest.mark.parametrize("name", SUBCOMMANDS)
def test_half_typed_scripts_name_no_other_file(name):
    for end in range(0, len(SUBCOMMANDS[name]), 3):
        found = opened(f"        === {name}{SUBCOMMANDS[name][:end]}", name, "put")
        assert {each.split()[1] for each in found} <= {"a.json", "b.json"}


@pytest.mark.parametrize("rest", ["", "def broken(:"])
def test_a_name_in_usage_text_alone_is_no_access_whether_or_not_the_script_parses(rest):
    fixture = f"""
        === scripts/tally.py
        # Usage: tally.py counts.json
        {rest}
    """
    assert opened(fixture, "scripts/tally.py") == set()
