// The part of RecordBuilder that settles the ends. --from and --to come first, then the ends that
// the record states or marks, and then, where nothing speaks against them, its corners or gaps.
#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

#include "engine/cat.h"
#include "engine/scale.h"
#include "io/read/record_builder.h"

namespace bitmaze {
namespace {

std::string CellText(Cell cell) { return Cat(cell.row, ",", cell.col); }

void SortAndMerge(std::vector<Cell>& cells) {
  if (cells.size() < 2) return;
  std::ranges::sort(cells, {}, [](Cell cell) { return std::pair(cell.row, cell.col); });
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
}

// Two cells side by side are one wide gap.
bool AreTwoGaps(const std::vector<Cell>& cells) {
  return cells.size() == 2 &&
         cells[1].row - cells[0].row + std::abs(cells[1].col - cells[0].col) > 1;
}

// A picture's single gaps at the top and at the bottom, whatever its sides have; else any two.
std::vector<Cell> GapsOfPicture(const Grid& grid, Box box) {
  const std::vector<Cell> top = OpenBorderCells(grid, {box.first, 1, box.cols}, 2);
  const std::vector<Cell> bottom =
      OpenBorderCells(grid, {{box.last().row, box.first.col}, 1, box.cols}, 2);
  if (top.size() == 1 && bottom.size() == 1 && box.rows > 1) return {top[0], bottom[0]};
  const std::vector<Cell> gaps = OpenBorderCells(grid, box, 3);
  return AreTwoGaps(gaps) ? gaps : std::vector<Cell>();
}

}  // namespace

void RecordBuilder::SettleEnds() {
  const Settings& settings = *settings_;
  if (settings.is_map) {
    starts_ = goals_ = {ToRaster(record_.grid, {0, 0})};
    if (settings.keys) goals_.clear();
  } else {
    ChooseEnds();
  }
  if (settings.keys && !goals_.empty())
    Fail("the maze has a goal, but under --keys a route ends at its last key");

  if (starts_.empty() && settings.needs_start) {
    Fail("the maze has no start; give its cell with --from, or its symbol with --start");
  }
  if (goals_.empty() && !settings.keys) {
    Fail("the maze has no goal; give its cell with --to, or its symbol with --goal");
  }
  if (!stated_.empty()) UseStated(Mark::kLever, "lever", levers_);
  if (levers_.empty() && settings.needs_lever)
    Fail("the maze has no lever, which its rules ask for");
  const bool nearest = settings.nearest.value_or(false);
  CheckEnds(starts_, "start", nearest);
  CheckEnds(goals_, "goal", nearest || settings.all_goals);
  CheckEnds(levers_, "lever", true);
  if (levers_.size() > kMaxLevers) {
    Refuse(Refusal::kLimit,
           Cat("the maze has ", levers_.size(), " levers; the most is ", kMaxLevers));
  }
  if (settings.all_goals && goals_.size() > kMaxLevers) {
    Refuse(Refusal::kLimit,
           Cat("the maze has ", goals_.size(), " goals to visit; the most is ", kMaxLevers));
  }
  if (record_.other_terrain != nullptr && !settings.is_map && !failed()) ChooseTerrain();
}

void RecordBuilder::ChooseEnds() {
  const Settings& settings = *settings_;
  const bool is_marked = !starts_.empty() || !goals_.empty() || !levers_.empty();
  if (!stated_.empty()) {
    if (!settings.from) UseStated(Mark::kStart, "start", starts_);
    if (!settings.to) UseStated(Mark::kGoal, "goal", goals_);
  }
  const bool is_given = settings.to && (settings.from || !settings.needs_start);
  if (!is_marked && stated_.empty() && !settings.keys) UseDefaultEnds(is_given);
  if (settings.from) Override(*settings.from, "start", starts_);
  if (settings.to) Override(*settings.to, "goal", goals_);
  if (record_.wall_digit_assumed && !is_marked && !settings.from && !settings.to &&
      (!settings.ends || !stated_.empty())) {
    DoubtWallDigit();
  }
}

void RecordBuilder::UseStated(Mark mark, std::string_view what, std::vector<Cell>& marked) {
  std::vector<Cell>& cells = stated_cells_;
  cells.clear();
  std::string_view key;
  for (const StatedCell& stated : stated_) {
    if (stated.mark != mark) continue;
    if (!ContainsUserCell(record_.grid, stated.cell)) return FailOutside(stated.cell, what);
    Push(ToRaster(record_.grid, stated.cell), cells);
    key = stated.key;
  }
  if (cells.empty()) return;
  if (cells.size() > 1) SortAndMerge(cells);
  if (marked.size() > 1) SortAndMerge(marked);
  if (!marked.empty() && marked != cells) {
    const auto [own, other] = std::ranges::mismatch(cells, marked);
    const auto text = [&](Cell cell) { return CellText(ToUser(record_.grid, cell)); };
    Fail(Cat("\"", key, "\" puts the ", what, " at ", text(own == cells.end() ? cells[0] : *own),
             ", but it is marked at ", text(other == marked.end() ? marked[0] : *other),
             "; --cells says how the input writes a cell, and --from and --to override both"));
  }
  marked.swap(cells);
}

// `is_given`: options give all the ends that are needed, so no doubt matters.
void RecordBuilder::UseDefaultEnds(bool is_given) {
  constexpr int64_t kLeastFrame = 5;
  const Settings& settings = *settings_;
  const Grid& grid = record_.grid;
  const auto doubt = [&](const auto&... cause) {
    if (!is_given) Fail(Cat(cause...));
  };
  const auto use = [&](Cell start, Cell goal) {
    AddStart(start);
    AddGoal(goal);
  };
  // A preset's --ends is the judge's usual case, and does not explain what a record holds.
  if (!corner_doubt_.empty() && (!settings.ends || !settings.preset.empty())) {
    return doubt(corner_doubt_, "; give the ends with --from and --to",
                 settings.preset.empty() ? ", or say --ends corners" : "");
  }
  if ((settings.start || settings.goal) && !settings.ends && settings.preset.empty()) {
    return doubt(
        "the maze lacks the marks that --start and --goal name; if its corners are meant, "
        "say --ends corners");
  }
  const Box box = medium_ >= Medium::kSpaces ? frame_ : Box::Around(grid);
  if (settings.ends == Ends::kGaps) {
    const std::vector<Cell> gaps = OpenBorderCells(grid, box, 3);
    if (gaps.size() == 2) return use(gaps[0], gaps[1]);
    return doubt("--ends gaps needs just two open cells on the border; give --from and --to");
  }
  if (settings.ends != Ends::kCorners) {
    if (!corners_allowed_) return;
    if (medium_ >= Medium::kPixels) {
      const std::vector<Cell> gaps = GapsOfPicture(grid, box);
      if (!gaps.empty()) return use(gaps[0], gaps[1]);
      return doubt(
          "the image has no green or red pixel, and its border does not have just two gaps of one "
          "pixel; give --from and --to. Unless --wall 255 is given, the dark pixels are the walls");
    }
    if (grid.scale == 1 && IsFrame(grid, box)) {
      const std::vector<Cell> gaps = OpenBorderCells(grid, box, 3);
      if (medium_ == Medium::kSpaces && AreTwoGaps(gaps)) return use(gaps[0], gaps[1]);
      if (std::min(box.rows, box.cols) >= kLeastFrame) {
        return doubt(
            "the maze has no marks, and its corners are part of an outer wall; give --from and "
            "--to, or say --ends gaps or --ends corners",
            record_.wall_digit_assumed ? "; if 1 is open, say --wall 0" : "");
      }
    }
  }
  use(ToRaster(grid, {0, 0}), ToRaster(grid, {UserRows(grid) - 1, UserCols(grid) - 1}));
}

// The answer is -1 if 1 is the wall. That is in doubt where the other reading has a route.
void RecordBuilder::DoubtWallDigit() {
  const Grid& grid = record_.grid;
  if (failed() || own_words_ == nullptr || starts_.size() != 1 || goals_.size() != 1) return;
  const Cell start = starts_[0];
  const Cell goal = goals_[0];
  if (!grid.Contains(start) || !grid.Contains(goal) || grid.IsOpen(start) || grid.IsOpen(goal) ||
      start == goal || !AreJoinedByWalls(grid, start, goal, settings_->moves == Moves::kEight)) {
    return;
  }
  Fail(Cat("both ends are on a 1, and a route of 1s joins them; say --wall 0 if 1 is open, or ",
           stated_.empty() ? "--ends corners" : "--wall 1", " if it is the wall"));
}

// A route stays on the terrain where it starts.
void RecordBuilder::ChooseTerrain() {
  const Cell end = settings_->needs_start || goals_.empty() ? starts_[0] : goals_[0];
  if (!Grid{record_.other_terrain, record_.grid.rows, record_.grid.cols}.IsOpen(end)) return;
  std::swap(record_.grid.words, record_.other_terrain);
  record_.shared = nullptr;
}

void RecordBuilder::Override(Cell user_cell, std::string_view what, std::vector<Cell>& cells) {
  if (!ContainsUserCell(record_.grid, user_cell)) return FailOutside(user_cell, what);
  cells.assign(1, ToRaster(record_.grid, user_cell));
}

inline void RecordBuilder::CheckEnds(std::vector<Cell>& cells, std::string_view what,
                                     bool may_repeat) {
  const Grid& grid = record_.grid;
  for (const Cell cell : cells) {
    if (!grid.Contains(cell)) [[unlikely]] {
      return FailOutside(grid.scale == 1 ? cell : Cell{cell.row >> 1, cell.col >> 1}, what);
    }
  }
  if (cells.size() > 1) [[unlikely]]
    CheckRepeats(cells, what, may_repeat);
}

void RecordBuilder::CheckRepeats(std::vector<Cell>& cells, std::string_view what, bool may_repeat) {
  SortAndMerge(cells);
  if (cells.size() == 1 || may_repeat) return;
  Fail(Cat("the maze has ", cells.size(), " ", what, "s, the first two at ",
           CellText(ToUser(record_.grid, cells[0])), " and ",
           CellText(ToUser(record_.grid, cells[1])), "; --nearest allows several"));
}

void RecordBuilder::FailOutside(Cell user_cell, std::string_view what) {
  Fail(Cat("the ", what, " ", CellText(user_cell), " is outside the grid of ",
           UserRows(record_.grid), " rows and ", UserCols(record_.grid),
           " columns, which count from 0",
           stated_.empty() ? "" : "; --cells says how the input writes a cell"));
}

}  // namespace bitmaze
