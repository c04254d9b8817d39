- id: skillwire
  name: skillwire
  description: Reports what Claude Code will silently lose from plugins and skills.
  entry: skillwire audit --fail-on warning
  language: python
  # Changing or deleting one file can break another, so the whole repository is audited.
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
