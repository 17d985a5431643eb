#include <strata/agent/even_share.cuh>

#include "course/checks.hpp"

using namespace course;

int blocks_for(int tiles, int max_blocks);
strata::agent::Share<unsigned> share_of(int tiles, int max_blocks, bool is_strided, int block);

static void try_shares(int tiles, int max_blocks, bool is_strided) {
  trying("EvenShare<unsigned>(", tiles, ", ", max_blocks, "), and its ",
         is_strided ? "strided" : "contiguous", " shares.");
  const int blocks = tiles == 0 ? 1 : tiles < max_blocks ? tiles : max_blocks;
  expect_equal("blocks()", blocks, blocks_for(tiles, max_blocks));

  std::vector<int> owners(tiles, -1);
  for (int block = 0; block < blocks; ++block) {
    const auto [first, count, stride] = share_of(tiles, max_blocks, is_strided, block);
    const unsigned fewest = tiles / blocks;
    expect(count == fewest || count == fewest + 1, "Block ", block, " has ", count,
           " tiles, but each must have ", fewest, " or ", fewest + 1, ".");
    for (unsigned i = 0, tile = first; i < count; ++i, tile += stride) {
      expect(tile < owners.size(), "Block ", block, " takes tile ", tile, ", and there is none.");
      expect(owners[tile] < 0, "Blocks ", owners[tile], " and ", block, " both take tile ", tile,
             ".");
      owners[tile] = block;
    }
  }
  for (int tile = 0; tile < tiles; ++tile) {
    const int owner = owners[tile];
    expect(owner >= 0, "No block takes tile ", tile, ".");
    expect(is_strided ? owner == tile % blocks : tile == 0 || owners[tile - 1] <= owner, "Tile ",
           tile, " goes to the wrong block. The tiles go to the blocks ", owners, ".");
  }
}

COURSE_CASE(shares, int tiles) {
  for (const int max_blocks : {1, 2, 3, 7, 1056}) {
    for (const bool is_strided : {false, true}) try_shares(tiles, max_blocks, is_strided);
  }
  // The product of these needs more than 32 bits.
  if (tiles >= 5000) try_shares(1100000, 4224, false);
}
