"""Fields and values that a JavaScript or TypeScript script asks of a documented file."""

import pytest

from tests.fixtures import diagnose, memory_tree

PLUGIN = """=== skills/survey/SKILL.md
Write `.tides/stations.json`:

```json
{"stations": [{"id": "n1", "depth": 3, "risk": "low | high"}]}
```
=== skills/plan/SKILL.md
Run `node ${CLAUDE_PLUGIN_ROOT}/scripts/NAME`.
=== scripts/FILE
"""
READ = 'JSON.parse(fs.readFileSync(".tides/stations.json", "utf8"))'
LOAD = f"const data = {READ};\n"


def found(code, command="plan.js"):
    fixture = PLUGIN.replace("NAME", command).replace("FILE", command.split()[0]) + code
    each_one = (each for each in diagnose(memory_tree(fixture)) if each.rule in ("unknown-field", "enum-mismatch"))
    return [(each.rule, each.severity) for each in each_one]


@pytest.mark.parametrize(
    "code",
    [
        LOAD + "for (const s of data.stations) console.log(s.FIELD);",
        LOAD + "data.stations.filter(s => s.id).forEach(function (s) { console.log(`${s.FIELD}`) });",
        LOAD + "(data.stations || []).map(({ id, FIELD }) => id);",
        LOAD + "console.log(data.stations[0]['FIELD']);",
        LOAD + "data.stations.reduce((sum, s) => sum + s.FIELD, 0);",
        LOAD + "function show(s) { return s.FIELD * 2 }\nshow(data.stations.find(s => s.id));",
        f"const {{ stations }} = {READ};\nstations.sort((a, b) => a.FIELD - 1);",
        f"let data;\ntry {{ data = {READ} }} catch (e) {{ process.exit(1) }}\nlog(data.stations[0].FIELD);",
        "const load = p => JSON.parse(fs.readFileSync(p));\n"
        "log(load(path.join(root, '.tides', 'stations.json')).stations[0].FIELD);",
        "const P = `${root}/.tides/stations.json`;\n"
        "async function main() { const raw = await readFile(P); log(JSON.parse(raw).stations[0].FIELD) }",
    ],
)
def test_a_field_is_followed(code):
    assert found(code.replace("FIELD", "depthMetres")) == [("unknown-field", "warning")]
    assert found(code.replace("FIELD", "depth")) == []


def test_typescript_and_a_path_that_is_given():
    code = "const data = JSON.parse(readFileSync(process.argv[2]!)) as D;\ndata.stations.map((s: S) => s.depthMetres);"
    assert found(code, "plan.ts .tides/stations.json") == [("unknown-field", "warning")]
    assert found(code, "plan.ts other.json") == []


@pytest.mark.parametrize(
    "test",
    [
        "if (s.risk === 'VALUE') log(s);",
        "if ('VALUE' != s.risk) continue;",
        "switch (s.risk) { case 'VALUE': log(s) }",
        "if (['VALUE'].includes(s.risk)) log(s);",
    ],
)
def test_a_value_is_followed(test):
    code = LOAD + f"for (const s of data.stations) {{ {test} }}"
    assert found(code.replace("VALUE", "High")) == [("enum-mismatch", "warning")]
    assert found(code.replace("VALUE", "high")) == []


@pytest.mark.parametrize(
    "code",
    [
        "log(data.stations.length, data.stations[0].id.length, data.stations.join());",
        "data.stations.map(s => s.metres ?? s.depth);",
        "data.stations.map(s => s.depth || s.metres);",
        "data.stations.map(({ metres = 0 }) => metres);",
        "if (data.error) log(data.error);",
        "if (typeof data.version === 'string') log(data.version);",
        "for (const s of data.stations) { s.metres = 1; log(s.metres) }",
        "for (const s of data.stations) { Object.assign(s, { metres: 1 }); log(s.metres) }",
        "for (const s of data.stations) { s.risk = label(s); if (s.risk === 'High') log(s) }",
        "log(data.runs);\nsave({ ...data, runs: 1 });",
        "data.stations.push({ metres: 1 });\ndata.stations.map(s => s.metres);",
        "data.stations.map(convert).map(s => s.metres);",
        "data.stations.map(s => s.risk.toUpperCase() === 'HIGH');",
        "for (const s of data.stations) others.forEach(s => log(s.metres));",
        "function other(data) { return data.metres }",
        "let s = data.stations[0];\ns = convert(s);\nlog(s.metres);",
        "for (const key in data.stations) log(key.metres);",
        "log(JSON.parse(fs.readFileSync('package.json')).metres);",
    ],
)
def test_other_data_and_optional_fields_are_left_alone(code):
    assert found(LOAD + code) == []
