#include <map>
#include <mutex>
#include <string_view>

#include <strata/dispatch/device.hpp>
#include <strata/error.hpp>
#include <strata/gpu.hpp>

namespace strata {
namespace {

constexpr const char* call = "current_gpu";

Gpu describe(int device) {
  cudaDeviceProp properties{};
  dispatch::check(cudaGetDeviceProperties(&properties, device), call, "asking about the GPU");

  Gpu gpu{.name = {},
          .architecture = properties.major * 10 + properties.minor,
          .sm_count = properties.multiProcessorCount,
          .threads_per_sm = properties.maxThreadsPerMultiProcessor};
  std::string_view(properties.name).copy(gpu.name, sizeof(gpu.name) - 1);
  return gpu;
}

}  // namespace

Gpu current_gpu() {
  const int device = dispatch::current_device(call);

  // Asking for a device's properties is slow, and the answer never changes. The answers are never
  // destroyed, since a static object's destructor may yet ask.
  static std::mutex mutex;
  static auto& known = *new std::map<int, Gpu>;
  const std::scoped_lock lock(mutex);
  if (!known.contains(device)) known.emplace(device, describe(device));
  return known.at(device);
}

}  // namespace strata
