# `make` builds the program and the libraries, and `make test` tests them.
# The other targets are under make/.
BUILD ?= build
CFLAGS ?= -g
ifeq ($(origin CC),default)
CC := $(shell scripts/find-compiler 2>/dev/null || echo cc)
endif

# Each file in a kernel/ directory is compiled once per entry of ISAS, which must match
# src/simd/isa.h.
ARCH := $(firstword $(subst -, ,$(shell $(CC) -dumpmachine)))
ISAS_x86_64 := avx512 avx2
ISAS_aarch64 := neon
ISAS := $(ISAS_$(ARCH)) portable
ISA_FLAGS_avx2 := -mavx2 -mbmi -mbmi2 -mpopcnt
ISA_FLAGS_avx512 := $(ISA_FLAGS_avx2) \
	$(addprefix -mavx512,f bw dq vl vbmi vbmi2 bitalg vpopcntdq) -mprefer-vector-width=512
kernel_flags = $(ISA_FLAGS_$(1)) -DVEC_HEADER='"simd/$(1).h"'

STANDARD := -std=c23

# CFLAGS is appended, so -O3 applies unless CFLAGS has another -O. Link-time optimization is disabled
# because it would keep the static library's internal symbols global.
WARNINGS := -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
	-Wmissing-prototypes -Wformat=2 -Wundef -Wvla
ALL_CPPFLAGS = -Isrc -D_GNU_SOURCE $(CUDA_CPPFLAGS) $(CPPFLAGS)
ALL_CFLAGS = $(STANDARD) -O3 -fopenmp -fPIC -fvisibility=hidden $(WARNINGS) $(CFLAGS) -fno-lto
COMPILE = $(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) -MMD -MP -c $< -o $@
LIBS := -lm
LINK = $(CC) $(ALL_CFLAGS) $(LDFLAGS) $^ $(LIBS) $(LDLIBS) -o $@

sources = $(sort $(foreach directory,$(wildcard $(1)),$(shell find $(directory) -name '*.c')))
.DEFAULT_GOAL := all
include make/cuda.mk
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))
KERNEL_SOURCES := $(call sources,src/engines/*/kernel src/engines/*/*/kernel)
PROGRAM_SOURCES := $(call sources,src/cli src/parse src/recursion)
LIBRARY_SOURCES := $(filter-out $(KERNEL_SOURCES) $(PROGRAM_SOURCES) $(EXCLUDED_SOURCES), \
	$(call sources,src))
FUZZ_SOURCES := $(call sources,tests/fuzz)
TEST_SOURCES := $(filter-out $(FUZZ_SOURCES) $(EXCLUDED_SOURCES),$(call sources,tests))
LIBRARY_OBJECTS := $(call objects,$(LIBRARY_SOURCES)) \
	$(foreach isa,$(ISAS),$(KERNEL_SOURCES:%.c=$(BUILD)/%.$(isa).o))
PROGRAM_OBJECTS := $(call objects,$(PROGRAM_SOURCES))
TEST_OBJECTS := $(call objects,$(TEST_SOURCES))
TESTED_OBJECTS := $(filter-out $(BUILD)/src/cli/main.o,$(PROGRAM_OBJECTS)) $(LIBRARY_OBJECTS)

.DELETE_ON_ERROR:
.PHONY: all test test-slow clean FORCE
all: $(BUILD)/nqueens

$(BUILD)/nqueens: $(PROGRAM_OBJECTS) $(LIBRARY_OBJECTS)
	$(LINK)

# Rewritten only when the compiler or its flags change, which then rebuilds everything.
$(BUILD)/flags: export FLAGS := $(strip $(CC) $(ALL_CPPFLAGS) $(ALL_CFLAGS) $(LDFLAGS) $(LDLIBS))
$(BUILD)/flags: FORCE
	@scripts/find-compiler $(CC) >/dev/null
	@mkdir -p $(@D)
	@printf '%s\n' "$$FLAGS" | cmp -s - $@ || printf '%s\n' "$$FLAGS" >$@

$(BUILD)/%.o: %.c Makefile $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE)

define KERNEL_RULE
$$(BUILD)/%.$(1).o: %.c Makefile $$(BUILD)/flags
	@mkdir -p $$(@D)
	$$(COMPILE) $$(call kernel_flags,$(1))
endef
$(foreach isa,$(ISAS),$(eval $(call KERNEL_RULE,$(isa))))

$(BUILD)/tests/%.o: ALL_CPPFLAGS += -Itests
# The linker redirects the calls of these functions to the tests' mocks.
MOCKED_FUNCTIONS := nq_count read_resource_limits fsync clock_gettime omp_get_wtime
$(BUILD)/nqueens-tests: $(TEST_OBJECTS) $(TESTED_OBJECTS)
	$(LINK) -lcriterion $(MOCKED_FUNCTIONS:%=-Wl,--wrap=%)

# TEST_FLAGS is passed to Criterion, as in TEST_FLAGS='--filter "maze/*"'.
test: SUITES := !(slow_*)
test-slow: SUITES := slow_*
test test-slow: $(BUILD)/nqueens $(BUILD)/nqueens-tests
	$(TEST_ENVIRONMENT) NQUEENS="$(abspath $(BUILD)/nqueens)" \
		$(BUILD)/nqueens-tests --filter '$(SUITES)/*' $(TEST_FLAGS)

clean:
	rm -rf $(BUILD)

include $(filter-out make/cuda.mk,$(sort $(wildcard make/*.mk)))
-include $(patsubst %.o,%.d,$(LIBRARY_OBJECTS) $(PROGRAM_OBJECTS) $(TEST_OBJECTS))
