"""Each rule, in each language, on a fault and on a lookalike.

A row is the language, a script with «the underlined text», and the replacement that makes it sound. Where the rule
has a fix, applying it must leave that rule nothing to report and the script must still parse.
"""

import pytest

from skillwire.scripts.parsing import parse_python, parse_sitter
from tests.fixtures import ROOT, diagnose, memory_tree, settle
from tests.hook_scripts import plugin

PY_DENY = 'print(json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "no"}}))'
SH_DENY = """echo '{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "permissionDecisionReason": "no"}}'"""
JS_DENY = 'console.log(JSON.stringify({hookSpecificOutput: {hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: "no"}}));'
DENY = {"py": PY_DENY, "sh": SH_DENY, "js": JS_DENY}
BLOCK = {"py": 'print("Blocked", file=sys.stderr); sys.exit(2)', "sh": '{ echo Blocked >&2; exit 2; }', "js": '{ console.error("Blocked"); process.exit(2); }'}
PY, SH, JS = BLOCK.values()
POST, STOP, START = ({"event": name} for name in ("PostToolUse", "Stop", "SessionStart"))
WRITE = {"matcher": "Write"}


def denies(old, new, right, **options):
    return [(language, text.replace(old, new), (new.replace("«", "").replace("»", ""), right), options) for language, text in DENY.items()]


