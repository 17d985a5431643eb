// The searches that are measured. A workload's size is that of its haystack.
#include "search_cases.cuh"

namespace bench {

std::vector<Workload> search_workloads() {
  using Words = LowerBound<std::uint32_t>;
  std::vector<Workload> workloads{
      case_workload<Words>("lower_bound 1 random in u32", {}, 30, 1, false),
      case_workload<Words>("lower_bound 2^8 random in u32", {28}, 30, 1 << 8, false),
      case_workload<Words>("lower_bound 2^14 random in u32", {}, 30, 1 << 14, false),
      case_workload<Words>("lower_bound 2^20 random in u32", {}, 30, 1 << 20, false),
      case_workload<Words>("lower_bound 2^24 random in u32", {12, 20, 24, 28}, 30, 1 << 24, false),
      case_workload<Words>("lower_bound 2^24 sorted in u32", {20, 28}, 30, 1 << 24, true),
      case_workload<Words>("lower_bound 2.5 million sorted in u32", {}, 30, 2'500'000, true),
      case_workload<LowerBound<Wide>>("lower_bound 2^22 sorted in 16 bytes", {}, 28, 1 << 22, true),
      case_workload<LowerBound<float>>("lower_bound 2^22 random in f32", {}, 28, 1 << 22, false),
      case_workload<LowerBound<std::uint64_t>>("lower_bound 2^22 random in u64", {}, 28, 1 << 22,
                                               false),
      case_workload<LowerBound<Wide>>("lower_bound 2^22 random in 16 bytes", {}, 28, 1 << 22,
                                      false),
  };

  using Plain = LowerBoundIn<strata::SearchForm::by_thread>;
  for (Workload plain :
       {case_workload<Plain>("lower_bound 2^8 random, by thread", {28}, 28, 1 << 8, false),
        case_workload<Plain>("lower_bound 2^24 random, by thread", {12, 20, 24, 28}, 28, 1 << 24,
                             false),
        case_workload<Plain>("lower_bound 2^24 sorted, by thread", {20, 28}, 28, 1 << 24, true)}) {
    plain.is_swept = false;
    workloads.push_back(plain);
  }
  return workloads;
}

}  // namespace bench
