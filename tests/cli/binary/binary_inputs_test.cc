// Arrays, images and archives through the whole program.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "engine/cat.h"
#include "tests/support/binary_files.h"
#include "tests/support/program.h"

namespace bitmaze {
namespace {

using testing::Each;
using testing::ElementsAre;

constexpr int64_t kMazes = 1500;
constexpr int64_t kSide = 16;
constexpr const char* kSolve = "bitmaze solve -q --columns source,index,status,length,hash ";

// Random bits that are clear on the last row and column, so that they also serve as links.
std::vector<double> RandomBits() {
  std::mt19937 random(5);
  std::vector<double> bits(kMazes * kSide * kSide);
  for (int64_t i = 0; i < std::ssize(bits); ++i) {
    const bool edge = i % kSide == kSide - 1 || i / kSide % kSide == kSide - 1;
    bits[i] = !edge && random() % 4 == 0 ? 1 : 0;
  }
  return bits;
}

NamedFiles ContainersOfMazes() {
  const std::vector<double> bits = RandomBits();
  const std::string npy = MakeNpy("<i4", {kMazes, kSide, kSide}, bits);
  NamedFiles members = {{"large.npy", npy}};
  for (size_t i = 0; i < 40; ++i) {
    members.emplace_back(Cat(i, ".png"), MakePng({"S" + std::string(i, '.') + "E"}));
  }
  const std::string zanj =
      MakeZip({{"__zanj__.json", R"({"__muutils_format__": "MazeDataset:minimal",
          "maze_connection_lists": {"$ref": "a.npy"}, "maze_solution_lengths": {"$ref": "b.npy"},
          "maze_solutions": {"$ref": "c.npy"}})"},
               {"a.npy", MakeNpy("|b1", {kMazes / 2, 2, kSide, kSide}, bits)},
               {"b.npy", MakeNpy("<i4", {kMazes / 2}, std::vector<double>(kMazes / 2, 1))},
               {"c.npy", MakeNpy("|i1", {kMazes / 2, 1, 2}, std::vector<double>(kMazes))}});
  return {{"c.npy", npy},
          {"fortran.npy", MakeNpy("<i4", {kMazes, kSide, kSide}, bits, true)},
          {"c.npy.gz", MakeGzip(npy)},
          {"set.npz", MakeZip(members, false)},
          {"set.tar.zst", MakeZstd(MakeTar(members))},
          {"set.zanj", zanj}};
}

TEST(BinaryInputs, TarsAreReadWholeInEveryFormOfGnuTar) {
  const Sandbox box;
  if (box.Shell("tar --version | grep GNU").exit_code != 0) GTEST_SKIP() << "needs GNU tar";
  box.Write("a.npy", MakeNpy("|u1", {300, 1000}, {}));
  box.Write("b.txt", "S.E\n");
  // The array is one hole, but for a wall in its middle.
  ASSERT_EQ(box.Shell("truncate -s +300000 a.npy && "
                      "printf '\\001' | dd of=a.npy bs=1 seek=150000 conv=notrunc")
                .exit_code,
            0);
  const std::vector<std::string> hashes = box.Shell(Cat(kSolve, "a.npy b.txt")).Column("hash");
  ASSERT_EQ(hashes.size(), 2U);
  for (const char* const options : {"-S", "-Sz", "-S --format=pax", "-z --format=v7"}) {
    const Ran ran = box.Shell(Cat("tar ", options, " -cf set a.npy b.txt && ", kSolve, "set"));
    EXPECT_EQ(ran.Column("hash"), hashes) << options << ran.err;
    EXPECT_EQ(ran.exit_code, 0) << options;
  }
}

TEST(BinaryInputs, ThreadsShardsAndPipesGiveTheSameRows) {
  const Sandbox box;
  for (const auto& [name, content] : ContainersOfMazes()) {
    SCOPED_TRACE(name);
    box.Write(name, content);
    const Ran whole = box.Shell(Cat(kSolve, name, " --threads 1"));
    ASSERT_EQ(whole.exit_code, 0) << whole.err;
    ASSERT_GE(std::ssize(whole.Column("hash")), kMazes / 2);
    EXPECT_TRUE(box.Shell(Cat(kSolve, name, " --threads 8")).out == whole.out);
    EXPECT_TRUE(box.Shell(Cat("cat ", name, " | ", kSolve, "-")).Column("hash") ==
                whole.Column("hash"));
    const Ran shards =
        box.Shell(Cat("for i in 0 1 2; do ", kSolve, name, " --shard $i/3 | tail -n +2; done"));
    EXPECT_TRUE(shards.out == whole.out.substr(whole.out.find('\n') + 1));
  }
}

TEST(BinaryInputs, DamageNamesTheFileAndSparesTheNext) {
  const Sandbox box;
  const std::string packed = MakeGzip("S.E\n\nS..E\n\nS");
  box.Write("cut.gz", packed.substr(0, packed.size() - 4));
  box.Write("next.png", MakePng({"SE"}));
  const Ran ran = box.Run({"solve", "cut.gz", "next.png"});
  EXPECT_THAT(ran.Column("length"), ElementsAre("2", "3", "", "1"));
  EXPECT_THAT(ran.err, testing::ContainsRegex("cut.gz.*cut short"));
  EXPECT_EQ(ran.exit_code, 1);
}

TEST(RealArrays, MazeHardLengthsHaveTheirKnownSum) {
  const auto path = RealData("maze-hard/all__inputs.npy");
  if (!path) GTEST_SKIP() << "Maze-Hard is not beside the checkout";
  int64_t sum = 0;
  for (const std::string& length : RunCli({"solve", *path}).Column("length")) {
    sum += std::stoll(length);
  }
  EXPECT_EQ(sum, 114'064);
}

TEST(RealArrays, MazeDatasetSolutionsAreOptimal) {
  const auto path = RealData("maze-dataset");
  if (!path) GTEST_SKIP() << "maze-dataset's examples are not beside the checkout";
  const std::vector<std::string> verdicts = RunCli({"check", *path}).Column("verdict");
  EXPECT_EQ(verdicts.size(), 10'110U + 80);
  EXPECT_THAT(verdicts, Each("optimal"));
}

}  // namespace
}  // namespace bitmaze
