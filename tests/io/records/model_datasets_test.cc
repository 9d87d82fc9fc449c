// The layouts of datasets for language models, and walls given as masks, flags or lists.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "engine/cat.h"
#include "tests/io/records/read_back.h"

namespace bitmaze {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// One 2x2 maze in each layout. A wall parts the top row, so the route is down, right, up.
constexpr std::string_view kAlphaMaze =
    "<|0-0|><|up_left_right_wall|><|origin|><|0-1|><|up_left_right_wall|><|target|> "
    "<|1-0|><|down_left_wall|><|blank|><|1-1|><|down_right_wall|><|blank|>";
constexpr std::string_view kLinks =
    "<ADJLIST_START> (1,1) <--> (1,0) ; (0,0) <--> (1,0) ; (0,1) <--> (1,1) ; <ADJLIST_END> "
    "<ORIGIN_START> (0,0) <ORIGIN_END> <TARGET_START> (0,1) <TARGET_END>";
constexpr std::string_view kMasks = "2\n0 0\n0 1\n13 13\n6 10\n";
constexpr std::string_view kFlags =
    R"([[{"top":true,"left":true,"right":true,"bottom":false},{"top":true,"left":true,"right":true,"bottom":false}],)"
    R"([{"walls":{"N":0,"W":1,"E":0,"S":1}},{"north":false,"west":false,"east":true,"south":true}]])";
constexpr std::string_view kGridWords =
    "<bos> GRID_START START WALL NEWLINE PATH GOAL NEWLINE GRID_END PATH_START";

std::string Edited(std::string_view text, std::string_view part, std::string_view other) {
  return std::string(text).replace(text.find(part), part.size(), other);
}

TEST(ModelDatasets, TheSameWallsMakeTheSameMaze) {
  const std::string hash = ReadAndSolve(kMasks).hashes.at(0);
  for (const std::string& content :
       {Cat(kAlphaMaze), Cat("Find the way.\nMAZE: ", kAlphaMaze, "\nAnswer:\n"), Cat(kLinks),
        Cat(R"({"text":")", kLinks, "\"}"), Cat("id,Prompt\n7,\"", kAlphaMaze, "\"\n"),
        Cat(R"({"goal":[0,1],"start":[0,0],"maze":)", kFlags, "}"),
        Cat(R"({"meta":{"start_pos":0,"target_pos":1,"layout":)", kFlags, "}}")}) {
    const ReadBack read = ReadAndSolve(content);
    EXPECT_THAT(read.lengths, ElementsAre("3")) << content;
    EXPECT_THAT(read.hashes, ElementsAre(hash)) << content;
  }
}

TEST(ModelDatasets, SymbolsAreKnownOnlyByTheirSignature) {
  for (const char* content : {"SHG\nFFF\n", "Lake 1\n2 3\nS H G\nF F F\n", "['SHG', 'FFF']",
                              R"({"maze":"@#*\n___"})", "@#*\n___\n",
                              "| | Col 1 | Col 2 | Col 3 |\n|---|---|---|---|\n| Row 1 | @ | # | * "
                              "|\n| Row 2 | _ | _ | _ |"}) {
    EXPECT_THAT(LengthsOf(content), ElementsAre("4")) << content;
  }
  for (const char* content :
       {"SHF\nFFF\n", "SHG\nF.F\n", "#####\n#@ *#\n#####\n", "S B E\n. . .\n"}) {
    EXPECT_THAT(LengthsOf(content), ElementsAre(HasSubstr("invalid"))) << content;
  }
  EXPECT_THAT(LengthsOf("SHG\nFFF\n", {.wall = "F", .open = "H"}), ElementsAre("2"));
}

