#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "engine/grid.h"
#include "engine/query.h"

namespace bitmaze {

enum class Status : uint8_t { kSolved, kUnreachable, kBlocked, kInvalid, kLimit };
inline constexpr std::array<std::string_view, 5> kStatusNames = {"solved", "unreachable", "blocked",
                                                                 "invalid", "limit"};

// Raster steps. Only octile moves count diagonals apart; elsewhere every step is `straight`.
struct Cost {
  int64_t straight = 0;
  int64_t diagonal = 0;
  friend constexpr bool operator==(Cost, Cost) = default;
};

// What to compute beside the length.
struct Wanted {
  bool ends = false;  // Which start and goal the route uses, where there are several.
  bool path = false;
  bool shortest_paths = false;
  bool simple_paths = false;
  bool shape = false;  // reachable, dead_ends and forks.
  bool hash = false;
  bool symmetric_hash = false;
  bool walls_hash = false;
  bool symmetric_walls_hash = false;
  bool leg_lengths = false;
  bool rest = false;  // In grading: the route that a submitted path still needs.
  friend constexpr bool operator==(Wanted, Wanted) = default;
};

// Counts of the user's cells; -1 where they were not taken.
struct ShapeCounts {
  int64_t reachable = -1;
  int64_t dead_ends = -1;
  int64_t forks = -1;
  friend constexpr bool operator==(ShapeCounts, ShapeCounts) = default;
};

// The optional columns. Text is empty where it was not computed.
struct Details {
  std::span<const Step> path;       // Raster steps from Result::start.
  std::string_view shortest_paths;  // Decimal digits.
  std::string_view simple_paths;
  ShapeCounts shape;
  std::string_view hash;  // 32 hexadecimal digits.
  std::string_view symmetric_hash;
  std::string_view walls_hash;
  std::string_view symmetric_walls_hash;
  std::string_view leg_lengths;  // "4 12".
};

inline constexpr Cell kNoCell = {-1, -1};

// Its views live in the arena that was given to the solver.
struct Result {
  // A `limit` row keeps its length if the limit stopped only later work.
  enum class Route : uint8_t { kUnknown, kNone, kFound };

  Status status = Status::kInvalid;
  Route route = Route::kUnknown;
  Cost cost;             // Meaningful where the route was found.
  Cell start = kNoCell;  // The ends used, in the raster.
  Cell goal = kNoCell;
  std::string_view kernel;
  int64_t time_ns = 0;
  std::string_view error;
  Details* details = nullptr;
};

// Neither of these two holds where the search did not end, or had no start.
inline bool HasRoute(const Result& result) {
  return result.route == Result::Route::kFound && result.status != Status::kInvalid;
}
inline bool HasNoRoute(const Result& result) {
  return result.route == Result::Route::kNone && result.status != Status::kInvalid;
}

}  // namespace bitmaze
