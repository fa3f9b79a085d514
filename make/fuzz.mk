# `make fuzz` runs each tests/fuzz/NAME.c briefly, with a fixed seed, under libFuzzer, ASan and UBSan,
# starting from the inputs in tests/fuzz/NAME/. A failing input is left in $(BUILD)/fuzz/.
FUZZ_FLAGS ?= -seed=1 -runs=500000 -max_len=4096
FUZZ_TARGETS := $(basename $(notdir $(FUZZ_SOURCES)))
FUZZ_CFLAGS := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

.PHONY: fuzz $(FUZZ_TARGETS:%=fuzz-%)
fuzz:
	$(MAKE) BUILD=$(BUILD)/fuzz CC=$(CLANG) CFLAGS='$(FUZZ_CFLAGS)' $(FUZZ_TARGETS:%=fuzz-%)

$(FUZZ_TARGETS:%=$(BUILD)/%-fuzzer): $(BUILD)/%-fuzzer: $(BUILD)/tests/fuzz/%.o $(TESTED_OBJECTS)
	$(LINK) -fsanitize=fuzzer

$(FUZZ_TARGETS:%=fuzz-%): fuzz-%: $(BUILD)/%-fuzzer
	rm -rf $(BUILD)/$*-corpus
	mkdir $(BUILD)/$*-corpus
	$< -verbosity=0 -print_final_stats=1 -artifact_prefix=$(BUILD)/ $(FUZZ_FLAGS) \
		$(BUILD)/$*-corpus $(wildcard tests/fuzz/$*/)

-include $(FUZZ_SOURCES:%.c=$(BUILD)/%.d)
