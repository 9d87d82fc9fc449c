#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <deque>
#include <map>
#include <numeric>
#include <random>
#include <thread>
#include <vector>

#include "engine/answers/solver.h"
#include "engine/generate/generator.h"
#include "engine/maps/corner_index.h"
#include "engine/maps/shared_map.h"

namespace bitmaze {
namespace {

using ::testing::Each;
using ::testing::Field;
using ::testing::Not;

constexpr std::array kAllMoves = {Moves::kFour, Moves::kEight, Moves::kEightStrict, Moves::kOctile};

double ValueOf(Cost cost) {
  return static_cast<double>(cost.straight) + std::sqrt(2.0) * static_cast<double>(cost.diagonal);
}

bool CanStep(const Grid& grid, Cell from, Step step) {
  const Cell to = After(from, step);
  return grid.Contains(to) && grid.IsOpen(to) && grid.IsOpen({from.row, to.col}) &&
         grid.IsOpen({to.row, from.col});
}

// Octile costs in floating point, by relaxing until nothing changes.
std::vector<double> RelaxedCosts(const Grid& grid, Cell source) {
  std::vector<double> costs(grid.cells(), INFINITY);
  costs[source.row * grid.cols + source.col] = 0;
  for (std::deque<Cell> changed = {source}; !changed.empty(); changed.pop_front()) {
    const Cell from = changed.front();
    for (int i = 0; i < 8; ++i) {
      if (!CanStep(grid, from, static_cast<Step>(i))) continue;
      const Cell to = After(from, static_cast<Step>(i));
      const double cost = costs[from.row * grid.cols + from.col] + (i < 4 ? 1 : std::sqrt(2.0));
      if (cost > costs[to.row * grid.cols + to.col] - 1e-9) continue;
      costs[to.row * grid.cols + to.col] = cost;
      changed.push_back(to);
    }
  }
  return costs;
}

void ExpectPathHasItsCost(const Grid& grid, const Result& result) {
  Cell at = result.start;
  Cost cost;
  for (const Step step : result.details->path) {
    if (!CanStep(grid, at, step)) FAIL() << "an illegal step at " << at.row << "," << at.col;
    ++(step >= Step::kDownLeft ? cost.diagonal : cost.straight);
    at = After(at, step);
  }
  EXPECT_EQ(at, result.goal);
  EXPECT_EQ(cost, result.cost);
}

class Maps : public ::testing::Test {
 protected:
  int64_t Below(int64_t bound) { return static_cast<int64_t>(random_() % bound); }

  template <class IsOpen>
  Grid Draw(int64_t rows, int64_t cols, IsOpen is_open) {
    const int64_t stride = WordsPerRow(cols);
    uint64_t* const words = arena_.Allocate<uint64_t>(rows * stride);
    std::fill_n(words, rows * stride, 0);
    for (int64_t row = 0; row < rows; ++row) {
      for (int64_t col = 0; col < cols; ++col) {
        if (is_open(Cell{row, col})) SetBit(words + row * stride, col);
      }
    }
    return {words, rows, cols};
  }

  Grid Generate(std::string_view family, int64_t rows, int64_t cols) {
    MazeRecipe recipe = {
        .family = std::string(family), .rows = rows, .cols = cols, .seed = random_()};
    if (family == "scatter") recipe.density = static_cast<double>(Below(50)) / 100;
    if (family == "braid" || family == "rooms") recipe.density = static_cast<double>(Below(9)) / 10;
    return MazeGenerator(recipe).Make(0, arena_).grid;
  }

  // Every family as it is, with wider corridors, and cut into pieces by a few more walls.
  std::vector<Grid> VariedGrids() {
    std::vector<Grid> grids;
    for (const std::string_view family : MazeFamilies()) {
      for (int round = 0; round < (family == "scatter" ? 8 : 2); ++round) {
        const Grid grid =
            Generate(family, 5 + Below(30), round == 0 ? 63 + Below(3) : 5 + Below(30));
        const Grid small = Generate(family, 5 + Below(10), 5 + Below(10));
        const int64_t zoom = 2 + Below(3);
        grids.push_back(grid);
        grids.push_back(Draw(grid.cols, grid.rows, [&](Cell cell) {
          return grid.IsOpen({cell.col, cell.row}) && Below(40) != 0;
        }));
        grids.push_back(Draw(small.rows * zoom, small.cols * zoom, [&](Cell cell) {
          return small.IsOpen({cell.row / zoom, cell.col / zoom});
        }));
      }
    }
    for (const Cell size : {Cell{1, 1}, Cell{1, 130}, Cell{130, 1}, Cell{2, 64}}) {
      grids.push_back(Draw(size.row, size.col, [](Cell cell) { return cell.col != 70; }));
    }
    return grids;
  }

