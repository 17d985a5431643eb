#include "profile/profiler.hpp"

#include <cstdio>
#include <map>
#include <set>

#include "profile/timeline.hpp"
#include "runtime/device.hpp"
#include "settings.hpp"
#include "source/lines.hpp"
#include "text.hpp"

namespace strata::simulator {
namespace {

thread_local std::vector<LaunchProfile>* collected = nullptr;

std::vector<LineCounters> by_line(const std::unordered_map<Site, Counters>& by_site) {
  CallStack all;
  for (const auto& [site, counters] : by_site)
    std::ranges::copy(stack_of(site), std::back_inserter(all));
  look_up(all);

  std::map<SourceLine, Counters> sums;
  for (const auto& [site, counters] : by_site) sums[line_of(stack_of(site))] += counters;
  std::vector<LineCounters> lines;
  lines.reserve(sums.size());
  for (const auto& [line, counters] : sums) lines.push_back({line.file, line.number, counters});
  return lines;
}

// `by_line` has looked the sites up.
std::vector<PathCounters> by_path(const std::unordered_map<Site, Counters>& by_site) {
  std::map<std::vector<SourceLine>, Counters> sums;
  for (const auto& [site, counters] : by_site) sums[lines_of(stack_of(site))] += counters;
  std::vector<PathCounters> paths;
  paths.reserve(sums.size());
  for (const auto& [lines, counters] : sums) {
    PathCounters& path = paths.emplace_back(PathCounters{{}, counters});
    for (const SourceLine& line : lines) path.places.push_back(line.place());
  }
  return paths;
}

// A loop of launches would bury everything else, so each kernel gets only so many tables, and none
// twice.
void print_unless_repeated(const LaunchProfile& profile) {
  constexpr size_t max_tables = 8;
  static auto& tables_by_kernel = *new std::map<std::string, std::set<std::string>>;
  std::set<std::string>& tables = tables_by_kernel[profile.kernel];
  std::string table = text(profile);
  if (tables.size() > max_tables || !tables.insert(table).second) return;
  if (tables.size() > max_tables)
    table = text("Further launches of ", profile.kernel, " are not shown.\n");
  std::fflush(stdout);
  std::fprintf(stderr, "\n%s\n", table.c_str());
}

}  // namespace

std::unique_ptr<Profiler> Profiler::start_if_wanted(const Launch& launch) {
  std::unique_ptr<Trace> trace = Trace::start_if_wanted(launch);
  if (trace == nullptr && collected == nullptr && !settings().print_counters) return nullptr;
  auto profiler = std::make_unique<Profiler>(launch);
  profiler->trace_ = std::move(trace);
  return profiler;
}

Profiler::Profiler(const Launch& launch)
    : launch_(launch),
      block_work_(volume(launch.config.gridDim)),
      warp_work_((volume(launch.config.blockDim) + warpSize - 1) / warpSize) {}

void Profiler::count(std::uint64_t block, const Request& request) {
  const Counters cost = cost_of(request);
  by_site_[request.first().site] += cost;
  block_work_[block] += cost.work;
  warp_work_[request.warp] += cost.work;
  if (trace_) trace_->add(block, request, cost);
}

void Profiler::finish() {
  const cudaLaunchConfig_t& config = launch_.config;
  LaunchProfile profile{name_of(launch_.kernel),
                        config.gridDim,
                        config.blockDim,
                        {},
                        by_line(by_site_),
                        by_path(by_site_),
                        lay_out(block_work_, resident_blocks(config)),
                        std::vector<std::uint64_t>(sm_count),
                        warp_work_};
  for (const LineCounters& line : profile.lines) profile.total += line.counters;
  for (const BlockRun& run : profile.timeline) profile.sm_work[run.sm] += run.work;

  if (trace_) trace_->write(profile);
  if (settings().print_counters) print_unless_repeated(profile);
  if (collected != nullptr) collected->push_back(std::move(profile));
}

std::vector<LaunchProfile> profile(const std::function<void()>& launches) {
  std::vector<LaunchProfile> profiles;
  const auto restore = [outer = collected](auto* /*inner*/) { collected = outer; };
  const std::unique_ptr<std::vector<LaunchProfile>, decltype(restore)> guard(&profiles, restore);
  collected = &profiles;
  launches();
  return profiles;
}

}  // namespace strata::simulator
