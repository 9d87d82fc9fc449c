#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>

#include "io/formats/archives/archive.h"
#include "io/formats/numpy/npy_header.h"
#include "tests/support/program.h"

namespace bitmaze {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct Fields {
  Ran ran;
  std::string header;
  std::vector<int32_t> values;
};

Fields FieldsOf(const std::string& mazes, std::vector<std::string> options = {}) {
  constexpr size_t kHeaderBytes = 128;
  const Sandbox box;
  options.insert(options.begin(), {"solve", "-", "--distances", "d.npy"});
  Fields fields = {.ran = box.Run(options, mazes)};
  const std::string file = box.Read("d.npy");
  fields.header = file.substr(0, kHeaderBytes);
  for (size_t at = kHeaderBytes; at + 4 <= file.size(); at += 4) {
    std::memcpy(&fields.values.emplace_back(), &file[at], 4);
  }
  return fields;
}

TEST(Distances, AStackHasOneFieldForEachRow) {
  const Fields fields = FieldsOf("S#.\n..E\n\nS#.\n.#E\n");
  EXPECT_EQ(fields.ran.exit_code, 0) << fields.ran.err;
  EXPECT_THAT(fields.header, HasSubstr("'<i4', 'fortran_order': False, 'shape': (2, 2, 3)"));
  EXPECT_THAT(fields.values, ElementsAre(0, -1, 4, 1, 2, 3, 0, -1, -1, 1, -1, -1));
}

TEST(Distances, ToTheGoalNeedsNoStart) {
  const Fields fields = FieldsOf(".#.\n..E\n", {"--distances-to-goal", "--moves", "8"});
  EXPECT_THAT(fields.ran.Column("length"), ElementsAre(""));
  EXPECT_THAT(fields.values, ElementsAre(2, -1, 1, 2, 1, 0));
}

TEST(Distances, AMazeWithNoFieldKeepsItsPlace) {
  const Fields fields = FieldsOf("S.\n.\n\nS.\n.E\n\nS.E\n\n.S\nE.\n");
  EXPECT_THAT(fields.ran.Column("status"), ElementsAre("invalid", "solved", "invalid", "solved"));
  EXPECT_THAT(fields.ran.err, HasSubstr("holds mazes of 2x2"));
  EXPECT_THAT(fields.values, ElementsAre(-1, -1, -1, -1, 0, 1, 1, 2, -1, -1, -1, -1, 1, 0, 2, 1));
}

TEST(Distances, OctileCostsAreNotRounded) {
  const Ran ran =
      Sandbox().Run({"solve", "-", "--distances", "d.npy", "--moves", "octile"}, "SE\n");
  EXPECT_NE(ran.exit_code, 0);
  EXPECT_THAT(ran.err, HasSubstr("octile"));
}

TEST(Distances, EqualAllThatNeuralAstarPublished) {
  const auto file = RealData("neural-astar/mazes_032_moore_c8.npz");
  if (!file) GTEST_SKIP() << "Neural A* is not beside the checkout";
  constexpr double kNoDistance = -1024;
  std::vector<int32_t> published;
  const std::shared_ptr<Archive> archive = Archive::Zip(OpenFile(*file));
  for (const char* const split : {"arr_3.npy", "arr_7.npy", "arr_11.npy"}) {
    const std::shared_ptr<Bytes> bytes = archive->Open(split);
    ASSERT_NE(bytes, nullptr) << split;
    const NpyHeader header = ReadNpyHeader(*bytes);
    const std::string data = bytes->ReadString(header.data_offset, SIZE_MAX);
    for (size_t at = 0; at < data.size(); at += header.type.size) {
      const double negated = ReadNumber(header.type, &data[at]);
      published.push_back(negated == kNoDistance ? -1 : static_cast<int32_t>(-negated));
    }
  }
  ASSERT_EQ(published.size(), 1000U * 32 * 32);
  const Fields fields =
      FieldsOf(ReadFile(*file), {"--preset", "neural-astar", "--distances-to-goal"});
  EXPECT_EQ(fields.ran.exit_code, 0) << fields.ran.err;
  EXPECT_TRUE(fields.values == published);
}

}  // namespace
}  // namespace bitmaze
