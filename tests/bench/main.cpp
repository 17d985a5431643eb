// Time Strata beside CUB and a device copy, check every result, and write a table and JSON.
#include <cmath>
#include <cstdio>
#include <cxxopts.hpp>
#include <fstream>
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>
#include <random>

#include <strata/error.hpp>
#include <strata/gpu.hpp>

#include "timer.cuh"
#include "workload.hpp"

namespace {

using bench::Measurement;
using bench::Workload;

// A sweep takes every power of two, and between each two a size that fills no tile exactly.
std::vector<std::uint64_t> sizes_of(const Workload& workload, bool sweep, int largest) {
  std::vector<std::uint64_t> sizes;
  for (int exponent = 0; exponent <= std::min(largest, workload.largest); ++exponent) {
    const std::uint64_t power = std::uint64_t{1} << exponent;
    if (sweep && exponent > 2) sizes.push_back((power * 7 / 10) | 1);
    if (sweep || std::ranges::count(workload.headline_sizes, exponent) > 0) sizes.push_back(power);
  }
  return sizes;
}

// One size from each of `count` equal parts of the exponents.
std::vector<std::uint64_t> random_sizes(const Workload& workload, int count, int largest,
                                        std::mt19937& random) {
  std::vector<std::uint64_t> sizes;
  for (int part = 0; part < count && workload.is_swept; ++part) {
    const double along = (part + std::uniform_real_distribution<double>()(random)) / count;
    sizes.push_back(
        static_cast<std::uint64_t>(std::exp2(along * std::min(largest, workload.largest))));
  }
  return sizes;
}

bench::Timing timing_named(const std::string& name) {
  using enum bench::Timing;
  const std::map<std::string, bench::Timing> timings{
      {"cold", cold}, {"warm", warm}, {"graph", graph}, {"host", host}, {"waited", waited}};
  if (!timings.contains(name)) throw std::runtime_error("--timing has no choice '" + name + "'");
  return timings.at(name);
}

void print_row(const std::string& name, std::uint64_t n, const Measurement& m) {
  const char* const remark = !m.strata_right ? "STRATA IS WRONG"
                             : !m.cub_right  ? "CUB is wrong"
                                             : "";
  std::printf("%-38s %10llu %10.2f %10.2f %10.2f %7.2fx  %s\n", name.c_str(),
              static_cast<unsigned long long>(n), m.strata, m.cub, m.copy, m.cub / m.strata,
              remark);
}

int run(const cxxopts::ParseResult& options) {
  // The costly operators come last, since they can leave the GPU hot and its clock lowered.
  std::vector<Workload> workloads;
  for (const auto& group :
       {bench::sum_workloads(), bench::extrema_workloads(), bench::offset_workloads(),
        bench::policy_workloads(), bench::ladder_workloads(), bench::segment_workloads(),
        bench::select_workloads(), bench::scan_workloads(), bench::transform_workloads(),
        bench::search_workloads(), bench::sort_workloads(), bench::c_api_workloads(),
        bench::blocking_workloads(), bench::block_workloads(), bench::operator_workloads()}) {
    std::ranges::copy_if(group, std::back_inserter(workloads), [&](const Workload& workload) {
      return workload.name.find(options["filter"].as<std::string>()) != std::string::npos;
    });
  }
  const int largest = options["largest"].as<int>();
  if (largest < 0 || largest > 30) throw std::runtime_error("--largest must be from 0 to 30");
  bench::Timer::usual = timing_named(options["timing"].as<std::string>());
  const int drawn = options["random"].as<int>();
  std::mt19937 random(options["seed"].as<unsigned>());

  const strata::Gpu gpu = strata::current_gpu();
  std::printf("On %s. Times in microseconds.\n%-38s %10s %10s %10s %10s %8s\n", gpu.name,
              "workload", "items", "Strata", "CUB", "copy", "speed-up");

  nlohmann::ordered_json rows;
  bool right = true;
  for (const Workload& workload : workloads) {
    const std::vector<std::uint64_t> sizes =
        drawn > 0 ? random_sizes(workload, drawn, largest, random)
                  : sizes_of(workload, options["sweep"].as<bool>() && workload.is_swept, largest);
    if (sizes.empty()) continue;
    const std::vector<Measurement> measurements = workload.measure(sizes);
    for (size_t i = 0; i < sizes.size(); ++i) {
      const Measurement& m = measurements[i];
      print_row(workload.name, sizes[i], m);
      rows.push_back({{"workload", workload.name},
                      {"items", sizes[i]},
                      {"strata_us", m.strata},
                      {"cub_us", m.cub},
                      {"copy_us", m.copy},
                      {"strata_right", m.strata_right},
                      {"cub_right", m.cub_right}});
      right = right && m.strata_right;
    }
  }
  if (rows.empty())
    throw std::runtime_error("no row matches; most workloads run only with --sweep");

  const auto path = options["json"].as<std::string>();
  std::ofstream file(path);
  file << nlohmann::ordered_json{{"gpu", gpu.name}, {"cuda", CUDART_VERSION}, {"rows", rows}}
       << '\n';
  if (!file.flush()) throw std::runtime_error("cannot write " + path);
  std::printf("Wrote %s\n", path.c_str());
  return right ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) try {
  cxxopts::Options parser("strata bench", "Time Strata beside CUB and a device copy.");
  parser.add_options()  //
      ("filter", "Only workloads whose names contain this",
       cxxopts::value<std::string>()->default_value(""))                     //
      ("sweep", "Every workload at every size, not just the headline rows")  //
      ("random", "Every workload at this many sizes, drawn at random",
       cxxopts::value<int>()->default_value("0"))                                            //
      ("seed", "What those are drawn from", cxxopts::value<unsigned>()->default_value("1"))  //
      ("timing",
       "The GPU's time from a cold or a warm cache, or in a graph; or the host's, to enqueue or "
       "until it has waited",
       cxxopts::value<std::string>()->default_value("cold"), "cold|warm|graph|host|waited")  //
      ("largest", "Stop at 2 to this power of items",
       cxxopts::value<int>()->default_value("30"))  //
      ("json", "Where to write the results",
       cxxopts::value<std::string>()->default_value("bench.json"))  //
      ("help", "Print this");
  parser.parse_positional("filter");
  parser.positional_help("[FILTER]").show_positional_help();

  const cxxopts::ParseResult options = parser.parse(argc, argv);
  if (options.count("help") == 0) return run(options);
  std::cout << parser.help();
  return 0;
} catch (const std::exception& error) {
  std::cerr << "strata bench: " << error.what() << '\n';
  return 2;
}
