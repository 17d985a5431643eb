// program RECORD CASE SEED check|time SIZE...
//
// Runs one case on each size. The grader believes only the file RECORD, which a student's code has
// no way to write. Its lines are the state, the size, and then any text. It is kept up to date, so
// that it tells of a crash too.
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <fstream>
#include <functional>
#include <map>
#include <random>

#include "course/expect.hpp"
#include "harness.cuh"

#ifdef STRATA_SIMULATOR
#include <strata/simulator/checks.hpp>
#include <strata/simulator/schedule.hpp>
#endif

namespace course {
namespace {

struct Session {
  std::map<std::string, std::function<void(std::int64_t)>> cases;
  std::string record;
  bool is_timed = false;
  std::int64_t size = 0;
  std::string trial;
  std::string schedule;
  std::mt19937_64 random;
  float microseconds = 0;
};

Session& session() {
  static Session only;
  return only;
}

void record(const char* state, const std::string& detail = "") {
  const Session& now = session();
  std::ofstream(now.record) << state << '\n'
                            << now.size << '\n'
                            << now.trial << '\n'
                            << now.schedule << detail;
}

float median_microseconds(Action launches) {
  cudaEvent_t start = nullptr;
  cudaEvent_t stop = nullptr;
  harness::check(cudaEventCreate(&start));
  harness::check(cudaEventCreate(&stop));
  std::vector<float> milliseconds(9);
  for (float& each : milliseconds) {
    harness::check(cudaEventRecord(start));
    launches();
    harness::check(cudaEventRecord(stop));
    harness::check(cudaEventSynchronize(stop));
    harness::check(cudaEventElapsedTime(&each, start, stop));
  }
  std::ranges::sort(milliseconds);
  return 1000 * milliseconds[milliseconds.size() / 2];
}

void run_case(const std::string& name, std::uint64_t seed, std::int64_t size) {
  Session& now = session();
  now.size = size;
  now.random.seed(seed * 0x9e3779b97f4a7c15 + size);
  set_trial("");
  expect(now.cases.contains(name), "The checks have no case named ", name, ".");
  try {
    now.cases[name](size);
  } catch (const std::exception& error) {
    end_check(Verdict::failed, text("It throws: ", error.what()));
  }
}

}  // namespace

Case::Case(const char* name, void (*run)(int)) { session().cases.emplace(name, run); }
Case::Case(const char* name, void (*run)(std::int64_t)) { session().cases.emplace(name, run); }

// The standard's distributions differ between libraries, and marks must not.
std::int64_t random_number(std::int64_t least, std::int64_t most) {
  return least + static_cast<std::int64_t>(session().random() % (most - least + std::uint64_t{1}));
}

// What the student printed for earlier trials is dropped, if it went to a file.
void set_trial(const std::string& text) {
  session().trial = text;
  record("running");
  if (ftruncate(STDOUT_FILENO, 0) == 0) lseek(STDOUT_FILENO, 0, SEEK_SET);
}

void end_check(Verdict verdict, const std::string& why) {
  record(verdict == Verdict::serial ? "serial" : "failed", why);
  std::_Exit(1);
}

void run(Action launches) {
  launches();
  harness::check(cudaGetLastError());
  harness::check(cudaDeviceSynchronize());
  if (session().is_timed) session().microseconds = median_microseconds(launches);
}

#ifdef STRATA_SIMULATOR

using strata::simulator::Order;

static void under(Order order, Action test) {
  namespace sim = strata::simulator;
  const sim::Schedule before = sim::schedule();
  sim::set_schedule({order, before.seed});
  session().schedule = text("The blocks run under the schedule \"", sim::name_of(order), "\".\n");
  record("running");
  test();
  session().schedule = "";
  sim::set_schedule(before);
}

void under_every_schedule(Action test) {
  for (const Order order : {Order::one_resident, Order::random, Order::reverse, Order::starved})
    under(order, test);
}

void with_few_waits(Action test) { under(Order::reverse, test); }

void check_strictly() { strata::simulator::set_strict(true); }

#else

void under_every_schedule(Action test) {
  for (int i = 0; i < 4; ++i) test();
}

void with_few_waits(Action test) { test(); }

void check_strictly() {}

#endif

}  // namespace course

int main(int count, char** arguments) {
  if (count < 6) return 2;
  std::setvbuf(stdout, nullptr, _IONBF, 0);  // A crash must not lose what was printed.
  course::session().record = arguments[1];
  course::session().is_timed = std::string(arguments[4]) == "time";
  for (int i = 5; i < count; ++i)
    course::run_case(arguments[2], std::stoull(arguments[3]), std::stoll(arguments[i]));
  course::session().trial = std::to_string(course::session().microseconds);
  course::record("passed");
}
