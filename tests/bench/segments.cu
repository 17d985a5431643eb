#include "operators.cuh"
#include "segment_cases.cuh"

namespace bench {

std::vector<Workload> segment_workloads() {
  using Floats = SegmentedReduce<float>;
  using Matrices = SegmentedReduce<Matrix, Multiply>;
  using Wide = SegmentedReduce<Parts<std::uint32_t, 8>, Add>;
  const auto mostly_empty = [](std::uint64_t s) { return random_bits(s) % 16 == 0 ? 64 : 0; };
  const auto up_to_2000 = [](std::uint64_t s) { return random_bits(s) % 2000; };
  const auto one_giant = [](std::uint64_t s) { return s <= 10'000 ? 100 : 1 << 30; };
  return {
      case_workload<Floats>("seg reduce len 4", {26}, 26, all_of_length(4)),
      case_workload<Floats>("seg reduce len 32", {26}, 26, all_of_length(32)),
      case_workload<Floats>("seg reduce len 256", {}, 26, all_of_length(256)),
      case_workload<Floats>("seg reduce len 1024", {26}, 28, all_of_length(1024)),
      case_workload<Floats>("seg reduce len 4096", {26}, 28, all_of_length(4096)),
      case_workload<Floats>("seg reduce len 65536", {}, 28, all_of_length(65536)),
      case_workload<Floats>("seg reduce len 4194304", {26}, 26, all_of_length(4194304)),
      case_workload<Floats>("seg reduce one giant", {26}, 26, one_giant),
      case_workload<Floats>("seg reduce pareto", {26}, 26, pareto_length),
      case_workload<Floats>("seg reduce mostly empty", {26}, 26, mostly_empty),
      case_workload<SegmentedReduce<double, cuda::std::plus<>, std::int64_t>>(
          "seg reduce f64 len 0 to 2000", {}, 26, up_to_2000),
      case_workload<SegmentedReduce<std::uint8_t>>("seg reduce u8 len 0 to 2000", {}, 28,
                                                   up_to_2000),
      case_workload<SegmentedReduce<float, Add>>("seg reduce in order len 0 to 2000", {}, 26,
                                                 up_to_2000),
      case_workload<SegmentedReduce<float, Add>>("seg reduce in order len 5000", {}, 26,
                                                 all_of_length(5000)),
      case_workload<SegmentedReduce<float, Add>>("seg reduce in order len 40000", {}, 26,
                                                 all_of_length(40000)),
      case_workload<Matrices>("seg reduce 2x2 matrix len 0 to 2000", {}, 26, up_to_2000),
      case_workload<Matrices>("seg reduce 2x2 matrix len 5000", {}, 26, all_of_length(5000)),
      case_workload<Wide>("seg reduce 8 x u32 len 0 to 2000", {}, 24, up_to_2000),
      case_workload<Wide>("seg reduce 8 x u32 len 20000", {}, 24, all_of_length(20000)),
      case_workload<SparseProduct>("seg reduce sparse product len 300", {}, 26, all_of_length(300)),
      case_workload<SparseProduct>("seg reduce sparse product len 0 to 2000", {}, 26, up_to_2000),
  };
}

}  // namespace bench
