#include "engine/generate/generator.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <set>
#include <vector>

#include "engine/cat.h"
#include "engine/errors.h"
#include "engine/generate/random.h"

namespace bitmaze {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

// The open cells as a graph, surveyed by a plain search from the start.
struct Survey {
  int64_t open = 0;
  int64_t edges = 0;
  int64_t reached = 0;
  int64_t dead_ends = 0;
  int64_t forks = 0;
  int64_t length = -1;
};

Survey SurveyOf(const Record& record) {
  const Grid& grid = record.grid;
  Survey survey;
  for (int64_t word = 0; word < grid.word_count(); ++word) {
    survey.open += std::popcount(grid.words[word]);
  }
  std::vector<int64_t> distances(grid.cells(), -1);
  const auto distance = [&](Cell cell) -> int64_t& {
    return distances[cell.row * grid.cols + cell.col];
  };
  std::vector<Cell> queue = {record.query.starts[0]};
  distance(queue[0]) = 0;
  for (size_t head = 0; head < queue.size(); ++head) {
    int degree = 0;
    for (const Step step : kDefaultOrder) {
      const Cell next = After(queue[head], step);
      if (!grid.Contains(next) || !grid.IsOpen(next)) continue;
      ++degree;
      if (distance(next) >= 0) continue;
      distance(next) = distance(queue[head]) + 1;
      queue.push_back(next);
    }
    survey.edges += degree;
    survey.dead_ends += degree == 1 ? 1 : 0;
    survey.forks += degree > 2 ? 1 : 0;
  }
  survey.edges /= 2;
  survey.reached = std::ssize(queue);
  survey.length = distance(record.query.goals[0]);
  return survey;
}

Survey SurveyOf(const MazeRecipe& recipe, int64_t index = 0) {
  Arena arena;
  return SurveyOf(MazeGenerator(recipe).Make(index, arena));
}

uint64_t Digest(const Record& record, uint64_t digest = 0) {
  const auto add = [&](uint64_t value) { digest = MazeRandom(digest, value).Next(); };
  for (int64_t word = 0; word < record.grid.word_count(); ++word) add(record.grid.words[word]);
  for (const auto marks : {record.query.starts, record.query.goals, record.query.levers}) {
    for (const Cell cell : marks) add(cell.row * record.grid.cols + cell.col);
  }
  return digest;
}

TEST(Generator, EveryFamilyHasItsShapeAtEverySize) {
  const std::vector<int64_t> sides = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 14, 64, 65};
  for (const std::string_view family : MazeFamilies()) {
    for (const int64_t rows : sides) {
      for (const int64_t cols : sides) {
        SCOPED_TRACE(Cat(family, " ", rows, "x", cols));
        Arena arena;
        const MazeRecipe recipe = {
            .family = Cat(family), .rows = rows, .cols = cols, .random_ends = rows % 3 == 0};
        const Record record = MazeGenerator(recipe).Make(rows * 100 + cols, arena);
        ASSERT_TRUE(record.grid.IsOpen(record.query.starts[0]));
        ASSERT_TRUE(record.grid.IsOpen(record.query.goals[0]));
        ASSERT_EQ(record.query.starts[0] == record.query.goals[0], rows * cols == 1);
        for (int64_t row = 0; row < rows && cols % 64 != 0; ++row) {
          ASSERT_EQ(record.grid.Row(row)[cols / 64] >> (cols % 64), 0);
        }
        if (family == "scatter") continue;
        const Survey survey = SurveyOf(record);
        ASSERT_EQ(survey.reached, survey.open);
        if (family == "open") {
          ASSERT_EQ(survey.open, rows * cols);
        } else if (family == "braid") {
          ASSERT_TRUE(survey.dead_ends == 0 || rows < 5 || cols < 5);
        } else if (family != "rooms") {
          ASSERT_EQ(survey.edges, survey.open - 1);
          ASSERT_TRUE(survey.forks == 0 || (family != "snake" && family != "spiral"));
        }
      }
    }
  }
}

TEST(Generator, KruskalIsOneTreeAcrossTiles) {
  for (const Cell size : {Cell{515, 521}, Cell{5, 1541}, Cell{1027, 7}}) {
    const Survey survey = SurveyOf({.family = "kruskal", .rows = size.row, .cols = size.col});
    EXPECT_EQ(survey.reached, 2 * (size.row / 2) * (size.col / 2) - 1);
    EXPECT_EQ(survey.edges, survey.reached - 1);
  }
}

