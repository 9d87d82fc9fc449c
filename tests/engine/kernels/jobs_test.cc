// Holds every job of every kernel, under every rule and on every SIMD target that this CPU runs, to
// the plain queue. What is tried comes from the table of kernels.

#include <algorithm>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "engine/search/kernel.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "hwy/targets.h"
#include "tests/engine/kernels/mazes.h"
#include "tests/engine/kernels/targets.h"
#include "tests/support/answered_legs.h"

namespace bitmaze {
namespace {

uint64_t JobSeed() { return GTEST_FLAG_GET(random_seed); }

// Each job alone, and then all that the kernel has from one search.
std::vector<Jobs> JobsToTry(Jobs skills) {
  std::vector<Jobs> tried;
  for (const Jobs job : {kLengthJob, kPathJob, kCountJob, kShapeJob, kFieldJob}) {
    if ((skills & job) != 0) tried.push_back(job);
  }
  if (tried.size() > 2) tried.push_back(skills & ~kLengthJob & ~kFieldJob);
  return tried;
}

// Returns how many legs each kernel answered on the best target, since CPUs differ in how many they
// run.
std::map<std::string_view, int64_t> ExpectJobsUnder(Question question, Jobs jobs,
                                                    const Mazes& mazes) {
  // These have no vector code of their own, so one target is enough.
  const auto is_scalar = testing::AnyOf("branchless", "bytes", "planes", "monotone");
  const bool has_breaks = question.breaks > 0;
  question.jobs = jobs & kEverySkill.Under(question.moves, has_breaks);
  const Answered truth(FindKernel("queue"), question, mazes.tasks());
  jobs = question.jobs;

  std::map<std::string_view, int64_t> answered;
  const std::vector<int64_t> targets = TargetsToTry();
  for (const int64_t target : targets) {
    hwy::SetSupportedTargetsForTest(target);
    for (const Kernel& kernel : Kernels()) {
      if (kernel.name == "queue" ||
          (target != targets[0] && testing::Value(kernel.name, is_scalar))) {
        continue;
      }
      for (const Jobs tried : JobsToTry(jobs & kernel.skills.Under(question.moves, has_breaks))) {
        // kernels_test.cc has the plain lengths.
        if (tried == kLengthJob && question.moves == Moves::kFour && !has_breaks) continue;
        question.jobs = tried;
        const Answered own(kernel, question, mazes.tasks());
        for (size_t i = 0; i < own.legs.size(); ++i) {
          const Leg& leg = own.legs[i];
          const bool must_answer = kernel.name == "auto" && leg.source != leg.target;
          if (leg.length == kGaveUp && !must_answer) continue;
          if (target == targets[0]) ++answered[kernel.name];
          const std::string difference = Difference(question, leg, truth.legs[i]);
          if (difference.empty()) continue;
          ADD_FAILURE() << leg.kernel << " on " << hwy::TargetName(target) << ", jobs "
                        << int{tried} << ", moves " << static_cast<int>(question.moves)
                        << ", breaks " << question.breaks << ": " << difference << " in "
                        << Describe(mazes.tasks()[i]);
          break;
        }
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
  return answered;
}

// Every rule, each with an order of its own. The judge is slow with breaks, so most of those ask
// only for lengths.
void ExpectJobs(const Mazes& mazes, std::initializer_list<const char*> must_answer_some) {
  std::map<std::string_view, int64_t> answered;
  std::mt19937_64 random(JobSeed() + mazes.tasks().size());
  const auto expect = [&](Moves moves, int32_t breaks, Jobs jobs) {
    Question question = {.moves = moves, .breaks = breaks};
    std::shuffle(question.order.begin(), question.order.end(), random);
    for (const auto& [name, legs] : ExpectJobsUnder(question, jobs, mazes)) answered[name] += legs;
  };
  for (const Moves moves : {Moves::kFour, Moves::kEight, Moves::kEightStrict})
    expect(moves, 0, kEveryJob);
  expect(Moves::kFour, 1, kRouteJobs);
  expect(Moves::kFour, 2, kLengthJob);
  expect(Moves::kFour, 3 + static_cast<int32_t>(random() % 3), kLengthJob);
  expect(random() % 2 == 0 ? Moves::kEight : Moves::kEightStrict, 1, kLengthJob);
  for (const char* name : must_answer_some)
    EXPECT_GE(answered[name], std::ssize(mazes.tasks()) / 2) << name;
}

TEST(Jobs, TheJudgeGivesKnownAnswers) {
  Mazes mazes;
  mazes.AddText({"E..", ".#.", "..S", "##."});
  const Answered four(FindKernel("queue"), {.jobs = kEveryJob}, mazes.tasks());
  const Leg& leg = four.legs[0];
  EXPECT_EQ(leg.length, 4);
  EXPECT_THAT(leg.path, testing::ElementsAre(Step::kDown, Step::kDown, Step::kRight, Step::kRight));
  EXPECT_EQ(Decimal(leg.count), "2");
  EXPECT_EQ(leg.shape, (ShapeCounts{9, 1, 1}));
  EXPECT_THAT(std::span(leg.field, 12),
              testing::ElementsAre(4, 3, 2, 3, -1, 1, 2, 1, 0, -1, -1, 1));

  const Answered eight(FindKernel("queue"), {kCountJob, Moves::kEight}, mazes.tasks());
  EXPECT_EQ(eight.legs[0].length, 3);
  EXPECT_EQ(Decimal(eight.legs[0].count), "2");
  const Answered broken(FindKernel("queue"), {kCountJob, Moves::kFour, 1}, mazes.tasks());
  EXPECT_EQ(Decimal(broken.legs[0].count), "6");
}

TEST(Jobs, AgreeOnEveryFamilyAroundTheWordSizes) {
  Mazes mazes(JobSeed());
  for (const std::string_view family : MazeFamilies()) {
    for (const int64_t side : {5, 16, 17, 32, 33, 64, 65, 129}) {
      mazes.AddGenerated({.family = std::string(family), .rows = side % 23 + 3, .cols = side});
    }
    mazes.AddGenerated({.family = std::string(family), .rows = 71, .cols = 21});
  }
  ExpectJobs(mazes,
             {"levels", "wavefront", "chessboard", "cones", "corridors", "room-queue", "bytes"});
}

TEST(Jobs, AgreeOnScatteredWallsOfAnyDensity) {
  Mazes mazes(JobSeed());
  for (const double density : {0.1, 0.3, 0.38, 0.5}) {
    for (const Cell size : {Cell{1, 70}, Cell{70, 1}, Cell{2, 3}, Cell{9, 14}, Cell{32, 32},
                            Cell{20, 64}, Cell{18, 140}, Cell{75, 66}}) {
      mazes.AddGenerated({.rows = size.row, .cols = size.col, .density = density});
    }
  }
  ExpectJobs(mazes, {"levels", "wavefront", "chessboard", "cones", "room-queue"});
}

// Walls cut these every word or two, so some ends share a part and some are a few breaks apart.
TEST(Jobs, AgreeOnStripsThatWallsCut) {
  Mazes mazes(JobSeed());
  mazes.AddAltered({.rows = 1, .cols = 900, .density = 0.015}, 0, /*ends=*/8);
  mazes.AddAltered({.rows = 2, .cols = 1030, .density = 0.1}, 0, /*ends=*/12);
  mazes.AddAltered({.rows = 5, .cols = 640, .density = 0.2}, 0, /*ends=*/12);
  ExpectJobs(mazes, {"bytes"});
}

// Half of the ends are in doorways, where the routes by two pairs of rooms can tie.
TEST(Jobs, AgreeOnLatticesAndThoseWithOneFlaw) {
  Mazes mazes(JobSeed());
  int count = 0;
  for (const Cell post : {Cell{0, 0}, Cell{0, 1}, Cell{1, 0}, Cell{1, 1}}) {
    for (const int64_t rows : {1, 2, 3, 8, 17}) {
      for (const int64_t cols : {1, 2, 9, 16, 33, 64, 65, 130}) {
        ++count;
        mazes.AddLattice(rows, cols, post, 9 * (count % 3), /*flawed=*/count % 7 == 0);
        mazes.AddDoors(rows + 4, cols, post, 15 * (count % 4));
      }
    }
  }
  mazes.Shuffle();
  ExpectJobs(mazes, {"levels", "wavefront", "room-queue"});
}

// A walk that took such a maze for a tree would report one route, and not the first or the
// shortest.
TEST(Jobs, AgreeOnTreesWithOneLoopOrCut) {
  Mazes mazes(JobSeed());
  for (const char* family : {"backtracker", "kruskal", "snake", "spiral"}) {
    for (const int64_t side : {7, 11, 19, 35}) {
      for (const int flips : {0, 2, 4}) {
        mazes.AddAltered({.family = family, .rows = side, .cols = 2 * side + 1}, flips, /*ends=*/2);
      }
    }
  }
  ExpectJobs(mazes, {"corridors"});
}

TEST(Jobs, AgreeWhereWallsLieBetweenCells) {
  Mazes mazes(JobSeed());
  for (const int64_t side : {1, 2, 5, 16, 40}) {
    for (const int wall_percent : {20, 50, 80})
      mazes.AddThinWalls(side / 2 + 2, side, wall_percent);
  }
  ExpectJobsUnder({}, kEveryJob, mazes);
  for (const int32_t breaks : {1, 2, 12}) ExpectJobsUnder({.breaks = breaks}, kRouteJobs, mazes);
}

// These span several strips and bands, leave the first window, and have counts of many limbs.
TEST(Jobs, AgreeOnLargeGrids) {
  Mazes mazes(JobSeed());
  mazes.AddGenerated({.rows = 150, .cols = 330, .density = 0.15});
  mazes.AddAltered({.rows = 140, .cols = 280, .density = 0.36}, 0, /*ends=*/1);
  mazes.AddAltered({.rows = 17, .cols = 1300, .density = 0.1}, 0, /*ends=*/1);
  mazes.AddAltered({.family = "braid", .rows = 141, .cols = 531}, 500, /*ends=*/1);
  mazes.AddGenerated({.family = "backtracker", .rows = 101, .cols = 141});
  for (const Moves moves : {Moves::kFour, Moves::kEight, Moves::kEightStrict}) {
    ExpectJobsUnder({.moves = moves}, moves == Moves::kFour ? kEveryJob : kLengthJob, mazes);
  }
  ExpectJobsUnder({.breaks = 2}, kLengthJob, mazes);
}

TEST(Jobs, AgreeWithManyBreaks) {
  Mazes mazes(JobSeed());
  for (const char* family : {"scatter", "braid", "backtracker", "snake"}) {
    for (const int64_t side : {9, 21, 35})
      mazes.AddGenerated({.family = family, .rows = 15, .cols = side});
  }
  mazes.AddAltered({.rows = 30, .cols = 70, .density = 0.7}, 0, /*ends=*/3);
  for (const int32_t breaks : {6, 11, 1000}) {
    const auto answered = ExpectJobsUnder({.breaks = breaks}, kLengthJob | kPathJob, mazes);
    EXPECT_GE(answered.at("monotone"), 10);
  }
}

}  // namespace
}  // namespace bitmaze
