// The sorts that are measured, on keys of many distributions.
#include "sort_cases.cuh"

namespace bench {

std::vector<Workload> sort_workloads() {
  using std::uint32_t, std::uint64_t;
  std::vector<Workload> workloads{
      case_workload<RadixSort<uint32_t>>("radix u32", {12, 16, 20, 24, 28}, 28, Spread::uniform),
      case_workload<RadixSort<uint64_t>>("radix u64", {20, 24, 28}, 28, Spread::uniform),
      case_workload<RadixSort<uint64_t>>("radix u64 below 2^20", {28}, 28, Spread::below_2_20),
      case_workload<RadixSort<float>>("radix f32", {28}, 28, Spread::uniform),
      case_workload<RadixSort<float>>("radix f32 normal", {}, 28, Spread::normal),
      case_workload<RadixSort<std::uint8_t>>("radix u8", {}, 28, Spread::uniform),
      case_workload<RadixSort<std::uint16_t>>("radix u16", {}, 28, Spread::uniform),
      case_workload<RadixSort<uint32_t, uint32_t>>("radix pairs u32, u32", {20, 28}, 28,
                                                   Spread::uniform),
      case_workload<RadixSort<uint32_t, uint32_t>>("radix pairs u32, u32 16 values", {}, 26,
                                                   Spread::sixteen),
      case_workload<RadixSort<uint32_t, uint32_t>>("radix pairs u32, u32 1000 values", {}, 26,
                                                   Spread::categories),
      case_workload<RadixSort<uint64_t>>("radix u64 16 values", {}, 26, Spread::sixteen),
      case_workload<RadixSort<uint64_t, uint64_t>>("radix pairs u64, u64", {}, 26, Spread::uniform),
      case_workload<RadixSort<uint64_t>>("radix u64 clustered", {}, 26, Spread::clustered),
      case_workload<MergeSort<uint32_t>>("merge sort u32", {20, 28}, 28, Spread::uniform),
      case_workload<MergeSort<uint32_t>>("merge sort u32 sorted", {}, 26, Spread::sorted),
      case_workload<MergeSort<uint32_t>>("merge sort u32 16 values", {}, 26, Spread::sixteen),
      case_workload<MergeSort<uint32_t, uint32_t>>("merge sort pairs u32, u32", {}, 26,
                                                   Spread::uniform),
  };
  for (const auto& [name, spread] : {std::pair{"Zipf", Spread::zipf},
                                     {"16 values", Spread::sixteen},
                                     {"all equal", Spread::equal},
                                     {"sorted", Spread::sorted},
                                     {"reversed", Spread::reversed},
                                     {"nearly sorted", Spread::nearly_sorted},
                                     {"AND of 4 words", Spread::anded},
                                     {"one outlier", Spread::outlier},
                                     {"half one value", Spread::half_one},
                                     {"each 100 times", Spread::repeated}}) {
    workloads.push_back(
        case_workload<RadixSort<uint32_t>>(std::string("radix u32 ") + name, {}, 28, spread));
  }
  return workloads;
}

}  // namespace bench
