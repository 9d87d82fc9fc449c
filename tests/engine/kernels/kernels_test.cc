// Holds every kernel, on every SIMD target that this CPU runs, to the plain queue.

#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

#include "engine/search/kernel.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hwy/targets.h"
#include "tests/engine/kernels/mazes.h"
#include "tests/engine/kernels/targets.h"

namespace bitmaze {
namespace {

// Work for each cell. The lean budget keeps a kernel that sweeps the grid for each step of a
// corridor from taking minutes, so a named kernel may give up under it, though not on all.
constexpr int64_t kAmpleBudget = 10'000;
constexpr int64_t kLeanBudget = 5;

// GoogleTest's --gtest_random_seed=N gives other mazes.
uint64_t TestSeed() { return GTEST_FLAG_GET(random_seed); }

std::vector<int64_t> LengthsBy(const Kernel& kernel, const std::vector<Task>& tasks,
                               int64_t budget = kAmpleBudget) {
  std::vector<Outcome> outcomes(tasks.size());
  Meter meter;
  RunKernel(kernel, *kernel.make(), tasks, outcomes, meter, budget);
  std::vector<int64_t> lengths;
  for (const Outcome& outcome : outcomes) lengths.push_back(outcome.length);
  return lengths;
}

void ExpectLengths(const Kernel& kernel, const std::vector<Task>& tasks,
                   const std::vector<int64_t>& expected, int64_t budget) {
  std::vector<Task> accepted;
  std::vector<int64_t> wanted;
  for (size_t i = 0; i < tasks.size(); ++i) {
    if (!kernel.accepts(tasks[i])) continue;
    accepted.push_back(tasks[i]);
    wanted.push_back(expected[i]);
  }
  const std::vector<int64_t> lengths = LengthsBy(kernel, accepted, budget);
  const bool may_give_up = kernel.name != "auto" && budget == kLeanBudget;
  for (size_t i = 0; i < accepted.size(); ++i) {
    if (may_give_up && lengths[i] == kGaveUp) continue;
    ASSERT_EQ(lengths[i], wanted[i]) << kernel.name << " on " << Describe(accepted[i]);
  }
  if (accepted.size() < 100) return;
  EXPECT_LT(std::ranges::count(lengths, kGaveUp), std::ssize(lengths) * 3 / 4) << kernel.name;
}

void ExpectOfEveryKernel(const std::vector<Task>& tasks, const std::vector<int64_t>& expected,
                         int64_t budget = kAmpleBudget) {
  // These have no vector code, so one target is enough.
  const auto is_scalar = testing::AnyOf("queue", "branchless", "bitset", "tiles", "direction",
                                        "two-ended", "detour", "runs", "bytes", "planes");
  const std::vector<int64_t> targets = TargetsToTry();
  for (const int64_t target : targets) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    for (const Kernel& kernel : Kernels()) {
      if (!kernel.has_lengths()) continue;
      if (target != targets[0] && testing::Value(kernel.name, is_scalar)) continue;
      ExpectLengths(kernel, tasks, expected, budget);
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

void ExpectAgreement(const Mazes& mazes) {
  ExpectOfEveryKernel(mazes.tasks(), LengthsBy(FindKernel("queue"), mazes.tasks()), kLeanBudget);
}

TEST(Kernels, GiveKnownLengths) {
  Mazes mazes;
  mazes.AddText({"S...", "###.", "....", ".###", "...E"});
  mazes.AddText({"SLE..", ".....", "....."});
  mazes.AddText({"SE..L"});
  mazes.AddText({"S#E"});
  mazes.AddText({"SE#L"});
  mazes.AddText({"E", ".", "S"});
  mazes.AddText({"S#", "#E"});
  mazes.AddText({"#S###", "#...#", "###.#", "#...#", "#E###"});  // Gaps in the outer wall.
  mazes.AddText({"#####", "#.S.#", "#.#.#", "#.E.#", "#####"});  // Both ends in doorways.
  mazes.AddText({"#####", "#.S##", "###E#", "###.#", "#####"});  // The room between is closed.
  mazes.AddText({".S.##", ".#.#E", "...##"});                    // A ring with no junction.
  ExpectOfEveryKernel(mazes.tasks(), {13, 2, 7, -1, -1, 2, -1, 8, 4, -1, -1});
}

TEST(Kernels, AgreeOnEveryFamilyAroundTheWordSizes) {
  Mazes mazes(TestSeed());
  for (const std::string_view family : MazeFamilies()) {
    for (const int64_t side : {5, 15, 16, 17, 31, 32, 33, 34, 63, 64, 65, 66, 127, 128, 129}) {
      mazes.AddGenerated({.family = std::string(family), .rows = side, .cols = side});
      mazes.AddGenerated({.family = std::string(family), .rows = 9, .cols = side});
      mazes.AddGenerated({.family = std::string(family), .rows = side, .cols = 12});
    }
  }
  ExpectAgreement(mazes);
}

TEST(Kernels, AgreeOnScatteredWallsOfAnyDensity) {
  Mazes mazes(TestSeed());
  for (const double density : {0.1, 0.3, 0.36, 0.4, 0.45}) {
    for (const int64_t rows : {1, 2, 7, 32, 50, 140}) {
      for (const int64_t cols : {3, 16, 30, 64, 100, 192, 330}) {
        mazes.AddGenerated({.rows = rows, .cols = cols, .density = density});
      }
    }
  }
  ExpectAgreement(mazes);
}

TEST(Kernels, AgreeOnLatticesAndNearLatticesInAMixedSpan) {
  Mazes mazes(TestSeed());
  int count = 0;
  for (const Cell post : {Cell{0, 0}, Cell{0, 1}, Cell{1, 0}, Cell{1, 1}}) {
    for (const int64_t rows : {1, 2, 3, 8, 16, 17, 32, 33, 64, 65}) {
      for (const int64_t cols : {1, 2, 3, 9, 16, 17, 32, 33, 64, 65, 128, 131}) {
        mazes.AddLattice(rows, cols, post, 7 * (++count % 5), /*flawed=*/false);
        mazes.AddLattice(rows, cols, post, 15, /*flawed=*/true);
      }
    }
  }
  mazes.Shuffle();
  ExpectAgreement(mazes);
}

// A walk that took such a maze for a tree would report the first route, not the shortest.
TEST(Kernels, AgreeOnTreesWithAFewLoops) {
  Mazes mazes(TestSeed());
  for (const char* family : {"backtracker", "kruskal", "snake"}) {
    for (const int64_t side : {9, 13, 21, 35, 69}) {
      for (const int flips : {1, 3, 6, 12}) {
        mazes.AddAltered({.family = family, .rows = side, .cols = side + 4}, flips, /*ends=*/4);
      }
    }
  }
  ExpectAgreement(mazes);
}

// These span several of the wavefront's panels, or are transposed.
TEST(Kernels, AgreeOnLongGrids) {
  Mazes mazes(TestSeed());
  for (const char* family : {"scatter", "rooms", "braid", "prim", "spiral"}) {
    for (const Cell size : {Cell{11, 1100}, Cell{700, 7}, Cell{321, 17}, Cell{384, 35}}) {
      mazes.AddAltered({.family = family, .rows = size.row, .cols = size.col}, 40, /*ends=*/1);
    }
  }
  for (const int64_t rows : {3, 6, 12}) {
    mazes.AddAltered({.rows = rows, .cols = 1500, .density = 0.02 * static_cast<double>(rows)}, 0,
                     /*ends=*/8);
  }
  mazes.AddAltered({.rows = 80, .cols = 600, .density = 0.36}, 0, /*ends=*/2);
  ExpectAgreement(mazes);
}

// `auto` judges these by the first of them.
TEST(Kernels, AgreeOnUnlikeMazesOfOneSize) {
  Mazes mazes(TestSeed());
  for (const int64_t side : {31, 47}) {
    for (const std::string_view family : MazeFamilies()) {
      for (const bool random_ends : {true, false}) {
        mazes.AddGenerated({.family = std::string(family),
                            .rows = side,
                            .cols = side,
                            .random_ends = random_ends});
      }
    }
  }
  ExpectAgreement(mazes);
}

TEST(Kernels, AgreeOnLengthsPast16Bits) {
  Mazes mazes(TestSeed());
  mazes.AddGenerated({.family = "open", .rows = 1, .cols = 70'000});
  mazes.AddGenerated({.family = "open", .rows = 70'000, .cols = 1});
  mazes.AddGenerated({.family = "snake", .rows = 383, .cols = 385});
  mazes.AddGenerated({.family = "spiral", .rows = 384, .cols = 384});
  const std::vector<int64_t> lengths = LengthsBy(FindKernel("queue"), mazes.tasks());
  EXPECT_THAT(lengths, testing::Contains(testing::Gt(1 << 16)).Times(testing::Ge(4)));
  ExpectOfEveryKernel(mazes.tasks(), lengths, kLeanBudget);
}

// The only gap in the wall between the ends is far to one side. Two open rows on each side of the
// wall keep it from being a lattice.
TEST(Kernels, FindARouteFarFromBothEnds) {
  constexpr size_t kLength = 700;
  constexpr size_t kEnds = 320;
  Mazes mazes;
  std::vector<int64_t> lengths;
  for (const size_t thickness : {1, 2}) {
    for (const size_t gap : {0, 255, 256, 292, 294, 346, 348, 383, 384, 511, 512, 699}) {
      std::vector<std::string> rows(2 * thickness + 1, std::string(kLength, '.'));
      rows[thickness].assign(kLength, '#');
      rows[thickness][gap] = '.';
      rows[thickness - 1][kEnds] = gap % 2 == 0 ? 'S' : 'E';
      rows[thickness + 1][kEnds] = gap % 2 == 0 ? 'E' : 'S';
      std::vector<std::string> columns(kLength);
      for (const std::string& row : rows) {
        for (size_t i = 0; i < kLength; ++i) columns[i] += row[i];
      }
      mazes.AddText(rows);
      mazes.AddText(columns);
      lengths.insert(lengths.end(), 2, 2 + 2 * std::abs(static_cast<int64_t>(gap - kEnds)));
    }
  }
  ExpectOfEveryKernel(mazes.tasks(), lengths);
}

}  // namespace
}  // namespace bitmaze