  Cell OpenCell(const Grid& grid) {
    while (true) {
      const Cell cell = {Below(grid.rows), Below(grid.cols)};
      if (grid.IsOpen(cell)) return cell;
    }
  }

  std::span<const Cell> Keep(Cell cell) { return {arena_.New(cell), 1}; }

  // The first has equal ends, the second a lever, and the third may be blocked.
  std::vector<Record> Queries(SharedMap& map, Moves moves, int count) {
    const Grid& grid = map.grid();
    std::vector<Record> records;
    for (int i = 0; i < count; ++i) {
      Query query = {.starts = Keep(OpenCell(grid)), .goals = Keep(OpenCell(grid))};
      if (i == 0) query.goals = query.starts;
      if (i == 1) query.levers = Keep(OpenCell(grid));
      if (i == 2) query.goals = Keep({Below(grid.rows), Below(grid.cols)});
      query.rules.moves = moves;
      records.push_back({.grid = grid, .query = query, .shared = &map});
    }
    return records;
  }

  std::vector<Result> Solve(const std::vector<Record>& records, const SolveOptions& options) {
    std::vector<Result> results(records.size());
    Solver(options).Solve(records, results, arena_);
    return results;
  }

  // `options` against the plain queue.
  std::vector<Result> ExpectPlainAnswers(const std::vector<Record>& records, SolveOptions options) {
    const std::vector<Result> results = Solve(records, options);
    options.kernel = "queue";
    const std::vector<Result> wanted = Solve(records, options);
    for (size_t i = 0; i < records.size(); ++i) {
      const Result& got = results[i];
      bool same = got.status == wanted[i].status && got.cost == wanted[i].cost;
      if (same && options.wanted.path) {
        same = std::ranges::equal(got.details->path, wanted[i].details->path);
      }
      EXPECT_TRUE(same) << got.kernel << " gives " << ValueOf(got.cost) << " for "
                        << ValueOf(wanted[i].cost) << ", or another path: query " << i << " on "
                        << records[i].grid.rows << "x" << records[i].grid.cols << " with moves "
                        << static_cast<int>(records[i].query.rules.moves) << " " << got.error;
    }
    return results;
  }

