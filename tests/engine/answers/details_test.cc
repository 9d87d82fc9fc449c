#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <xxhash.h>

#include <algorithm>
#include <map>
#include <random>
#include <set>

#include "absl/strings/str_format.h"
#include "engine/answers/path_lister.h"
#include "hwy/targets.h"
#include "tests/engine/answers/drawn_maze.h"

namespace bitmaze {
namespace {

using testing::HasSubstr;

DrawnMaze Scatter(int rows, int cols, unsigned walls, const std::string& marks, Rules rules,
                  std::mt19937& random) {
  Picture picture(rows, std::string(cols, '.'));
  for (std::string& row : picture) {
    for (char& cell : row) cell = random() % 100 < walls ? '#' : '.';
  }
  for (size_t i = 0; i < marks.size(); ++i) {
    picture[i * (rows - 1) / (marks.size() - 1)][random() % cols] = marks[i];
  }
  return DrawnMaze(picture, rules);
}

TEST(Paths, LargerMazesPassVerification) {
  std::mt19937 random(3);
  const std::vector<std::pair<std::string, Rules>> kinds = {{"@$", {}},
                                                            {"@*$", {}},
                                                            {"@$", {Moves::kEight}},
                                                            {"@*@*$$", {Moves::kEightStrict}},
                                                            {"@*$", {.breaks = 4}},
                                                            {"@AbBacC", {.keys = true}}};
  Solver solver({.wanted = {.path = true}, .verify = true});
  Arena arena;
  int solved = 0;
  for (const auto& [marks, rules] : kinds) {
    for (const int cols : {1, 31, 32, 33, 64, 65, 128, 150}) {
      for (const int rows : {8, 9, 32, 33}) {
        const DrawnMaze maze = Scatter(rows, cols, 27, marks, rules, random);
        const Record record = maze.record();
        Result result;
        solver.Solve({&record, 1}, {&result, 1}, arena);
        EXPECT_EQ(result.error, "") << testing::PrintToString(maze.picture);
        solved += result.status == Status::kSolved ? 1 : 0;
      }
    }
  }
  EXPECT_GT(solved, 100);
}

TEST(Paths, SmallMazesPassVerificationOnEverySimdTarget) {
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    std::mt19937 random(5);
    Order order = kDefaultOrder;
    Arena arena;
    int solved = 0;
    do {
      Solver solver({.wanted = {.path = true}, .order = order, .verify = true});
      for (int i = 0; i < 12; ++i) {
        const int rows = 32 - i % 3 * i;
        const int cols = 32 - i % 4 * i % 32;
        DrawnMaze maze = Scatter(rows, cols, 3 * i, "@*$", {}, random);
        if (i % 2 == 0) std::swap(maze.starts, maze.goals);
        const Record record = maze.record();
        Result result;
        solver.Solve({&record, 1}, {&result, 1}, arena);
        EXPECT_EQ(result.error, "") << testing::PrintToString(maze.picture);
        solved += result.status == Status::kSolved ? 1 : 0;
      }
    } while (std::next_permutation(order.begin(), order.end()));
    EXPECT_GT(solved, 200);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Paths, AreTracedInACornerOfAHugeGrid) {
  constexpr int64_t kSide = 4100;
  constexpr int64_t kSlack = DrawnMaze::kSlackWords;
  const DrawnMaze corner({"@..", ".#.", "*.$"});
  std::vector<uint64_t> words(kSide * WordsPerRow(kSide) + 2 * kSlack);
  Record record = corner.record();
  for (int row = 0; row < 3; ++row)
    words[kSlack + row * WordsPerRow(kSide)] = record.grid.words[row];
  record.grid = {&words[kSlack], kSide, kSide};
  Arena arena;
  Result result;
  Solver({.wanted = {.path = true}}).Solve({&record, 1}, {&result, 1}, arena);
  EXPECT_EQ(Spell(result.details->path), "DDRR");
}

TEST(Paths, SixteenLeversInARow) {
  Arena arena;
  const Result result = DrawnMaze({"********@********$"}).Solve({.wanted = {.path = true}}, arena);
  EXPECT_EQ(Spell(result.details->path), std::string(8, 'L') + std::string(17, 'R'));
}

TEST(Counts, ShortestPathsOutgrowMachineWords) {
  Arena arena;
  const auto count = [&](int side) {
    return OpenField(side, side)
        .Solve({.wanted = {.shortest_paths = true}}, arena)
        .details->shortest_paths;
  };
  EXPECT_EQ(count(34), "7219428434016265740");
  EXPECT_EQ(count(35), "28453041475240576740");
  EXPECT_EQ(count(101), "90548514656103281165404177077484163874504589675413336841320");
}

TEST(Counts, SimplePathsFollowThePublishedSequences) {
  Arena arena;
  const auto count = [&](const DrawnMaze& maze) {
    return maze.Solve({.wanted = {.simple_paths = true}}, arena).details->simple_paths;
  };
  EXPECT_EQ(count(OpenField(7, 7)), "575780564");  // OEIS A007764.
  EXPECT_EQ(count(OpenField(10, 10)), "41044208702632496804");
  EXPECT_EQ(count(OpenField(4, 4, {Moves::kEight})), "96371");   // OEIS A140518.
  EXPECT_EQ(count(OpenField(2, 71)), "1180591620717411303424");  // 2^70.
}

TEST(Counts, ASideRoomCostsNothing) {
  Picture picture(60, std::string(60, '.'));
  picture[0] = "@" + std::string(58, '.') + "$";
  picture[1] = "." + std::string(59, '#');
  const DrawnMaze maze(picture);
  Arena arena;
  EXPECT_EQ(maze.Solve({.wanted = {.simple_paths = true}}, arena).details->simple_paths, "1");
  PathLister lister(kDefaultOrder, {});
  lister.Begin(maze.record(), PathKind::kSimple);
  EXPECT_TRUE(lister.Next());
  EXPECT_FALSE(lister.Next());
}

TEST(Limits, ALimitKeepsWhatWasComputed) {
  Arena arena;
  const Wanted wanted = {.path = true, .shortest_paths = true, .simple_paths = true, .hash = true};
  const Result result = OpenField(8, 8).Solve({.wanted = wanted, .limits = {.states = 100}}, arena);
  EXPECT_EQ(result.status, Status::kLimit);
  EXPECT_THAT(std::string(result.error), HasSubstr("--max-states"));
  EXPECT_EQ(result.cost.straight, 14);
  EXPECT_EQ(result.details->shortest_paths, "3432");
  EXPECT_EQ(result.details->simple_paths, "");
  EXPECT_EQ(result.details->hash.size(), 32U);
}

TEST(Limits, TooManySubsetsLeaveTheRouteUnknown) {
  Arena arena;
  const Result result = DrawnMaze({"****@****$"}).Solve({.limits = {.states = 100}}, arena);
  EXPECT_EQ(result.status, Status::kLimit);
  EXPECT_EQ(result.route, Result::Route::kUnknown);
}

TEST(Ends, BlockedOnlyIfNoAlternativeIsOpen) {
  Arena arena;
  DrawnMaze maze({"#@.$"}, {.breaks = 1});
  maze.starts.insert(maze.starts.begin(), {0, 0});
  EXPECT_EQ(maze.Solve({.wanted = {.ends = true}}, arena).start, (Cell{0, 1}));
  maze.starts.pop_back();
  const Result blocked = maze.Solve({.wanted = {.shortest_paths = true, .shape = true}}, arena);
  EXPECT_EQ(blocked.status, Status::kBlocked);
  EXPECT_EQ(blocked.details->shortest_paths, "0");
  EXPECT_EQ(blocked.details->shape.reachable, 0);
  maze.starts.clear();
  const Result startless = maze.Solve({}, arena);
  EXPECT_EQ(startless.status, Status::kSolved);
  EXPECT_EQ(startless.route, Result::Route::kUnknown);
}

TEST(Shape, CountsTheUsersCells) {
  Arena arena;
  const auto shape = [&](const DrawnMaze& maze) {
    const Details& details = *maze.Solve({.wanted = {.shape = true}}, arena).details;
    return std::array{details.shape.reachable, details.shape.dead_ends, details.shape.forks};
  };
  using Three = std::array<int64_t, 3>;
  EXPECT_EQ(shape(DrawnMaze({"@..#.", "#.##$"})), (Three{4, 3, 1}));
  EXPECT_EQ(shape(DrawnMaze({"@..#.", "#.##$"}, {Moves::kEight})), (Three{4, 0, 2}));
  EXPECT_EQ(shape(DrawnMaze({"@..#.", "#.##$"}, {Moves::kEightStrict})), (Three{4, 3, 1}));
  EXPECT_EQ(shape(OpenField(2, 130)), (Three{260, 0, 256}));
  EXPECT_EQ(shape(DrawnMaze({"#######", ".@....#", "###.###", "#.#$#.#", "#######"}, {}, 2)),
            (Three{4, 3, 1}));
}

TEST(Hash, IsXxh3OfTheDocumentedBytes) {
  const std::vector<uint64_t> words = {2, 3, 0b101, 0b111, 1, 0, 0, 1, 0, 2, 1, 1, 1, 0, 0};
  const XXH128_hash_t hash = XXH3_128bits(words.data(), 8 * words.size());
  Arena arena;
  EXPECT_EQ(DrawnMaze({"@#$", ".*."}).Solve({.wanted = {.hash = true}}, arena).details->hash,
            absl::StrFormat("%016x%016x", hash.high64, hash.low64));
}

TEST(Hash, TheSymmetricOneIsTheLeastOfTheEight) {
  std::mt19937 random(5);
  Picture picture = Scatter(6, 70, 30, "@*a*A$", {}, random).picture;
  Arena arena;
  std::set<std::string_view> hashes;
  std::set<std::string_view> symmetric;
  for (int i = 0; i < 8; ++i) {
    const Result result = DrawnMaze(picture, {.keys = true})
                              .Solve({.wanted = {.hash = true, .symmetric_hash = true}}, arena);
    hashes.insert(result.details->hash);
    symmetric.insert(result.details->symmetric_hash);
    if (i % 2 == 0) {
      std::reverse(picture.begin(), picture.end());
      continue;
    }
    Picture transposed(picture[0].size());
    for (const std::string& row : picture) {
      for (size_t col = 0; col < row.size(); ++col) transposed[col] += row[col];
    }
    picture = transposed;
  }
  EXPECT_EQ(hashes.size(), 8U);
  EXPECT_THAT(symmetric, testing::ElementsAre(*hashes.begin()));
}

TEST(Draws, AreUniformOverPathsAndNotOverSteps) {
  const DrawnMaze maze = OpenField(2, 6);
  PathLister lister(kDefaultOrder, {});
  lister.BeginDraws(maze.record(), 1, 0);
  std::map<std::string, int> seen;
  for (int i = 0; i < 6000 && lister.Next(); ++i) ++seen[Spell(lister.path())];
  EXPECT_EQ(seen.size(), 6U);
  for (const auto& [path, times] : seen) EXPECT_NEAR(times, 1000, 120) << path;
}

TEST(Draws, AreUniformPastMachineWords) {
  const DrawnMaze maze = OpenField(31, 91);
  PathLister lister(kDefaultOrder, {});
  lister.BeginDraws(maze.record(), 1, 0);
  int first_down = 0;
  int last_down = 0;
  for (int i = 0; i < 4000 && lister.Next(); ++i) {
    first_down += lister.path().front() == Step::kDown ? 1 : 0;
    last_down += lister.path().back() == Step::kDown ? 1 : 0;
  }
  EXPECT_NEAR(first_down, 1000, 110);
  EXPECT_NEAR(last_down, 1000, 110);
}

}  // namespace
}  // namespace bitmaze