ROWS = {
    "missing-hook-event-name": [
        *denies("hookEventName", "«hookEventNmae»", "hookEventName"),
        ("py", 'out = {"permissionDecision": "deny"}\nprint(json.dumps({"«hookSpecificOutput»": out}))', ("print(", 'out["hookEventName"] = "PreToolUse"\nprint('), {}),
        ("py", 'print(json.dumps(dict(«hookSpecificOutput»=dict(permissionDecision="deny"))))', ("(permissionDecision", "(**event, permissionDecision"), {}),
        ("py", '''why = event["cwd"]\nprint(f'{{"«hookSpecificOutput»": {{"additionalContext": "{why}"}}}}')''', ('{{"add', '{{"hookEventName": "PreToolUse", "add'), {}),
        ("sh", """jq -n --arg r "$1" '{«hookSpecificOutput»: {permissionDecision: "deny", permissionDecisionReason: $r}}'""", ("{perm", '{hookEventName: "PreToolUse", perm'), {}),
        ("sh", r'''echo "{\"«hookSpecificOutput»\": {\"additionalContext\": \"$USER\"}}"''', (r'{\"add', r'{$name, \"add'), {}),
        ("sh", 'cat <<EOF\n{\n  "«hookSpecificOutput»": {\n    "additionalContext": "$(date)"\n  }\n}\nEOF', ("cat <<EOF", "cat > log <<EOF"), {}),
        ("sh", """echo '{'\necho '"«hookSpecificOutput»": {"additionalContext": "x"}'\necho '}'""", ('{"add', '{"hookEventName": "PreToolUse", "add'), {}),
        ("sh", """echo "$input" | python3 -c "\nimport json\nprint(json.dumps({'«hookSpecificOutput»': {'additionalContext': 'x'}}))\n\"""", ("{'add", "{'hookEventName': 'PreToolUse', 'add"), {}),
        ("sh", """python3 - <<'PY'\nimport json\nprint(json.dumps({"«hookSpecificOutput»": {"additionalContext": "x"}}))\nPY""", ("print(", "def unused(): print("), {}),
        ("js", 'const reply = (additionalContext) => ({ «hookSpecificOutput»: { additionalContext } });\nprocess.stdout.write(JSON.stringify(reply("x")));', ("{ additionalContext }", "{ ...event, additionalContext }"), {}),
        ("ts", 'async function main(): Promise<void> {\n  const out: Reply = { «hookSpecificOutput»: { permissionDecision: "deny" as const } };\n  console.log(JSON.stringify(out));\n}\nmain().catch(() => process.exit(0));', ("main().catch", "later(1).catch"), {}),
    ],
    "wrong-hook-event-name": denies("PreToolUse", "«PostToolUse»", "PreToolUse"),
    "invalid-output-value": [
        *denies("deny", "«Deny»", "ask"),
        ("py", 'print(json.dumps({"decision": "block", "«reason»": None}))', ("None", 'event.get("cwd")'), {}),
        ("sh", """echo '{"«systemMessage»": null, "decision": "block"}'""", ("null", '"null"'), {}),
        ("js", 'console.log(JSON.stringify({decision: "block", «reason»: null}));', ("null", "undefined"), {}),
    ],
    "misplaced-output-field": [
        *denies("permissionDecisionReason", "«reason»", "permissionDecisionReason"),
        ("py", 'print(json.dumps({"continue": True, "«additionalContext»": "x"}))', ("True,", 'True, "hookSpecificOutput": {"hookEventName": "PreToolUse", "additionalContext": "x"},'), {}),
        ("sh", """jq -n '{«additionalContext»: "x"}'""", ("additionalContext", "systemMessage"), {}),
        ("js", 'console.log(JSON.stringify({hookSpecificOutput: {hookEventName: "Stop", «decision»: "block", reason: "x"}}));', ("console.log", "fs.writeFileSync.bind"), STOP),
    ],
    "output-for-another-event": [
        (language, text.replace("PreToolUse", "PostToolUse").replace("permissionDecision", "«permissionDecision»", 1), ("deny", "allow"), POST) for language, text in DENY.items()
    ],
    "unknown-output-field": [
        ("py", 'print(json.dumps({"«block»": True, "message": "no"}))', ('"block"', '"decision": "block", "block"'), {}),
        ("sh", """echo '{"«action»": "deny"}'""", ("deny", "allow"), {}),
        ("js", 'console.log(JSON.stringify({«systemMesage»: "x"}));', ("systemMesage", "systemMessage"), {}),
    ],
    "text-around-json": [
        ("py", f'«print("Checking")»\n{PY_DENY}', ('")\n', '", file=open("log", "a"))\n'), {}),
        ("sh", f"{SH_DENY}\n«echo done»", ("echo done", "x=$(echo done)"), {}),
        ("js", f'if (event.cwd.length > 9) {{ «console.log("long")»; }}\n{JS_DENY}', ("; }\n", "; process.exit(0); }\n"), {}),
    ],
    "json-on-stderr": [
        ("py", f"«{PY_DENY[:-1]}, file=sys.stderr)»", ("stderr", "stdout"), {}),
        ("sh", f"«{SH_DENY}» >&2", (">&2", "2>&1"), {}),
        ("js", f"«{JS_DENY[:-1].replace('log', 'error')}»", ("hookSpecificOutput", "debug"), {}),
    ],
    "output-not-json": [
        ("py", 'out = {"decision": "block"}\n«print(out)»', ("(out)", "(json.dumps(out))"), {}),
        ("sh", '«echo "{"decision": "block"}"»', ('"{"decision": "block"}"', """'{"decision": "block"}'"""), {}),
        ("js", '«console.log({decision: "block"})»', ("log", "error"), {}),
    ],
    "unseen-message": [
        ("py", '«print("Run the tests", file=sys.stderr)»', ("stderr)", "stderr); sys.exit(2)"), POST),
        ("sh", '«echo "Remember the tests"»', ('tests"', 'tests" >> notes'), POST),
        ("js", '«console.log("Run the tests")»', ("console", "if (process.env.VERBOSE) console"), POST),
    ],
    "lost-block-reason": [
        ("sh", f'''[[ $input == *"rm -rf"* ]] && {SH}\ncase $input in *"dd "*) {SH} ;; esac\n«echo "no"»; exit 2''', ('"no"', '"no" >&2'), {}),
        ("py", 'def deny(why):\n    «print(why)»\n    return 2\nsys.exit(deny("no") if event["tool_input"]["command"] else 0)', ("print(why)", "sys.stderr.write(why)"), {}),
        ("sh", '«echo "no"»\nexit 2', ("echo", "exec >&2\necho"), {}),
        ("js", '«console.log("no")»;\nprocess.exitCode = 2;', ("log", "warn"), {}),
        ("py", 'print(json.dumps({"«decision»": "block", "systemMessage": "no"}))', ("systemMessage", "reason"), {}),
    ],
    "exit-code-does-not-block": [
        ("py", 'def main():\n    print("Blocked", file=sys.stderr)\n    return «1»\nsys.exit(main())', ("Blocked", "git is not installed"), {}),
        ("py", 'if "rm" in event["tool_input"]["command"]:\n    «sys.exit("Blocked: rm")»', ('"Blocked: rm"', "2"), {}),
        ("sh", 'deny() { echo "$1" >&2; «exit 1»; }\n[[ $input == *rm* ]] && deny "Not allowed"\nexit 0', ("Not allowed", "jq is required"), {}),
        ("js", 'console.error("Denied");\n«process.exit(1)»;', ("console", f"{JS_DENY}\nconsole"), {}),
    ],
    "discarded-exit-code": [
        ("py", f"try:\n    {PY}\n«except»:\n    pass", ("except", "except Exception"), {}),
        ("sh", f'check() {SH}\necho "$input" | «while read -r line; do check; done»\nexit 0', ("exit 0", "exit $?"), {}),
        ("js", "process.exitCode = 2;\n«process.exit(0)»;", ("exit(0)", "exit()"), {}),
    ],
    "continue-false-does-not-block": [
        ("py", 'print(json.dumps({"«continue»": False}))', ("}))", "})); sys.exit(2)"), {}),
        ("sh", """echo '{"«continue»": false}'""", ("false", "true"), {}),
        ("js", "console.log(JSON.stringify({«continue»: false}));", ("false", 'false, decision: "block"'), {}),
    ],
    "event-cannot-block": [
        ("py", "«sys.exit(2)»", ("2", "0"), START), ("sh", "«exit 2»", ("2", "1"), START), ("js", "«process.exit(2)»", ("2", "0"), START),
    ],
    "exit-overrides-decision": [
        (language, f"{DENY[language].replace('deny', 'ask')}\n«{exit}»", ("ask", "deny"), {})
        for language, exit in (("py", "sys.exit(2)"), ("sh", "exit 2"), ("js", "process.exit(2)"))
    ],
    "unknown-input-field": [
        ("py", f'if event["tool_input"].get("«cmd»"): {PY}', ('.get("cmd")', '.get("command", event["tool_input"].get("cmd"))'), {}),
        ("py", f'if "key" in event["tool_input"].get("«content»", ""): {PY}', ('if "key"', 'if event["tool_name"] == "Write" and "key"'), {"matcher": "Write|Edit"}),
        ("sh", f"""field() {{ jq -r "$1 // empty" <<< "$input"; }}\n[ -n "$(field .tool_input.«path»)" ] && {SH}""", (".path", ".file_path"), WRITE),
        ("js", f"const {{ «toolName» }} = event;\nif (toolName) {JS}", ("{ toolName }", "{ tool_name: toolName }"), {}),
        ("ts", f"if (event.«tool_result»?.stdout) {JS}", ("event.tool_result", "(event.tool_response ?? event.tool_result)"), POST),
    ],
    "event-read-from-environment": [
        ("py", f'if "rm" in os.getenv("«CLAUDE_TOOL_INPUT»", ""): {PY}', ('"")', 'event["tool_input"]["command"])'), {}),
        ("sh", f'[ "$«TOOL_NAME»" = Bash ] && {SH}', ("[ ", "TOOL_NAME=$(date)\n[ "), {}),
        ("js", f"if (process.env.«CLAUDE_FILE_PATHS») {JS}", ("FILE_PATHS", "PROJECT_DIR"), {}),
    ],
    "stop-hook-loop": [
        ("py", 'print("Go on", file=sys.stderr)\n«sys.exit(2)»', ("print", 'if os.path.exists("seen"): sys.exit()\nopen("seen", "w")\nprint'), STOP),
        ("sh", "npm test >&2 || «exit 2»", ("npm", """grep -q '"stop_hook_active":true' <<< "$input" && exit\nnpm"""), STOP),
        ("js", 'console.log(JSON.stringify({«decision»: "block", reason: "x"}));', ("console", "if (event.stop_hook_active !== true) console"), STOP),
    ],
    "guard-fails-open": [
        ("py", f"try:\n    if event['cwd'].count('x'): {PY}\n«except Exception»:\n    pass", ("Exception", "KeyError"), {}),
        ("sh", f"«trap 'exit 0' ERR»\ngrep -q rm <<< \"$input\" && {SH}\nexit 0", ("'exit 0'", "'exit 2'"), {}),
        ("js", f"try {{ if (/rm/.test(event.cwd)) {JS} }} «catch» {{}}", ("catch {}", f"catch {JS}"), {}),
    ],
    **{
        rule: [
            ("py", 'if "rm" in event["tool_input"]["command"]: «sys.exit(2)»', ("if ", f"if {py} and "), {}),
            ("sh", 'grep -q rm <<< "$input" && «exit 2»\nexit 0', ("grep", f"{sh} && grep"), {}),
            ("js", 'if (event.tool_input.command.includes("rm")) «process.exit(2)»;', ("if (", f"if ({js} && "), {}),
        ]
        for rule, py, sh, js in (
            ("guard-active-everywhere", 'os.path.isdir(".tides")', "[ -d .tides ]", 'fs.existsSync(".tides")'),
            ("guard-without-escape-hatch", 'not os.getenv("TIDES")', '[ "${CLAUDE_PLUGIN_OPTION_GUARD:-on}" = on ]', 'process.env.SKIP_GUARD !== "1"'),
        )
    },
    "guard-denies-outside-project": [
        ("py", 'path = event["tool_input"]["file_path"]\nif os.path.isdir(".tides") and not path.endswith(".md"): «sys.exit(2)»', (" and not", ' and path.startswith(event["cwd"]) and not'), WRITE),
        ("sh", 'path=$(jq -r .tool_input.file_path <<< "$input")\n[ -d .tides ] || exit 0\n[[ $path == *.md ]] || «exit 2»', ("|| exit 2", "&& exit 2"), WRITE),
        ("js", 'if (fs.existsSync(".tides") && !event.tool_input.file_path.endsWith(".md")) «process.exit(2)»;', ("!event", "event"), WRITE),
    ],
    "backslash-in-bracket": [
        ("sh", r"""grep -E 'push«[^\n]»*force' f""", ("-E", "-P"), {}),
        ("sh", r"""sed 's/a«[\s]»b/c/' f""", (r"\s", r"\n"), {}),
        ("sh", r"""pattern='a«[\w-]»+'; [[ $input =~ $pattern ]]""", (r"\w", r"\\"), {}),
    ],
    "misplaced-word-boundary": [
        ("py", 'for each, _ in [(r"a", 1), (r"«\\b»(--force|-f)\\b", 2)]:\n    re.search(each, event["cwd"])', (r'"\b(', r'"push\b('), {}),
        ("py", r're.compile("«\b»rm")', ('("', '(r"'), {}),
        ("sh", r'''grep -qE "c\+\+«\b»" f''', (r"\+\b", r"\+x\b"), {}),
        ("js", r"/git.*«\b»--amend/.test(event.cwd);", (r"\b--", r"\s--"), {}),
        ("js", r'new RegExp("«\\b»!==");', ("!==", "-?1"), {}),
    ],
    "inline-flag-in-javascript": [("js", "/«(?i)»drop/g.test(event.cwd);", ("(?i)", "(?:i)"), {}), ("ts", "new RegExp('«(?i)»drop');", ("new RegExp", "String"), {})],
    "invalid-pattern": [
        ("py", 're.search("«*.env»", event["cwd"])', ('"*.env"', 're.escape("*.env")'), {}),
        ("sh", "grep -E '«rm (?!-i)»' f", ("-E", "-P"), {}),
        ("js", 'new RegExp("«rm (-rf»");', ('-rf"', '-rf" + event.cwd'), {}),
    ],
    "gap-stops-at-dot": [
        ("py", 're.search(r"never«[^.]»{0,80}write", event["cwd"])', ("{0,80}write", "*$"), {}),
        ("sh", r"grep -E 'src/«[^.]»+\.ts' f", ("[^.]", "[^ ]"), {}),
        ("js", "/edit«[^.]»*first/.test(event.cwd);", ("*first", r"*\\."), {}),
    ],
    "literal-percent-in-format": [
        ("py", 'print("%d«%» done" % event["cwd"])', ("% done", "%% done"), {}),
        ("sh", r"""printf '100«%» covered\n' >&2""", ("printf", "printf %s"), {}),
    ],
    "glob-hides-errors": [
        ("py", f'from pathlib import Path\nfor hold in «Path("holds").glob("*.md")»:\n    if "open" in hold.read_text(): {PY}', ('glob("*.md")', "iterdir()"), {}),
    ],
}
CASES = [pytest.param(rule, *row, id=f"{rule}-{row[0]}-{index}") for rule, rows in ROWS.items() for index, row in enumerate(rows)]


