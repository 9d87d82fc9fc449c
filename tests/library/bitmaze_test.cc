// The public interface, through the shared library. Every later release must pass these as they
// are.
#include "bitmaze/bitmaze.h"

#include <stdexcept>
#include <thread>

#include "gtest/gtest.h"
#include "tests/support/program.h"

namespace bitmaze {
namespace {

TEST(Library, ABadMazeIsARowWithoutALength) {
  const Solutions rows = SolveText("S.E\n\nS?E\n\nS#E\n", {{"columns", "status,length"}});
  ASSERT_EQ(rows.size(), 3U);
  EXPECT_EQ(rows.columns(), std::vector<std::string>({"status", "length"}));
  EXPECT_EQ(rows.Integer("length", 0), 2);
  EXPECT_EQ(rows.Integer("length", 1), std::nullopt);
  EXPECT_EQ(rows.Text("status", 1), "invalid");
  EXPECT_EQ(rows.Text("length", 2), "-1");
}

TEST(Library, GridsTakeOptionsAndFlags) {
  const std::vector<uint8_t> cells = {1, 1, 0, 1, 1, 1, 1, 0, 1, 0, 0, 1};
  const Solutions rows = SolveGrids(cells, 2, 3, {{"wall", "0"}, {"verify", ""}});
  ASSERT_EQ(rows.size(), 2U);
  EXPECT_EQ(rows.Integer("length", 0), 3);
  EXPECT_EQ(rows.Text("status", 1), "unreachable");
  EXPECT_EQ(SolveGrids({}, 2, 3).size(), 0U);
  EXPECT_THROW(SolveGrids(cells, 5, 1), std::invalid_argument);
  EXPECT_THROW(SolveGrids(cells, 0, 1), std::invalid_argument);
}

TEST(Library, CostsAreRealsAndHugeCountsAreText) {
  const Solutions octile = SolveText("S.\n.E\n", {{"moves", "octile"}});
  EXPECT_NEAR(octile.Real("length", 0).value(), 1.41421356237, 1e-10);
  EXPECT_EQ(octile.Text("length", 0), "1.41421356");
  EXPECT_THROW(octile.Integer("length", 0), std::invalid_argument);

  const std::vector<uint8_t> open(1600);
  const Arguments counted = {{"columns", "shortest_paths"}};
  EXPECT_EQ(SolveGrids(open, 2, 2, counted).Integer("shortest_paths", 399), 2);
  const Solutions huge = SolveGrids(open, 40, 40, counted);
  EXPECT_EQ(huge.Text("shortest_paths", 0), "27217014869199032015600");
  EXPECT_THROW(huge.Integer("shortest_paths", 0), std::out_of_range);
}

TEST(Library, MistakesThrowStandardExceptions) {
  EXPECT_THROW(SolveText("SE", {{"colums", "length"}}), std::invalid_argument);
  EXPECT_THROW(SolveFiles({"no such file"}), std::runtime_error);
  EXPECT_THROW(SolveText("SE").Text("path", 0), std::out_of_range);
  EXPECT_THROW(SolveText("SE").Text("length", 1), std::out_of_range);
}

TEST(Library, ThreadsSolveShardsOfAFileAtOnce) {
  const Sandbox sandbox;
  sandbox.Write("mazes.txt", "SE\n\nS.E\n\nS..E\n");
  std::vector<std::optional<int64_t>> lengths(3);
  std::vector<std::thread> threads;
  for (int shard = 0; shard < 3; ++shard) {
    threads.emplace_back([&, shard] {
      const Arguments arguments = {{"shard", std::to_string(shard) + "/3"}};
      lengths[shard] = SolveFiles({sandbox.Path("mazes.txt")}, arguments).Integer("length", 0);
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_EQ(lengths, std::vector<std::optional<int64_t>>({1, 2, 3}));
}

}  // namespace
}  // namespace bitmaze
