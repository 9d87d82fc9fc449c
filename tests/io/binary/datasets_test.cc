#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "engine/cat.h"
#include "io/read/format.h"
#include "tests/io/binary/drawings.h"
#include "tests/support/binary_files.h"

namespace bitmaze {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Npz, ReadsEachArrayOrTheOneThatIsNamed) {
  const std::string npz = MakeZip({{"first.npy", MakeNpy("|u1", {1, 3}, {0, 1, 0})},
                                   {"second.npy", MakeNpy(">f4", {2, 2}, {0, 1, 0, 0}, true)}});
  EXPECT_THAT(Drawings(npz), ElementsAre("S#E", "S#/.E"));
  EXPECT_THAT(Drawings(npz, {.field = "second"}), ElementsAre("S#/.E"));
  EXPECT_THAT(Drawings(npz, {.field = "third"}), ElementsAre(HasSubstr("'third'")));
}

TEST(NeuralAstar, BringsItsWallsGoalsMovesAndDistances) {
  NamedFiles arrays;
  const auto add_split = [&](const std::vector<double>& map, const std::vector<double>& distances) {
    for (const std::string& array :
         {MakeNpy("<f4", {1, 2, 3}, map), MakeNpy("<f8", {1, 1, 2, 3}, {0, 0, 1, 0, 0, 0}),
          MakeNpy("<f8", {1, 8, 1, 2, 3}, std::vector<double>(48)),
          MakeNpy("<f8", {1, 1, 2, 3}, distances)}) {
      arrays.emplace_back(Cat("arr_", arrays.size(), ".npy"), array);
    }
  };
  add_split({1, 0, 1, 0, 1, 0}, {-2, -6, 0, -6, -1, -6});
  add_split({1, 0, 1, 1, 0, 1}, {-6, -6, 0, -6, -6, -1});
  const std::string npz = MakeZip(arrays);
  EXPECT_THAT(Drawings(npz), ElementsAre(HasSubstr("--from"), HasSubstr("--from")));

  Settings settings;
  settings.from = Cell{0, 0};
  settings.wants_answers = true;
  EXPECT_THAT(Drawings(npz, settings), ElementsAre("S#E/#.#", "S#E/.#."));
  Batch batch;
  ReadRecords({"set.npz", BytesInMemory(npz)}, settings, batch);
  ASSERT_EQ(batch.records.size(), 2U);
  EXPECT_EQ(batch.records[0].query.rules.moves, Moves::kEight);
  EXPECT_EQ(batch.records[0].answer->text, "2");
  EXPECT_EQ(batch.records[1].answer->text, "-1");
  EXPECT_EQ(batch.records[1].id, "validation-0");
}

std::string ZanjOf(const std::string& layout, const std::string& fields, NamedFiles members = {}) {
  members.insert(members.begin(),
                 {"__zanj__.json", Cat(R"({"__muutils_format__": ")", layout, "\",", fields, "}")});
  return MakeZip(members);
}

// Two mazes of 1x3 cells, in each layout.
std::vector<std::string> ZanjArchives() {
  const NamedFiles links = {
      {"links.npy", MakeNpy("|b1", {2, 2, 1, 3}, {0, 0, 0, 1, 1, 0, 0, 0, 0, 0, 1, 0})}};
  const std::string stacks =
      R"("maze_connection_lists": {"$ref": "links.npy"}, "maze_solution_lengths": {"data": [3, 2]},)";
  const std::string first = R"({"connection_list": {"data": [[[false, false, false]],)"
                            R"([[true, true, false]]]}, "solution": [[0, 0], [0, 1], [0, 2]]})";
  const std::string second = R"({"connection_list": {"data": [[[false, false, false]],)"
                             R"([[false, true, false]]]}, "solution": [[0, 2], [0, 1]]})";
  return {
      ZanjOf("MazeDataset", Cat(R"("mazes": [)", first, ",", second, "]")),
      ZanjOf("MazeDataset", R"("mazes": {"$ref": "mazes.jsonl"})",
             {{"mazes.jsonl", Cat(first, "\n", second, "\n")}}),
      ZanjOf("MazeDataset:minimal",
             stacks + R"("maze_solutions": [[[0, 0], [0, 1], [0, 2]], [[0, 2], [0, 1], [99, -7]]])",
             links),
      ZanjOf("MazeDataset:minimal_soln_cat",
             stacks + R"("maze_endpoints": [[[0, 0], [0, 2]], [[0, 2], [0, 1]]],
                         "maze_solutions_concat": [[0, 0], [0, 1], [0, 2], [0, 2], [0, 1]])",
             links)};
}

std::vector<std::string> ZanjDrawings() {
  return {"#######/#S...E#/#######", "#######/#.#E.S#/#######"};
}

TEST(Zanj, EveryLayoutGivesTheSameMazesAndSolutions) {
  Settings settings;
  settings.wants_answers = true;
  for (const std::string& file : ZanjArchives()) {
    ASSERT_EQ(Drawings(file), ZanjDrawings());
    Batch batch;
    ReadRecords({"set.zanj", BytesInMemory(MakeGzip(file))}, settings, batch);
    EXPECT_EQ(batch.records.at(1).grid.scale, 2);
    EXPECT_THAT(batch.records.at(1).answer->cells, ElementsAre(Cell{0, 2}, Cell{0, 1}));
  }
}

TEST(Zanj, DamageIsNeverSilent) {
  const std::string file = ZanjArchives()[2];
  for (size_t at = 4; at < file.size(); at += 3) {
    SCOPED_TRACE(at);
    EXPECT_NE(Drawings(file.substr(0, at)), ZanjDrawings());
    ExpectSoundOrReported(file.substr(0, at), ZanjDrawings());
    std::string flipped = file;
    flipped[at] = static_cast<char>(flipped[at] ^ 1 << at % 8);
    ExpectSoundOrReported(flipped, ZanjDrawings());
  }
  EXPECT_THAT(Drawings(ZanjOf("Model", R"("a": 1)")), ElementsAre(HasSubstr("not a MazeDataset")));
  EXPECT_THAT(Drawings(ZanjOf("MazeDataset", R"("mazes": [{"connection_list": [[[0]], [0]]}])")),
              ElementsAre(HasSubstr("ragged")));
}

}  // namespace
}  // namespace bitmaze
