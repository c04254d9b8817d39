version: 1
cases:
  - name: an edit before approval is denied
    event: PreToolUse
    tool: Edit
    tool_input: {file_path: requirements.txt}
    files: {.upgrades/audit.json: "{}"}
    expect: deny
    contains: approved plan
  - name: an edit after approval goes ahead
    event: PreToolUse
    tool: Edit
    tool_input: {file_path: requirements.txt}
    files: {.upgrades/audit.json: "{}", .upgrades/approved: ""}
    expect: allow
