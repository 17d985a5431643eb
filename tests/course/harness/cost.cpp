#include "course/cost.hpp"

#include "course/expect.hpp"

#ifdef STRATA_SIMULATOR
#include <algorithm>
#include <filesystem>
#include <functional>
#include <map>
#include <numeric>

#include <strata/simulator/profile.hpp>
#include <strata/simulator/schedule.hpp>

namespace course {
namespace sim = strata::simulator;
namespace {

struct Field {
  const char* name;
  std::uint64_t sim::Counters::* count;
};

// In the order of `Counter`.
constexpr Field fields[] = {
    {"requests to global memory", &sim::Counters::global_requests},
    {"sectors loaded", &sim::Counters::load_sectors},
    {"sectors stored", &sim::Counters::store_sectors},
    {"bytes of global memory asked for", &sim::Counters::bytes},
    {"requests to shared memory", &sim::Counters::shared_requests},
    {"bank conflicts", &sim::Counters::bank_conflicts},
    {"barriers (one for each warp at a __syncthreads)", &sim::Counters::barriers},
    {"shuffles and votes (one for each warp)", &sim::Counters::shuffles},
    {"atomics (one for each thread)", &sim::Counters::atomics},
};

// The grader puts the student's files beside the program.
bool is_students(const std::string& place) {
  static const std::string folder =
      std::filesystem::canonical("/proc/self/exe").replace_filename("include/");
  return place.starts_with(folder);
}

}  // namespace

struct Cost::Profiles {
  // The few lines for which `count_of(counters)` is greatest.
  template <class CountOf>
  std::string dearest_lines(CountOf count_of) const {
    std::multimap<std::uint64_t, std::string, std::greater<>> dearest;
    for (const auto& [place, counters] : by_place) {
      if (const auto count = std::invoke(count_of, counters); count > 0)
        dearest.emplace(count, place);
    }
    std::string lines;
    int shown = 0;
    for (const auto& [number, place] : dearest) {
      if (shown++ < 4) lines += text("  ", number, " at ", place, "\n");
    }
    return lines;
  }

  sim::Counters total;
  std::map<std::string, sim::Counters> by_place;
  sim::LaunchProfile last{};
};

Cost::Cost(Action launches) : profiles_(std::make_unique<Profiles>()) {
  const sim::Schedule before = sim::schedule();
  sim::set_schedule({sim::Order::one_resident, before.seed});
  for (const sim::LaunchProfile& launch : sim::profile([&] { run(launches); })) {
    for (const auto& [places, counters] : launch.paths) {
      const std::string place = places.empty() ? "an unknown line" : places[0];
      if (place.find("course/items.cuh") != std::string::npos) continue;  // The drivers' `meet`.
      const auto own = std::ranges::find_if(places, is_students);
      profiles_->by_place[own != places.end() ? *own : place] += counters;
      profiles_->total += counters;
    }
    profiles_->last = launch;
  }
  sim::set_schedule(before);
}

void Cost::expect_parallel(std::uint64_t most, Steps kind) const {
  const bool has_shuffles = kind == Steps::requests_and_shuffles;
  const auto steps_of = [&](const sim::Counters& counters) {
    return counters.global_requests + counters.shared_requests +
           (has_shuffles ? counters.shuffles : 0);
  };
  const std::uint64_t steps = steps_of(profiles_->total);
  if (steps <= most) return;
  end_check(
      Verdict::serial,
      text("It takes ", steps, has_shuffles ? " requests and shuffles" : " requests", ", and over ",
           most, " is no better than one thread.\n", profiles_->dearest_lines(steps_of),
           "Is that work left to one thread, or repeated by all?"));
}

void Cost::expect_at_most(Counter counter, std::uint64_t most, const std::string& advice) const {
  const auto [name, count] = fields[static_cast<int>(counter)];
  if (profiles_->total.*count <= most) return;
  end_check(Verdict::failed,
            text("Too many ", name, ": ", profiles_->total.*count, ", and the budget is ", most,
                 ".\n", profiles_->dearest_lines(count), advice));
}

void Cost::expect_balance(Among among, int percent, const std::string& advice) const {
  const bool is_sms = among == Among::sms;
  const auto& work = is_sms ? profiles_->last.sm_work : profiles_->last.warp_work;
  const std::uint64_t total = std::accumulate(work.begin(), work.end(), std::uint64_t{0});
  expect(total > 0, "Nothing was launched.");
  const std::uint64_t busiest = 100 * std::ranges::max(work) * work.size() / total;
  expect(busiest <= 100U + percent, "The busiest ", is_sms ? "SM" : "warp", " has ", busiest - 100,
         "% more work than the mean, and the budget is ", percent, "%.\n", advice);
}

}  // namespace course
#else
namespace course {

struct Cost::Profiles {};

Cost::Cost(Action launches) { run(launches); }
void Cost::expect_parallel(std::uint64_t /*most*/, Steps /*kind*/) const {}
void Cost::expect_at_most(Counter /*counter*/, std::uint64_t /*most*/,
                          const std::string& /*advice*/) const {}
void Cost::expect_balance(Among /*among*/, int /*percent*/, const std::string& /*advice*/) const {}

}  // namespace course
#endif

course::Cost::~Cost() = default;
