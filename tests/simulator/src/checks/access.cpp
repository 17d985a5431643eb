#include "checks/access.hpp"

#include <algorithm>

#include "checks/report.hpp"
#include "execution/block.hpp"
#include "profile/recorder.hpp"
#include "settings.hpp"
#include "text.hpp"

namespace strata::simulator {
namespace {

bool is_near_null(const void* address) {
  return reinterpret_cast<size_t>(address) < size_t{1} << 22;
}

[[noreturn]] void report_access(const DeviceCall& call, const Access& access,
                                const std::string& fault, const std::string& where,
                                const char* remedy) {
  Report(fault, call.thread.block->launch)
      .show(text(who(call.thread), ' ', verb_for(access.kind), ' ', where, ':'), call.site())
      .say(remedy)
      .end_run();
}

// The array that `address` is in or has overrun, or null.
Region* region_near(Block& block, const void* address) {
  if (is_in_arena(address)) return allocation_near(address);
  if (Region* const shared = block.shared.near(address)) return shared;
  if (is_in_program(address)) return variable_at(address);
  return nullptr;
}

// Memory in no array may still be the kernel's to read: its arguments, or a constant of the
// program.
bool is_free_to_read(const Launch& launch, const void* address) {
  const size_t in_closure =
      reinterpret_cast<size_t>(address) - reinterpret_cast<size_t>(launch.kernel.closure);
  return in_closure < launch.kernel.closure_bytes || is_in_program(address) ||
         is_in_shared(address);
}

[[noreturn]] void report_stray(const DeviceCall& call, const Access& access) {
  const std::string where = text("address ", access.address);
  if (is_near_null(access.address)) {
    report_access(call, access, "a kernel uses a null pointer", where,
                  "Was the array allocated, and did that succeed?");
  }
  if (is_in_arena(access.address)) {
    report_access(call, access, "an access far outside every array", where, "Check the index.");
  }
  report_access(
      call, access, "a kernel touches memory that is not the device's", where,
      "A pointer to host memory is of no use to a kernel: allocate with cudaMalloc, and copy "
      "with cudaMemcpy. If this is a device pointer, its index is far out of range.");
}

[[noreturn]] void report_outside(const DeviceCall& call, const Access& access,
                                 const Region& region) {
  // So far away, the nearest array may well not be the one that was meant.
  constexpr std::ptrdiff_t near_bytes = 64 << 10;
  const auto offset = static_cast<std::ptrdiff_t>(region.offset_of(access.address));
  const bool is_shared = region.space == Space::shared;
  if (!is_shared && (offset < -near_bytes ||
                     offset - near_bytes > 2 * static_cast<std::ptrdiff_t>(region.bytes))) {
    report_stray(call, access);
  }
  report_access(
      call, access,
      text("an access ", offset < 0 ? "before the start" : "past the end", " of a ",
           is_shared ? "shared" : "global", " array"),
      region.part(access.address, access.bytes),
      is_shared && region.symbol == nullptr
          ? "Check the index, and the launch's third argument, which is in bytes."
          : "Check the index and the size. A thread that has no item must not touch one.");
}

void check_within(const DeviceCall& call, const Access& access, const Region& region) {
  const auto report = [&](const char* fault, const char* remedy) __attribute__((cold, noinline)) {
    report_access(call, access, fault, region.part(access.address, access.bytes), remedy);
  };
  if (!region.contains(access.address, access.bytes)) report_outside(call, access, region);
  if (region.freed) report("a kernel uses freed memory", "Call cudaFree only after its last use.");
  if (!region.has_device_address &&
      std::ranges::count(call.thread.block->launch.passed_variables, &region) > 0) {
    report("a kernel touches memory that is not the device's",
           "The launch passed the host's address of this variable. If it is the host's, copy it to "
           "memory from "
           "cudaMalloc. If it is __device__ or __constant__, use it by name, or pass what "
           "cudaGetSymbolAddress gives.");
  }
  const size_t alignment =
      std::min(access.word_bytes, call.thread.block->launch.kernel.known_alignment);
  if (alignment >= 8 && reinterpret_cast<size_t>(access.address) % alignment != 0) {
    report("a misaligned access", misalignment_remedy);
  }
  if (region.space == Space::constant && writes(access.kind)) {
    report("a kernel writes constant memory", "Only the host may, with cudaMemcpyToSymbol.");
  }
}

void check_initialised(const DeviceCall& call, const Access& access, const Region& region) {
  if (!region.is_unwritten(access.address, access.bytes)) return;
  const bool is_shared = region.space == Space::shared;

  // The others run first. If one of them writes here, the fault is a race, and both lines can be
  // shown.
  Block& block = *call.thread.block;
  block.pause(call.thread, Thread::State::paused);
  for (int naps = is_shared ? 0 : 4; naps > 0; --naps) block.sleep(call.thread);
  report_access(
      call, access, text("a read of uninitialised ", is_shared ? "shared" : "device", " memory"),
      region.part(access.address, access.bytes) + ", which nothing has written yet",
      is_shared ? "Shared memory starts as junk in every block. If another thread is to write "
                  "this first, a __syncthreads() must stand between the two."
                : "New memory holds junk. Fill all of it with cudaMemset, cudaMemcpy or a "
                  "kernel; their sizes are in bytes. If another block is to write this first, "
                  "nothing makes it do so.");
}

// A compiler would know how much a kernel declares. Here only what it touches is known.
void check_shared_size(const DeviceCall& call, const Access& access) {
  const Launch& launch = call.thread.block->launch;
  const size_t fixed = call.thread.block->shared.static_bytes;
  const size_t total = fixed + launch.config.dynamicSmemBytes;
  if (total <= default_shared_bytes) return;
  if (fixed <= default_shared_bytes && total <= max_shared_bytes && opted_in_bytes(launch.kernel))
    return;
  report_access(call, access, "a launch is beyond the GPU's limits",
                text("shared memory, of which its block now has ", total, " bytes"),
                "A block may have 49152. With cudaFuncSetAttribute, dynamic shared memory can take "
                "that to 232448.");
}

}  // namespace

std::vector<const Region*> variables_passed_to(const Kernel& kernel) {
  std::vector<const Region*> variables;
  for (const void* word : std::span(static_cast<const void* const*>(kernel.closure),
                                    kernel.closure_bytes / sizeof(void*))) {
    const Region* const variable = is_in_program(word) ? variable_at(word) : nullptr;
    if (variable != nullptr && !variable->has_device_address && !memories_are_mixed())
      variables.push_back(variable);
  }
  return variables;
}

void observe(const DeviceCall& call, const Access& access, bool is_update) {
  static auto& host_memory = *new Region{.bytes = SIZE_MAX, .owner = Owner::both};
  Block& block = *call.thread.block;
  Launch& launch = block.launch;
  if (!launch.checking && !block.recorder) return;

  const size_t shared_before = block.shared.static_bytes;
  Region* region = region_near(block, access.address);
  if (region == nullptr) {
    if (is_free_to_read(launch, access.address)) return;
    const bool is_lost = is_near_null(access.address) || is_in_arena(access.address);
    if (launch.checking && (is_lost || !memories_are_mixed())) report_stray(call, access);
    region = &host_memory;
  }

  const Site site = call.site();
  if (block.recorder) block.recorder->add_access(call.thread, site, access, *region, is_update);
  if (!launch.checking) return;

  check_within(call, access, *region);
  if (block.shared.static_bytes != shared_before) check_shared_size(call, access);
  if (region->space == Space::constant) return;
  launch.races.check(call.thread, site, access.kind, *region,
                     static_cast<const char*>(access.address), access.bytes);
  if (is_update || !writes(access.kind)) check_initialised(call, access, *region);
  if (!writes(access.kind)) return;
  region->mark_written(access.address, access.bytes);
  if (region->owner == Owner::both) note_device_write(*region, access.address, access.bytes);
}

}  // namespace strata::simulator
