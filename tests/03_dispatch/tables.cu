// The tables of the sorts and searches, on GPUs that no test runs on.
#include <strata/dispatch/merge_sort_plan.hpp>
#include <strata/dispatch/radix_sort_plan.hpp>
#include <strata/dispatch/search_plan.hpp>

#include "support.cuh"

using namespace strata::dispatch;

namespace {

// A GPU, and the architecture of the code that it runs.
struct Machine {
  strata::Gpu gpu;
  int architecture;
  int shared_bytes;  // The most that a block may have.
};

// A GPU also runs the PTX of older ones, though they may have more shared memory.
std::vector<Machine> machines() {
  namespace gpus = strata::gpus;
  std::vector<Machine> all;
  for (const auto& [gpu, kib] : {std::pair{gpus::t4, 64},
                                 {gpus::a100, 163},
                                 {gpus::l4, 99},
                                 {gpus::h100, 227},
                                 {{"RTX 5090", 120, 170, 1536}, 99}}) {
    for (const int architecture : {75, 80, 89, 90, 100, 120}) {
      if (architecture <= gpu.architecture) all.push_back({gpu, architecture, kib << 10});
    }
  }
  return all;
}

constexpr std::uint64_t n = 1 << 26;

}  // namespace

TEST_CASE("a radix sort of any items fits any GPU, and its scratch is a copy and a tenth") {
  for (const auto& [gpu, architecture, shared_bytes] : machines()) {
    for (const int key_bytes : {1, 2, 4, 8}) {
      for (int value_bytes = 0; value_bytes <= 20; ++value_bytes) {
        INFO(gpu.architecture, " as ", architecture, ": ", key_bytes, " + ", value_bytes, " bytes");
        const SortTypes types{key_bytes, value_bytes};
        for (const bool is_small : {false, true}) {
          const RadixSortPlan plan =
              plan_radix_sort(gpu, radix_sort_row(architecture, types, is_small).policy,
                              {"test", types, n, true, Offsets::only_64_bit, architecture});
          for (const Launch& launch : {plan.sweeps, plan.finish.finish, plan.finish.mend})
            CHECK(launch.shared_bytes <= shared_bytes);
          if (!is_small) CHECK(plan.scratch.bytes < 1.1 * n * (key_bytes + value_bytes));
          if (key_bytes + value_bytes == 1) CHECK(plan.scratch.bytes < 64 << 10);
        }
      }
    }
  }
}

TEST_CASE("a kernel starts early only if its code is the GPU's own, and so surely waits") {
  for (const auto& [gpu, architecture, shared_bytes] : machines()) {
    INFO(gpu.architecture, " as ", architecture);
    const std::pair both{gpu.architecture, architecture};
    CHECK(can_start_early(gpu, architecture) ==
          (both == std::pair{90, 90} || both == std::pair{120, 120}));
  }
}

TEST_CASE(
    "wide keys that just miss the index's top level get none, unless they are a power of two") {
  const auto form_for = [](std::uint64_t keys) {
    SearchProblem problem{};
    problem.keys = keys;
    problem.needles = 1 << 22;
    problem.key_bytes = problem.needle_bytes = 8;
    problem.architecture = 90;
    return plan_search(strata::gpus::h100, {}, problem).form;
  };
  CHECK(form_for(20'000) == strata::SearchForm::by_thread);
  CHECK(form_for(1 << 14) == strata::SearchForm::indexed);
}

TEST_CASE("a merge sort of any records fits any GPU") {
  for (const auto& [gpu, architecture, shared_bytes] : machines()) {
    // The largest is a key of 1 KiB and an index, both aligned to 1 KiB.
    for (int bytes = 1; bytes <= 2048; ++bytes) {
      INFO(gpu.architecture, " as ", architecture, ": ", bytes, " bytes");
      const MergeSortRow& row = merge_sort_row(architecture, bytes);
      CHECK(merge_shared_bytes(row.small, bytes) <= shared_bytes);
      CHECK(merge_shared_bytes(row.large, bytes) <= shared_bytes);
    }
  }
}

TEST_CASE("the top of a search's index fits any GPU") {
  for (const auto& [gpu, architecture, shared_bytes] : machines()) {
    for (int bytes = 1; bytes <= max_indexed_bytes; ++bytes) {
      for (std::uint64_t keys = 1 << 20; keys < 8 << 20; keys *= 2) {
        INFO(gpu.architecture, " as ", architecture, ": ", keys, " keys of ", bytes, " bytes");
        const SearchPlan plan =
            plan_search(gpu, search_row(architecture).policy,
                        {"test", bytes, bytes, keys, n, Offsets::dynamic, architecture});
        CHECK(plan.indexed.grid > 0);
        CHECK(plan.indexed.shared_bytes <= shared_bytes);
      }
    }
  }
}
