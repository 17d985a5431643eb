#include <string>

#include <strata/dispatch/device.hpp>
#include <strata/error.hpp>

namespace strata::dispatch {

int current_device(const char* call) {
  int device = 0;
  check(cudaGetDevice(&device), call, "finding a GPU");
  return device;
}

void check_current_device(const char* call, const char* owner, int device) {
  const int current = current_device(call);
  if (current == device) return;
  throw Error(call,
              std::string(owner) + " belongs to device " + std::to_string(device) +
                  ", but device " + std::to_string(current) + " is current",
              "Call cudaSetDevice(" + std::to_string(device) + ") first");
}

}  // namespace strata::dispatch
