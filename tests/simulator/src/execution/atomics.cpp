#include "execution/atomics.hpp"

#include <cstring>

#include <strata/simulator/atomic_functions.hpp>

#include "checks/report.hpp"
#include "execution/block.hpp"
#include "text.hpp"

namespace strata::simulator {
namespace {

// A thread whose atomics change nothing may be spinning, and must let the others run.
void note_poll(Thread& thread, const void* address) {
  constexpr unsigned polls_a_sleep = 32;
  thread.block->watch.note_poll(address);
  if (++thread.polls % polls_a_sleep == 0) thread.block->sleep(thread);
}

void note_change(Thread& thread, const void* address) {
  thread.polls = 0;
  if (is_in_shared(address)) return thread.block->watch.note_change(address);
  for (Block* const block : thread.block->launch.blocks) block->watch.note_change(address);
}

}  // namespace

void before_atomic(const DeviceCall& call, const Access& access, bool is_update, bool acquires) {
  Block& block = *call.thread.block;
  if (access.kind == Kind::atomic_write && !is_in_shared(access.address)) block.yield(call.thread);
  if (block.launch.checking) order_at_atomic(call.thread, access.address, access.kind, acquires);
  observe(call, access, is_update);
}

void after_atomic(const DeviceCall& call, const void* address, bool has_changed) {
  if (!has_changed) return note_poll(call.thread, address);
  note_change(call.thread, address);
  if (!is_in_shared(address)) call.thread.block->yield(call.thread);
}

// To a GPU, a volatile access is a relaxed atomic one. But a volatile write to shared memory with
// no fence before it is no flag: it is code that takes a warp to run in step, and so is checked as
// plain.
void observe_volatile(const DeviceCall& call, Access access) {
  Thread& thread = call.thread;
  if (access.kind == Kind::atomic_read) {
    note_poll(thread, access.address);
  } else {
    note_change(thread, access.address);
    const bool has_fenced = thread.clock.fence || thread.clock.released != nullptr;
    if (!has_fenced && is_in_shared(access.address)) access.kind = Kind::write;
  }
  if (thread.block->launch.checking && access.kind != Kind::write) {
    order_at_atomic(thread, access.address, access.kind);
  }
  observe(call, access);
}

void update_atomically(void* address, size_t bytes, void* old, Update update, const void* closure) {
  const DeviceCall call(__builtin_return_address(0));
  if (call.thread.block->launch.checking &&
      (is_private(call.thread, address) || reinterpret_cast<size_t>(address) % bytes != 0)) {
    Report("an atomic on a local variable, or at a misaligned address", call.thread.block->launch)
        .show(who(call.thread) + " makes it:", call.site())
        .say("An atomic needs global or shared memory, at a multiple of its size.")
        .end_run();
  }
  before_atomic(call, {address, bytes, Kind::atomic_write, bytes}, true);
  alignas(8) char value[8];
  copy_unchecked(old, address, bytes);
  update(closure, copy_unchecked(value, address, bytes));
  copy_unchecked(address, value, bytes);
  after_atomic(call, address, std::memcmp(old, value, bytes) != 0);
}

}  // namespace strata::simulator