TEST(ModelDatasets, ADamagedMazeIsRefusedAndSparesTheNext) {
  const std::pair<std::string, const char*> cases[] = {
      {Edited(kAlphaMaze, "down_left_wall", "up_down_left_wall"), "disagrees with its neighbour"},
      {Edited(kAlphaMaze, "<|1-0|>", "<|1-1|>"), "out of order"},
      {Cat(kAlphaMaze.substr(0, kAlphaMaze.find(' '))), "cut short"},
      {Edited(kAlphaMaze, "origin", "blank"), "no start"},
      {Edited(kLinks, "<-->", "<XX>"), "dialect"},
      {Edited(kLinks, "(1,1) <--> (1,0)", "<--> (1,1) (1,0)"), "dialect"},
      {Edited(kLinks, "(1,0) ;", "(0,0) ;"), "not neighbours"},
      {Edited(kLinks, "(0,1) <TARGET_END>", "<TARGET_END>"), "TARGET"},
      {Cat(kLinks, " ", kLinks), "more than one maze"},
      {Edited(kGridWords, "WALL", "LAVA"), "LAVA"},
      {"| | Col 1 | Col 2 |\n| Row 1 | @ | * |\n| Row 3 | _ | _ |", "Row 2 is due"},
      {"| | Col 1 | Col 2 |\n| Row 1 | @ |\n| Row 2 | _ | * |", "does not have 2 cells"},
  };
  for (const auto& [content, cause] : cases) {
    EXPECT_THAT(LengthsOf(Cat(content, "\n", kLinks, "\n")), ElementsAre(HasSubstr(cause), "3"))
        << content;
  }
  EXPECT_THAT(
      LengthsOf(Cat(Edited(kMasks, "6 10", "6 99"), kMasks, "\n", Edited(kMasks, "13 13", "5 13"))),
      ElementsAre(HasSubstr("from 0 to 15"), "3", HasSubstr("disagrees")));
}

TEST(ModelDatasets, AStoredPathIsFoundButNeverInAReply) {
  const std::string record =
      Cat(R"({"completion":")", kGridWords, R"( UP DONE","prompt":")", kGridWords,
          R"(","reward_model":{"ground_truth":")", kGridWords, R"( DOWN RIGHT DONE <eos>"}})");
  EXPECT_THAT(ReadAndSolve(record).answers, ElementsAre("DOWN RIGHT"));
  EXPECT_THAT(LengthsOf(Cat(R"({"completion":")", kGridWords, "\"}")),
              ElementsAre(HasSubstr("has no")));
}

TEST(ModelDatasets, NoMazeHidesAnother) {
  EXPECT_THAT(LengthsOf(Cat("S.E\n\n", kLinks, "\nS.\n.E\n")),
              ElementsAre(HasSubstr("row of symbols"), "3", HasSubstr("row of symbols")));
  EXPECT_THAT(LengthsOf(Cat("[\"", kLinks, "\", \"", kGridWords, "\"]")), ElementsAre("3", "2"));
  EXPECT_THAT(LengthsOf(R"({"size":3,"map":["S#.",".#.",".#E"],"obstacles":[]})"),
              ElementsAre(HasSubstr("--field")));
  EXPECT_THAT(LengthsOf(R"({"maze": [["H", "S"], ["H", "G"]]})"), ElementsAre("1"));
  EXPECT_THAT(LengthsOf("| | Col 1 | Col 2 |\n| Row 1 | @ | * |"), ElementsAre("1"));
}

TEST(ModelDatasets, FlagsMustMeanWalls) {
  EXPECT_THAT(
      LengthsOf(
          R"({"maze":[[{"n":false,"s":false,"w":false,"e":true},{"n":false,"s":false,"w":true,"e":false}]]})"),
      ElementsAre(HasSubstr("may mean a passage")));
  EXPECT_THAT(
      LengthsOf(Cat("{\"maze\":", Edited(kFlags, "\"top\"", "\"is_end\":true,\"top\""), "}")),
      ElementsAre(HasSubstr("may give an end")));
}

TEST(ModelDatasets, AListOfWallsNeedsItsSizeAndItsAxes) {
  const auto length = [](std::string_view fields, const Settings& settings = {}) {
    return LengthsOf(Cat("{", fields, "}\n"), settings).at(0);
  };
  EXPECT_EQ(length(R"("size":3,"goal":[0,2],"start":[0,0],"obstacles":[[0,1],[1,1]])"), "6");
  EXPECT_EQ(length(R"("rows":2,"cols":64,"walls":[])"), "64");
  EXPECT_EQ(length(R"("rows":2,"cols":4,"walls":[[0,2],[1,2]])"), "-1");
  EXPECT_EQ(
      length(R"("rows":2,"cols":4,"walls":[[2,0],[2,1]])", {.cells = CellStyle{.col_first = true}}),
      "-1");
  EXPECT_THAT(length(R"("rows":2,"cols":4,"walls":[[2,0]])"), HasSubstr("--cells"));
  EXPECT_THAT(length(R"("rows":3,"cols":4,"walls":[[2,0]])"), HasSubstr("--cells"));
  EXPECT_THAT(length(R"("walls":[[2,0]])"), HasSubstr("--shape"));
  EXPECT_THAT(length(R"("size":2,"walls":[[0,1],[0,0]])"), HasSubstr("--field walls"));
  EXPECT_THAT(length(R"("size":3,"walls":[[[0,2],[0,1]]])"), HasSubstr("invalid"));
}

}  // namespace
}  // namespace bitmaze
