// What CUDA's barriers, collectives and fences call. Each notes where it was called from.
#include <strata/simulator/block_functions.hpp>
#include <strata/simulator/warp_functions.hpp>

#include "checks/report.hpp"
#include "execution/block.hpp"
#include "execution/warp.hpp"
#include "profile/recorder.hpp"

namespace strata::simulator {

void DeviceCall::report_host_caller() {
  Report("host code calls a function that only a kernel can")
      .show("The host calls it here:", host_stack())
      .say("A kernel runs only if it is launched, as in kernel<<<blocks, threads>>>(arguments).")
      .end_run();
}

int barrier(bool vote, int line) {
  const DeviceCall call(__builtin_return_address(0));
  Thread& thread = call.thread;
  thread.meeting = {.site = call.site(), .line = line};
  record(thread, {.site = thread.meeting.site, .action = Action::barrier});
  return thread.block->barrier(thread, vote);
}

std::int64_t meet(Collective collective, unsigned mask, std::int64_t bits, int source) {
  const DeviceCall call(__builtin_return_address(0));
  Thread& thread = call.thread;
  thread.meeting = {.site = call.site(), .collective = collective, .mask = mask};
  thread.brought = bits;
  thread.source = source;
  const Action action = collective == Collective::syncwarp ? Action::compute : Action::shuffle;
  record(thread, {.site = thread.meeting.site, .action = action});
  join_collective(thread);
  return thread.received;
}

unsigned active_lanes() {
  const DeviceCall call(__builtin_return_address(0));
  call.thread.meeting = {.site = call.site()};
  call.thread.block->pause(call.thread, Thread::State::asking_mask);
  return static_cast<unsigned>(call.thread.received);
}

void fence(Scope scope) {
  const DeviceCall call(__builtin_return_address(0));
  if (scope == Scope::device) order_at_acquire(call.thread);
  order_at_release(call.thread, scope);
  call.thread.block->yield(call.thread);
}

void sleep() {
  const DeviceCall call(__builtin_return_address(0));
  call.thread.block->sleep(call.thread);
}

void trap() {
  const DeviceCall call(__builtin_return_address(0));
  Report("a thread calls __trap", call.thread.block->launch)
      .show(who(call.thread) + " calls it:", call.site())
      .end_run();
}

}  // namespace strata::simulator
