// The rules about a record's fields. Each holds for JSON and for a table alike.
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/str_replace.h"
#include "engine/cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/io/records/read_back.h"

namespace bitmaze {
namespace {

using testing::ContainsRegex;
using NamedValues = std::vector<std::pair<std::string, std::string>>;

constexpr char kUnmarked[] = R"(["0000","0000","0000"])";  // 5 moves from corner to corner.
constexpr char kMarked[] = R"(["S...",".E..","...."])";
constexpr char kFlat[] = R"("0000000000000000")";

// The length or the fault of a record with this maze and these values, which are JSON.
std::string Outcome(const std::string& maze, NamedValues fields, const Settings& settings = {}) {
  fields.emplace_back("maze", maze);
  std::string object;
  std::string headings;
  std::string row;
  for (const auto& [key, value] : fields) {
    object += Cat(object.empty() ? "" : ", ", "\"", key, "\": ", value);
    headings += key + ",";
    row += value == "null"   ? ","
           : value[0] == '"' ? value + ","
                             : Cat("\"", absl::StrReplaceAll(value, {{"\"", "\"\""}}), "\",");
  }
  // The escape keeps the second object off the fast path.
  const std::vector<std::string> lengths = LengthsOf(Cat("\n{", object, "}"), settings);
  EXPECT_EQ(LengthsOf(Cat("\n{\"note\": \"\\t\", ", object, "}"), settings), lengths) << object;
  EXPECT_EQ(LengthsOf(Cat(headings, "note\n", row, "-\n"), settings), lengths) << object;
  return lengths.size() == 1 ? lengths[0] : "not one row";
}

TEST(Fields, StatedEndsAreUsedUnderAllTheirNames) {
  for (const NamedValues& ends : std::vector<NamedValues>{
           {{"from", "[0,1]"}, {"to", "[1,2]"}},
           {{"begin", R"("0,1")"}, {"Finish", R"x("(1, 2)")x"}},
           {{"starts", "[[0,1]]"}, {"goals", "[[1,2]]"}},
           {{"src_row", "0"}, {"src_col", "1"}, {"dst_row", "1.0"}, {"dst_col", "2E+00"}},
           {{"start.row", "0"},
            {"start.col", "1"},
            {"endPoint", R"({"col":2,"seen":[1,2],"row":1})"}},
           {{"metadata", R"({"start":[0,1],"goal":[1,2]})"}},
           {{"meta.start", "[0,1]"}, {"goal", "[1,2]"}, {"target", "[1,2]"}},
       }) {
    EXPECT_EQ(Outcome(kUnmarked, ends), "2") << ends[0].first;
  }
  EXPECT_EQ(Outcome(kMarked, {{"lever", "[2,0]"}}), "4");
  EXPECT_EQ(Outcome(kMarked, {{"lever_row", "null"}, {"lever_col", "null"}, {"levers", "0"}}), "2");
  EXPECT_EQ(Outcome(kUnmarked, {{"start", "[0,0]"}, {"goals", "[[2,3],[0,1]]"}}, {.nearest = true}),
            "1");
}

TEST(Fields, CellsSaysHowEndsAreWritten) {
  const Settings xy1 = {.cells = CellStyle{true, 1}};
  EXPECT_EQ(Outcome(kUnmarked, {{"start", "[1,1]"}, {"goal", "[4,1]"}}, xy1), "3");
  EXPECT_EQ(
      Outcome(kUnmarked, {{"start", R"({"y":1,"x":1})"}, {"goal_x", "4"}, {"goal_y", "1"}}, xy1),
      "3");
  EXPECT_EQ(Outcome(kUnmarked, {{"start", "[1,1]"}, {"goal_row", "1"}, {"goal_col", "4"}}, xy1),
            "3");
}

TEST(Fields, EndsMustAgreeWithEachOtherTheMarksAndAStoredPath) {
  EXPECT_THAT(Outcome(kMarked, {{"start", "[1,0]"}}), ContainsRegex("^invalid.*marked at 0,0"));
  EXPECT_THAT(Outcome(kMarked, {{"goal", "[1,1]"}, {"exit", "[2,1]"}}),
              ContainsRegex("^invalid.*exit"));
  EXPECT_THAT(Outcome(kMarked, {{"lever", "7"}}), ContainsRegex("^invalid.*lever"));
  EXPECT_EQ(Outcome(kMarked, {{"start", "null"}, {"meta", R"({"goal":"E"})"}}), "2");

  NamedValues swapped = {{"start", "[0,1]"}, {"goal", "[0,2]"}, {"solution", "[[1,0],[2,0]]"}};
  EXPECT_THAT(Outcome(kUnmarked, swapped), ContainsRegex("^invalid.*solution.*--cells"));
  EXPECT_EQ(Outcome(kUnmarked, swapped, {.cells = CellStyle()}), "1");
  swapped[2].second = "[[0,2],[0,1]]";
  EXPECT_EQ(Outcome(kUnmarked, swapped), "1");
}

TEST(Fields, WhatMayBeAnEndRulesOutTheCorners) {
  for (const NamedValues& fields : std::vector<NamedValues>{
           {{"start", "null"}, {"goal", "null"}},
           {{"inicio", "[2,0]"}},
           {{"inicio", R"("2,0")"}},
           {{"endpoints", "[[0,1],[1,2]]"}},
           {{"agent", R"({"at":{"x":1,"y":0}})"}},
           {{"x1", "0"}, {"y1", "1"}},
           {{"agent_col", "0"}, {"agent_row", "1"}},
           {{"from", R"("B2")"}},
           {{"start_index", "1"}, {"goal_index", "6"}},
           {{"Row1", "0"}, {"Column1", "1"}},
           {{"info", R"({"start_row":0,"start_col":1})"}},
           {{"queries", R"([{"a":[0,1],"b":[1,1]}])"}},
           {{"source", "1"}, {"target", "6"}},
           {{"path", "[[0,1],[1,1]]"}},
       }) {
    const std::string& key = fields[0].first;
    EXPECT_THAT(Outcome(kUnmarked, fields), ContainsRegex("^invalid.*" + key + ".*--from"));
    EXPECT_EQ(Outcome(kMarked, fields), "2") << key;
    EXPECT_EQ(Outcome(kUnmarked, fields, {.ends = Ends::kCorners}), "5") << key;
    EXPECT_EQ(Outcome(kUnmarked, fields, {.from = Cell{0, 0}, .to = Cell{0, 1}}), "1") << key;
  }
}

TEST(Fields, OthersLeaveTheCorners) {
  EXPECT_EQ(Outcome(kUnmarked, {{"source", R"x("(c) 2020, the web")x"},
                                {"target", "5"},
                                {"seed", "3"},
                                {"level", "2"},
                                {"date", R"("2024-01-05 10:30")"},
                                {"count", R"("1,234")"},
                                {"range", "[0.1,0.5]"},
                                {"colour", "[1,2,3]"},
                                {"extent", "[3,4]"},
                                {"endpoint", R"("v1/chat")"},
                                {"path", "[[1,0],[2,0],[2,1],[2,2],[2,3]]"},
                                {"k", "0"}}),
            "5");
}

TEST(Fields, SizesShapeAFlattenedGridAndAreCheckedOnAnyOther) {
  for (const NamedValues& size : std::vector<NamedValues>{{{"width", "8"}},
                                                          {{"height", "2"}},
                                                          {{"shape", "[2,8]"}},
                                                          {{"size", R"("2x8")"}},
                                                          {{"n_rows", "2"}, {"n_cols", "8"}},
                                                          {{"meta", R"({"rows":2})"}}}) {
    EXPECT_EQ(Outcome(kFlat, size), "8") << size[0].first;
    EXPECT_THAT(Outcome(kUnmarked, size), ContainsRegex("^invalid.*3 rows of 4")) << size[0].first;
    EXPECT_EQ(Outcome(kUnmarked, size, {.shape = Shape{3, 4}}), "5") << size[0].first;
  }
  for (const char* const size : {"4", "16", R"("small")"})
    EXPECT_EQ(Outcome(kFlat, {{"size", size}}), "6");
  EXPECT_THAT(Outcome(kFlat, {{"size", "8"}}), ContainsRegex("^invalid"));
  EXPECT_THAT(Outcome(kFlat, {{"n", "2"}, {"m", "8"}}), ContainsRegex("^invalid.*--shape"));
  EXPECT_THAT(Outcome(R"("S00000000000000E")", {{"tamano", "[2,8]"}}),
              ContainsRegex("^invalid.*--shape"));
  EXPECT_EQ(Outcome(R"("######S.E######")", {{"rows", "1"}, {"cols", "2"}}), "2");
}

TEST(Fields, ABudgetOfWallsNeedsTheOption) {
  for (const char* const key : {"k", "break"}) {
    EXPECT_THAT(Outcome(R"(["S#E"])", {{key, "1"}}), ContainsRegex("^invalid.*--break"));
    EXPECT_EQ(Outcome(R"(["S#E"])", {{key, "1"}}, {.breaks = 1}), "2");
  }
}

TEST(Fields, APathMayLeadIntoAValue) {
  EXPECT_EQ(Outcome("null", {{"task", R"({"boards":[["S.E"]]})"}}, {.field = "task.boards.0"}),
            "2");
}

}  // namespace
}  // namespace bitmaze
