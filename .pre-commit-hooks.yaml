- id: memlint
  name: memlint
  description: Lint the agent memory that is committed to this repository
  # pre-commit's Rust support cannot install from a workspace root, so it builds the wheel.
  language: python
  entry: memlint --quiet --changed
  # Each changed file stands for its store. One that is in no store is passed over.
  files: (^|/)(\.claude/(memory|agent-memory(-local)?)|\.claude-memory|\.agent-context/memory|\.aioson/rules)/.*\.md$|^(docs/)?memory/.*\.md$
  require_serial: true