TEST(Generator, SpiralRunsWholeFromCornerToCorner) {
  const Survey survey = SurveyOf({.family = "spiral", .rows = 41, .cols = 60});
  EXPECT_EQ(survey.length, survey.open - 1);
  EXPECT_GT(survey.open, 41 * 60 * 0.48);
}

TEST(Generator, WilsonDrawsEveryTreeEquallyOften) {
  MazeGenerator generator({.family = "wilson", .rows = 5, .cols = 7});
  std::map<uint64_t, int> counts;
  Arena arena;
  for (int index = 0; index < 15000; ++index) ++counts[Digest(generator.Make(index, arena))];
  EXPECT_EQ(counts.size(), 15);  // The spanning trees of 2x3 rooms.
  for (const auto& [tree, count] : counts) EXPECT_NEAR(count, 1000, 130);
}

TEST(Generator, DensityIsTheShareOfWalls) {
  for (const double density : {0.0, 0.1, 0.25, 0.37, 0.9, 1.0}) {
    const Survey survey = SurveyOf({.rows = 200, .cols = 200, .density = density});
    EXPECT_NEAR(1 - static_cast<double>(survey.open) / 40000, density, 0.01);
  }
}

TEST(Generator, MarksFillATightGridWithoutRepeats) {
  Arena arena;
  const Record record =
      MazeGenerator({.rows = 3, .cols = 6, .density = 1.0, .random_ends = true, .levers = 16})
          .Make(0, arena);
  std::set<int64_t> places;
  for (const auto marks : {record.query.starts, record.query.goals, record.query.levers}) {
    for (const Cell cell : marks) places.insert(cell.row * 6 + cell.col);
  }
  EXPECT_EQ(places.size(), 18);
  EXPECT_EQ(SurveyOf(record).reached, 18);
}

TEST(Generator, FiltersHold) {
  for (int index = 0; index < 50; ++index) {
    EXPECT_GE(SurveyOf({.rows = 12, .cols = 12, .density = 0.4, .solvable = true}, index).length,
              22);
    EXPECT_GE(
        SurveyOf({.rows = 12, .cols = 12, .random_ends = true, .min_length = 18}, index).length,
        18);
  }
}

TEST(Generator, ImpossibleRecipesNameTheOption) {
  const auto refuses = [](const MazeRecipe& recipe, const char* words) {
    EXPECT_THAT([&] { SurveyOf(recipe); }, ThrowsMessage<UsageError>(HasSubstr(words)));
  };
  refuses({.family = "hedge", .rows = 5, .cols = 5}, "backtracker");
  refuses({.rows = 0, .cols = 5}, "--size");
  refuses({.rows = INT64_MAX, .cols = INT64_MAX}, "--size");
  refuses({.family = "prim", .rows = 5, .cols = 5, .density = 0.5}, "--density");
  refuses({.family = "prim", .rows = 5, .cols = 5, .levers = 6}, "--levers");
  refuses({.rows = 5, .cols = 5, .min_length = 25}, "more than 24 moves");
  refuses({.rows = 500, .cols = 500, .density = 1.0, .solvable = true}, "--solvable");
}

// People publish a seed in place of a dataset: these values must never change.
TEST(Generator, SeedsGiveTheSameMazesForEver) {
  const std::map<std::string_view, uint64_t> pinned = {
      {"scatter", 1427709661692298740U}, {"backtracker", 7882533827867032323U},
      {"kruskal", 8249799281191687191U}, {"prim", 8891381766051001712U},
      {"wilson", 3662252883000764654U},  {"braid", 14242621175615693814U},
      {"rooms", 16485738194799995627U},  {"spiral", 16914318179839063788U},
      {"snake", 2508735659632692593U},   {"open", 13519505451120307676U},
  };
  for (const std::string_view family : MazeFamilies()) {
    uint64_t digest = 0;
    for (const Cell size : {Cell{1, 9}, Cell{21, 21}, Cell{30, 131}, Cell{520, 530}}) {
      Arena arena;
      MazeRecipe recipe = {.family = Cat(family), .rows = size.row, .cols = size.col, .seed = 7};
      digest = Digest(MazeGenerator(recipe).Make(0, arena), digest);
      recipe.random_ends = true;
      recipe.levers = 3;
      if (family == "scatter" || family == "braid" || family == "rooms") recipe.density = 0.3;
      digest = Digest(MazeGenerator(recipe).Make(12345, arena), digest);
    }
    EXPECT_EQ(digest, pinned.at(family)) << family;
  }
}

}  // namespace
}  // namespace bitmaze
