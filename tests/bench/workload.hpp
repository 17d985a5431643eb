// A workload is one job, such as a sum of floats, that can be measured at any size.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace bench {

// Times are in microseconds.
struct Measurement {
  double strata;
  double cub;
  double copy;  // A device copy of the input, which moves twice its bytes.
  bool strata_right;
  bool cub_right;  // CUB reorders the items, so it can be wrong if the operator does not commute.
};

struct Workload {
  std::string name;
  std::vector<int> headline_sizes;  // As powers of two. The others are measured only in a sweep.
  std::function<std::vector<Measurement>(const std::vector<std::uint64_t>& sizes)> measure;
  bool is_swept = true;
  int largest = 30;  // The power of two at which a sweep stops.
};

std::vector<Workload> sum_workloads();
std::vector<Workload> extrema_workloads();
std::vector<Workload> operator_workloads();
std::vector<Workload> policy_workloads();
std::vector<Workload> ladder_workloads();
std::vector<Workload> offset_workloads();
std::vector<Workload> scan_workloads();
std::vector<Workload> select_workloads();
std::vector<Workload> segment_workloads();
std::vector<Workload> sort_workloads();
std::vector<Workload> transform_workloads();
std::vector<Workload> search_workloads();
std::vector<Workload> c_api_workloads();
std::vector<Workload> blocking_workloads();
std::vector<Workload> block_workloads();

}  // namespace bench
