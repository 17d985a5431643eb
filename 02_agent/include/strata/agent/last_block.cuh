/// \file
/// Find the block that finishes last, with no block ever waiting for another.
#pragma once

#include <cuda_runtime.h>

namespace strata::agent {

/// Takes the next of `tickets` tickets, numbered from 0. The last one sets `*counter` back to 0.
///
/// It releases what this thread wrote before, and acquires what earlier takers released.
__device__ inline unsigned take_ticket(unsigned* counter, unsigned tickets) {
#ifdef STRATA_SIMULATOR
  __threadfence();
  const unsigned ticket = atomicInc(counter, tickets - 1);
  __threadfence();
  return ticket;
#else
  // The lines above would do here too, but those are stronger fences than needed.
  unsigned ticket;
  asm volatile("atom.acq_rel.gpu.inc.u32 %0, [%1], %2;"
               : "=r"(ticket)
               : "l"(counter), "r"(tickets - 1)
               : "memory");
  return ticket;
#endif
}

/// Returns true in every thread of the one block of the grid that calls it last. That block then
/// sees what thread 0 of every block wrote before its call.
///
/// Every thread of `blocks` blocks calls it once. It is a `__syncthreads()` too. `*counter` must be
/// 0 when the kernel starts, and is 0 again when it ends.
__device__ inline bool is_last_block(unsigned* counter, unsigned blocks = gridDim.x) {
  const bool took_last = threadIdx.x == 0 && take_ticket(counter, blocks) == blocks - 1;
  return __syncthreads_or(took_last) != 0;  // Hands thread 0's answer, and its view, to the rest.
}

}  // namespace strata::agent
