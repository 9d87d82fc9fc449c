#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "app/jobs/solve_columns.h"
#include "io/read/messages.h"
#include "io/write/escapes.h"
#include "io/write/text_rows.h"
#include "tests/support/program.h"

namespace bitmaze {
namespace {

std::string Escaped(std::string_view text, bool raw = false) {
  TextBuffer out;
  AppendCsvText(text, raw, out);
  return std::string(out.view());
}

TEST(CsvText, IsQuotedOnlyWhereItMustBe) {
  EXPECT_EQ(Escaped("maze one"), "maze one");
  EXPECT_EQ(Escaped("미로 █"), "미로 █");
  EXPECT_EQ(Escaped("a,b"), "\"a,b\"");
  EXPECT_EQ(Escaped("say \"hi\""), "\"say \"\"hi\"\"\"");
  EXPECT_EQ(Escaped("a\r\nb\n"), "\"a\r\nb\n\"");
}

TEST(CsvText, NeverBecomesAFormula) {
  for (const std::string text : {"=1+1", "+A1", "-2+3", "@SUM(A1)", "  =A1", "\t1", "-"}) {
    EXPECT_EQ(Escaped(text), "'" + text);
    EXPECT_EQ(Escaped(text, true), text);
  }
  EXPECT_EQ(Escaped("=A1,B1"), "\"'=A1,B1\"");
  EXPECT_EQ(Escaped("-1"), "-1");
  EXPECT_EQ(Escaped("a=b"), "a=b");
}

TEST(CsvText, NeverCommandsATerminal) {
  EXPECT_EQ(Escaped("\x1b[2J"), "\\x1b[2J");
  EXPECT_EQ(Escaped("a\rb"), "\"a\\x0db\"");
  EXPECT_EQ(Escaped("\xc2\x9b"), "\\xc2\\x9b");
  EXPECT_EQ(Escaped("\x1b[2J", true), "\x1b[2J");
}

TEST(CsvText, RawTextSurvivesAReader) {
  constexpr std::string_view kBytes = "ab,\"\n\r =\xff";
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::string text(random() % 8, 0);
    for (char& byte : text) byte = kBytes[random() % kBytes.size()];
    EXPECT_EQ(ParseCsv(Escaped(text, true) + ",x\n"), (CsvTable{{text, "x"}}));
  }
}

TEST(JsonText, IsValidAndNeverCommandsATerminal) {
  TextBuffer out;
  AppendJsonText("=a\"\\\n\x1b\xc2\x9b█\xff", out);
  EXPECT_EQ(out.view(), R"("=a\"\\\u000a\u001b\u009b█\\xff")");
}

TEST(Printable, KeepsCharactersAndEscapesTheRest) {
  EXPECT_EQ(Printable("é█😀"), "é█😀");
  EXPECT_EQ(Printable("a\nb\x7f"), "a\\x0ab\\x7f");
  EXPECT_EQ(Printable("\xe2\x96"), "\\xe2\\x96");           // Cut short.
  EXPECT_EQ(Printable("\xc0\x9b"), "\\xc0\\x9b");           // An overlong escape.
  EXPECT_EQ(Printable("\xed\xa0\x80"), "\\xed\\xa0\\x80");  // A surrogate.
}

class Row : public testing::Test {
 protected:
  Row() { result_.details = &details_; }

  std::string Written(const std::string& list, bool as_cells = false,
                      const std::string& name = "") const {
    const Columns<SolveRow> columns =
        ChooseColumns(SolveColumns(), list, !settings_.queries.empty());
    TracedPath path = {.as_cells = as_cells};
    TextBuffer maze;
    const SolveRow row = {record_, result_, settings_.unit, path, maze};
    return TextRows(HeadingsOf(columns), name, {}).Lines<SolveRow>(columns, {&row, 1});
  }

  std::string Json(const std::string& list, bool as_cells = false) const {
    return Written(list, as_cells, "rows.jsonl");
  }

  Settings settings_;
  Origin origin_ = {.source = "a.txt"};
  Record record_ = {.grid = {.rows = 5, .cols = 7}, .origin = &origin_, .index = 4};
  std::vector<Step> steps_ = {Step::kDown, Step::kDown, Step::kRight, Step::kRight};
  Details details_ = {.path = steps_};
  Result result_ = {.status = Status::kSolved,
                    .route = Result::Route::kFound,
                    .cost = {4, 0},
                    .start = {1, 1},
                    .goal = {3, 3},
                    .kernel = "queue",
                    .time_ns = 70};
};

TEST_F(Row, HasTheDefaultColumns) {
  EXPECT_EQ(Written(""), "a.txt,4,5,7,solved,4,queue,70\n");
  EXPECT_EQ(Written("+path,length"), "a.txt,4,5,7,solved,4,queue,70,DDRR\n");
  settings_.queries = "q.csv";
  origin_.counts_queries = true;
  EXPECT_EQ(Written(""), "a.txt,0,4,5,7,solved,4,queue,70\n");
}

TEST_F(Row, WritesNumbersOfEveryWidth) {
  for (int64_t number = -2; number < INT64_MAX / 3; number += number < 10100 ? 1 : number) {
    result_.time_ns = number;
    ASSERT_EQ(Written("time_ns"), std::to_string(number) + "\n");
  }
}

TEST_F(Row, CountsCellsWhereWallsLieBetweenThem) {
  record_.grid.scale = 2;
  EXPECT_EQ(Written("rows,cols,length,start_row,goal_col,path"), "2,3,2,0,1,DR\n");
  EXPECT_EQ(Written("path", true), "\"[[0,0],[1,0],[1,1]]\"\n");
  EXPECT_EQ(Json("path", true), "{\"path\":[[0,0],[1,0],[1,1]]}\n");
  EXPECT_EQ(Written("length,path", true, "rows.tsv"), "2\t[[0,0],[1,0],[1,1]]\n");
  settings_.unit = Unit::kCells;
  EXPECT_EQ(Json("length,path"), "{\"length\":3,\"path\":\"DR\"}\n");
}

TEST_F(Row, GivesAnOctileCostEightDecimals) {
  record_.query.rules.moves = Moves::kOctile;
  result_.cost = {1, 2};
  EXPECT_EQ(Written("length"), "3.82842712\n");
  EXPECT_EQ(Json("length"), "{\"length\":3.82842712}\n");
}

TEST_F(Row, TellsNoRouteFromNoAnswer) {
  settings_.unit = Unit::kCells;
  result_ = {.status = Status::kUnreachable, .route = Result::Route::kNone};
  EXPECT_EQ(Written("length,path"), "-1,\n");
  result_ = {.status = Status::kInvalid, .error = "no goal, no start"};
  EXPECT_EQ(Written("length,start_row,error"), ",,\"no goal, no start\"\n");
  EXPECT_EQ(Written("length"), "\"\"\n");
  EXPECT_EQ(Json("length,path,id"), "{\"length\":null,\"path\":null,\"id\":null}\n");
}

TEST_F(Row, KeepsTheLengthButNoPathAfterALimit) {
  result_.status = Status::kLimit;
  details_ = {};
  EXPECT_EQ(Written("length,path,simple_paths,forks", true), "4,,,\n");
}

}  // namespace
}  // namespace bitmaze
