/// \file
/// The facts about a GPU that planning needs.
#pragma once

namespace strata {

/// A GPU, as far as a plan depends on it. It is a plain value, so planning needs no real GPU.
struct Gpu {
  char name[64];       ///< For people to read.
  int architecture;    ///< The compute capability as nvcc spells it: 90 for sm_90.
  int sm_count;        ///< How many streaming multiprocessors it has.
  int threads_per_sm;  ///< The most threads that one SM holds at once.
};

/// Some GPUs to ask `explain` about, from NVIDIA's published figures.
namespace gpus {
inline constexpr Gpu t4{"NVIDIA T4", 75, 40, 1024};       ///< Turing; Colab's.
inline constexpr Gpu a100{"NVIDIA A100", 80, 108, 2048};  ///< Ampere.
inline constexpr Gpu l4{"NVIDIA L4", 89, 58, 1536};       ///< Ada.
/// Hopper. The PCIe card has 114 SMs.
inline constexpr Gpu h100{"NVIDIA H100 SXM", 90, 132, 2048};
}  // namespace gpus

/// The CUDA device that is current in this host thread.
Gpu current_gpu();

}  // namespace strata
