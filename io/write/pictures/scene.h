#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/record.h"
#include "engine/result.h"
#include "io/write/pictures/palette.h"

namespace bitmaze {

struct Mark {
  enum class Shape : uint8_t { kDisc, kSquare, kCross };

  Cell cell;
  char letter;
  Ink ink;
  Shape shape = Shape::kDisc;
};

// The way through a maze that a picture shows: the shortest one, or somebody's answer.
struct DrawnRoute {
  Cell start = kNoCell;
  std::span<const Step> steps = {};
  const uint64_t* painted = nullptr;  // In place of those; laid out like the grid.
  Cell fault = kNoCell;               // It gets a cross.
};

// What every kind of picture shows, in raster cells.
class Scene {
 public:
  // `distances` is empty, or as the Solver gives it. It and the record must outlive the scene.
  Scene(const Record& record, const DrawnRoute& route, std::span<const int32_t> distances);

  const Grid& grid() const { return grid_; }
  // The start, each cell where the route turns, and its end. Empty with no route.
  const std::vector<Cell>& route() const { return route_; }
  // In reading order; of those on one cell, the last is on top.
  const std::vector<Mark>& marks() const { return marks_; }
  bool has_distances() const { return !distances_.empty(); }
  int32_t farthest() const { return farthest_; }

  bool IsOnRoute(Cell cell) const { return on_route_[cell.row * grid_.cols + cell.col]; }
  bool IsUnderLine(Cell cell) const { return !is_painted_ && IsOnRoute(cell); }

  // Negative where there is none, as between the user's cells.
  int32_t DistanceAt(Cell cell) const;
  // What lies under the route and the marks.
  Ink GroundAt(Cell cell) const;

 private:
  void TraceRoute(Cell start, std::span<const Step> path);
  void ListMarks(const Query& query);

  Grid grid_;
  std::span<const int32_t> distances_;
  int32_t farthest_ = -1;
  bool is_painted_ = false;
  std::vector<Cell> route_;
  std::vector<bool> on_route_;
  std::vector<Mark> marks_;
};

// Where the raster's lines lie in an image. Walls between cells are drawn thin.
class Layout {
 public:
  static constexpr int64_t kImageSide = 1024;
  static constexpr int64_t kSideOnSheet = 256;

  // The image is about `side` pixels across, or has `smallest_cell` for each cell if that is more.
  Layout(const Scene& scene, int64_t side, int64_t smallest_cell);

  // Whether each distance fits in its cell.
  bool has_numbers() const { return has_numbers_; }
  int64_t cell() const { return cell_; }
  // Of a row or a column, in pixels.
  int64_t Edge(int64_t line) const { return (line + 1) / 2 * even_ + line / 2 * cell_; }
  double Middle(int64_t line) const { return static_cast<double>(Edge(line) + Edge(line + 1)) / 2; }

  // These grow beyond a tiny cell, so that they can still be found.
  double route_width() const { return route_width_; }
  double mark_radius() const { return mark_radius_; }

 private:
  int64_t cell_;
  int64_t even_;  // The size of the lines at even places.
  bool has_numbers_;
  double route_width_;
  double mark_radius_;
};

}  // namespace bitmaze
