#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>

#include "engine/cat.h"
#include "hwy/targets.h"
#include "io/formats/numpy/array_maze.h"
#include "io/formats/numpy/npy_array.h"
#include "io/read/format.h"
#include "tests/io/binary/drawings.h"
#include "tests/support/binary_files.h"

namespace bitmaze {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* kMazeHardDigits = "21345";

std::vector<std::string> RandomStack(int count, int64_t rows, int64_t cols) {
  std::mt19937 random(rows * 1000 + cols);
  std::vector<std::string> stack(count);
  for (std::string& maze : stack) maze = RandomDrawing(rows, cols, random);
  return stack;
}

TEST(Npy, ReadsEveryTypeByteOrderAndMemoryOrder) {
  const std::vector<std::string> stack = RandomStack(3, 5, 67);
  for (const std::string& type :
       std::vector<std::string>{"b1", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4",
                                "f8", "c8", "c16", Cat("f", sizeof(long double))}) {
    for (const std::string& descr : {"<" + type, ">" + type}) {
      for (const bool fortran : {false, true}) {
        SCOPED_TRACE(descr + (fortran ? " in Fortran order" : ""));
        EXPECT_EQ(Drawings(MakeNpy(descr, {3, 5, 67}, CellValues(stack), fortran)), stack);
        if (type == "b1") continue;
        EXPECT_EQ(Drawings(MakeNpy(descr, {3, 5, 67}, CellValues(stack, kMazeHardDigits), fortran)),
                  stack);
      }
    }
  }
}

TEST(Npy, ReadsAwkwardSizesOnEveryTarget) {
  for (int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
    hwy::SetSupportedTargetsForTest(targets);
    for (const auto [rows, cols] : std::vector<Shape>{
             {1, 2}, {70, 1}, {31, 33}, {3, 63}, {3, 64}, {66, 65}, {2, 128}, {1, 4100}}) {
      const std::vector<std::string> stack = RandomStack(2, rows, cols);
      const std::vector<double> values = CellValues(stack);
      for (const char* descr : {"|u1", "<i2", ">f4", "<i8"}) {
        EXPECT_EQ(Drawings(MakeNpy(descr, {2, rows, cols}, values)), stack)
            << descr << " " << rows << "x" << cols;
      }
    }
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Npy, ReadsAMazeLargerThanARecordInPieces) {
  const std::vector<std::string> maze = RandomStack(1, 211, 203);
  for (const bool fortran : {false, true}) {
    EXPECT_EQ(Drawings(MakeNpy("<i8", {211, 203}, CellValues(maze), fortran),
                       {.limits = {.record_bytes = 1000}}),
              maze);
  }
}

TEST(Npy, TurnsFortranOrderInSeveralBlocks) {
  constexpr int64_t kCount = 1'000'003;
  std::string file = MakeNpy("|u1", {kCount, 2, 3}, {}, true);
  const size_t header = file.size();
  file.resize(header + 6 * kCount);
  char* const stored = &file[header];
  for (int64_t i = 0; i < 6 * kCount; ++i) stored[i] = static_cast<char>(i % 251);
  const std::string turned = OpenNpy(BytesInMemory(file)).bytes->ReadString(0, 6 * kCount + 1);
  ASSERT_EQ(std::ssize(turned), 6 * kCount);
  for (int64_t i = 6 * kCount - 1; i >= 0; i -= 97) {
    ASSERT_EQ(turned[i], stored[i / 6 + kCount * (i % 6 / 3 + 2 * (i % 3))]) << i;
  }
}

TEST(Npy, TwoAxesAreOneMazeUnlessFlattened) {
  const std::string file = MakeNpy("|u1", {2, 4}, {0, 1, 0, 0, 0, 0, 1, 0});
  EXPECT_THAT(Drawings(file), ElementsAre("S#../..#E"));
  EXPECT_THAT(Drawings(file, {.shape = Shape{2, 2}}), ElementsAre("S#/.E", "S./#E"));
  EXPECT_THAT(Drawings(file, {.shape = Shape{3, 2}}), ElementsAre(HasSubstr("--shape 3,2")));
  EXPECT_THAT(Drawings(MakeNpy("|u1", {2, 4}, {3, 1, 5, 4, 4, 3, 2, 1})),
              ElementsAre("S#/oE", "ES/.#"));
}

TEST(Npy, OptionsSayWhatTheDigitsMean) {
  EXPECT_THAT(Drawings(MakeNpy("|u1", {2, 2}, {1, 0, 1, 1}), {.wall = "0"}), ElementsAre("S#/.E"));
  EXPECT_THAT(Drawings(MakeNpy("|u1", {2, 2}, {255, 0, 255, 255}), {.wall = "0"}),
              ElementsAre("S#/.E"));
  EXPECT_THAT(Drawings(MakeNpy("<i4", {2, 2}, {0, 2, 3, 1}), {.start = "2", .goal = "3"}),
              ElementsAre(".S/E#"));
}

TEST(Npy, ANumberIsOneValueAndTheRestAreItsOpposite) {
  const std::string file = MakeNpy("|i1", {1, 4}, {0, 100, -1, 0});
  EXPECT_THAT(Drawings(file, {.wall = "100"}), ElementsAre("S#.E"));
  EXPECT_THAT(Drawings(file, {.open = "0"}), ElementsAre("S##E"));
  EXPECT_THAT(Drawings(file, {.wall = "100,-1"}), ElementsAre("S##E"));
  EXPECT_THAT(Drawings(file, {.wall = "255"}), ElementsAre(HasSubstr("not --wall 255")));
  EXPECT_THAT(Drawings(MakeNpy("<f4", {1, 3}, {0, 1, 0}), {.wall = "1.0"}), ElementsAre("S#E"));
  EXPECT_THAT(Drawings(MakeNpy("<f4", {1, 3}, {1, HUGE_VAL, 1})), ElementsAre("S#E"));
  EXPECT_THAT(Drawings(MakeNpy("<i8", {2, 1, 3}, {1, 1, 1, 1, -1, 1})), ElementsAre("S.E", "S#E"));
}

TEST(Npy, CostsAreNotMazeHard) {
  const Settings ends = {.from = Cell{0, 0}, .to = Cell{0, 1}};
  EXPECT_THAT(Drawings(MakeNpy("|u1", {2, 3}, {2, 2, 1, 3, 2, 1}), ends),
              ElementsAre(StartsWith("invalid")));
  EXPECT_THAT(Drawings(MakeNpy("|u1", {2, 3}, {2, 2, 3, 3, 4, 1}), ends),
              ElementsAre(HasSubstr("2 starts")));
}

TEST(Npy, ATypeMayHaveAnyOfItsNames) {
  for (const auto& [name, type] : NamedFiles{{"B", "|u1"},
                                             {"?", "|b1"},
                                             {"uint8", "|u1"},
                                             {"b", "|i1"},
                                             {">d", ">f8"},
                                             {"int32", "<i4"}}) {
    EXPECT_EQ(ParseElementType(name), ParseElementType(type)) << name;
  }
}

TEST(Npy, AStrayValueSpoilsOnlyItsOwnMaze) {
  for (const double stray : {2.0, 0.5, -1.0, 255.0, std::nan("")}) {
    EXPECT_THAT(
        Drawings(MakeNpy("<f8", {3, 1, 4}, {0, 1, 0, 0, 0, stray, 0, 0, 0, 0, 1, 0})),
        ElementsAre("S#.E", AllOf(StartsWith("invalid"), HasSubstr("row 0, column 1")), "S.#E"));
  }
  EXPECT_THAT(Drawings(MakeNpy("<f4", {1, 3}, {0, -0.0, 0})), ElementsAre("S.E"));
}

// A picture with each channel whole. Each cell becomes `scale` pixels a side, inside a black frame.
std::vector<double> Planes(const std::string& drawing, const std::vector<std::string>& channels,
                           int scale, int frame) {
  const int cols = static_cast<int>(drawing.find('/'));
  const int rows = static_cast<int>(drawing.size() + 1) / (cols + 1);
  std::vector<double> values;
  for (const std::string& channel : channels) {
    const std::vector<double> cells = CellValues({drawing}, channel);
    for (int row = -frame; row < rows * scale + frame; ++row) {
      for (int col = -frame; col < cols * scale + frame; ++col) {
        const bool inside = row >= 0 && col >= 0 && row < rows * scale && col < cols * scale;
        values.push_back(inside ? cells[row / scale * cols + col / scale] : 0);
      }
    }
  }
  return values;
}

TEST(Npy, ReadsPicturesInPixelsAndInTiles) {
  const std::string maze = "S#E/.../#.#";
  const std::vector<std::string> rgb = {"10010", "10100", "10001"};
  EXPECT_THAT(Drawings(MakeNpy("<f4", {1, 3, 3, 3}, Planes(maze, rgb, 1, 0))), ElementsAre(maze));
  const std::string tiles = MakeNpy("<f8", {1, 3, 12, 12}, Planes(maze, rgb, 2, 3));
  EXPECT_THAT(Drawings(tiles), ElementsAre(maze));
  EXPECT_THAT(Drawings(tiles, {.red_starts = true}), ElementsAre("E#S/.../#.#"));

  const std::string masks = MakeNpy("<f8", {1, 12, 12}, Planes("S#E/ooo/#.#", {"00111"}, 2, 3));
  EXPECT_THAT(Drawings(MakeTar({{"set/inputs.npy", tiles}, {"set/solutions.npy", masks}})),
              ElementsAre("S#E/ooo/#.#"));
}

TEST(Npy, ReadsChannelsLastWithOrWithoutAStack) {
  const std::vector<double> pixels = {0, 255, 0, 0, 0, 0, 0, 0, 255, 255, 0, 0};
  EXPECT_THAT(Drawings(MakeNpy("|u1", {1, 2, 2, 3}, pixels)), ElementsAre("S#/oE"));
  EXPECT_THAT(Drawings(MakeNpy("|u1", {2, 2, 3}, pixels)), ElementsAre("S#/oE"));
  EXPECT_THAT(Drawings(MakeNpy("|u1", {2, 1, 3}, {0, 1, 0, 0, 0, 0})), ElementsAre("S#E", "S.E"));
}

TEST(Npy, ReadsLinksBetweenCells) {
  EXPECT_THAT(Drawings(MakeNpy("|b1", {2, 2, 2, 2},
                               {1, 0, 0, 0, 0, 0, 1, 0,  //
                                0, 0, 1, 0, 0, 0, 0, 0})),
              ElementsAre("#####/#S#.#/#.###/#..E#/#####", HasSubstr("leads out of the grid")));
}

TEST(Npy, MazeHardLabelsComeFromBesideTheInputs) {
  const std::string inputs = MakeNpy("|u1", {1, 4}, CellValues({"S./.E"}, kMazeHardDigits));
  const std::string labels = MakeNpy("|u1", {1, 4}, CellValues({"So/.E"}, kMazeHardDigits));
  const std::string tar = MakeTar({{"a__inputs.npy", inputs}, {"a__labels.npy", labels}});
  EXPECT_THAT(Drawings(tar), ElementsAre("So/.E", "So/.E"));
  EXPECT_THAT(Drawings(MakeGzip(tar)), ElementsAre("So/.E", "So/.E"));
}

TEST(Npy, NamesWhatIsWrongWithAnArray) {
  const std::string sound = MakeNpy("|u1", {1, 2}, {0, 0});
  const auto with = [&](const std::string& from, const std::string& to) {
    return std::string(sound).replace(sound.find(from), from.size(), to);
  };
  for (const auto& [file, cause] :
       NamedFiles{{with("|u1", "|O8"), "pickled"},
                  {with("|u1", "<U1"), "not a number"},
                  {with("shape", "shope"), "no 'shape'"},
                  {MakeNpy("|u1", {}, {0}), "neither a maze nor a stack"},
                  {MakeNpy("|u1", {4, 0, 3}, {}), "no cells"},
                  {MakeNpy("|u1", {1'000'000'000, 1'000'000'000}, {0}), "--max-cells"},
                  {MakeNpy("<f8", {1'000'000'000, 1'000'000'000}, {0}), "no file can hold"},
                  {MakeNpy("|u1", {1'000'000'000'000, 1000, 1000}, {0}), "cut short"}}) {
    EXPECT_THAT(Drawings(file), ElementsAre(HasSubstr(cause)));
  }
  EXPECT_THAT(Drawings(sound + sound), ElementsAre("SE", HasSubstr("more bytes follow")));
}

TEST(Npy, ACutKeepsEveryWholeMaze) {
  const std::vector<std::string> stack = RandomStack(4, 2, 3);
  const std::string file = MakeNpy("<i2", {4, 2, 3}, CellValues(stack));
  for (size_t size = 6; size < file.size(); ++size) {
    EXPECT_EQ(ExpectSoundOrReported(file.substr(0, size), stack),
              size < 128 ? 0 : (size - 128) / 12)
        << size;
  }
}

TEST(ArrayInMemory, FollowsStridesOfAnySign) {
  const std::vector<int16_t> memory = {0, 9, 0, 9, 1, 9, 1, 9, 0, 9, 0, 9};
  const Settings settings;
  const auto draw = [&](int first, const std::vector<int64_t>& strides) {
    const ArrayView array = {
        reinterpret_cast<const char*>(&memory[first]), ParseElementType("<i2"), {2, 3}, strides};
    const ArrayLayout layout = DecideLayout(array, settings);
    Batch batch;
    const Origin origin;
    RecordBuilder builder;
    builder.Open(batch, &origin);
    builder.Begin(settings, 0);
    DecodeMaze(layout, MazeAt(array, layout, 0), builder);
    builder.Finish();
    return Drawing(batch.records.at(0));
  };
  EXPECT_EQ(draw(0, {12, 4}), "S.#/#.E");
  EXPECT_EQ(draw(0, {4, 8}), "S#./.#E");
  EXPECT_EQ(draw(10, {-4, -8}), "S#./.#E");
  EXPECT_EQ(draw(2, {0, 4}), "S##/.#E");
}

}  // namespace
}  // namespace bitmaze
