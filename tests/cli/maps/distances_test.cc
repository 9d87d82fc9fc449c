#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstring>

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

}  // namespace
}  // namespace bitmaze
