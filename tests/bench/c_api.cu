// The C API on rows that the C++ API has too, beside CUB and beside that API.
#include <strata/c_api.h>

#include <optional>

#include "compare.cuh"
#include "jobs.cuh"
#include "scan_cases.cuh"
#include "search_cases.cuh"
#include "sort_cases.cuh"
#include "transform_cases.cuh"

namespace bench {
namespace {

constexpr strata_type no_values{STRATA_NO_TYPE, 0, 0, nullptr};
constexpr strata_type u32{STRATA_UINT32, 0, 0, nullptr};
constexpr strata_type f32{STRATA_FLOAT32, 0, 0, nullptr};
constexpr strata_op plus{STRATA_PLUS, 0, nullptr, nullptr, 0, 0};
constexpr strata_op less{STRATA_LESS, 0, nullptr, nullptr, 0, 0};
constexpr strata_op bump{
    STRATA_SOURCE, 0, "bump", "__device__ void bump(unsigned& x) { ++x; }", 0, 0};

void check(strata_status status) {
  if (status != STRATA_OK) throw std::runtime_error(strata_last_error());
}

// Builds its algorithm in the first call, which is not timed, and runs it on the stream of `timed`.
template <auto build, auto run>
class FromC {
 public:
  template <class... Description>
  auto operator()(const strata::Context& timed, Description... description) const {
    if (!algorithm_) {
      strata_algorithm* algorithm = nullptr;
      check(build(description..., STRATA_GPU_PRESENT, &algorithm));
      algorithm_.reset(algorithm, strata_algorithm_destroy);
      strata_context* context = nullptr;
      check(strata_context_create(timed.stream(), &context));
      context_.reset(context, strata_context_destroy);
    }
    return
        [this](auto... arguments) { check(run(algorithm_.get(), context_.get(), arguments...)); };
  }

 private:
  mutable std::shared_ptr<strata_algorithm> algorithm_;
  mutable std::shared_ptr<strata_context> context_;
};

struct SumFromC : Sum<float> {
  void strata(strata::Context& context, const float* in, int n, float* out) const {
    call(context, f32, plus)(in, n, out, nullptr, nullptr);
  }
  FromC<strata_build_reduce, strata_reduce> call;
};

struct ScanFromC : Scan<std::uint32_t> {
  using Scan::Scan;
  void strata(strata::Context& context) { call(context, u32, plus)(in, n, out, nullptr); }
  FromC<strata_build_inclusive_scan, strata_inclusive_scan> call;
};

struct RadixSortFromC : RadixSort<std::uint32_t> {
  using RadixSort::RadixSort;
  void strata(strata::Context& context) {
    call(context, u32, no_values)(in, nullptr, n, results.data(), nullptr, 0);
  }
  FromC<strata_build_radix_sort, strata_radix_sort> call;
};

struct MergeSortFromC : MergeSort<std::uint32_t> {
  using MergeSort::MergeSort;
  void strata(strata::Context& context) {
    call(context, u32, no_values, less)(in, nullptr, n, results.data(), nullptr, nullptr);
  }
  FromC<strata_build_merge_sort, strata_merge_sort> call;
};

struct ForEachFromC : ForEach<std::uint32_t> {
  using ForEach::ForEach;
  void strata(strata::Context& context) {
    call(context, u32, bump)(items.data(), n, nullptr);
    ++calls;
  }
  FromC<strata_build_for_each, strata_for_each> call;
};

struct LowerBoundFromC : LowerBound<std::uint32_t> {
  using LowerBound::LowerBound;
  void strata(strata::Context& context) {
    call(context, u32, u32, less)(in, n, needles.data(), m, places.data(), nullptr);
  }
  FromC<strata_build_lower_bound, strata_lower_bound> call;
};

// A C++ call in CUB's place. Short times vary by a few percent with the stream and the arrays, so
// only rows that share both can compare the two APIs.
struct InCubsPlace {
  cudaError_t operator()(void* scratch, size_t& bytes, cudaStream_t stream, auto call) const {
    bytes = 1;
    if (!context) context = std::make_shared<strata::Context>(stream);
    if (scratch != nullptr) call(*context);
    return cudaSuccess;
  }
  mutable std::shared_ptr<strata::Context> context;
};

template <class Case, class InCpp>
struct BesideCpp : Case {
  using Case::Case;
  cudaError_t cub(void* scratch, size_t& bytes, cudaStream_t stream) {
    return run(scratch, bytes, stream, [&](strata::Context& on) { InCpp::strata(on); });
  }
  InCubsPlace run;
};

struct SumBesideCpp : SumFromC {
  cudaError_t cub(void* scratch, size_t& bytes, const float* in, int n, float* out,
                  cudaStream_t stream) const {
    return run(scratch, bytes, stream, [&](strata::Context& on) { Sum::strata(on, in, n, out); });
  }
  InCubsPlace run;
};

}  // namespace

std::vector<Workload> c_api_workloads() {
  using std::uint32_t;
  const std::vector<int> sizes{12, 20, 28};
  std::vector<Workload> workloads;
  const auto add = [&](Workload workload, const char* suffix) {
    workload.name += suffix;
    workload.is_swept = false;
    workloads.push_back(workload);
  };
  const auto add_both = [&]<class Case, class InCpp>(const char* name, auto... settings) {
    add(case_workload<Case>(name, sizes, 28, settings...), ", from C");
    add(case_workload<BesideCpp<Case, InCpp>>(name, sizes, 28, settings...), ", C beside C++");
  };
  add(workload("reduce f32", SumFromC{}, sizes), ", from C");
  add(workload("reduce f32", SumBesideCpp{}, sizes), ", C beside C++");
  add_both.operator()<ScanFromC, Scan<uint32_t>>("scan u32");
  add_both.operator()<RadixSortFromC, RadixSort<uint32_t>>("radix u32", Spread::uniform);
  add_both.operator()<MergeSortFromC, MergeSort<uint32_t>>("merge sort u32", Spread::uniform);
  add_both.operator()<ForEachFromC, ForEach<uint32_t>>("for_each u32 in place");
  add_both.operator()<LowerBoundFromC, LowerBound<uint32_t>>("lower_bound 2^24 random in u32",
                                                             1 << 24, false);
  return workloads;
}

}  // namespace bench
