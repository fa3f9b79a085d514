# `make lint`. `scripts/setup lint` installs its tools.
CLANG_FORMAT ?= clang-format-22
CLANG_TIDY ?= clang-tidy-22
C_FILES = $(sort $(shell find $(wildcard src tests) -name '*.[ch]'))
FORMATTED_FILES = $(C_FILES) $(shell find $(wildcard src tests) -regex '.*[.]\(cuh?\|[ch]pp\)')
SHELL_FILES = $(shell grep -rlE '^.!/.*\b(ba)?sh$$' $(wildcard .ci bench scripts tests)) \
	completions/nqueens.bash

.PHONY: lint lint-format lint-shell lint-warnings lint-tidy format
lint: lint-format lint-shell lint-warnings lint-tidy

format:
	$(CLANG_FORMAT) -i $(FORMATTED_FILES)

lint-format:
	@$(CLANG_FORMAT) --dry-run --Werror $(FORMATTED_FILES)

lint-shell:
	shellcheck --external-sources $(SHELL_FILES)

lint-warnings:
	$(MAKE) BUILD=$(BUILD)/strict CFLAGS=-Werror $(addprefix $(BUILD)/strict/,nqueens nqueens-tests)

# One stamp file per source that passes, so that clang-tidy runs in parallel and incrementally.
TIDY_INPUTS := .clang-tidy $(filter %.h,$(C_FILES))
TIDY = $(CLANG_TIDY) --quiet $< -- $(ALL_CPPFLAGS) -Itests $(STANDARD) -fopenmp $(WARNINGS) \
	-fno-caret-diagnostics
# Without nvcc there is no cuda.h.
UNCHECKABLE_SOURCES := $(filter-out $(CUDA_STUB),$(EXCLUDED_SOURCES))
TIDY_ISAS := $(sort $(ISAS) neon)
TIDY_TARGET_neon := --target=aarch64-linux-gnu -isystem /usr/aarch64-linux-gnu/include

lint-tidy: $(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter-out $(KERNEL_SOURCES) $(UNCHECKABLE_SOURCES) %.h,$(C_FILES))) \
	$(foreach isa,$(TIDY_ISAS),$(KERNEL_SOURCES:%.c=$(BUILD)/tidy/%.$(isa).ok))

$(BUILD)/tidy/%.ok: %.c $(TIDY_INPUTS)
	@$(TIDY)
	@mkdir -p $(@D) && touch $@

define TIDY_KERNEL_RULE
$$(BUILD)/tidy/%.$(1).ok: %.c $$(TIDY_INPUTS)
	@$$(TIDY) $$(TIDY_TARGET_$(1)) $$(call kernel_flags,$(1))
	@mkdir -p $$(@D) && touch $$@
endef
$(foreach isa,$(TIDY_ISAS),$(eval $(call TIDY_KERNEL_RULE,$(isa))))
