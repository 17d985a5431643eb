#include <nvtx3/nvToolsExt.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <string_view>

#include <strata/dispatch/call.hpp>
#include <strata/dispatch/device.hpp>

namespace strata::dispatch {
namespace {

nvtxDomainHandle_t domain() {
  static nvtxDomainHandle_t handle = nvtxDomainCreateA("strata");
  return handle;
}

}  // namespace

Call::NvtxRange::NvtxRange(const char* name) {
  nvtxEventAttributes_t event{};
  event.version = NVTX_VERSION;
  event.size = NVTX_EVENT_ATTRIB_STRUCT_SIZE;
  event.messageType = NVTX_MESSAGE_TYPE_ASCII;
  event.message.ascii = name;
  nvtxDomainRangePushEx(domain(), &event);
}

Call::NvtxRange::~NvtxRange() { nvtxDomainRangePop(domain()); }

bool Call::is_tracing() {
  static const bool tracing = [] {
    const char* const value = std::getenv("STRATA_TRACE");
    return value != nullptr && *value != '\0' && std::string_view(value) != "0";
  }();
  return tracing;
}

void Call::clear(void* scratch, size_t bytes) {
  if (context_.is_explaining()) return;
  check(cudaMemsetAsync(scratch, 0, bytes, context_.stream()), name_, "clearing the scratch");
}

const void* Call::handle_of(const void* function) {
  cudaKernel_t handle = nullptr;
  check(cudaGetKernel(&handle, function), name_, "finding a kernel");
  return handle;
}

// It allows the most that the GPU has, and not what this launch needs, since another host thread
// may be about to launch the same kernel with more. cudaFuncSetAttribute would do, but in CUDA 13.0
// it also clears an error that the program has yet to ask for.
void Call::allow_shared_memory(const void* kernel) {
  const int device = current_device(name_);
  check(cudaKernelSetAttributeForDevice(static_cast<cudaKernel_t>(const_cast<void*>(kernel)),
                                        cudaFuncAttributeMaxDynamicSharedMemorySize,
                                        shared_bytes_limit(context_.gpu().architecture), device),
        name_, "asking for shared memory");
}

// The simulator's kernels have no registers to count.
void Call::measure([[maybe_unused]] const void* kernel, [[maybe_unused]] Launch shape) {
#ifndef STRATA_SIMULATOR
  if (!context_.has_real_gpu()) return;
  Plan::Launch& launch = described_->launches[launched_++];
  cudaFuncAttributes attributes{};
  check(cudaFuncGetAttributes(&attributes, kernel), name_, "asking about a kernel");
  check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&launch.blocks_per_sm, kernel, launch.block,
                                                      shape.shared_bytes),
        name_, "asking about a kernel");
  launch.registers = attributes.numRegs;
#endif
}

void Call::report() {
  if (!described_) return;
  if (!context_.is_explaining()) {
    std::cerr << *described_;
    return;
  }

  Plan& all = context_.explained();
  all.scratch_bytes = std::max(all.scratch_bytes, described_->scratch_bytes);
  for (Plan::Launch& launch : described_->launches) {
    launch.call = all.calls.size();
    all.launches.push_back(launch);
  }
  all.calls.push_back(described_->calls.front());
}

}  // namespace strata::dispatch
