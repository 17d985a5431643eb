/// \file
/// How much shared memory the single-pass agents take, for those who have only the sizes of types.
#pragma once

#include <strata/dispatch/scan_table.cuh>

namespace strata::dispatch {

/// The size of what the tiles of `types.pass` publish: an accumulator, a count or a `Carry`.
constexpr int published_bytes(ScanTypes types, int offset_bytes) {
  if (types.pass == Pass::segments) return padded(types.bytes + 2, types.alignment);
  return types.pass == Pass::scan ? types.bytes : offset_bytes;
}

/// The size of the agent's storage. Each job's launch holds it to the real `sizeof`.
constexpr int scan_shared_bytes(ScanPolicy policy, ScanTypes types, int offset_bytes) {
  const int threads = policy.threads_per_block;
  const int tile_items = threads * policy.items_per_thread;
  const int published = published_bytes(types, offset_bytes);

  int bytes = warp_totals_bytes(threads, published);
  if (!types.is_staged()) return bytes + published;
  const int spare_items = types.pass == Pass::select ? 31 / types.bytes + 1 : 0;
  const int alignment = types.alignment > 16 ? types.alignment : 16;
  bytes += padded((tile_items + spare_items) * types.bytes, alignment);
  if (types.pass == Pass::segments) {
    bytes = padded(bytes, 4) + threads * 4;
  } else {
    bytes += published;
  }
  return padded(bytes, alignment);
}

/// The same for the blocks that take segments whole.
constexpr int whole_segments_shared_bytes(ScanTypes types) {
  const ScanPolicy policy = whole_segments_policy(types);
  const int totals = warp_totals_bytes(policy.threads_per_block, types.bytes);
  if (types.is_striped) return totals;
  return policy.threads_per_block * policy.items_per_thread * types.bytes + padded(totals, 16);
}

}  // namespace strata::dispatch
