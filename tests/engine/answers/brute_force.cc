#include "tests/engine/answers/brute_force.h"

#include <algorithm>
#include <array>
#include <optional>
#include <unordered_set>
#include <utility>

namespace bitmaze {
namespace {

struct Walker {
  Cell cell;
  int broken = 0;
  unsigned keys = 0;
  unsigned levers = 0;
  unsigned goals = 0;

  uint64_t Number() const {
    return ((((cell.row * 256 + cell.col) * 256 + broken) * 64 + keys) * 16 + levers) * 16 + goals;
  }
};

// NOLINTBEGIN(misc-no-recursion)
class Brute {
 public:
  Brute(const DrawnMaze& maze, const Order& order, size_t most)
      : maze_(maze), steps_(order.begin(), order.end()), most_(most) {
    if (maze.rules.moves == Moves::kFour) return;
    steps_.insert(steps_.end(), {Step::kDownLeft, Step::kDownRight, Step::kUpLeft, Step::kUpRight});
  }

  std::vector<std::string> Shortest() {
    const std::optional<int> length = Length();
    if (!length) return {};
    for (const Cell start : maze_.starts) {
      start_ = start;
      if (At(start) != '#') Walk(Arrive({start}), *length);
    }
    return found_;
  }

  std::vector<std::string> Simple() {
    for (const Cell start : maze_.starts) {
      start_ = start;
      std::vector<Cell> used;
      if (At(start) != '#') Wander(start, maze_.levers.empty(), used);
    }
    return found_;
  }

 private:
  char At(Cell cell) const {
    const bool inside =
        cell.row >= 0 && cell.row < maze_.rows() && cell.col >= 0 && cell.col < maze_.cols();
    return inside ? maze_.picture[cell.row][cell.col] : '\0';
  }
  bool Shut(Cell cell, const Walker& walker) const {
    const char symbol = At(cell);
    return symbol >= 'A' && symbol <= 'F' && ((walker.keys >> (symbol - 'A')) & 1) == 0;
  }
  static unsigned BitIn(const std::vector<Cell>& cells, Cell cell) {
    for (size_t i = 0; i < cells.size(); ++i) {
      if (cells[i] == cell) return 1U << i;
    }
    return 0;
  }
  bool AtGoal(Cell cell) const { return BitIn(maze_.goals, cell) != 0 && At(cell) != '#'; }

  Walker Arrive(Walker walker) const {
    const char symbol = At(walker.cell);
    if (symbol >= 'a' && symbol <= 'f') walker.keys |= 1U << (symbol - 'a');
    walker.levers |= BitIn(maze_.levers, walker.cell);
    if (maze_.rules.all_goals) walker.goals |= BitIn(maze_.goals, walker.cell);
    return walker;
  }

  std::optional<Walker> Take(Walker walker, Step step) const {
    for (int i = 0; i < maze_.scale; ++i) {
      const Cell from = walker.cell;
      const Cell to = walker.cell = After(from, step);
      if (At(to) == '\0' || Shut(to, walker)) return std::nullopt;
      if (At(to) == '#' && ++walker.broken > maze_.rules.breaks) return std::nullopt;
      if (maze_.rules.moves != Moves::kEightStrict || step < Step::kDownLeft) continue;
      for (const Cell side : {Cell{from.row, to.col}, Cell{to.row, from.col}}) {
        if (At(side) == '#' || Shut(side, walker)) return std::nullopt;
      }
    }
    return Arrive(walker);
  }

  bool Done(const Walker& walker) const {
    if (walker.levers + 1 != 1U << maze_.levers.size()) return false;
    if (maze_.rules.all_goals && walker.goals + 1 != 1U << maze_.goals.size()) return false;
    for (const Lettered& key : maze_.keys) {
      if (((walker.keys >> key.letter) & 1) == 0) return false;
    }
    return maze_.goals.empty() || AtGoal(walker.cell);
  }

  std::optional<int> Length() const {
    std::vector<Walker> level;
    std::unordered_set<uint64_t> seen;
    for (const Cell start : maze_.starts) {
      if (At(start) != '#') level.push_back(Arrive({start}));
    }
    for (int length = 0; !level.empty(); ++length) {
      for (const Walker& walker : std::exchange(level, {})) {
        if (Done(walker)) return length;
        for (const Step step : steps_) {
          const std::optional<Walker> next = Take(walker, step);
          if (next && seen.insert(next->Number()).second) level.push_back(*next);
        }
      }
    }
    return std::nullopt;
  }

  void Walk(const Walker& walker, int left) {
    const uint64_t attempt = walker.Number() * 1024 + left;
    if (found_.size() > most_ || hopeless_.contains(attempt)) return;
    const size_t before = found_.size();
    if (left == 0 && Done(walker)) found_.push_back(PathText(start_, path_));
    for (size_t i = 0; left > 0 && i < steps_.size(); ++i) {
      const std::optional<Walker> next = Take(walker, steps_[i]);
      if (!next) continue;
      path_.insert(path_.end(), maze_.scale, steps_[i]);
      Walk(*next, left - 1);
      path_.resize(path_.size() - maze_.scale);
    }
    if (found_.size() == before) hopeless_.insert(attempt);
  }

  void Wander(Cell cell, bool pulled, std::vector<Cell>& used) {
    if (found_.size() > most_ || std::find(used.begin(), used.end(), cell) != used.end()) return;
    if (pulled && AtGoal(cell)) return found_.push_back(PathText(start_, path_));
    if (!pulled && cell == maze_.levers[0]) {
      std::vector<Cell> afresh;
      return Wander(cell, true, afresh);
    }
    used.push_back(cell);
    for (const Step step : steps_) {
      const std::optional<Walker> next = Take({cell}, step);
      if (!next) continue;
      path_.insert(path_.end(), maze_.scale, step);
      Wander(next->cell, pulled, used);
      path_.resize(path_.size() - maze_.scale);
    }
    used.pop_back();
  }

  const DrawnMaze& maze_;
  std::vector<Step> steps_;
  size_t most_;
  Cell start_;
  std::vector<Step> path_;
  std::vector<std::string> found_;
  std::unordered_set<uint64_t> hopeless_;
};
// NOLINTEND(misc-no-recursion)

}  // namespace

std::string PathText(Cell start, std::span<const Step> steps) {
  return std::to_string(start.row) + "," + std::to_string(start.col) + ":" + Spell(steps);
}

std::vector<std::string> BruteShortestPaths(const DrawnMaze& maze, const Order& order,
                                            size_t most) {
  return Brute(maze, order, most).Shortest();
}

std::vector<std::string> BruteSimplePaths(const DrawnMaze& maze, const Order& order, size_t most) {
  return Brute(maze, order, most).Simple();
}

}  // namespace bitmaze