def unmarked(script):
    return script.replace("«", "").replace("»", "")


@pytest.mark.parametrize("newline", ["\n", "\r\n"], ids=["lf", "crlf"])
@pytest.mark.parametrize(("rule", "language", "script", "sound", "options"), CASES)
def test_the_fault_is_underlined_and_its_fix_clears_it(rule, language, script, sound, options, newline):
    tree, path = memory_tree(plugin(language, unmarked(script), **options)), f"{ROOT}/hooks/guard.{language}"
    if language != "sh":  # a shell script does not run with CRLF
        tree.write(path, tree.read(path).text.replace("\n", newline))
    found = [each.finding for each in diagnose(tree, rule)]
    assert [tree.read(each.span.path).text[each.span.start : each.span.end] for each in found] == [script.partition("«")[2].partition("»")[0]]
    if found[0].fixes:
        settle(tree, rule)
        assert not diagnose(tree, rule)
        fixed = tree.read(path)
        assert parse_python(fixed) if language == "py" else not parse_sitter(fixed, "shell" if language == "sh" else "typescript").root.has_error


@pytest.mark.parametrize(("rule", "language", "script", "sound", "options"), CASES)
def test_the_lookalike_stays_quiet(rule, language, script, sound, options):
    assert sound[0] in unmarked(script)
    assert not diagnose(memory_tree(plugin(language, unmarked(script).replace(*sound), **options)), rule)
