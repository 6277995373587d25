set positional-arguments

# List the tasks
default:
    @just --list --unsorted

# Lint the demo project
demo *flags:
    cargo run --quiet -- tests/demo "$@"

# Run the tests that need only Rust and git
test:
    cargo test --workspace

# Check formatting and lints
lint:
    cargo fmt --all --check
    cargo clippy --workspace --all-targets -- -D warnings

# Run all that CI runs
ci:
    bash .ci/run

# Make the rule reference and the config schema again
docs:
    cargo run --quiet -- passes --format markdown --output docs/rules.md
    cargo run --quiet -- schema --output docs/memlint.schema.json

# Write the snapshots of the demo's reports again
snapshots:
    INSTA_UPDATE=always cargo test --quiet --package memlint --test e2e snapshots

# Add a working pass to this workspace
new-pass name:
    cargo run --quiet -- new-pass "$1" --built-in --source .
    cargo fmt --all
    just docs

# Time memlint beside agnix and rumdl: on generated stores, or on STORE and then with REPO
bench *store_and_repo:
    test -x target/peers/bin/agnix || (python3 -m venv target/peers && target/peers/bin/pip install --quiet agnix==0.59.3 rumdl==0.3.5)
    PATH="$PWD/target/peers/bin:$PATH" cargo bench --quiet --package memlint --bench speed -- "$@"

# Fit the judging rules' weights on a labelled corpus, validate them, and ablate each feature
fit corpus checkouts=(corpus / "checkouts"):
    cargo run --quiet --package memlint --example fit -- "{{corpus}}" "{{checkouts}}"

# Fuzz one parser: frontmatter, secrets, notes or entries
fuzz parser seconds="600":
    bash tests/scripts/fuzz "$1" "$2"

# Build a wheel into dist/
wheel:
    maturin build --release --out dist
