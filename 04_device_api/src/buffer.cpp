#include <string>

#include <strata/buffer.hpp>
#include <strata/dispatch/device.hpp>
#include <strata/dispatch/relaxed_capture.hpp>

namespace strata::detail {

using dispatch::check;

// It delegates so that the destructor runs, and frees the memory, if a later step throws.
DeviceMemory::DeviceMemory(size_t bytes, const void* contents) : DeviceMemory() {
  if (bytes == 0) return;
  device_ = dispatch::current_device("Buffer");
  const dispatch::RelaxedCapture relaxed;
  const std::string doing = "allocating " + std::to_string(bytes) + " bytes";
  check(cudaMalloc(&data_, bytes), "Buffer", doing.c_str());
  bytes_ = bytes;

  check(contents == nullptr
            ? cudaMemsetAsync(data_, 0, bytes, cudaStreamLegacy)
            : cudaMemcpyAsync(data_, contents, bytes, cudaMemcpyDefault, cudaStreamLegacy),
        "Buffer", "filling it");
  check(cudaStreamSynchronize(cudaStreamLegacy), "Buffer", "filling it");
}

DeviceMemory& DeviceMemory::operator=(DeviceMemory&& other) noexcept {
  DeviceMemory old;  // Takes what this held, and frees it.
  old.data_ = std::exchange(data_, std::exchange(other.data_, nullptr));
  bytes_ = std::exchange(other.bytes_, 0);
  device_ = other.device_;
  return *this;
}

DeviceMemory::~DeviceMemory() {
  if (data_ == nullptr) return;
  const dispatch::RelaxedCapture relaxed;
  cudaFree(data_);
}

void DeviceMemory::copy_to_host(void* host) const {
  if (bytes_ == 0) return;
  constexpr const char* call = "Buffer::to_host";
  dispatch::check_current_device(call, "the buffer", device_);  // Another's stream would not wait.
  check(cudaMemcpyAsync(host, data_, bytes_, cudaMemcpyDeviceToHost, cudaStreamLegacy), call,
        "copying");
  check(cudaStreamSynchronize(cudaStreamLegacy), call, "copying");
}

}  // namespace strata::detail
