#include <strata/error.hpp>

namespace strata {
namespace {

const char* remedy_for(cudaError_t status) {
  switch (status) {
    case cudaErrorMemoryAllocation:
      return "Free some device memory, or work on less data at a time";
    case cudaErrorNoDevice:
    case cudaErrorInsufficientDriver:
      return "Check that nvidia-smi finds a GPU, or build a C++ program with "
             "STRATA_BACKEND=simulator";
    case cudaErrorNoKernelImageForDevice:
    case cudaErrorUnsupportedPtxVersion:
      return "Compile for this GPU, for example with -arch=native";
    case cudaErrorIllegalAddress:
    case cudaErrorLaunchFailure:
      return "A kernel has crashed, perhaps an earlier one; check that every pointer is to device "
             "memory of the stated length, and run under compute-sanitizer";
    default:
      return "Look this error up in the CUDA Runtime API reference";
  }
}

}  // namespace

Error::Error(const char* call, const std::string& cause, const std::string& remedy)
    : std::runtime_error("strata::" + std::string(call) + ": " + cause + ". " + remedy + ".") {}

void dispatch::check(cudaError_t status, const char* call, const char* doing) {
  if (status == cudaSuccess) return;

  // CUDA also keeps the failure as its "last error". It is being reported here, so clear it, or the
  // program's next check would blame something else.
  cudaGetLastError();
  throw CudaError(call,
                  std::string(doing) + " failed with " + cudaGetErrorName(status) + " (" +
                      cudaGetErrorString(status) + ")",
                  remedy_for(status));
}

}  // namespace strata
