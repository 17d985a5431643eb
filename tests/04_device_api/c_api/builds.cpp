// What NVRTC makes of each algorithm, and what is refused. None of it needs a GPU.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <string_view>
#include <thread>

#include "handles.hpp"

namespace {

const strata_type int32 = number(STRATA_INT32);
const strata_op plus = built_in(STRATA_PLUS);
const strata_op less = built_in(STRATA_LESS);

void check_cubins(const Algorithm& algorithm, const char* kernel) {
  for (const int offset_bits : {32, 64}) {
    const std::string cubin = cubin_of(algorithm, offset_bits);
    CHECK(cubin.starts_with("\177ELF"));
    CHECK_MESSAGE(cubin.find(kernel) != std::string::npos, kernel);
  }
}

strata_status status_of_reduce(strata_type item, strata_op op, int architecture = 90) {
  auto* algorithm = reinterpret_cast<strata_algorithm*>(&op);
  const strata_status status = strata_build_reduce(item, op, architecture, &algorithm);
  CHECK(algorithm == nullptr);
  return status;
}

}  // namespace

TEST_CASE("every algorithm compiles to a cubin") {
  const strata_type half = number(STRATA_FLOAT16);
  const Algorithm reduce = built(strata_build_reduce, half, built_in(STRATA_MAXIMUM), 90);
  check_cubins(reduce, "reduce_kernel");
  CHECK(cubin_of(reduce, 32) != cubin_of(reduce, 64));
  const strata_op last = from_source(
      "last", "struct W { int w[9]; }; __device__ W last(W, W right) { return right; }");
  check_cubins(built(strata_build_reduce, opaque(36, 4, "W"), last, 90), "reduce_staged_kernel");
  check_cubins(built(strata_build_inclusive_scan, number(STRATA_FLOAT64), plus, 90), "scan_kernel");
  check_cubins(built(strata_build_exclusive_scan, number(STRATA_BFLOAT16), plus, 75),
               "scan_kernel");
  check_cubins(built(strata_build_radix_sort, number(STRATA_FLOAT32), int32, 90), "finish_kernel");
  check_cubins(built(strata_build_radix_sort, half, number(STRATA_NO_TYPE), 80), "onesweep_kernel");
  check_cubins(built(strata_build_radix_sort, number(STRATA_INT8), number(STRATA_NO_TYPE), 75),
               "write_counted_kernel");
  check_cubins(built(strata_build_merge_sort, int32, opaque(6, 2), less, 90), "merge_kernel");
  check_cubins(built(strata_build_lower_bound, int32, number(STRATA_INT64), less, 90),
               "search_index_kernel");
  check_cubins(built(strata_build_upper_bound, half, int32, less, 120), "search_by_warp_kernel");
  const strata_op add =
      from_source("add", "__device__ void add(const int* step, int& x) { x += *step; }", 4, 4);
  check_cubins(built(strata_build_for_each, int32, add, 90), "for_each_kernel");
}

TEST_CASE("a compiler's error has its line in the caller's source, however that was saved") {
  for (const char* source : {"\n\n__device__ int f(int a, int b) { return a + c; }",
                             "\xef\xbb\xbf// One\r\n\r\n__device__ int f(int a, int b) { return a "
                             "+ c; } // No line end"}) {
    check_fails(status_of_reduce(int32, from_source("f", source)), STRATA_COMPILE_FAILED,
                "operator.cu(3): error: identifier \"c\"");
  }
}

TEST_CASE("a description that the source belies is refused") {
  const char* const source =
      "struct P { int x, y; }; __device__ P f(const long*, P a, P) { return a; }";
  check_fails(status_of_reduce(opaque(12, 4, "P"), from_source("f", source, 8, 8)),
              STRATA_COMPILE_FAILED, "size and alignment that were given");
  check_fails(status_of_reduce(opaque(8, 4, "P"), from_source("f", source, 4, 4)),
              STRATA_COMPILE_FAILED, "state does not have the size");
  check_fails(
      status_of_reduce(int32, from_source("f", "__device__ short f(int a, int) { return a; }")),
      STRATA_COMPILE_FAILED, "must return the type");
}

TEST_CASE("an operator that would compile and be wrong is refused") {
  check_fails(
      status_of_reduce(int32, from_source("f", "int f(int a, int b) { if (a > b) return a; }")),
      STRATA_COMPILE_FAILED, "missing return");
  check_fails(status_of_reduce(
                  int32, from_source("f", "int f(const double*, int a, int) { return a; }", 8, 1)),
              STRATA_COMPILE_FAILED, "more alignment");

  const auto status_of_search = [](int key, const char* source) {
    strata_algorithm* algorithm = nullptr;
    return strata_build_lower_bound(number(key), int32, from_source("f", source), 90, &algorithm);
  };
  check_fails(status_of_search(STRATA_INT32, "int f(int a, int b) { return a - b; }"),
              STRATA_COMPILE_FAILED, "must return a bool");
  for (const int key : {STRATA_INT64, STRATA_FLOAT32}) {
    check_fails(status_of_search(key, "bool f(int a, const int& b) { return a < b; }"),
                STRATA_COMPILE_FAILED, "cannot hold the type");
  }
}

