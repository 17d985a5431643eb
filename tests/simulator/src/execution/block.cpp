#include "execution/block.hpp"

#include <utility>

#include "checks/meetings.hpp"
#include "execution/stacks.hpp"
#include "execution/warp.hpp"
#include "profile/recorder.hpp"

namespace strata::simulator {

Block::Block(Launch& launch, std::uint64_t number, std::uint64_t seed)
    : launch(launch),
      number(number),
      threads(volume(launch.config.blockDim)),
      warps((threads.size() + warpSize - 1) / warpSize),
      shared(launch.config.dynamicSmemBytes),
      recorder(launch.profiler != nullptr ? std::make_unique<Recorder>(*this) : nullptr),
      index_(coordinates(number, launch.config.gridDim)),
      random_(seed) {
  for (Thread& thread : threads) {
    const auto body = [this, &thread](boost::context::fiber&& scheduler) {
      scheduler_ = std::move(scheduler);
      running = &thread;
      this->launch.kernel.run(this->launch.kernel.closure);
      running = nullptr;
      return std::move(scheduler_);
    };
    thread.block = this;
    thread.number = static_cast<int>(ready_.size());
    thread.index = coordinates(thread.number, launch.config.blockDim);
    thread.fiber =
        boost::context::fiber(std::allocator_arg, PooledStack(thread.stack_bottom), body);
    Warp& warp = warps[thread.warp()];
    warp.alive = warp.lanes |= thread.lane_bit();
    ready_.push_back(&thread);
  }
  launch.blocks.push_back(this);
}

Block::~Block() { std::erase(launch.blocks, this); }

void Block::run(int turns) {
  constexpr int steps_a_turn = 32;  // What a switch of fibers costs, roughly.
  built_ins.block_index = index_;
  // A thread that is ready may have read the old value, and be on its way to sleep.
  if (ready_.empty()) watch.clear_news();
  for (Thread* const thread : std::exchange(sleeping_, {})) wake(*thread);
  for (makes_way_ = false; turns > 0 && !makes_way_ && !ready_.empty(); --turns) {
    std::swap(ready_[random_() % ready_.size()], ready_.back());
    Thread& thread = *ready_.back();
    ready_.pop_back();

    built_ins.thread_index = thread.index;
    built_ins.lane = thread.lane();
    launch.idle_steps += steps_a_turn;
    thread.fiber = std::move(thread.fiber).resume();
    launch.races.settle();
    if (!thread.fiber) retire(thread);
    if (ready_.empty()) wake_paused();
  }

  if (has_ended() && recorder) recorder->replay();
  if (!has_ended() && ready_.empty() && sleeping_.empty()) report_deadlock(*this);
}

void Block::suspend() { scheduler_ = std::move(scheduler_).resume(); }

void Block::wake(Thread& thread) {
  thread.state = Thread::State::ready;
  ready_.push_back(&thread);
}

std::span<Thread> Block::threads_of(int warp) {
  return std::span(threads).subspan(size_t{warpSize} * warp, std::popcount(warps[warp].lanes));
}

// As on a GPU, nobody waits for a thread that has returned.
void Block::retire(Thread& thread) {
  if (launch.checking) check_ending(thread);
  thread.state = Thread::State::ended;
  ended.push_back(thread.number);
  launch.idle_steps = 0;
  leave_warp(thread);
  open_barrier_if_full();
}

int Block::barrier(Thread& thread, bool vote) {
  if (launch.checking && !at_barrier_.empty()) check_same_barrier(*at_barrier_.front(), thread);
  thread.state = Thread::State::at_barrier;
  at_barrier_.push_back(&thread);
  votes_ += vote ? 1 : 0;
  open_barrier_if_full();
  suspend();
  return static_cast<int>(thread.received);
}

void Block::open_barrier_if_full() {
  if (at_barrier_.empty() || at_barrier_.size() + ended.size() < threads.size()) return;
  if (recorder) recorder->replay();
  order_at_barrier(*this, at_barrier_);
  for (Thread* const thread : at_barrier_) {
    note_meeting(*thread, ended.empty());
    thread->received = votes_;
    wake(*thread);
  }
  at_barrier_.clear();
  votes_ = 0;
}

// A switch of blocks is slow. So a block's first yields often end its slice, and later ones seldom.
void Block::yield(Thread& thread) {
  makes_way_ = random_() % ++yields_ == 0;
  wake(thread);
  suspend();
}

void Block::sleep(Thread& thread) {
  thread.state = Thread::State::asleep;
  thread.has_slept = true;
  sleeping_.push_back(&thread);
  suspend();
}

void Block::pause(Thread& thread, Thread::State why) {
  thread.state = why;
  paused_.push_back(&thread);
  suspend();
}

void Block::wake_paused() {
  if (paused_.empty()) return;
  if (recorder) recorder->replay();
  for (Thread* const thread : paused_) thread->received = lanes_asking_with(*thread);
  for (Thread* const thread : std::exchange(paused_, {})) wake(*thread);
}

}  // namespace strata::simulator
