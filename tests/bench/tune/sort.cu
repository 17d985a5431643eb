// The policies that the tuner tries for the sorts.
#include <list>

#include "../sort_cases.cuh"
#include "sweep.hpp"

namespace bench {
namespace {

namespace dispatch = strata::dispatch;
using Radix = strata::RadixSortPolicy;
using Merge = strata::MergeSortPolicy;

std::string shape_of(const auto& policy) {
  return std::to_string(policy.threads_per_block) + " x " +
         std::to_string(policy.items_per_thread) + " x " + std::to_string(policy.blocks_per_sm);
}

std::string fields_of(const auto& policy) {
  return '{' + std::to_string(policy.threads_per_block) + ", " +
         std::to_string(policy.items_per_thread) + ", " + std::to_string(policy.blocks_per_sm);
}

Trial trial_of(const Radix& policy) {
  const std::string text = fields_of(policy) + ", " + std::to_string(policy.prefetch_kib) + ", " +
                           fields_of(policy.finish) + "}}";
  return {shape_of(policy),
          policy.items_per_thread,
          0,
          "finish " + shape_of(policy.finish),
          text,
          {},
          true};
}

Trial trial_of(const Merge& policy) {
  const std::string ways = std::to_string(policy.ways);
  return {shape_of(policy),
          policy.items_per_thread,
          0,
          ways + " ways",
          fields_of(policy) + ", " + ways + '}',
          {},
          true};
}

int shared_bytes(const Radix& policy, dispatch::SortTypes types) {
  return std::max(
      dispatch::finish_shared_bytes(policy.finish, types),
      dispatch::onesweep_shared_bytes(policy, types, 4, policy.threads_per_block * strata::quad));
}

int shared_bytes(const Merge& policy, dispatch::SortTypes types) {
  return dispatch::merge_shared_bytes(policy, types.key_bytes + types.value_bytes);
}

// Tries each of the `policies` that the GPU has room for, at every size.
template <class Case, auto... policies>
Sweep sweep(const std::string& name, std::vector<int> sizes) {
  const auto run = [=](const Done& done) {
    strata::Context context;
    Timer timer(context.stream());
    std::list<Case> cases;
    for (const int size : sizes) cases.emplace_back(size, Spread::uniform);

    const auto try_policy = [&]<auto policy> {
      const dispatch::SortTypes types{sizeof(*Case::in),
                                      Case::has_values ? sizeof(typename Case::Index) : 0};
      if (shared_bytes(policy, types) > dispatch::shared_bytes_limit(context.gpu().architecture))
        return;
      Trial trial = trial_of(policy);
      trial.row = "    " + trial.row + "  // " + name;
      for (Case& job : cases) {
        trial.microseconds.push_back(
            timer.time([&] { job.strata(context.template with<policy>()); }));
        trial.right = job.take_verdict() && trial.right;
      }
      done(trial);
    };
    (try_policy.template operator()<policies>(), ...);
  };
  return {name, run};
}

const std::vector<int> few = {4'000, 50'000, 700'000};
const std::vector<int> many = {3'000'000, 20'000'000, 120'000'000};

}  // namespace

std::vector<Sweep> radix_sort_sweeps() {
  using std::uint32_t, std::uint64_t;
  return {
      sweep<RadixSort<uint32_t>, Radix{288, 28, 2, 4096, {256, 19, 4}},
            Radix{416, 44, 2, 4096, {256, 19, 4}}, Radix{416, 44, 2, 4096, {512, 17, 2}}>(
          "4-byte keys", many),
      sweep<RadixSort<uint64_t>, Radix{288, 20, 2, 4096, {256, 9, 2}},
            Radix{352, 28, 2, 4096, {512, 9, 2}}, Radix{736, 28, 1, 4096, {512, 9, 2}}>(
          "8-byte keys", many),
      sweep<RadixSort<uint32_t, uint32_t>, Radix{352, 28, 2, 4096, {256, 13, 2}},
            Radix{480, 44, 1, 4096, {256, 19, 3}}>("4-byte pairs", many),
  };
}

std::vector<Sweep> merge_sort_sweeps() {
  using Words = MergeSort<std::uint32_t>;
  using Wide = MergeSort<std::uint64_t>;
  return {
      sweep<Words, Merge{256, 9, 2, 4}, Merge{512, 9, 2, 2}, Merge{512, 9, 2, 4}>("4 bytes, small",
                                                                                  few),
      sweep<Words, Merge{256, 23, 2, 4}, Merge{256, 45, 3, 8}, Merge{512, 33, 2, 8}>(
          "4 bytes, large", many),
      sweep<Wide, Merge{256, 7, 2, 4}, Merge{512, 9, 2, 4}>("8 bytes, small", few),
      sweep<Wide, Merge{256, 15, 2, 4}, Merge{256, 23, 3, 8}>("8 bytes, large", many),
  };
}

}  // namespace bench
