#include <random>
#include <string>

#include "engine/cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/io/records/read_back.h"

namespace bitmaze {
namespace {

using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

TEST(Json, ReadsOneMazeHoweverItIsPrinted) {
  const ReadBack plain = ReadAndSolve("000\n110\n000\n011\n000\n");
  ASSERT_THAT(plain.lengths, ElementsAre("10"));
  for (const char* text : {
           "[[0,0,0],[1,1,0],[0,0,0],[0,1,1],[0,0,0]]",
           "[[0, 0, 0], [1, 1, 0], [0, 0, 0], [0, 1, 1], [0, 0, 0]]\r\n",
           "\xef\xbb\xbf[\n  [0,0,0],\n  [1,1,0],\n  [0,0,0],\n  [0,1,1],\n  [0,0,0]\n]\n",
           "[\n[0,0,0],\n[1,1,0],\n[0,0,0],\n[0,1,1],\n[0,0,0],\n]\n",
           R"(["000","110","000","011","000"])",
           "['000', '110', '000', '011', '000']",
           R"(["000\n", "110\n", "000\n", "011\n", "000\n"])",
           "[['0','0','0'],['1','1','0'],['0','0','0'],['0','1','1'],['0','0','0']]",
           "int maze[5][3] = {{0,0,0}, {1,1,0},\n  {0,0,0}, {0,1,1}, {0,0,0}};\n",
           R"({"maze": "[[0,0,0],[1,1,0],[0,0,0],[0,1,1],[0,0,0]]"})",
           R"({"maze": "000110000011000", "height": 5, "width": 3})",
           "((0,0,0),(1,1,0),(0,0,0),(0,1,1),(0,0,0))",
           "[[0 0 0]\n [1 1 0]\n [0 0 0]\n [0 1 1]\n [0 0 0]]\n",
           "[[0. 0. 0.]\n [1. 1. 0.]\n [0. 0. 0.]\n [0. 1. 1.]\n [0. 0. 0.]]\n",
           "array([[0, 0, 0],\n  [1, 1, 0],\n  [0, 0, 0],\n  [0, 1, 1],\n  [0, 0, 0]], "
           "dtype=uint8)",
           "[[False,0,0],[True,true,0],[0,0,0],[0,np.int64(1),1.0],[0,0,0]]",
           "# 0 is open\nmaze = [[0,0,0],  # top\n  [1,1,0],[0,0,0],[0,1,1],[0,0,0]];\n",
           "```json\n// A maze.\n[[0,0,0], // top [\n [1,1,0],[0,0,0],[0,1,1],[0,0,0]]\n```\n",
           R"({"p": 0.25, "a": {"maze": [null, true]}, "maze": ["000","110","000","011","000"]})",
           "[0, 0, 0]\n[1, 1, 0]\n[0, 0, 0]\n[0, 1, 1]\n[0, 0, 0]\n",
           R"({"maze": "000\n110\n000\n011\n000"})",
           "{\n  \"Grid\": [\n    \"000\",\n    \"110\",\"000\",\"011\",\"000\"\n  ]\n}\n",
           "{'maps': ['000', '110', '000', '011', '000'], 'seed': None}",
       }) {
    const ReadBack back = ReadAndSolve(text);
    EXPECT_EQ(back.lengths, plain.lengths) << text;
    EXPECT_EQ(back.hashes, plain.hashes) << text;
    EXPECT_EQ(back.format, "json") << text;
  }
}

TEST(Json, ReadsSeveralMazesHoweverTheyAreArranged) {
  for (const char* text : {
           "[\"SE\"]\n[\"S.E\"]\n",
           "[\"SE\"]\r\n\r\n[\"S.E\"]",
           R"([["SE"],["S.E"]])",
           "[[[0,0]],[[0,0,0]]]",
           "[[[0 0]]\n\n [[0 0 0]]]\n",
           "[\n  [\"SE\"],\n  [\"S.E\"]\n]\n",
           R"([{"maze":["SE"]},{"maze":["S.E"]}])",
           R"({"maze":["SE"]}{"maze":["S.E"]})",
           "{\n  \"maze\": [\"SE\"]\n}\n{\n  \"maze\": [\"S.E\"]\n}\n",
           R"({"version": 1, "mazes": [{"grid":["SE"]},{"grid":["S.E"]}], "note": "x"})",
           "a = ['SE']\nb = ['S.E']\n",
       }) {
    EXPECT_THAT(LengthsOf(text), ElementsAre("1", "2")) << text;
  }
}

TEST(Json, ListsOfSingleCharactersAreTheRowsOfOneMaze) {
  EXPECT_THAT(ReadAndSolve(R"([["S","."],["#","E"]])").sizes, ElementsAre("2x2"));
  EXPECT_THAT(ReadAndSolve(R"(["S",".","E"])").sizes, ElementsAre("3x1"));
  EXPECT_THAT(LengthsOf(R"(["S\u2588E", "   "])"), ElementsAre("4"));
}

TEST(Json, RecordsBringTheirIdEndsAndAnswer) {
  const ReadBack back = ReadAndSolve(
      R"({"id":"a","grid":["000","110","000"],"start":[2,0],"goal":["0","0"],"answer":6}
{"answer":"RR","end":{"row":0,"col":2},"id":7,"maze":["S00","110","000"],"source":"web"}
{"id":"caf\u00e9","maze":["000"],"start_row":0,"start_col":1.0,"goal_row":0,"goal_col":0}
{"id":null,"maze":["S.E"],"start":null,"answer":["SoE"]}
)");
  EXPECT_THAT(back.lengths, ElementsAre("6", "2", "1", "2"));
  EXPECT_THAT(back.ids, ElementsAre("a", "7", "café", ""));
  EXPECT_THAT(back.answers, ElementsAre("6", "RR", "", "painted 1"));
}

TEST(Json, EndsUnderOtherNamesAreNotLeftForTheCorners) {
  EXPECT_THAT(LengthsOf(R"({"maze":["0000"],"src":[0,1],"dest":[0,2]}
{"maze":["0000"],"startPos":[0,1],"end_position":[0,2]}
{"maze":["0000"],"source":"web","Entrance":[0,1],"exit":[0,2],"start_time":5})"),
              ElementsAre("1", "1", "1"));
}

TEST(Json, StoredEndsThatCannotBeReadAreNotLeftForTheCorners) {
  const auto with = [](std::string_view ends) {
    return Cat(R"({"grid":["000","000"],)", ends, "}");
  };
  EXPECT_THAT(LengthsOf(with(R"x("entrance":"0,0","exit":"(0, 2)")x")), ElementsAre("2"));
  for (const char* ends : {R"("source":"0,0.5","target":"0,1.5")", R"("exit":[[0,2]])",
                           R"("src":[0,0,1])", R"("source":0,"target":2)"}) {
    EXPECT_THAT(LengthsOf(with(ends)), ElementsAre(StartsWith("invalid"))) << ends;
    EXPECT_THAT(LengthsOf(with(ends), {.from = Cell{0, 0}, .to = Cell{0, 1}}), ElementsAre("1"));
  }
  EXPECT_THAT(LengthsOf(with(R"("source":"batch 3","target":13)")), ElementsAre("3"));
}

TEST(Json, SeparatorsInStringsAreNotCells) {
  for (const Settings& settings : {Settings(), Settings{.wall = "1"}, Settings{.open = "0"}}) {
    for (const char* text :
         {R"(["0 1","0 0"])", R"(["0,1","0,0"])", R"(["0; 1","0; 0"])", R"({"maze":"0 1\n0 0"})",
          R"({"maze":"0,1,0,0"})", "id,maze\na,\"0, 1, 0, 0\"\n", "id,maze\na,\"0 1\r\n0 0\"\n"}) {
      const ReadBack back = ReadAndSolve(text, settings);
      EXPECT_THAT(back.sizes, ElementsAre("2x2")) << text;
      EXPECT_THAT(back.lengths, ElementsAre("2")) << text;
    }
  }
  for (const char* text :
       {R"(["S E","# #"])", R"(["S. ","#E "])", R"([["S"," ","."],["."," ","E"]])"}) {
    EXPECT_THAT(ReadAndSolve(text, {.wall = "#", .open = ". "}).sizes, ElementsAre("2x3")) << text;
  }
}

TEST(Json, FieldAndShapeFindTheMaze) {
  const char* const nested = R"({"id":"a","task":{"board":["S00"],"goal":[0,1]}})";
  EXPECT_THAT(LengthsOf(nested, {.field = "task.board"}), ElementsAre("1"));
  EXPECT_THAT(LengthsOf(nested), ElementsAre(HasSubstr("--field")));
  EXPECT_THAT(LengthsOf(R"({"maze":[0,1,0,0]})"), ElementsAre("2"));
  EXPECT_THAT(LengthsOf(R"({"maze":"000110"})"), ElementsAre(HasSubstr("--shape")));
  EXPECT_THAT(LengthsOf("[[0,0,0,1,1,0],[0,1,0,0,1,0]]", {.shape = Shape{2, 3}}),
              ElementsAre("3", "-1"));
}

TEST(Json, WhatCouldMeanTwoThingsIsRefused) {
  const std::pair<const char*, const char*> cases[] = {
      {R"({"maze":["SE"],"grid":["S.E"]})", "--field"},
      {R"({"train":[["SE"]],"test":[["S.E"]]})", "--field"},
      {R"({"mazes":[["00"],["000"]],"start":[0,1]})", "beside a list of mazes"},
      {R"({"maze":[["00"],["000"]],"start":[[0,1],[0,2]]})", "is a list of mazes"},
      {R"({"maze":{"0":["SE"],"1":["S.E"]}})", "orient="},
      {R"({"maze":["000"],"start":[0]})", "not [row, col]"},
      {R"({"maze":["000"],"start_row":0})", "for the column"},
      {R"({"maze":["000"],"start_x":0,"start_y":1})", "a row or a column"},
      {R"({"maze":["000"],"source":{"x":0,"y":1}})", "a row or a column"},
      {R"({"maze":"0000","rows":1,"cols":3})", "--shape"},
      {"[[0 0 0 ... 0 0 0]\n [0 0 0 ... 0 0 0]]", "NumPy left out"},
      {"[[0,0],[0 0]]", "comma"},
      {"[[0,10],[0,0]]", "row 0, column 1"},
      {R"({"grid":[["n/a",0],[0,0]],"start":[0,0],"goal":[1,1]})", "row 0, column 0 is \"n/a\""},
      {R"({"grid":[["n/a",0],[0,0]]})", "row 0, column 0 is \"n/a\""},
      {R"([["n/a","0"],["0","0"]])", "row 0, column 0 is \"n/a\""},
  };
  for (const auto& [text, cause] : cases) {
    EXPECT_THAT(LengthsOf(text),
                ElementsAre(testing::AllOf(StartsWith("invalid"), HasSubstr(cause))))
        << text;
  }
}

TEST(Json, ABrokenLineSparesItsNeighbours) {
  for (const char* broken : {R"(["S.E")", R"(["S.E])", R"(["S.E"]])", R"("S.E"])", R"(["S.","E"])",
                             R"({"maze":["S.E"],})"
                             "x",
                             R"(["S?E"])", "[]", "oops", "[\"\xff\"]"}) {
    EXPECT_THAT(LengthsOf(Cat("[\"SE\"]\n", broken, "\n[\"S.E\"]\n")),
                ElementsAre("1", StartsWith("invalid:2:"), "2"))
        << broken;
  }
  EXPECT_THAT(LengthsOf("[\"SE\"\n[\"SE\"]\n[\"S.E\"]\n"),
              ElementsAre(StartsWith("invalid:1:"), "1", "2"));
  EXPECT_THAT(LengthsOf("{\"maze\":[\"SE\"],\n{\"maze\":[\"SE\"]}\n{\"maze\":[\"S.E\"]}\n"),
              ElementsAre(StartsWith("invalid:1:"), "1", "2"));
}

TEST(Json, InAListAValueEndsWhereItsBracketsClose) {
  EXPECT_THAT(LengthsOf("[\n  [\"SE\"],\n  [\"S.E\" oops],\n  [\"S.E\"]\n]\n"),
              ElementsAre("1", StartsWith("invalid:3:"), "2"));
  EXPECT_THAT(LengthsOf("[\n  [\"SE\"],\n  [\"S.E],\n  [\"S.E\"]\n]\n"),
              ElementsAre("1", ContainsRegex("^invalid:3:.*nothing after it is read")));
  EXPECT_THAT(
      LengthsOf(
          "[\n{\n\"maze\": [\n\"SE\"\n],\n\"tags\": [\n{\n}\n]\n},\n{\n\"maze\": \"S..E\"\n}\n]"),
      ElementsAre("1", "2"));
}

TEST(Json, ANameBeatsAShape) {
  const std::string edges = R"("edges":[[[0,0],[0,1]],[[0,1],[1,1]]])";
  EXPECT_THAT(LengthsOf(Cat(R"({"maze":"S..\n..E",)", edges, "}")), ElementsAre("3"));
  EXPECT_THAT(LengthsOf(Cat("{", edges, R"(,"maze":["S..","..E"]})")), ElementsAre("3"));
  EXPECT_THAT(LengthsOf(Cat("{", edges, R"(,"mazes":[["SE"],["S.E"]]})")), ElementsAre("1", "2"));
  EXPECT_THAT(LengthsOf(R"({"maps":[["SE"],["S.E"]]})", {.field = "maps"}), ElementsAre("1", "2"));
  EXPECT_THAT(LengthsOf(R"({"solutions":[[[0,0],[0,1]]],"grids":[["SE"]]})"), ElementsAre("1"));
}

TEST(Json, WhatStandsBesideAListHoldsForItsMazes) {
  EXPECT_THAT(
      ReadAndSolve(R"({"mazes":[{"maze":"0000"},{"maze":"00000000"}],"width":4,"size":2})").sizes,
      ElementsAre("1x4", "2x4"));
  EXPECT_THAT(LengthsOf(R"({"k":1,"mazes":[["010"]]})"), ElementsAre(HasSubstr("--break")));
  EXPECT_THAT(LengthsOf(R"({"inicio":[0,1],"mazes":[["000"]]})"), ElementsAre(HasSubstr("inicio")));
}

TEST(Json, ANumberInTheFieldPicksAnItem) {
  const char* const chat = R"({"id":"a","input":[{"content":"Go."},{"content":"S#E\n...\n"}]})";
  const ReadBack back = ReadAndSolve(chat, {.field = "input.1.content"});
  EXPECT_THAT(back.lengths, ElementsAre("4"));
  EXPECT_THAT(back.ids, ElementsAre("a"));
  EXPECT_THAT(LengthsOf(chat, {.field = "input.2.content"}), ElementsAre(HasSubstr("--field")));
  EXPECT_THAT(LengthsOf(R"({"all":[["SE"],["S.E"]]})", {.field = "all.1"}), ElementsAre("2"));
}

TEST(Json, OddTextOutsideTheMazeDoesNoHarm) {
  EXPECT_THAT(LengthsOf("\xEF\xBB\xBF{\"maze\":[\"SE\"]}\n\xEF\xBB\xBF{\"maze\":[\"S.E\"]}\n"
                        R"({"grid": ["SE"], "note": "\ud83d", "id": "\udc00", "big": 1e999})"),
              ElementsAre("1", "2", "1"));
}

TEST(Json, OneRowWithItsLineEndIsNotFolded) {
  EXPECT_THAT(ReadAndSolve(R"({"maze":"S.......E\n"})").sizes, ElementsAre("1x9"));
  EXPECT_THAT(ReadAndSolve(R"({"maze":"S.......E\n","rows":3})").sizes, ElementsAre("3x3"));
}

TEST(Json, ACellMayBeAnyNumber) {
  EXPECT_THAT(LengthsOf("[[255,0,255],[255,255,255]]", {.wall = "0", .to = Cell{0, 2}}),
              ElementsAre("4"));
  EXPECT_THAT(LengthsOf("[[0,-1],[-1,0]]\n[[1.,inf],[1.,1.]]\n"), ElementsAre("-1", "2"));
}

TEST(Json, EndsMayBeAssignedBesideAPastedList) {
  for (const char* text : {
           "maze = [[0,0,0],[0,0,0]]\nstart = (1, 0)\nend = (1, 1)\n",
           "start = 1, 0\ngoal = [1, 1]\n\nmaze = [\n[0,0,0],\n[0,0,0],\n]\n",
           "Input: maze = [[0,0,0],[0,0,0]], start = [1,0], destination = [1,1]\nOutput: 1\n",
           "int maze[2][3] = {{0,0,0},{0,0,0}};\nint start[] = {1, 0}; // Left.\nint end[] = {1, "
           "1};",
           "[[0,0,0],\n [0,0,0]]\n\nStart: (1, 0)\nGoal: 1,1\n",
           "grid = ['000', '000']\nstart_row = 1\nstart_col = 0\ngoal_row = 1; goal_col = 1\n",
       }) {
    EXPECT_THAT(LengthsOf(text), ElementsAre("1")) << text;
  }
  EXPECT_THAT(LengthsOf("a = ['0000']\nstart = (0,1)\nend = (0,2)\n\n"
                        "start = (0,0)\nend = (0,2)\nb = ['0000']\n"),
              ElementsAre("1", "2"));
}

TEST(Json, CornersDoNotReplaceWhatStandsNearAPastedList) {
  for (const char* text : {
           "[[0,0,0],[0,0,0]]\n[0,1]\n[1,0]\n",
           "maze = [[0,0,0],[0,0,0]]\na = (0,1)\nb = (1,0)\n",
           "maze = [[0,0,0],[0,0,0]]\nstart, end = (0,1), (1,0)\n",
           "maze = [[0,0,0],[0,0,0]]\nprint(solve(maze, (0, 1), (1, 0)))\n",
           "a = ['000']\nb = ['000']\nstart = (0,1)\nend = (0,2)\n",
           "[0, 0, 0]\n[0, 0, 0]\n\nstart = (0,1)\n",
       }) {
    EXPECT_THAT(LengthsOf(text)[0], ContainsRegex("^invalid.*--from")) << text;
  }
  for (const char* text : {"[[0,1,0]]\n1\n", "grid = [[0,1,0]], k = 1"}) {
    EXPECT_THAT(LengthsOf(text), ElementsAre(HasSubstr("--break"))) << text;
    EXPECT_THAT(LengthsOf(text, {.breaks = 1}), ElementsAre("2")) << text;
  }
}

TEST(Json, AListThatIsCutAnywhereIsNeverTakenForAWholeOne) {
  const std::string text = R"([{"maze":["SE"]}, {"maze":["S.E"]}, {"maze":["S..E"]}])";
  for (size_t size = 1; size < text.size(); ++size) {
    const std::vector<std::string> lengths = LengthsOf(text.substr(0, size));
    ASSERT_FALSE(lengths.empty()) << size;
    EXPECT_THAT(lengths.back(), StartsWith("invalid")) << size;
    for (size_t i = 0; i + 1 < lengths.size(); ++i) EXPECT_EQ(lengths[i], Cat(i + 1)) << size;
  }
}

TEST(Json, LimitsNameTheirOption) {
  const std::string brackets(100'000, '[');
  EXPECT_THAT(LengthsOf(brackets), ElementsAre(ContainsRegex("^limit.*--max-nesting")));
  EXPECT_THAT(LengthsOf(Cat("[\"SE\"]\n", brackets, "\n[\"S.E\"]\n")),
              ElementsAre("1", ContainsRegex("^limit:2.*--max-nesting"), "2"));
  EXPECT_THAT(LengthsOf(Cat("[\"SE\"]\n[\"S", std::string(9000, '.'), "E\"]\n[\"S.E\"]\n"),
                        {.limits = {.record_bytes = 100}}),
              ElementsAre("1", ContainsRegex("^limit:2.*--max-record-bytes"), "2"));
}

TEST(Json, EveryLayoutOfRandomMazesEqualsTheirText) {
  struct Layout {
    const char *open_row, *between_cells, *close_row, *between_rows, *before, *after;
  };
  constexpr Layout kLayouts[] = {
      {"\"", "", "\"", ",", "[", "]\n"},
      {"'", "", "'", ", ", "{'maze': [", "]}\n"},
      {"[", ",", "]", ",", "[", "]\n"},
      {"[", ", ", "]", ", ", "{\"grid\": [", "]}\n"},
      {"[\"", "\", \"", "\"]", ",", "{\"grid\": [", "]}\n"},
      {"[", ".0,", "]", ",", "{\"other\": 1e3, \"grid\": [", "]}\n"},
  };
  std::mt19937 random(1);
  std::vector<std::vector<std::string>> mazes;
  std::string text;
  for (const size_t cols : {2, 3, 4, 5, 7, 8, 9, 31, 32, 33, 63, 64, 65, 129}) {
    for (std::string& row : mazes.emplace_back(1 + random() % 9, std::string(cols, '0'))) {
      for (char& cell : row) cell = random() % 5 == 0 ? '1' : '0';
      text += row + '\n';
    }
    text += '\n';
  }
  const ReadBack plain = ReadAndSolve(text);
  ASSERT_EQ(plain.hashes.size(), mazes.size());
  for (const Layout& layout : kLayouts) {
    std::string json;
    for (const std::vector<std::string>& maze : mazes) {
      for (const std::string& row : maze) {
        json += &row == maze.data() ? layout.before : layout.between_rows;
        for (const char& cell : row) {
          (json += &cell == row.data() ? layout.open_row : layout.between_cells) += cell;
        }
        json += layout.close_row;
      }
      json += layout.after;
    }
    EXPECT_EQ(ReadAndSolve(json).hashes, plain.hashes) << json.substr(0, 80);
  }
}

}  // namespace
}  // namespace bitmaze
