// What kernels are asked beyond a four-move length, and where they leave their answers.
#pragma once

#include <gmp.h>

#include <cstdint>
#include <span>
#include <string_view>

#include "engine/grid.h"
#include "engine/limits.h"
#include "engine/query.h"
#include "engine/result.h"
#include "engine/search/lattice.h"
#include "engine/search/task.h"

namespace bitmaze {

// A set of jobs. Each of them also gives the length.
using Jobs = uint8_t;
inline constexpr Jobs kLengthJob = 1;
inline constexpr Jobs kPathJob = 2;
inline constexpr Jobs kCountJob = 4;
inline constexpr Jobs kShapeJob = 8;
inline constexpr Jobs kFieldJob = 16;
inline constexpr Jobs kRouteJobs = kLengthJob | kPathJob | kCountJob;
inline constexpr Jobs kEveryJob = kRouteJobs | kShapeJob | kFieldJob;

constexpr Jobs JobsFor(const Wanted& wanted) {
  return (wanted.path ? kPathJob : 0) | (wanted.shortest_paths ? kCountJob : 0) |
         (wanted.shape ? kShapeJob : 0);
}

// Up to this many breaks, a plane for each is cheap. Past it, shortcuts are tried first.
inline constexpr int kFewBreaks = 8;

// The jobs and the rules that a span of legs shares.
struct Question {
  Jobs jobs = kLengthJob;
  Moves moves = Moves::kFour;
  int32_t breaks = 0;  // Shapes and fields are never asked with any.
  Order order = kDefaultOrder;
  Limits limits = {};

  constexpr bool Wants(Jobs any) const { return (jobs & any) != 0; }
  // Whether the search must go on past the target, to all that the source reaches.
  constexpr bool is_exhaustive() const { return Wants(kShapeJob | kFieldJob); }
};

// A natural number of any size, least significant limb first.
using Natural = std::span<const mp_limb_t>;

inline constexpr int32_t kNoDistance = -1;

// One search, from a source to a target. Both are open, and they differ unless the question is
// exhaustive.
struct Leg {
  Grid grid;
  Cell source = {};
  Cell target = {};
  Lattice lattice = {};      // As FindLattice gives it.
  int32_t* field = nullptr;  // Gets each cell's steps from the source, or kNoDistance.

  int64_t length = kGaveUp;
  // The first shortest path back from the target to the source: a search from the goal leaves
  // what a walk from the start needs.
  std::span<Step> path = {};
  Natural count = {};      // Of shortest paths, if there is a route.
  ShapeCounts shape = {};  // Of what the source reaches.
  std::string_view kernel = {};
  std::string_view limit = {};  // What stopped the search; the answers that it had set still hold.
  int64_t time_ns = 0;
};

}  // namespace bitmaze
