name: skillwire
description: Reports what Claude Code will silently lose from plugins and skills, as annotations.

inputs:
  path:
    description: What to audit, one path on each line.
    default: .
  fail-on:
    description: The lowest severity that fails the job (error, warning, info or hint).
    default: warning
  target:
    description: Set to agent-skills to add the rules of the open specification.
    default: ""
  baseline:
    description: A file of accepted findings, from `skillwire audit --write-baseline`.
    default: ""
  sarif-file:
    description: Also write the findings to this file as SARIF.
    default: ""

runs:
  using: composite
  steps:
    - id: python
      uses: actions/setup-python@v5
      with:
        python-version: "3.13"
        update-environment: false

    - id: install
      name: Install skillwire
      shell: bash
      env:
        PYTHON: ${{ steps.python.outputs.python-path }}
      run: |
        "$PYTHON" -I -m venv "$RUNNER_TEMP/skillwire"
        bin="$RUNNER_TEMP/skillwire/bin"
        [ -d "$bin" ] || bin="$RUNNER_TEMP/skillwire/Scripts"
        install=("$bin/python" -I -m pip install --quiet --disable-pip-version-check)
        "${install[@]}" --require-hashes -r "$GITHUB_ACTION_PATH/requirements.lock"
        "${install[@]}" --no-deps "$GITHUB_ACTION_PATH"
        echo "program=$bin/skillwire" >>"$GITHUB_OUTPUT"

    - id: audit
      name: Audit
      shell: bash
      env:
        SKILLWIRE: ${{ steps.install.outputs.program }}
        PATHS: ${{ inputs.path }}
        FAIL_ON: ${{ inputs.fail-on }}
        TARGET: ${{ inputs.target }}
        BASELINE: ${{ inputs.baseline }}
        SARIF_FILE: ${{ inputs.sarif-file }}
      run: |
        arguments=("--fail-on=$FAIL_ON" ${TARGET:+"--target=$TARGET"} ${BASELINE:+"--baseline=$BASELINE"} --)
        while IFS= read -r path; do
          [ -z "$path" ] || arguments+=("$path")
        done <<<"${PATHS:-.}"
        if [ -n "$SARIF_FILE" ]; then
          "$SKILLWIRE" audit --format sarif "${arguments[@]}" >"$SARIF_FILE" || [ $? = 1 ]
        fi
        "$SKILLWIRE" audit --format github "${arguments[@]}"
