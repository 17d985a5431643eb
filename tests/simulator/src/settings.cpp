#include "settings.hpp"

#include <atomic>
#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <string_view>

#include <strata/simulator/checks.hpp>
#include <strata/simulator/schedule.hpp>

namespace strata::simulator {
namespace {

[[noreturn]] void reject(const char* variable, const char* expected) {
  std::fprintf(stderr, "strata simulator: %s is '%s', but must be %s\n", variable,
               std::getenv(variable), expected);
  std::fflush(nullptr);
  std::_Exit(2);
}

Order order_from(const char* variable) {
  const char* const text = std::getenv(variable);
  if (text == nullptr) return Schedule{}.order;
  for (const Order order : {Order::random, Order::reverse, Order::one_resident, Order::starved}) {
    if (std::string_view(text) == name_of(order)) return order;
  }
  reject(variable, "random, reverse, one_resident or starved");
}

std::uint64_t number_from(const char* variable, std::uint64_t number) {
  const char* const text = std::getenv(variable);
  if (text == nullptr) return number;
  const auto [end, error] = std::from_chars(text, text + std::string_view(text).size(), number);
  if (error != std::errc{} || *end != '\0') reject(variable, "a whole number");
  return number;
}

bool switch_from(const char* variable, bool otherwise) {
  const char* const text = std::getenv(variable);
  if (text == nullptr) return otherwise;
  if (std::string_view(text) != "on" && std::string_view(text) != "off")
    reject(variable, "on or off");
  return std::string_view(text) == "on";
}

std::mutex schedule_mutex;

Schedule& chosen_schedule() {
  static Schedule chosen{order_from("STRATA_SCHEDULE"),
                         number_from("STRATA_SEED", Schedule{}.seed)};
  return chosen;
}

std::atomic<bool>& checks_switch() {
  static std::atomic<bool> on = switch_from("STRATA_CHECKS", true);
  return on;
}

std::atomic<bool>& strict_switch() {
  static std::atomic<bool> on = switch_from("STRATA_STRICT", false);
  return on;
}

std::atomic<bool> mixed = false;

}  // namespace

const Settings& settings() {
  static const Settings chosen{
      number_from("STRATA_PATIENCE", Settings{}.patience), switch_from("STRATA_COUNTERS", false),
      std::getenv("STRATA_TRACE_FILE"), number_from("STRATA_TRACE_BLOCK", 0)};
  if (chosen.patience == 0) reject("STRATA_PATIENCE", "at least 1");
  return chosen;
}

const char* name_of(Order order) {
  constexpr const char* names[] = {"random", "reverse", "one_resident", "starved"};
  return names[static_cast<int>(order)];
}

Schedule schedule() {
  const std::scoped_lock lock(schedule_mutex);
  return chosen_schedule();
}

void set_schedule(Schedule schedule) {
  const std::scoped_lock lock(schedule_mutex);
  chosen_schedule() = schedule;
}

bool checks() { return checks_switch(); }
void set_checks(bool on) { checks_switch() = on; }

bool is_strict() { return strict_switch(); }
void set_strict(bool on) { strict_switch() = on; }

bool mix_host_and_device_memory() { return mixed = true; }
bool memories_are_mixed() { return mixed; }

}  // namespace strata::simulator
