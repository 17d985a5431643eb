/// \file
/// Let a kernel's launch overlap the end of the kernel before it. CUDA calls this *programmatic
/// dependent launch*, and has it from sm_90 on.
#pragma once

#include <cuda_runtime.h>

namespace strata::agent {

/// Lets the next kernel start, if its launch allows that, once every block of this one has called
/// it or ended. Its blocks then take their places while this one runs, and wait there.
__device__ inline void let_next_kernel_start() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.launch_dependents;");
#endif
}

/// Waits until the kernel before this one has ended and its writes can be seen. In a kernel that
/// may start early, every thread calls it before it touches global memory.
__device__ inline void wait_for_earlier_kernel() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

}  // namespace strata::agent
