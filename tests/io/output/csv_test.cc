#include "io/write/csv.h"

#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "io/read/messages.h"
#include "io/write/row_writer.h"
#include "tests/support/program.h"

namespace bitmaze {
namespace {

std::string Field(std::string_view text, bool raw = false) {
  TextBuffer out;
  AppendCsvText(text, raw, out);
  return std::string(out.view());
}

TEST(CsvText, IsQuotedOnlyWhereItMustBe) {
  EXPECT_EQ(Field("maze one"), "maze one");
  EXPECT_EQ(Field("미로 █"), "미로 █");
  EXPECT_EQ(Field("a,b"), "\"a,b\"");
  EXPECT_EQ(Field("say \"hi\""), "\"say \"\"hi\"\"\"");
  EXPECT_EQ(Field("a\r\nb\n"), "\"a\r\nb\n\"");
}

TEST(CsvText, NeverBecomesAFormula) {
  for (const std::string text : {"=1+1", "+A1", "-2+3", "@SUM(A1)", "  =A1", "\t1", "-"}) {
    EXPECT_EQ(Field(text), "'" + text);
    EXPECT_EQ(Field(text, true), text);
  }
  EXPECT_EQ(Field("=A1,B1"), "\"'=A1,B1\"");
  EXPECT_EQ(Field("-1"), "-1");
  EXPECT_EQ(Field("a=b"), "a=b");
}

TEST(CsvText, NeverCommandsATerminal) {
  EXPECT_EQ(Field("\x1b[2J"), "\\x1b[2J");
  EXPECT_EQ(Field("a\rb"), "\"a\\x0db\"");
  EXPECT_EQ(Field("\xc2\x9b"), "\\xc2\\x9b");
  EXPECT_EQ(Field("\x1b[2J", true), "\x1b[2J");
}

TEST(CsvText, RawTextSurvivesAReader) {
  constexpr std::string_view kBytes = "ab,\"\n\r =\xff";
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::string text(random() % 8, 0);
    for (char& byte : text) byte = kBytes[random() % kBytes.size()];
    EXPECT_EQ(ParseCsv(Field(text, true) + ",x\n"), (CsvTable{{text, "x"}}));
  }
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

  std::string Written(const std::string& columns, bool as_cells = false) const {
    const RowLayout layout = LayOutRows({columns, as_cells}, settings_, "auto");
    TextBuffer out;
    RowWriter(layout, false).Append(record_, result_, out);
    return std::string(out.view());
  }

  FieldValue Value(const std::string& column) {
    const RowLayout layout = LayOutRows({column, true}, settings_, "auto");
    return ValueOf(layout.columns[0], layout, record_, result_, scratch_);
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
  TextBuffer scratch_;
};

TEST_F(Row, HasTheDefaultColumns) {
  EXPECT_EQ(Written(""), "a.txt,4,5,7,solved,4,queue,70\n");
  EXPECT_EQ(Written("+path,length"), "a.txt,4,5,7,solved,4,queue,70,DDRR\n");
  settings_.queries = "q.csv";
  origin_.counts_queries = true;
  EXPECT_EQ(Written(""), "a.txt,0,4,5,7,solved,4,queue,70\n");
}

TEST_F(Row, WritesNumbersOfEveryWidth) {
  const RowLayout layout = LayOutRows({"time_ns"}, settings_, "auto");
  RowWriter writer(layout, false);
  TextBuffer out;
  std::string expected;
  for (int64_t number = -2; number < INT64_MAX / 3; number += number < 10100 ? 1 : number) {
    result_.time_ns = number;
    writer.Append(record_, result_, out);
    expected += std::to_string(number) + "\n";
  }
  EXPECT_TRUE(out.view() == expected);
}

TEST_F(Row, CountsCellsWhereWallsLieBetweenThem) {
  record_.grid.scale = 2;
  EXPECT_EQ(Written("rows,cols,length,start_row,goal_col,path"), "2,3,2,0,1,DR\n");
  EXPECT_EQ(Written("path", true), "\"[[0,0],[1,0],[1,1]]\"\n");
  EXPECT_EQ(Value("path"), FieldValue("[[0,0],[1,0],[1,1]]"));
  settings_.unit = Unit::kCells;
  EXPECT_EQ(Value("length"), FieldValue(int64_t{3}));
}

TEST_F(Row, GivesAnOctileCostEightDecimals) {
  record_.query.rules.moves = Moves::kOctile;
  result_.cost = {1, 2};
  EXPECT_EQ(Written("length"), "3.82842712\n");
  EXPECT_NEAR(std::get<double>(Value("length")), 3.82842712, 1e-8);
}

TEST_F(Row, TellsNoRouteFromNoAnswer) {
  settings_.unit = Unit::kCells;
  result_ = {.status = Status::kUnreachable, .route = Result::Route::kNone};
  EXPECT_EQ(Written("length,path"), "-1,\n");
  result_ = {.status = Status::kInvalid, .error = "no goal, no start"};
  EXPECT_EQ(Written("length,start_row,error"), ",,\"no goal, no start\"\n");
  EXPECT_EQ(Written("length"), "\"\"\n");
  EXPECT_EQ(Value("length"), FieldValue());
}

TEST_F(Row, KeepsTheLengthButNoPathAfterALimit) {
  result_.status = Status::kLimit;
  details_ = {};
  EXPECT_EQ(Written("length,path,simple_paths,forks", true), "4,,,\n");
}

}  // namespace
}  // namespace bitmaze
