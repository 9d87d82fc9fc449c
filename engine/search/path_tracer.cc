#include "engine/search/path_tracer.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace bitmaze {
namespace {

// Goes along the path, or back along it, and stores each move's offset in two bytes.
template <int kDirection>
struct Tracer {
  void Advance(const int16_t* table, int64_t move) {
    step += table[place];
    place += step;
    const auto forwards = static_cast<int16_t>(kDirection * step);
    std::memcpy(out + 2 * kDirection * move, &forwards, sizeof forwards);
  }

  int64_t place, step;
  Step* out;
};

}  // namespace

PathTracer::PathTracer(const CorridorWalk<true>& walk, int16_t* table, int64_t pitch, int64_t moves)
    : table_(table), moves_(moves) {
  const std::array<int64_t, 4> offsets = DoorOffsets(pitch);
  const auto step_into = [&](const Fork* fork) {
    return fork->parent < 0 ? 0 : offsets[fork->last];
  };
  for (const Fork* child = &walk.crossing(1); child->parent >= 0;) {
    const Fork* const fork = &walk.ForkAt(child->parent);
    first_ = Join({fork->place, fork->moves, step_into(fork), offsets[child->first]});
    child = fork;
  }
  for (const Fork* child = &walk.crossing(0); child->parent >= 0;) {
    const Fork* const fork = &walk.ForkAt(child->parent);
    last_ = Join({fork->place, moves - fork->moves, -offsets[child->first], -step_into(fork)});
    child = fork;
  }
}

PathTracer::Junction PathTracer::Join(Junction junction) {
  table_[junction.place] = static_cast<int16_t>(junction.out - junction.in);
  if (const int64_t off = std::abs(2 * junction.done - moves_); off < off_middle_) {
    off_middle_ = off;
    middle_ = junction;
  }
  return junction;
}

void PathTracer::Write(int shift, Step* out) const {
  const int16_t* const table = table_;
  const int64_t moves = moves_;
  const auto from = [&](Junction at) { return Tracer<1>{at.place, at.in, out + 2 * at.done}; };
  const auto back_from = [&](Junction at) {
    return Tracer<-1>{at.place, -at.out, out + 2 * at.done - 2};
  };
  const bool first_is_longer = 2 * middle_.done > moves;
  Tracer<1> long_one = from(first_is_longer ? first_ : middle_);
  Tracer<-1> long_other = back_from(first_is_longer ? middle_ : last_);
  Tracer<1> short_one = from(first_is_longer ? middle_ : first_);
  Tracer<-1> short_other = back_from(first_is_longer ? last_ : middle_);
  const int64_t shorter = std::min(middle_.done, moves - middle_.done);
  int64_t move = 0;
  for (; 2 * move < shorter; ++move) {
    long_one.Advance(table, move);
    long_other.Advance(table, move);
    short_one.Advance(table, move);
    short_other.Advance(table, move);
  }
  for (; 2 * move < moves - shorter; ++move) {
    long_one.Advance(table, move);
    long_other.Advance(table, move);
  }

  // SideOf, in a form that the compiler takes a vector at a time.
  for (move = 0; move < moves; ++move) {
    int16_t step = 0;
    std::memcpy(&step, out + 2 * move, sizeof step);
    const auto is_back = static_cast<int16_t>(step >> 15);
    const auto is_vertical = static_cast<int16_t>(static_cast<uint16_t>(step + 1) > 2 ? -1 : 0);
    const auto twice = static_cast<int16_t>((is_back & 0x101) | (~(is_back ^ is_vertical) & 0x202));
    std::memcpy(out + 2 * move, &twice, sizeof twice);
  }
  for (move = 0; shift == 0 && move < moves; ++move) out[move] = out[2 * move];
}

}  // namespace bitmaze
