#include <string>

#include "engine/cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/io/records/read_back.h"

namespace bitmaze {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// `symbols` are the wall, the path, the start and the goal, as JSON strings hold them.
std::string GymMaze(const std::vector<std::string>& symbols) {
  const std::string &wall = symbols[0], &path = symbols[1];
  return Cat(R"({"question": "Find the way.", "answer": "4", "metadata": {"grid": [")", symbols[2],
             wall, symbols[3], R"(", ")", path, path, path, R"("], "start": ")", symbols[2],
             R"(", "goal": ")", symbols[3], R"(", "wall": ")", wall, R"(", "path": ")", path,
             "\"}}\n");
}

TEST(ReasoningGym, EachRecordNamesItsOwnSymbols) {
  const ReadBack back = ReadAndSolve(GymMaze({">", "e", "3", "z"}) + GymMaze({"S", "L", "E", "G"}) +
                                     GymMaze({"a", "A", "b", "B"}) + GymMaze({"0", "1", "#", "."}) +
                                     GymMaze({"\\\\", "\\\"", "[", "'"}));
  EXPECT_EQ(back.format, "reasoning-gym");
  EXPECT_THAT(back.lengths, ElementsAre("4", "4", "4", "4", "4"));
  EXPECT_THAT(back.answers, testing::Each("4"));
}

TEST(ReasoningGym, ASymbolWithTwoMeaningsSpoilsOnlyItsRecord) {
  EXPECT_THAT(LengthsOf(GymMaze({"a", "a", "b", "c"}) + GymMaze({"a", "b", "c", "d"})),
              ElementsAre(HasSubstr("invalid:1:"), "4"));
}

TEST(ReasoningGym, TheHashSignIsTheGoalOfShortestPath) {
  const ReadBack back = ReadAndSolve(
      R"({"answer": "down right", "metadata": {"matrix": [["*","X"],["O","#"]], "solution": []}}
{"answer": "infeasible", "metadata": {"matrix": [["*","X","#"]], "solution": []}})");
  EXPECT_THAT(back.lengths, ElementsAre("2", "-1"));
  EXPECT_THAT(back.answers, ElementsAre("down right", "infeasible"));
}

TEST(ReasoningGym, IsKnownHoweverLongItsQuestion) {
  std::string record = GymMaze({">", "e", "3", "z"});
  record.replace(record.find("Find"), 4, "Navigate from '3' (start)" + std::string(100'000, 'e'));
  EXPECT_THAT(LengthsOf(record), ElementsAre("4"));
}

TEST(ReasoningGym, ReadsRecordsThatPandasSaved) {
  for (const char* text : {
           ",question,answer,metadata\n0,\"Go\nright.\",right,"
           "\"{'source_dataset': 'shortest_path', 'matrix': [['*', '#']], 'size': (1, 2)}\"\n",
           R"([{"answer": "right", "metadata.source_dataset": "maze", "metadata.matrix": null,
              "metadata.grid": ["ab"], "metadata.start": "a", "metadata.goal": "b",
              "metadata.wall": "c", "metadata.path": "d"}])",
       }) {
    const ReadBack back = ReadAndSolve(text);
    EXPECT_THAT(back.lengths, ElementsAre("1")) << text;
    EXPECT_THAT(back.answers, ElementsAre("right")) << text;
  }
}

constexpr char kPpnlRecords[] = R"([
  {"world": [[2, 1], [0, 3]], "nl_description": "Go.", "agent_as_a_point": "down right "},
  {"world": [[3, 2, 0, 3]], "nl_description": "Visit p0 and p1. ", "agent_as_a_point": "left "},
  {"world": [[3, 2, 0, 3]], "nl_description": "Visit p1 before p0", "agent_as_a_point": "left "},
  {"world": [[2, 1, 3]], "nl_description": "Go.", "agent_as_a_point": "Goal not reachable"}
])";

TEST(Ppnl, VisitsEveryGoalAndRefusesOrderedOnes) {
  const ReadBack back = ReadAndSolve(kPpnlRecords);
  EXPECT_EQ(back.format, "ppnl");
  EXPECT_THAT(back.lengths,
              ElementsAre("2", "4", testing::ContainsRegex("^invalid:4:.*before"), "-1"));
  EXPECT_EQ(back.answers[3], "Goal not reachable");
}

TEST(Ppnl, OptionsOverrideItsRules) {
  EXPECT_EQ(LengthsOf(kPpnlRecords, {.nearest = true})[1], "1");
}

}  // namespace
}  // namespace bitmaze
