# docs/benchmarks.md lists the settings. `scripts/setup bench` installs the tools.
# The paths are passed in the environment, so that the shell does not evaluate them.
RESULTS ?= results
export RESULTS OLD

.PHONY: bench bench-compare
bench: $(BUILD)/nqueens
	bench/run $(BUILD) "$$RESULTS"

bench-compare: $(BUILD)/nqueens
	bench/compare "$$OLD" $<
