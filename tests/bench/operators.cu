#include "operators.cuh"

#include "compare.cuh"
#include "jobs.cuh"

namespace bench {

std::vector<Workload> operator_workloads() {
  using std::uint16_t, std::uint32_t, std::uint64_t, std::uint8_t;
  const auto wide = [](Workload workload) {
    workload.largest = 26;
    return workload;
  };
  return {
      workload("in order: add u8", Reduce<uint8_t, Add>{}),
      workload("in order: add u16", Reduce<uint16_t, Add>{}),
      workload("in order: add f32", Reduce<float, Add>{}, {20, 28}),
      workload("in order: add u64", Reduce<uint64_t, Add>{}),
      workload("in order: add 3 x u8", Reduce<Parts<uint8_t, 3>, Add>{}),
      workload("in order: add 3 x u16", Reduce<Parts<uint16_t, 3>, Add>{}),
      workload("in order: add 7 x u8", Reduce<Parts<uint8_t, 7>, Add>{}),
      workload("in order: add 3 x u32", Reduce<Parts<uint32_t, 3>, Add>{}),
      workload("in order: add 15 x u8", Reduce<Parts<uint8_t, 15>, Add>{}),
      wide(workload("in order: add 5 x u32", Reduce<Parts<uint32_t, 5>, Add>{})),
      wide(workload("in order: add 9 x u32", Reduce<Parts<uint32_t, 9>, Add>{})),
      wide(workload("in order: add 16 x u32", Reduce<Parts<uint32_t, 16>, Add>{})),
      workload("in order: 2x2 matrix", Reduce<Matrix, Multiply>{}, {26}),
      workload("in order: mulmod u64", Reduce<uint64_t, MultiplyModPrime>{1}, {26}),
      workload("in order: logaddexp f64", Reduce<double, LogAddExp>{}),
      workload("commutative: add 3 x u8", Reduce<Parts<uint8_t, 3>, Add, true>{}),
      workload("commutative: add 3 x u32", Reduce<Parts<uint32_t, 3>, Add, true>{}),
      workload("commutative: add 4 x u32", Reduce<Parts<uint32_t, 4>, Add, true>{}),
      wide(workload("commutative: add 16 x u32", Reduce<Parts<uint32_t, 16>, Add, true>{})),
      workload("commutative: mulmod u64", Reduce<uint64_t, MultiplyModPrime, true>{1}),
      workload("commutative: logaddexp f64", Reduce<double, LogAddExp, true>{}),
  };
}

}  // namespace bench
