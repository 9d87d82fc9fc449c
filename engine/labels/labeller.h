// Labels for each cell, as a model is trained on. One search from the goal gives `remaining`, and a
// second one from the lever gives its layer before the pull. The rest is read off those fields.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "engine/answers/solver.h"

namespace bitmaze {

enum class Label : uint8_t { kWalls, kRemaining, kOptimalMoves, kPath, kAnyPath };
inline constexpr std::array<std::string_view, 5> kLabelNames = {
    "walls", "remaining", "optimal_moves", "path", "any_path"};

// Whether it differs before and after the pull of a lever.
constexpr bool HasLayers(Label label) {
  return label == Label::kRemaining || label == Label::kOptimalMoves;
}
constexpr bool NeedsStart(Label label) { return label >= Label::kPath; }

// Why the record cannot have this label; empty if it can.
std::string_view WhyNoLabel(const Record& record, Label label);

// It holds scratch memory, so each thread needs its own.
class Labeller {
 public:
  // One value for each cell of the raster, in raster steps. Without a lever, both layers are the
  // same. Only the wanted labels are set.
  struct Planes {
    const uint8_t* walls = nullptr;
    std::array<const int32_t*, 2> remaining = {};
    std::array<const uint8_t*, 2> optimal_moves = {};
    const uint8_t* path = nullptr;
    const uint8_t* any_path = nullptr;
    std::string_view limit;  // What stopped a search; nothing else is then set.
  };

  Labeller(std::span<const Label> labels, const SolveOptions& options);

  // Searches all these sound records together, which WhyNoLabel allows. Throws std::bad_alloc.
  void Search(std::span<const Record> records, Arena& arena);
  // Of one of them, once. `start` is its reported path's. The planes last until the next call.
  Planes PlanesOf(size_t place, const Record& record, Cell start);

 private:
  bool Wants(Label label) const { return (wanted_ >> static_cast<int>(label) & 1) != 0; }
  void MarkLeg(int64_t from, const uint8_t* moves, uint8_t bit, uint8_t* path, uint8_t* any_path);

  unsigned wanted_ = 0;
  std::array<uint8_t, 256> first_step_ = {};  // Of each set of moves, in the order of ties.
  Solver solver_;
  std::vector<Record> searches_;
  std::vector<Result> results_;
  std::vector<int32_t*> fields_;
  std::vector<size_t> first_search_;  // Of each record.
  std::vector<int32_t> distances_;
  std::vector<uint8_t> bytes_;
  std::vector<int64_t> stack_;
  std::array<int64_t, 256>
      first_offset_{};  // Where the first step leads, in a grid of `cols_` columns.
  int64_t cols_ = 0;
};

}  // namespace bitmaze
