# Builds the driver under each sanitizer and runs it. `make sanitize` at the root comes here.
OUT := ../../build/sanitize
FLAGS := -std=c++20 -O1 -g1 -pthread -Wall -Wextra -D_GLIBCXX_ASSERTIONS $(if $(filter 1,$(TICTACPROOF_WERROR)),-Werror)

address_FLAGS := -fsanitize=address,undefined -fno-sanitize-recover=all
thread_FLAGS := -fsanitize=thread
exact_FLAGS := $(address_FLAGS) -DCHECKER_OF_VARIATIONS
avx2_FLAGS := $(address_FLAGS) -DKERNEL_AVX2 -mpopcnt -mbmi -mbmi2 -mavx2
avx512_FLAGS := $(address_FLAGS) -DKERNEL_AVX512 -march=native

has = $(shell $(CXX) -march=native -dM -E -x c++ /dev/null 2>/dev/null | grep $(1))
VECTOR_BUILDS := $(if $(call has,__AVX2__),avx2) $(if $(call has,__AVX512VPOPCNTDQ__),avx512)
NOT_RUN := $(filter-out $(VECTOR_BUILDS),avx2 avx512)
BUILDS := address thread $(VECTOR_BUILDS)

# The sanitizers can fail to start where addresses are widely randomised. Some containers forbid the remedy.
FIXED_ADDRESSES := $(shell setarch -R true 2>/dev/null && echo setarch -R)

CHECKER_BUILDS := checker-address checker-thread checker-exact

VARIATION_BUILDS := variations-address variations-thread

.PHONY: all fuzz $(BUILDS) $(VARIATION_BUILDS) $(CHECKER_BUILDS)

all: $(BUILDS) $(VARIATION_BUILDS) $(CHECKER_BUILDS)
	$(if $(NOT_RUN),@echo "This processor cannot run these vector loops: $(NOT_RUN).")

$(BUILDS) $(VARIATION_BUILDS): %: $(OUT)/%
	TSAN_OPTIONS=halt_on_error=1 UBSAN_OPTIONS=print_stacktrace=1 $(FIXED_ADDRESSES) $<

$(OUT)/%: $(wildcard *.cpp *.hpp ../search/*.hpp ../best_first/*.hpp ../hidden/*.hpp ../common/*) Makefile
	mkdir -p $(OUT)
	$(CXX) $(FLAGS) $($*_FLAGS) driver.cpp ../common/system.cpp -o $@

$(OUT)/variations-%: variations.cpp $(wildcard ../variations/*.hpp ../common/*) Makefile
	mkdir -p $(OUT)
	$(CXX) $(FLAGS) -O0 $($*_FLAGS) $< ../common/system.cpp -o $@

CHECKER := fuzz_checker.cpp $(wildcard ../check/*.cpp) Makefile
SAMPLES := $(wildcard ../../tests/certificates/*/*.cert ../../certificates/*.cert)
checker-exact: SAMPLES := $(wildcard ../../tests/exact_certificates/*/*.cert)

$(CHECKER_BUILDS): %: $(OUT)/%
	@TSAN_OPTIONS=halt_on_error=1 UBSAN_OPTIONS=print_stacktrace=1 $(FIXED_ADDRESSES) $< $(SAMPLES)

# The samples are small, so the time goes into compiling.
$(OUT)/checker-%: $(CHECKER)
	mkdir -p $(OUT)
	$(CXX) $(FLAGS) -O0 $($*_FLAGS) $< -o $@

# Not part of CI. It needs clang, and keeps its corpus and any finding in $(OUT).
FUZZ_SECONDS ?= 600

fuzz: $(OUT)/fuzzer
	mkdir -p $(OUT)/corpus
	@cp $(SAMPLES) $(OUT)/corpus
	$(FIXED_ADDRESSES) $< -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=10 -artifact_prefix=$(OUT)/ $(OUT)/corpus

$(OUT)/fuzzer: $(CHECKER)
	mkdir -p $(OUT)
	clang++ $(FLAGS) $(address_FLAGS) -fsanitize=fuzzer -DWITH_LIBFUZZER $< -o $@
