# CI's checks other than the tests and lint. `scripts/setup check bench slurm` installs the tools.
CLANG ?= clang-22
SANITIZERS := -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer

# Odd and even boards large enough for every kernel, yet quick when emulated.
EMULATED_SIZES := 0..12
EMULATED_COUNTS := 13..16

# $(call check_emulated,COMMAND,ISA): every engine is correct, and the program selects ISA.
define check_emulated
$(1) verify $(EMULATED_SIZES)
$(1) count $(EMULATED_COUNTS) --engine split --isa portable
$(1) count $(EMULATED_COUNTS) --engine split
$(1) count 8 --engine split --json | grep '"isa": *"$(2)"'
endef

.PHONY: check-sanitizers check-clang check-arm check-old-cpus check-build check-install check-bench \
	check-slurm check-examples check-completions check-threads check-races check-setup check-stack

# LeakSanitizer reports after Criterion has passed the test, so any report fails this target.
check-sanitizers: REPORTS := $(BUILD)/sanitizers/reports
check-sanitizers:
	rm -rf $(REPORTS) && mkdir -p $(REPORTS)
	ASAN_OPTIONS="log_path='$(abspath $(REPORTS))/asan':malloc_context_size=2" \
		LSAN_OPTIONS="suppressions='$(abspath tests/leaks.supp)'" \
		$(MAKE) BUILD=$(BUILD)/sanitizers CFLAGS='-O1 -g $(SANITIZERS)' test; \
		status=$$?; ! grep -rh -B100 ^SUMMARY $(REPORTS) && exit $$status

check-clang:
	$(MAKE) BUILD=$(BUILD)/clang CC=$(CLANG) CFLAGS=-Werror test

check-stack:
	$(MAKE) BUILD=$(BUILD)/stack CFLAGS=-fcallgraph-info=su $(BUILD)/stack/nqueens
	tests/make/stack.sh $(BUILD)/stack

check-threads: $(BUILD)/nqueens
	tests/make/threads.sh $(BUILD) 256

# Archer annotates OpenMP's synchronization for ThreadSanitizer. The sanitizer's fixed memory layout
# can conflict with address space randomization, which setarch -R disables.
check-races: ARCHER = $(shell $(CLANG) -print-resource-dir)/../../libarcher.so
check-races:
	$(MAKE) BUILD=$(BUILD)/races CC=$(CLANG) CFLAGS='-O2 -g -fsanitize=thread' $(BUILD)/races/nqueens
	OMP_TOOL_LIBRARIES='$(ARCHER)' TSAN_OPTIONS=ignore_noninstrumented_modules=1:halt_on_error=1 \
		setarch -R tests/make/threads.sh $(BUILD)/races 5

# Debian's cross compiler is too old for C23. conda-forge's supports it, but is one release behind.
ARM_GCC_VERSION := 15
ARM_GCC := $(BUILD)/arm-gcc/bin/aarch64-conda-linux-gnu-gcc
$(ARM_GCC):
	micromamba create -qy -p $(abspath $(BUILD))/arm-gcc --override-channels -c conda-forge \
		gcc_impl_linux-aarch64=$(ARM_GCC_VERSION) </dev/null

check-arm: $(ARM_GCC)
	$(MAKE) BUILD=$(BUILD)/arm CC=$< MIN_GCC_VERSION=$(ARM_GCC_VERSION) CFLAGS=-Werror \
		NVCC= LDFLAGS=-static $(BUILD)/arm/nqueens
	$(call check_emulated,qemu-aarch64 $(BUILD)/arm/nqueens,neon)

# The default build must use each instruction set only in the kernels compiled for it.
check-old-cpus: AVX2_CPU := max,-avx512f
check-old-cpus: $(BUILD)/nqueens
ifeq ($(ARCH),x86_64)
	$(call check_emulated,qemu-x86_64 -cpu qemu64 $<,portable)
	$(call check_emulated,qemu-x86_64 -cpu $(AVX2_CPU) $<,avx2)
endif

check-setup check-build check-install: check-%:
	+CLANG=$(CLANG) tests/make/$*.sh

check-bench check-slurm check-examples check-completions: check-%: $(BUILD)/nqueens
	tests/make/$*.sh $(BUILD)
