#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>
#include <string>

#include "engine/errors.h"
#include "hwy/targets.h"
#include "io/read/alphabet.h"
#include "io/read/options.h"
#include "tests/io/reading/fault_at.h"
#include "tests/support/records.h"

namespace bitmaze {
namespace {

using testing::ElementsAre;

TEST(Symbols, MixturesAreNamed) {
  EXPECT_THAT(SketchesOf("S.#\n.0E\n"), ElementsAre(FaultAt(2, "'0' at row 1, column 1")));
  EXPECT_THAT(SketchesOf("S..\n. E\n"), ElementsAre(FaultAt(2, "(space)")));
  EXPECT_THAT(SketchesOf("S. \n .E\n"), ElementsAre(FaultAt(2, "--open")));
  EXPECT_THAT(SketchesOf("S.\n\xff"
                         "E\n"),
              ElementsAre(FaultAt(2, "0xFF")));
  EXPECT_THAT(SketchesOf("SX#\n  E\n"), ElementsAre(FaultAt(1, "--painted")));
}

TEST(Symbols, ASolvedMazeDatasetPictureIsRecognised) {
  EXPECT_THAT(SketchesOf("#####\n#SXX#\n# #X#\n# #E#\n#####\n"),
              ElementsAre("#####/#S..#/#.#.#/#.#E#/#####"));
  EXPECT_THAT(SketchesOf("S E\n\n#####\n#SXE#\n#####\n\n#####\n#SXE#\n#X###\n#   #\n#####\n"),
              ElementsAre("S.E", "#####/#S.E#/#####", FaultAt(8, "--painted")));
}

TEST(Symbols, GivenSymbolsOutrankTheUsualMarks) {
  EXPECT_THAT(SketchesOf("..\nS.\n", {.wall = "S"}), ElementsAre("S./#E"));
  EXPECT_THAT(SketchesOf("xX\nxx\n", {.wall = "X", .open = "x"}), ElementsAre("S#/.E"));
  EXPECT_THROW(Alphabet({.wall = "#", .start = "#"}), UsageError);
}

TEST(Symbols, EverySimdTargetPacksEveryWidth) {
  std::mt19937 random(7);
  std::string text;
  std::vector<std::string> expected;
  for (int cols = 3; cols < 200; cols += cols < 70 ? 1 : 29) {
    const std::string symbols = std::array{"01", "oX", ".#", " #"}[random() % 4];
    const std::string line_end = random() % 2 == 0 ? "\n" : "\r\n";
    std::string picture;
    for (int cell = 0; cell < 4 * cols; ++cell) picture += ".#"[random() % 2];
    picture[random() % cols] = 'S';
    picture[2 * cols - 1] = 'L';
    picture[3 * cols + random() % cols] = 'E';
    expected.emplace_back();
    for (int cell = 0; cell < 4 * cols; ++cell) {
      const size_t role = std::string_view(".#").find(picture[cell]);
      text += role < 2 ? symbols[role] : picture[cell];
      if (cell > 0 && cell % cols == 0) expected.back() += '/';
      expected.back() += picture[cell];
      if (cell % cols == cols - 1) text += line_end;
    }
    text += line_end;
  }
  for (const int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_EQ(SketchesOf(text), expected) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Symbols, ALoneOptionAllowsOneOtherSymbol) {
  EXPECT_THAT(SketchesOf("S-*\n*-E\n\nS_*\n*_E\n", {.wall = "*"}),
              ElementsAre("S.#/#.E", "S.#/#.E"));
  EXPECT_THAT(SketchesOf("S.*\n*.E\n", {.open = "."}), ElementsAre("S.#/#.E"));
  EXPECT_THAT(SketchesOf("..*.q\np.*..\n", {.wall = "*"}), ElementsAre(FaultAt(1, "'q'")));
  EXPECT_THAT(SketchesOf("010\n010\n", {.wall = "#"}), ElementsAre(FaultAt(1, "--open")));
  EXPECT_THAT(SketchesOf("S.?E\n", {.wall = "#", .open = "."}),
              ElementsAre(FaultAt(1, "'.' open, '#' wall; add it")));
}

TEST(Symbols, AmongNumbersEveryOtherValueIsTheOpposite) {
  EXPECT_THAT(SketchesOf("255,7,0\n0,0.5,-3\n", {.wall = "0"}), ElementsAre("S.#/#.E"));
  EXPECT_THAT(SketchesOf("120\n034\n", {.wall = "0"}), ElementsAre("S.#/#.E"));
  EXPECT_THAT(SketchesOf("0 0 100\n-1 0 0\n", {.open = "0"}), ElementsAre("S.#/#.E"));
  EXPECT_THAT(SketchesOf("001\n100\n", {.wall = "255"}), ElementsAre(FaultAt(1, "not --wall 255")));
  EXPECT_THAT(SketchesOf("255,255,0\n0,255,255\n"), ElementsAre(FaultAt(1, "--wall 0")));
}

TEST(Symbols, ANumberIsOneCellInAnySpelling) {
  for (const char* wall : {"True", "true", "1.0", "1", "1,2"}) {
    EXPECT_THAT(SketchesOf("False,False,True\n1.0,0,0\n", {.wall = wall}), ElementsAre("S.#/#.E"))
        << wall;
  }
  EXPECT_THAT(SketchesOf("1 0 100\n100 1 0\n", {.wall = "100"}), ElementsAre("S.#/#.E"));
  EXPECT_THAT(SketchesOf("0 0 999999\n999999 0 0\n", {.wall = "999999"}), ElementsAre("S.#/#.E"));
  EXPECT_THAT(SketchesOf("001\n200\n", {.wall = "1,2"}), ElementsAre("S.#/#.E"));
  EXPECT_THAT(SketchesOf("0.1\n1.0\n", {.wall = "1", .open = "0."}), ElementsAre("S.#/#.E"));
}

TEST(Symbols, MinusOneOrInfinityBesideOneValueIsTheWall) {
  for (const char* text :
       {"0,0,-1\n-1,0,0\n", "1 1 -1\n-1 1 1\n", "1.0;1.0;inf\ninf;1.0;1.0\n", "5,5,-1\n-1,5,5\n"}) {
    EXPECT_THAT(SketchesOf(text), ElementsAre("S.#/#.E")) << text;
  }
  EXPECT_THAT(SketchesOf("1,1,1\n1,-1,1\n"), ElementsAre("S../.#E"));
  for (const char* text : {"0,1,-1\n", "1,-1,0\n", "-1,0,1\n", "5,5,5\n", "5,-1,6\n"}) {
    EXPECT_THAT(SketchesOf(text), ElementsAre(FaultAt(1, "symbol"))) << text;
  }
}

TEST(Symbols, SpareLettersAreTheEndsWhereNothingElseIs) {
  for (const char* text : {"A.#\n#.B\n", "S.#\n#.F\n", "A #\n# B\n", "A 0 1\n1 0 B\n"}) {
    EXPECT_THAT(SketchesOf(text), ElementsAre("S.#/#.E")) << text;
  }
  EXPECT_THAT(SketchesOf("A.*\n*.B\n", {.wall = "*"}), ElementsAre("S.#/#.E"));
  EXPECT_THAT(SketchesOf("S.B\n..E\n\nS.B\nB.E\n", {.open = "."}),
              ElementsAre("S.#/..E", "S.#/#.E"));
  EXPECT_THAT(SketchesOf("SFH\nHFG\n\nSF\nHG\n", {.wall = "H"}), ElementsAre("S.#/#.E", "S./#E"));
  for (const char* text : {"A..\n", "A.B.B\n", "S.A.B\n", "S.F.E\n", "S.F.F\n"}) {
    EXPECT_THAT(SketchesOf(text), ElementsAre(FaultAt(1, "unknown symbol"))) << text;
  }
}

TEST(Symbols, ACellIsNoMark) {
  for (const char* option : {"start", "goal", "lever"}) {
    for (const char* cell : {"2,3", "(2, 3)"}) {
      Settings settings;
      EXPECT_THAT(
          [&] {
            ApplyOptions(SettingsOptions(settings), {{option, cell}});
          },
          testing::ThrowsMessage<UsageError>(testing::ContainsRegex("--(from|to)")));
    }
  }
}

}  // namespace
}  // namespace bitmaze
