#include "io/write/pictures/scene.h"

#include <algorithm>
#include <tuple>

#include "engine/cat.h"
#include "engine/scale.h"

namespace bitmaze {

Scene::Scene(const Record& record, const DrawnRoute& route, std::span<const int32_t> distances)
    : grid_(record.grid),
      distances_(distances),
      is_painted_(route.painted != nullptr),
      on_route_(record.grid.cells()) {
  for (const int32_t distance : distances) farthest_ = std::max(farthest_, distance);
  if (route.start != kNoCell) TraceRoute(route.start, route.steps);
  const Grid painted = {route.painted, grid_.rows, grid_.cols};
  for (int64_t at = 0; is_painted_ && at < grid_.cells(); ++at) {
    on_route_[at] = painted.IsOpen({at / grid_.cols, at % grid_.cols});
  }
  ListMarks(record.query);
  if (route.fault != kNoCell) marks_.push_back({route.fault, 'X', kFaultInk, Mark::Shape::kCross});
  std::stable_sort(marks_.begin(), marks_.end(), [](const Mark& a, const Mark& b) {
    return std::tie(a.cell.row, a.cell.col) < std::tie(b.cell.row, b.cell.col);
  });
}

void Scene::TraceRoute(Cell start, std::span<const Step> path) {
  Cell cell = start;
  for (size_t i = 0; i <= path.size(); ++i) {
    on_route_[cell.row * grid_.cols + cell.col] = true;
    if (i == 0 || i == path.size() || path[i] != path[i - 1]) route_.push_back(cell);
    if (i < path.size()) cell = After(cell, path[i]);
  }
}

void Scene::ListMarks(const Query& query) {
  for (const Lettered& door : query.doors) {
    marks_.push_back({door.cell, static_cast<char>('A' + door.letter), LetterInk(door.letter),
                      Mark::Shape::kSquare});
  }
  for (const Lettered& key : query.keys) {
    marks_.push_back({key.cell, static_cast<char>('a' + key.letter), LetterInk(key.letter)});
  }
  for (const Cell lever : query.levers) marks_.push_back({lever, 'L', kLeverInk});
  for (const Cell goal : query.goals) marks_.push_back({goal, 'E', kGoalInk});
  for (const Cell start : query.starts) {
    marks_.push_back({start, query.rules.keys ? '@' : 'S', kStartInk});
  }
}

int32_t Scene::DistanceAt(Cell cell) const {
  const Cell user = ToUser(grid_, cell);
  if (!has_distances() || !ContainsUserCell(grid_, user) || ToRaster(grid_, user) != cell)
    return -1;
  return distances_[user.row * UserCols(grid_) + user.col];
}

Ink Scene::GroundAt(Cell cell) const {
  if (!grid_.IsOpen(cell)) return IsOnRoute(cell) ? kBrokenWallInk : kWallInk;
  if (is_painted_ && IsOnRoute(cell)) return kPaintedInk;
  if (!has_distances()) return kFloorInk;
  int32_t distance = DistanceAt(cell);
  if (distance < 0 && grid_.scale != 1) {
    // A gap between cells takes the colour of the cell before it.
    distance = DistanceAt({(cell.row - 1) | 1, (cell.col - 1) | 1});
  }
  return distance < 0 ? kFloorInk : HeatInk(distance, farthest_);
}

Layout::Layout(const Scene& scene, int64_t side, int64_t smallest_cell) {
  constexpr int64_t kLargestCell = 32;
  const Grid& grid = scene.grid();
  cell_ = std::clamp(side / std::max(UserRows(grid), UserCols(grid)), smallest_cell, kLargestCell);
  has_numbers_ = scene.has_distances() &&
                 cell_ >= std::max<int64_t>(20, 7 * std::ssize(Cat(scene.farthest())) + 3);
  even_ = grid.scale == 1 ? cell_ : std::max<int64_t>(1, cell_ / 6);
  const auto pixels = static_cast<double>(Edge(std::min(grid.rows, grid.cols)));
  route_width_ =
      std::max({(has_numbers_ ? 0.6 : 0.36) * static_cast<double>(cell_), pixels / 280, 1.0});
  mark_radius_ = std::max({0.48 * static_cast<double>(cell_), pixels / 110, 0.5});
}

}  // namespace bitmaze
