// Every rule, and their combinations, against a brute force on seeded mazes.
#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <random>
#include <set>

#include "engine/answers/path_lister.h"
#include "engine/grading/grader.h"
#include "engine/scale.h"
#include "tests/engine/answers/brute_force.h"

namespace bitmaze {
namespace {

constexpr size_t kMostPaths = 300;

struct Family {
  std::string name;
  std::string marks;
  Rules rules;
  int32_t scale = 1;
};

void PrintTo(const Family& family, std::ostream* out) { *out << family.name; }

// Walls before the first column move the maze across the border between two words.
DrawnMaze DrawAtRandom(const Family& family, int most_cells, std::mt19937& random) {
  const auto below = [&](size_t count) { return static_cast<int>(random() % count); };
  int rows = 0;
  int cols = 0;
  while (rows * cols < std::ssize(family.marks) || rows * cols > most_cells) {
    rows = 1 + below(6);
    cols = 1 + below(7);
  }
  const int scale = family.scale;
  const int shift = std::array{0, 0, 32 - cols, 64 - cols, 62}[below(5)] / scale * scale;
  const int walls = family.rules.breaks > 0 ? 30 + below(50) : below(35);
  Picture picture(rows * scale + scale - 1, std::string(shift + cols * scale + scale - 1, '#'));
  std::vector<Cell> cells;
  for (int row = scale - 1; row < rows * scale; ++row) {
    for (int col = scale - 1; col < cols * scale; ++col) {
      const bool is_cell = scale == 1 || (row & col & 1) != 0;
      const bool is_post = scale == 2 && ((row | col) & 1) == 0;
      if (is_cell) cells.push_back({row, shift + col});
      if (!is_post && (below(100) >= walls || (is_cell && scale == 2))) {
        picture[row][shift + col] = '.';
      }
    }
  }
  for (const char mark : family.marks) {
    const auto cell = cells.begin() + below(cells.size());
    picture[cell->row][cell->col] = mark;
    cells.erase(cell);
  }
  DrawnMaze maze(picture, family.rules, scale);
  // Marks may share a cell, and one of several goals may lie on a wall.
  if (maze.goals.size() == 1 && below(12) == 0) maze.goals[0] = maze.starts[0];
  if (maze.levers.size() == 1 && below(8) == 0) {
    maze.levers[0] = below(2) == 0 ? maze.starts[0] : maze.goals[0];
  }
  if (maze.goals.size() > 1 && scale == 1 && !family.rules.all_goals && picture[0][0] == '#') {
    maze.goals.insert(maze.goals.begin(), {0, 0});
  }
  return maze;
}

Order RandomOrder(std::mt19937& random) {
  Order order = kDefaultOrder;
  for (size_t turns = random() % 24; turns > 0; --turns) {
    std::next_permutation(order.begin(), order.end());
  }
  return order;
}

void ExpectList(PathLister& lister, const std::vector<std::string>& expected) {
  for (const std::string& path : expected) {
    ASSERT_TRUE(lister.Next());
    ASSERT_EQ(PathText(lister.start(), lister.path()), path);
  }
  if (expected.size() <= kMostPaths) {
    EXPECT_FALSE(lister.Next());
  }
}

void ExpectFirstPath(const Result& result, const std::vector<std::string>& paths) {
  ASSERT_EQ(result.status, paths.empty() ? Status::kUnreachable : Status::kSolved) << result.error;
  if (paths.size() <= kMostPaths) {
    EXPECT_EQ(result.details->shortest_paths, std::to_string(paths.size()));
  }
  if (paths.empty()) return;
  EXPECT_EQ(PathText(result.start, result.details->path), paths[0]);
  EXPECT_EQ(result.cost.straight, std::ssize(result.details->path));
  Cell end = result.start;
  for (const Step step : result.details->path) end = After(end, step);
  EXPECT_EQ(result.goal, end);
}

class EveryRule : public testing::TestWithParam<Family> {};

TEST_P(EveryRule, ShortestPathsAgreeWithBruteForce) {
  std::mt19937 random(7);
  int solved = 0;
  for (int round = 0; round < 4; ++round) {
    const Order order = RandomOrder(random);
    const Wanted wanted = {.path = true, .shortest_paths = true};
    Solver planes({.wanted = wanted, .order = order, .verify = true});
    Solver queue({.kernel = "queue", .wanted = wanted, .order = order});
    Solver lengths({.order = order});
    PathLister lister(order, {});
    Arena arena;
    for (int i = 0; i < 15; ++i) {
      const DrawnMaze maze = DrawAtRandom(GetParam(), 30, random);
      SCOPED_TRACE(testing::PrintToString(maze.picture));
      const Record record = maze.record();
      const std::vector<std::string> paths = BruteShortestPaths(maze, order, kMostPaths);
      solved += paths.empty() ? 0 : 1;
      Result result;
      for (Solver* solver : {&planes, &queue}) {
        solver->Solve({&record, 1}, {&result, 1}, arena);
        ExpectFirstPath(result, paths);
      }
      Result bare;
      lengths.Solve({&record, 1}, {&bare, 1}, arena);
      EXPECT_EQ(bare.status, result.status);
      EXPECT_EQ(bare.cost, result.cost);
      lister.Begin(record, PathKind::kShortest);
      ExpectList(lister, paths);
    }
  }
  EXPECT_GE(solved, 10);
}

TEST_P(EveryRule, SimplePathsAgreeWithBruteForceOrAreRefused) {
  std::mt19937 random(11);
  const Family& family = GetParam();
  const bool defined = family.rules.breaks == 0 && !family.rules.keys && !family.rules.all_goals &&
                       std::count(family.marks.begin(), family.marks.end(), '*') < 2;
  Solver solver({.wanted = {.simple_paths = true}});
  Arena arena;
  for (int i = 0; i < (defined ? 60 : 1); ++i) {
    const int most_cells = family.rules.moves == Moves::kFour ? 20 : 10;
    const DrawnMaze maze = DrawAtRandom(family, most_cells, random);
    SCOPED_TRACE(testing::PrintToString(maze.picture));
    const Record record = maze.record();
    Result result;
    solver.Solve({&record, 1}, {&result, 1}, arena);
    ASSERT_EQ(result.status != Status::kInvalid, defined);
    ASSERT_EQ(WhyNotListed(record.query, PathKind::kSimple).empty(), defined);
    if (!defined) return;
    const Order order = RandomOrder(random);
    const std::vector<std::string> paths = BruteSimplePaths(maze, order, kMostPaths);
    if (paths.size() <= kMostPaths) {
      EXPECT_EQ(result.details->simple_paths, std::to_string(paths.size()));
    }
    PathLister lister(order, {});
    lister.Begin(record, PathKind::kSimple);
    ExpectList(lister, paths);
  }
}

using Painting = std::vector<uint64_t>;

void Flip(const Grid& grid, Cell cell, Painting& painting) {
  painting[cell.row * grid.stride() + cell.col / 64] ^= uint64_t{1} << (cell.col % 64);
}

// Only the user's cells that hold no mark are painted.
bool TakesPaint(const DrawnMaze& maze, Cell cell) {
  if (maze.scale == 2 && (cell.row & cell.col & 1) == 0) return false;
  const auto holds = [&](const auto& cells) { return std::ranges::count(cells, cell) > 0; };
  return std::isalpha(maze.picture[cell.row][cell.col]) == 0 && !holds(maze.starts) &&
         !holds(maze.goals) && !holds(maze.levers);
}

struct Walked {
  std::vector<Step> moves;
  std::vector<Cell> cells;
  Painting painting;
};

Walked InEveryForm(const DrawnMaze& maze, Cell cell, std::span<const Step> steps) {
  const Grid grid = maze.record().grid;
  Walked walked = {.cells = {ToUser(grid, cell)}, .painting = Painting(grid.word_count())};
  for (size_t i = 0; i < steps.size(); ++i) {
    cell = After(cell, steps[i]);
    if ((i + 1) % maze.scale != 0) continue;
    walked.moves.push_back(steps[i]);
    walked.cells.push_back(ToUser(grid, cell));
    if (grid.Contains(cell) && TakesPaint(maze, cell)) {
      SetBit(&walked.painting[cell.row * grid.stride()], cell.col);
    }
  }
  return walked;
}

// Each shortest path is optimal in every form, and a changed one only if it is another of them.
TEST_P(EveryRule, OnlyShortestPathsAreGradedOptimal) {
  std::mt19937 random(13);
  Grader grader({});
  PathLister lister(kDefaultOrder, {});
  Solver solver({});
  Arena arena;
  for (int i = 0; i < 25; ++i) {
    const DrawnMaze maze = DrawAtRandom(GetParam(), 30, random);
    SCOPED_TRACE(testing::PrintToString(maze.picture));
    const Record record = maze.record();
    const std::vector<std::string> paths = BruteShortestPaths(maze, kDefaultOrder, kMostPaths);
    if (paths.empty() || paths.size() > kMostPaths) continue;
    Result truth;
    solver.Solve({&record, 1}, {&truth, 1}, arena);
    const auto passes = [&](const Claim& claim) {
      const Grade grade = grader.Judge(record, truth, claim);
      EXPECT_NE(grade.verdict, Verdict::kInvalid) << grade.reason;
      EXPECT_EQ(grade.reason.empty(), grade.verdict == Verdict::kOptimal);
      return grade.verdict == Verdict::kOptimal;
    };
    std::set<Painting> paintings;
    for (lister.Begin(record, PathKind::kShortest); lister.Next();) {
      const Walked right = InEveryForm(maze, lister.start(), lister.path());
      EXPECT_TRUE(passes({.kind = Claim::Kind::kMoves, .moves = right.moves}));
      EXPECT_TRUE(passes({.kind = Claim::Kind::kCells, .cells = right.cells}));
      paintings.insert(right.painting);
      if (right.moves.size() < 2) continue;
      std::vector<Step> steps(lister.path().begin(), lister.path().end());
      const auto move = steps.begin() + random() % (right.moves.size() - 1) * maze.scale;
      std::swap_ranges(move, move + maze.scale, move + maze.scale);
      const Walked changed = InEveryForm(maze, lister.start(), steps);
      EXPECT_EQ(passes({.kind = Claim::Kind::kCells, .cells = changed.cells}),
                std::ranges::count(paths, PathText(lister.start(), steps)) > 0);
    }
    for (Painting painting : paintings) {
      for (int changes = 0; changes < 4; ++changes) {
        EXPECT_EQ(passes({.kind = Claim::Kind::kPainted, .painted = painting.data()}),
                  paintings.contains(painting));
        const Cell cell = {static_cast<int64_t>(random() % maze.rows()),
                           maze.cols() - 1 - static_cast<int64_t>(random() % 7) % maze.cols()};
        if (TakesPaint(maze, cell)) Flip(record.grid, cell, painting);
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(
    Rules, EveryRule,
    testing::Values(
        Family{"Plain", "@$"}, Family{"Lever", "@*$"}, Family{"Levers", "@***$"},
        Family{"Nearest", "@@@$$"}, Family{"NearestThroughLever", "@@*$$"},
        Family{"Eight", "@$", {Moves::kEight}}, Family{"Strict", "@$", {Moves::kEightStrict}},
        Family{"EightNearestLever", "@@*$$", {Moves::kEight}},
        Family{"StrictLevers", "@**$", {Moves::kEightStrict}},
        Family{"AllGoals", "@$$$", {.all_goals = true}},
        Family{"AllGoalsAndLever", "@@*$$", {.all_goals = true}},
        Family{"BreakOne", "@$", {.breaks = 1}}, Family{"BreakThree", "@@$$", {.breaks = 3}},
        Family{"BreakAny", "@$", {.breaks = 90}}, Family{"BreakLevers", "@**$", {.breaks = 3}},
        Family{"BreakEight", "@*$", {.moves = Moves::kEight, .breaks = 2}},
        Family{"BreakStrict", "@$", {.moves = Moves::kEightStrict, .breaks = 2}},
        Family{"Keys", "@abcABC", {.keys = true}}, Family{"KeysAlone", "@abc", {.keys = true}},
        Family{"NoKeys", "@A", {.keys = true}}, Family{"TwinKeys", "@@aabAAF", {.keys = true}},
        Family{"KeysStrict", "@abAAB", {.moves = Moves::kEightStrict, .keys = true}},
        Family{"KeysBreakLeverGoal", "@abAB*$", {.keys = true, .breaks = 2}},
        Family{"ThinWalls", "@$", {}, 2}, Family{"ThinWallsNearestLever", "@*$$", {}, 2},
        Family{"ThinWallsBreak", "@*$", {.breaks = 2}, 2}),
    [](const auto& instance) { return instance.param.name; });

}  // namespace
}  // namespace bitmaze
