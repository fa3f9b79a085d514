# The GPU back end, which is built if scripts/find-nvcc finds a compiler. NVCC names another one,
# and an empty NVCC leaves the back end out.
ifeq ($(origin NVCC),undefined)
NVCC_COMMAND := $(shell scripts/find-nvcc)
else ifneq ($(NVCC),)
NVCC_COMMAND := $(or $(shell scripts/find-nvcc '$(NVCC)'),$(error NVCC=$(NVCC) is not usable))
endif

CUDA_DIRECTORY := src/engines/split/cuda
CUDA_STUB := $(CUDA_DIRECTORY)/unavailable.c
CUDA_TEST_DIRECTORY := tests/engines/split/cuda

ifeq ($(NVCC_COMMAND),)
EXCLUDED_SOURCES := $(filter-out $(CUDA_STUB),$(call sources,$(CUDA_DIRECTORY) $(CUDA_TEST_DIRECTORY)))
else
EXCLUDED_SOURCES := $(CUDA_STUB)

# Machine code runs on the later GPUs of its major version, and the driver compiles the PTX for
# any other.
CUDA_ARCHITECTURES := 80 90 100 120
CUDA_TARGETS := $(foreach version,$(CUDA_ARCHITECTURES),-gencode arch=compute_$(version),code=sm_$(version)) \
	-gencode arch=compute_100,code=compute_100
CUDA_INCLUDE := $(shell $(NVCC_COMMAND) --dryrun -x cu -E /dev/null 2>&1 | \
	sed -n 's/^.\$$ INCLUDES="-I\([^"]*\)".*/\1/p')

# The image does not depend on the C compiler or its flags, so the checks' builds share it.
export KERNEL_IMAGE ?= $(BUILD)/kernels.fatbin
CUDA_CPPFLAGS := -isystem $(CUDA_INCLUDE) -DKERNEL_IMAGE_PATH='"$(abspath $(KERNEL_IMAGE))"'

$(KERNEL_IMAGE): $(CUDA_DIRECTORY)/device/kernels.cu make/cuda.mk
	@mkdir -p $(@D)
	$(NVCC_COMMAND) -std=c++20 -Isrc $(CUDA_TARGETS) --Werror all-warnings -Xfatbin -compress-all \
		-MMD -MP -MF $@.d --fatbin $< -o $@
$(BUILD)/$(CUDA_DIRECTORY)/image.o $(BUILD)/tidy/$(CUDA_DIRECTORY)/image.ok: $(KERNEL_IMAGE)

# The tests load this in place of NVIDIA's driver. Its fibers switch stacks behind the back of
# AddressSanitizer's and the CPU's own stack checks.
EMULATOR := $(BUILD)/emulator/libcuda.so.1
EMULATOR_SOURCES := $(wildcard tests/emulator/*.cpp)
EMULATOR_OBJECTS := $(EMULATOR_SOURCES:%.cpp=$(BUILD)/%.o)
EMULATOR_FLAGS = -std=c++23 -O2 -fPIC -fno-strict-aliasing -fcf-protection=none -U_FORTIFY_SOURCE \
	$(if $(findstring =address,$(CFLAGS)),-fno-sanitize-address-use-after-scope) -Wno-unknown-pragmas \
	$(filter-out -Wstrict-prototypes -Wmissing-prototypes,$(WARNINGS))

# AddressSanitizer would make a system call for each switch.
$(BUILD)/tests/emulator/threads.o: EMULATOR_FLAGS += -fno-sanitize=address

$(BUILD)/%.o: %.cpp make/cuda.mk $(BUILD)/flags
	@mkdir -p $(@D)
	$(CC) $(ALL_CPPFLAGS) $(CFLAGS) $(EMULATOR_FLAGS) -MMD -MP -c $< -o $@

$(EMULATOR): $(EMULATOR_OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(@F) $^ -lstdc++ -o $@

TEST_ENVIRONMENT := LD_LIBRARY_PATH="$(abspath $(dir $(EMULATOR)))$${LD_LIBRARY_PATH:+:$$LD_LIBRARY_PATH}"
test test-slow: $(EMULATOR)

-include $(KERNEL_IMAGE).d $(EMULATOR_OBJECTS:.o=.d)
endif

.PHONY: check-gpu
check-gpu: $(BUILD)/nqueens
	bench/gpu $< results
