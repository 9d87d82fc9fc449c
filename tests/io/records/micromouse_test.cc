#include <algorithm>
#include <random>
#include <string>

#include "absl/strings/ascii.h"
#include "engine/cat.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "tests/io/records/read_back.h"

namespace bitmaze {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

constexpr char kDrawing[] =
    "o---o---o---o\n"
    "| G       G |\n"
    "o---o   o---o\n"
    "| S     |   |\n"
    "o---o---o---o\n";

// The same random walls in both encodings.
struct Contest {
  explicit Contest(unsigned seed) {
    constexpr int kSide = 16;
    std::mt19937 random(seed);
    const auto wall = [&](int x, int y, int bit) {
      if (x >= 0 && x < kSide && y >= 0 && y < kSide) maz[kSide * x + y] |= static_cast<char>(bit);
    };
    for (int y = kSide - 1; y >= -1; --y) {
      std::string cells;
      for (int x = 0; x <= kSide; ++x) {
        const bool north = y == kSide - 1 || y < 0 || random() % 3 == 0;
        const bool west = x == 0 || x == kSide || random() % 3 == 0;
        if (north) wall(x, y, 1), wall(x, y + 1, 4);
        if (west) wall(x, y, 8), wall(x - 1, y, 2);
        text += x == kSide ? "o\n" : north ? "o---" : "o   ";
        const bool central = (x == 7 || x == 8) && (y == 7 || y == 8);
        cells += west ? '|' : ' ';
        cells += x == kSide ? "\n" : central ? " G " : x + y == 0 ? " S " : "   ";
      }
      if (y >= 0) text += cells;
    }
  }

  std::string maz = std::string(256, '\0');
  std::string text;
};

TEST(Micromouse, CountsCellsToTheNearestGoal) {
  const ReadBack back = ReadAndSolve(kDrawing);
  EXPECT_EQ(back.format, "micromouse");
  EXPECT_THAT(back.lengths, ElementsAre("3"));
  EXPECT_THAT(back.sizes, ElementsAre("2x3"));
  EXPECT_THAT(LengthsOf(kDrawing, {.to = Cell{1, 2}}), ElementsAre("-1"));
}

TEST(Micromouse, ReadsOtherPostsPitchesAndTitles) {
  const ReadBack back = ReadAndSolve(
      Cat("\r\nFinal\r\n  +--+--+--+ \r\n  |g     g |\r\n  +--+  +--+\r\n  |s    |  |\r\n"
          "  +--+--+--+\r\n\r\n\r\n",
          kDrawing));
  EXPECT_THAT(back.ids, ElementsAre("Final", ""));
  ASSERT_THAT(back.lengths, ElementsAre("3", "3"));
  EXPECT_EQ(back.hashes[0], back.hashes[1]);
}

TEST(Micromouse, JoinedFilesNeedNoEmptyLine) {
  EXPECT_THAT(LengthsOf(Cat(kDrawing, kDrawing)), ElementsAre("3", "3"));
}

TEST(Micromouse, WithNoMarksAContestRunsFromTheBottomLeftToTheCentre) {
  std::string unmarked = Contest(1).text;
  std::ranges::replace_if(unmarked, absl::ascii_isupper, ' ');
  EXPECT_EQ(ReadAndSolve(unmarked).hashes, ReadAndSolve(Contest(1).text).hashes);
}

TEST(Micromouse, AnyOtherDrawingRunsBetweenItsMarksOrTwoGaps) {
  EXPECT_THAT(LengthsOf("+  +--+--+\n|        |\n+--+--+  +\n"), ElementsAre("2"));
  EXPECT_THAT(LengthsOf("+--+--+\n|     |\n+--+  +\n   |\n+--+--+\n"), ElementsAre("-1"));
  EXPECT_THAT(LengthsOf("+--+--+--+\n|B     A |\n+--+--+--+\n"), ElementsAre("2"));
  const char* const closed = "o-o-o-o\n|     |\no o-o o\n| | | |\no o o o\n| |   |\no-o-o-o\n";
  EXPECT_THAT(LengthsOf(closed), ElementsAre(HasSubstr("--from")));
  EXPECT_THAT(LengthsOf(closed, {.ends = Ends::kCorners}), ElementsAre("4"));
}

TEST(HexWalls, ReadsEndsAsXAndY) {
  const ReadBack back = ReadAndSolve("D53\nD56\n\n0,1\n1,0\nEENW\n\nD7\n\n0,0\n1,0\n");
  EXPECT_EQ(back.format, "hex-walls");
  EXPECT_THAT(back.lengths, ElementsAre("4", "1"));
  EXPECT_THAT(LengthsOf("D53\nD76\n\n0,1\n1,0\n"), ElementsAre(HasSubstr("disagrees")));
}

TEST(Micromouse, ABadDrawingSparesItsNeighbours) {
  for (const char* bad : {"o---o---o\n| S   G |\n", "o---o---o\n| S ? G |\no---o---o\n",
                          "o---o---o\n| S   G |\no- -o---o\n", "o---o---o\n| S   G |\no---o\n"}) {
    EXPECT_THAT(LengthsOf(Cat(kDrawing, "\n", bad, "\n", kDrawing)),
                ElementsAre("3", testing::ContainsRegex("^invalid:[89]:"), "3"))
        << bad;
  }
}

TEST(Micromouse, BothEncodingsGiveTheSameLengthAndHash) {
  int solved = 0;
  for (unsigned seed = 0; seed < 12; ++seed) {
    const Contest contest(seed);
    const ReadBack binary = ReadAndSolve(contest.maz);
    const ReadBack drawn = ReadAndSolve(contest.text, {}, "drawn.maz");
    ASSERT_EQ(binary.format, "micromouse-maz");
    EXPECT_EQ(binary.lengths, drawn.lengths);
    EXPECT_EQ(binary.hashes, drawn.hashes);
    solved += std::stoi(binary.lengths.at(0)) > 0 ? 1 : 0;
  }
  EXPECT_GE(solved, 4);
}

TEST(Micromouse, ADamagedMazFileIsRefused) {
  std::string maz = Contest(0).maz;
  EXPECT_THAT(ReadAndSolve(maz.substr(0, 200), {}, "a.maz").lengths, ElementsAre(HasSubstr("256")));
  maz[40] ^= 1;
  EXPECT_THAT(LengthsOf(maz),
              ElementsAre(testing::AllOf(StartsWith("invalid"), HasSubstr("wall"))));
}

}  // namespace
}  // namespace bitmaze