TEST_CASE("an operator may spell its type in any way, be overloaded, or be a template") {
  for (const char* source :
       {"#include <math.h>\n#include <stddef.h>\n#include <stdint.h>\n"
        "uint64_t f(uint64_t a, uint64_t b) { return a ^ b; }",
        "size_t f(unsigned long a, unsigned long long b) { return a ^ b; }",
        "int f(int, int); uint64_t f(uint64_t a, uint64_t b) { return a ^ b; }",
        "template <class T> auto f(T a, T b) { return a ^ b; }"}) {
    CHECK(cubin_of(built(strata_build_reduce, number(STRATA_UINT64), from_source("f", source), 90))
              .starts_with("\177ELF"));
  }
  check_cubins(built(strata_build_for_each, number(STRATA_INT64),
                     from_source("f", "void f(int64_t& x) { ++x; }"), 90),
               "for_each_kernel");
}

TEST_CASE("the caller's macros may have any names") {
  const char* const source =
      "#define size 3\n#define Key int\n#define Job +\n#define before precedes\n"
      "bool before(Key a, Key b) { return a % size < b % size; }";
  CHECK(cubin_of(built(strata_build_lower_bound, int32, int32, from_source("before", source), 90))
            .starts_with("\177ELF"));
}

TEST_CASE("a name must be an identifier") {
  for (const char* name :
       {"", "1f", "f(); int g", "a::b", "f\n#error", static_cast<const char*>(nullptr)})
    check_fails(status_of_reduce(int32, from_source(name, "")), STRATA_BAD_ARGUMENT,
                "not an identifier");
  check_fails(status_of_reduce(opaque(4, 4, "unsigned int"), from_source("f", "")),
              STRATA_BAD_ARGUMENT, "not an identifier");
}

TEST_CASE("bad descriptions are refused before anything is compiled") {
  const auto refused = [](strata_status status, const char* phrase) {
    check_fails(status, STRATA_BAD_ARGUMENT, phrase);
  };
  for (const strata_type type :
       {opaque(0, 1), opaque(6, 4), opaque(6, 3), opaque(4, 0), opaque(1025, 1)})
    refused(status_of_reduce(type, plus), "has a size of");
  refused(status_of_reduce(number(99), plus), "has the kind 99");
  refused(status_of_reduce(opaque(4, 4), plus), "only numbers");
  refused(status_of_reduce(int32, less), "STRATA_PLUS");
  refused(status_of_reduce(int32, from_source("f", nullptr)), "null pointer");
  refused(status_of_reduce(int32, plus, 70), "sm_75");
  refused(status_of_reduce(int32, plus, 91), "no architecture sm_91");
  refused(strata_build_reduce(int32, plus, 90, nullptr), "null pointer");
  refused(strata_reduce(nullptr, nullptr, nullptr, 0, nullptr, nullptr, nullptr),
          "the algorithm is a null pointer");
  refused(strata_context_synchronize(nullptr), "the context is a null pointer");

  strata_algorithm* algorithm = nullptr;
  refused(strata_build_radix_sort(opaque(4, 4), int32, 90, &algorithm), "merge sort");
  refused(strata_build_lower_bound(int32, number(STRATA_FLOAT32), less, 90, &algorithm),
          "no integer");
}

TEST_CASE("without a GPU, what needs one says so") {
  strata_context* context = nullptr;
  check_fails(strata_context_create(nullptr, &context), STRATA_CUDA_FAILED, "driver");
  CHECK(context == nullptr);
  check_fails(status_of_reduce(int32, plus, STRATA_GPU_PRESENT), STRATA_CUDA_FAILED, "driver");
}

TEST_CASE("a call that fails while its thread ends still has its message") {
  struct LateCaller {
    ~LateCaller() {
      const strata_status status = strata_context_synchronize(nullptr);
      // If the message lay in freed memory, this would be given the same.
      const std::string other(std::string_view(strata_last_error()).size(), 'x');
      check_fails(status, STRATA_BAD_ARGUMENT, "the context is a null pointer");
    }
  };
  std::thread([] {
    thread_local const LateCaller caller;
    strata_context_synchronize(nullptr);
  }).join();
}