  Arena arena_;
  std::mt19937_64 random_{6};
};

TEST_F(Maps, OctileSearchesFindCheapestPaths) {
  for (const Grid& grid : VariedGrids()) {
    SharedMap map(grid);
    std::vector<Record> records = Queries(map, Moves::kOctile, 16);
    for (Record& record : records) record.shared = nullptr;
    ExpectPlainAnswers(records, {});
    const std::vector<Result> results = ExpectPlainAnswers(records, {.wanted = {.path = true}});
    for (const Result& result : results) {
      if (result.status == Status::kSolved) ExpectPathHasItsCost(grid, result);
    }
    const Result& last = results.back();
    const double cost = RelaxedCosts(grid, last.start)[last.goal.row * grid.cols + last.goal.col];
    EXPECT_EQ(last.kernel, "jump");
    EXPECT_EQ(last.status, std::isinf(cost) ? Status::kUnreachable : Status::kSolved);
    if (!std::isinf(cost)) EXPECT_NEAR(ValueOf(last.cost), cost, 1e-7);
  }
}

TEST_F(Maps, PreparedMapsGiveThePlainAnswersAndPaths) {
  std::map<std::pair<std::string_view, Status>, int> seen;
  for (const Grid& grid : VariedGrids()) {
    SharedMap map(grid);
    for (const Moves moves : kAllMoves) {
      ASSERT_TRUE(map.Prepare(moves));
      Order order = kDefaultOrder;
      std::shuffle(order.begin(), order.end(), random_);
      const std::vector<Record> records = Queries(map, moves, 30);
      ExpectPlainAnswers(records, {.wanted = {.path = true}, .order = order});
      for (const Result& result : ExpectPlainAnswers(records, {})) {
        ++seen[{result.kernel, result.status}];
      }
    }
  }
  for (const std::string_view kernel : {"tree-index", "corner-index"}) {
    EXPECT_GT((seen[{kernel, Status::kSolved}]), 100) << kernel;
    EXPECT_GT((seen[{kernel, Status::kUnreachable}]), 100) << kernel;
  }
}

// A ring of corridors with trees on it, a room, and a second component.
TEST_F(Maps, EveryPairOfEndsAgrees) {
  const std::vector<std::string> rows = {".......#...",  //
                                         ".#####.#.#.",  //
                                         "...#...#...",  //
                                         ".#.#.#.####",  //
                                         ".###.#.....",  //
                                         ".....##.#.."};
  SharedMap map(Draw(6, 11, [&](Cell cell) { return rows[cell.row][cell.col] == '.'; }));
  for (const Moves moves : kAllMoves) {
    ASSERT_NE(map.Prepare(moves).corners, nullptr);
    std::vector<Record> records;
    for (int64_t pair = 0; pair < 66 * 66; ++pair) {
      const Query query = {.starts = Keep({pair / 66 / 11, pair / 66 % 11}),
                           .goals = Keep({pair % 66 / 11, pair % 11}),
                           .rules = {.moves = moves}};
      records.push_back({.grid = map.grid(), .query = query, .shared = &map});
    }
    ExpectPlainAnswers(records, {.wanted = {.path = true}});
  }
}

TEST_F(Maps, LargeFrontsAgree) {
  SharedMap map(Draw(150, 150, [&](Cell) { return Below(8) != 0; }));
  for (const Moves moves : kAllMoves) {
    ASSERT_GT(map.Prepare(moves).corners->largest_front, 100);
    ExpectPlainAnswers(Queries(map, moves, 40), {.wanted = {.path = true}});
  }
}

TEST_F(Maps, LongRoutesTakeWideWeights) {
  const Grid snake = Generate("snake", 301, 301);
  SharedMap map(Draw(602, 602, [&](Cell c) { return snake.IsOpen({c.row / 2, c.col / 2}); }));
  ASSERT_EQ(map.Prepare(Moves::kOctile).corners->metric.far, kWideOctile.far);
  ExpectPlainAnswers(Queries(map, Moves::kOctile, 8), {.wanted = {.path = true}});
}

TEST_F(Maps, AnIndexOverItsBudgetIsNotBuilt) {
  SharedMap map(Draw(60, 60, [&](Cell) { return Below(8) != 0; }));
  const CornerMap& corners = map.CornersFor(Moves::kFour);
  CornerIndex::Budget budget = {.work = 100};
  EXPECT_EQ(CornerIndex::Build(corners, Moves::kFour, budget), nullptr);
  const auto index = CornerIndex::Build(corners, Moves::kFour, budget);
  ASSERT_NE(index, nullptr);
  budget.links = std::ssize(std::get<0>(index->weights).rows) * 9 / 10;
  EXPECT_EQ(CornerIndex::Build(corners, Moves::kFour, budget), nullptr);
}

// Times are reported by hand here, so the test does not depend on a clock.
TEST_F(Maps, AnIndexIsBuiltOnlyWhenItWillPay) {
  constexpr int64_t kSlowNs = 100'000;
  const Grid grid = Generate("braid", 201, 201);
  const auto is_used_after = [&](int64_t expected, int searches, int64_t ns, int64_t first_ns) {
    SharedMap map(grid, nullptr, expected);
    for (int i = 0; i < searches; ++i) map.ReportSearch(Moves::kFour, i == 0 ? first_ns : ns);
    return static_cast<bool>(map.IndexInUse(Moves::kFour));
  };
  EXPECT_FALSE(is_used_after(0, 16, kSlowNs, kSlowNs));
  EXPECT_TRUE(is_used_after(0, 1000, kSlowNs, kSlowNs));
  EXPECT_TRUE(is_used_after(1000, 16, kSlowNs, kSlowNs));
  EXPECT_FALSE(is_used_after(20, 16, kSlowNs, kSlowNs));
  EXPECT_FALSE(is_used_after(1000, 1000, 1000, 1'000'000'000));  // One pause is no reason.
  EXPECT_FALSE(is_used_after(0, 200'000, 100, 100));             // The searches are faster.
}

TEST_F(Maps, OnlyManyQueriesUnderAutoUseAnIndex) {
  const Grid grid = Generate("kruskal", 41, 41);
  const auto indexed = Field(&Result::kernel, "tree-index");
  for (const Moves moves : {Moves::kFour, Moves::kOctile}) {
    SharedMap map(grid);
    EXPECT_THAT(Solve(Queries(map, moves, 4), {}), Each(Not(indexed)));
    EXPECT_THAT(Solve(Queries(map, moves, 5000), {}).back(), indexed);
    EXPECT_THAT(Solve(Queries(map, moves, 20), {.kernel = "branchless"}), Each(Not(indexed)));
  }
}

TEST_F(Maps, ThreadsShareOneIndex) {
  SharedMap map(Generate("braid", 41, 41));
  const std::vector<Record> records = Queries(map, Moves::kOctile, 500);
  std::array<std::vector<Result>, 3> results;
  std::vector<std::thread> threads;
  for (std::vector<Result>& own : results) {
    own.resize(records.size());
    threads.emplace_back([&records, &own] {
      Arena arena;
      Solver({.verify = true}).Solve(records, own, arena);
    });
  }
  for (std::thread& thread : threads) thread.join();
  for (const std::vector<Result>& own : results) {
    EXPECT_THAT(own, Each(Field(&Result::route, Not(Result::Route::kUnknown))));
  }
}

TEST_F(Maps, VerifyCatchesAWrongIndex) {
  const Grid open = Draw(3, 3, [](Cell) { return true; });
  SharedMap map(open);
  map.Prepare(Moves::kFour);
  const Grid walled = Draw(3, 3, [](Cell cell) { return cell.col != 1; });
  const Query query = {.starts = Keep({0, 0}), .goals = Keep({0, 2})};
  const Result result =
      Solve({{.grid = walled, .query = query, .shared = &map}}, {.verify = true})[0];
  EXPECT_EQ(result.status, Status::kInvalid);
  EXPECT_THAT(std::string(result.error), ::testing::HasSubstr("verification failed"));
}

TEST_F(Maps, OctileRoutesTakeTheBestStartOrderAndGoal) {
  for (int round = 0; round < 120; ++round) {
    const Grid grid = Draw(7, 9, [&](Cell) { return Below(5) != 0; });
    const auto pick = [&](int64_t count) {
      std::vector<Cell> cells(count);
      for (Cell& cell : cells) cell = OpenCell(grid);
      return arena_.Copy<Cell>(cells);
    };
    const bool all_goals = round % 3 == 0;
    const Query query = {.starts = pick(1 + Below(2)),
                         .goals = pick(2),
                         .levers = pick(all_goals ? 0 : Below(4)),
                         .rules = {.moves = Moves::kOctile, .all_goals = all_goals}};
    const auto leg = [&](Cell from, Cell to) {
      return RelaxedCosts(grid, from)[to.row * grid.cols + to.col];
    };
    const std::span<const Cell> marks = all_goals ? query.goals : query.levers;
    std::vector<size_t> order(marks.size());
    std::iota(order.begin(), order.end(), 0);
    double best = INFINITY;
    do {
      for (Cell at : query.starts) {
        double cost = 0;
        for (const size_t mark : order) cost += leg(std::exchange(at, marks[mark]), marks[mark]);
        for (const Cell goal : query.goals) best = std::min(best, cost + leg(at, goal));
      }
    } while (std::next_permutation(order.begin(), order.end()));

    const Result result = Solve({{.grid = grid, .query = query}}, {.wanted = {.path = true}})[0];
    ASSERT_EQ(result.status, std::isinf(best) ? Status::kUnreachable : Status::kSolved);
    if (std::isinf(best)) continue;
    EXPECT_NEAR(ValueOf(result.cost), best, 1e-7);
    ExpectPathHasItsCost(grid, result);
  }
}

}  // namespace
}  // namespace bitmaze
