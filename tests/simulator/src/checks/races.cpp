#include "checks/races.hpp"

#include <cstring>

#include "checks/report.hpp"
#include "execution/block.hpp"
#include "text.hpp"

namespace strata::simulator {
namespace {

enum class Apart { thread, lanes, warps, blocks };

Apart how_far(const Stamp& a, const Stamp& b) {
  if (a.block != b.block) return Apart::blocks;
  if (a.thread / warpSize != b.thread / warpSize) return Apart::warps;
  return a.thread != b.thread ? Apart::lanes : Apart::thread;
}

std::string remedy_for(const Race& race, Apart apart) {
  const bool has_atomic =
      race.earlier.kind == Kind::atomic_write || race.later.kind == Kind::atomic_write;
  if (apart == Apart::blocks) {
    const char* const acquire =
        race.launch->is_strict ? ", and one that learns of it must call it afterwards" : "";
    return text("Blocks run in any order, and __syncthreads() holds only one. ",
                has_atomic ? "Set such a value before the launch, and read it after."
                           : text("Give each block memory of its own, use an atomic, or do the "
                                  "rest in a second kernel. A block that announces a result with "
                                  "an atomic must call __threadfence() first",
                                  acquire,
                                  ". If the race is meant, as in some searches of graphs, make the "
                                  "pointer volatile."));
  }
  return text("If one must come first, put a __syncthreads() between them. ",
              apart == Apart::lanes ? "Even the lanes of one warp need not run in step; if no "
                                      "other warp takes part, __syncwarp() will do. "
                                    : "",
              has_atomic ? "" : "If both update the same value, use an atomic.");
}

[[noreturn]] void report_race(const Race& race) {
  constexpr const char* did[] = {"read", "wrote", "read", "atomically updated"};
  const Apart apart = how_far(race.earlier, race.later);
  const auto doer = [&](const Stamp& stamp) {
    return who(*race.launch, stamp.block, stamp.thread);
  };
  Report(text("a race ", apart == Apart::blocks ? "between blocks " : "", "in ",
              race.region->space == Space::shared ? "shared" : "global", " memory"),
         *race.launch)
      .show(text(doer(race.earlier), ' ', did[static_cast<int>(race.earlier.kind)], ' ',
                 race.region->part(race.address, race.bytes), ':'),
            race.earlier.site)
      .show(text(doer(race.later), ' ', verb_for(race.later.kind),
                 " the same bytes, and nothing orders the two:"),
            race.later.site)
      .say(remedy_for(race, apart))
      .end_run();
}

// There is room for two reads. Besides the latest, keep the one that a later write is least likely
// to be ordered with: the farthest from it.
void note_read(const Thread& thread, ShadowPage& page, size_t offset, Stamp read) {
  const auto matters = [&](Slot slot) {
    return page.has(slot, offset) && !is_ordered_in_block(page.get(slot, offset), thread);
  };
  const auto distance = [&](Slot slot) { return how_far(page.get(slot, offset), read); };
  if (matters(last_read) && (!matters(other_read) || distance(last_read) >= distance(other_read))) {
    page.set(other_read, offset, page.get(last_read, offset));
  }
  page.set(last_read, offset, read);
}

}  // namespace

[[gnu::always_inline]] inline void Races::check_piece(const Thread& thread, ShadowPage& page,
                                                      Stamp stamp, const Region& region,
                                                      const char* address) {
  const size_t offset = reinterpret_cast<size_t>(address) % ShadowPage::bytes;
  const auto is_unordered = [&](Slot slot) {
    return page.has(slot, offset) && !is_ordered(page.get(slot, offset), thread);
  };
  const auto race_with = [&](Slot slot) {
    return Race{&thread.block->launch, page.get(slot, offset), stamp, &region, address,
                page.piece_bytes()};
  };
  const auto doubt = [&](Site read, Slot slot) {
    if (!peeks_.contains(read) && !doubts_.contains(read) && is_unordered(slot))
      add_doubt(read, race_with(slot));
  };

  const Kind kind = stamp.kind;
  if (is_unordered(last_write)) {
    if (kind != Kind::write) report_race(race_with(last_write));
    Rewrite& rewrite = rewrites_.emplace_back(Rewrite{race_with(last_write), {}});
    copy_unchecked(rewrite.before.data(), address, page.piece_bytes());
  }
  // Atomics on one word take turns, so whoever is after the last is after them all.
  if (kind == Kind::write && is_unordered(last_atomic)) report_race(race_with(last_atomic));
  if (kind == Kind::read && page.has(last_atomic, offset)) doubt(stamp.site, last_atomic);
  if (kind == Kind::read || kind == Kind::atomic_read)
    return note_read(thread, page, offset, stamp);

  for (const Slot slot : {last_read, other_read}) {
    if (!page.has(slot, offset)) continue;
    if (kind == Kind::write && is_unordered(slot)) report_race(race_with(slot));
    const Stamp read = page.get(slot, offset);
    if (kind == Kind::atomic_write && read.kind == Kind::read) doubt(read.site, slot);
  }
  page.set(kind == Kind::write ? last_write : last_atomic, offset, stamp);
}

void Races::check(Thread& thread, Site site, Kind kind, const Region& region, const char* address,
                  size_t bytes) {
  Block& block = *thread.block;
  if (kind != Kind::read) settle();
  if (kind == Kind::atomic_write && thread.last_read == address) peeks_.insert(thread.last_access);
  thread.last_read = kind == Kind::read ? address : nullptr;
  thread.last_access = site;

  const Stamp stamp{static_cast<std::uint32_t>(block.number), block.clock.now, kind, site,
                    static_cast<std::uint32_t>(thread.number)};
  Shadow& shadow = region.space == Space::shared ? block.shared.shadow : global_;
  const size_t pages_before = global_.page_count();
  for (const char* const end = address + bytes; address < end;) {
    const auto at = reinterpret_cast<size_t>(address);
    ShadowPage& page = shadow.page_of(at);
    page.split_at(at, reinterpret_cast<size_t>(end));
    check_piece(thread, page, stamp, region, address);
    address += page.piece_bytes();
  }
  if (global_.page_count() != pages_before) block.launch.idle_steps = 0;
}

void Races::add_doubt(Site read, const Race& race) {
  const Region& whole = *race.region;
  const Region without_marks{whole.begin, whole.bytes,  whole.space,
                             whole.owner, whole.symbol, whole.allocated_at};
  doubts_.emplace(read, Doubt{race, without_marks});
}

void Races::check_rewrites() {
  for (const auto& [race, before] : rewrites_) {
    if (std::memcmp(race.address, before.data(), race.bytes) != 0) report_race(race);
  }
  rewrites_.clear();
}

void Races::finish() const {
  for (const auto& [read, doubt] : doubts_) {
    Race race = doubt.race;
    race.region = &doubt.region;
    if (!peeks_.contains(read)) report_race(race);
  }
}

}  // namespace strata::simulator
