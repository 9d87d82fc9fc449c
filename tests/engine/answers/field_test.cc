#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "engine/answers/solver.h"
#include "engine/scale.h"

namespace bitmaze {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;

struct FieldMaze {
  explicit FieldMaze(const std::vector<std::string>& rows, int32_t scale = 1)
      : grid{nullptr, std::ssize(rows), std::ssize(rows[0]), scale} {
    words.resize(grid.word_count() + 2 * kMargin);
    grid.words = words.data() + kMargin;
    for (int64_t row = 0; row < grid.rows; ++row) {
      for (int64_t col = 0; col < grid.cols; ++col) {
        if (rows[row][col] == '.') SetBit(&words[kMargin + row * grid.stride()], col);
      }
    }
  }

  std::vector<int32_t> From(const std::vector<Cell>& sources, Moves moves) {
    const Record record = {.grid = grid, .query = {.goals = sources, .rules = {moves}}};
    std::vector<int32_t> distances(UserRows(grid) * UserCols(grid));
    int32_t* const field = distances.data();
    Arena arena;
    Result result;
    Solver({.verify = true, .fields_to_goal = true})
        .Solve({&record, 1}, {&result, 1}, arena, {&field, 1});
    EXPECT_EQ(result.error, "");
    return distances;
  }

  static constexpr int64_t kMargin = 8;  // Words that a kernel may read round a grid.
  std::vector<uint64_t> words;
  Grid grid;
};

TEST(DistanceField, FollowsEachRuleOfMovement) {
  FieldMaze maze({"..#", "..#", "##."});
  EXPECT_THAT(maze.From({{0, 0}}, Moves::kFour), ElementsAre(0, 1, -1, 1, 2, -1, -1, -1, -1));
  EXPECT_THAT(maze.From({{0, 0}}, Moves::kEight), ElementsAre(0, 1, -1, 1, 1, -1, -1, -1, 2));
  EXPECT_THAT(maze.From({{0, 0}}, Moves::kEightStrict),
              ElementsAre(0, 1, -1, 1, 1, -1, -1, -1, -1));
  EXPECT_THAT(WhyNoField({.rules = {Moves::kOctile}}, false), testing::HasSubstr("octile"));
}

TEST(DistanceField, MeasuresFromTheNearestOpenSource) {
  FieldMaze maze({"....#"});
  EXPECT_THAT(maze.From({{0, 0}, {0, 3}, {0, 3}}, Moves::kFour), ElementsAre(0, 1, 1, 0, -1));
  EXPECT_THAT(maze.From({{0, 4}}, Moves::kFour), Each(-1));
}

TEST(DistanceField, CountsCellsWhereWallsLieBetweenThem) {
  FieldMaze maze({"#######", "#...#.#", "###.###", "#.....#", "#######"}, 2);
  EXPECT_THAT(maze.From({{1, 1}}, Moves::kFour), ElementsAre(0, 1, -1, 3, 2, 3));
}

// A field is right if each cell is one more than its least neighbour.
TEST(DistanceField, EveryCellIsOneMoreThanItsBestNeighbour) {
  std::mt19937 random(6);
  for (int round = 0; round < 60; ++round) {
    std::vector<std::string> rows(1 + random() % 12, std::string(1 + random() % 140, '.'));
    for (std::string& row : rows) {
      for (char& cell : row) cell = random() % 100 < 30 ? '#' : '.';
    }
    rows[0][0] = '.';
    FieldMaze maze(rows);
    const Grid& grid = maze.grid;
    const auto moves = static_cast<Moves>(round % 3);
    const std::vector<int32_t> field = maze.From({{0, 0}}, moves);
    const auto open = [&](Cell cell) { return grid.Contains(cell) && grid.IsOpen(cell); };
    ASSERT_EQ(field[0], 0);
    for (int64_t i = 1; i < grid.cells(); ++i) {
      const Cell cell = {i / grid.cols, i % grid.cols};
      int32_t best = -1;
      for (int step = 0; open(cell) && step < (moves == Moves::kFour ? 4 : 8); ++step) {
        const Cell to = After(cell, static_cast<Step>(step));
        const bool sides_open = open({to.row, cell.col}) && open({cell.row, to.col});
        if (!open(to) || (moves == Moves::kEightStrict && !sides_open)) continue;
        const int32_t there = field[to.row * grid.cols + to.col];
        if (there >= 0 && (best < 0 || there + 1 < best)) best = there + 1;
      }
      ASSERT_EQ(field[i], best) << "round " << round << ", cell " << i;
    }
  }
}

}  // namespace
}  // namespace bitmaze
