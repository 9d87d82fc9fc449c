#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <png.h>

#include <array>

#include "io/write/pictures/palette.h"
#include "tests/support/program.h"

namespace bitmaze {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::string_view kRing = "S...\n.##.\n...E\n";

Ran Show(std::string_view maze, std::vector<std::string> options = {}) {
  options.insert(options.begin(), {"show", "-"});
  return RunCli(options, maze);
}

TEST(Show, DrawsTheFirstPathInOrder) {
  const Ran ran = Show(kRing);
  EXPECT_EQ(ran.out, "S...\n*##.\n***E\n");
  EXPECT_EQ(ran.err, "<stdin>, maze 0: 3x4, 5 moves\n");
  EXPECT_EQ(ran.exit_code, 0);
  EXPECT_EQ(Show(kRing, {"--order", "RDLU"}).out, "S***\n.##*\n...E\n");
  EXPECT_EQ(Show(kRing, {"--no-path"}).out, kRing);
  EXPECT_EQ(Show(kRing, {"--quiet"}).err, "");
}

TEST(Show, DrawsEveryRule) {
  EXPECT_EQ(Show("S.E.L.\n").out, "S*E*L.\n");
  EXPECT_EQ(Show("S.#.E\n", {"--break", "1"}).out, "S*%*E\n");
  EXPECT_EQ(Show("S..\n...\n..E\n", {"--moves", "8"}).out, "S..\n.*.\n..E\n");
  EXPECT_EQ(Show("E..S.E\n", {"--nearest"}).out, "E..S*E\n");
  EXPECT_EQ(Show("a.@.A.b.\n", {"--keys"}).out, "a*@*A*b.\n");
}

TEST(Show, NoRouteIsAnAnswer) {
  const Ran ran = Show("S.#E\n");
  EXPECT_EQ(ran.out, "S.#E\n");
  EXPECT_THAT(ran.err, HasSubstr("no route"));
  EXPECT_EQ(ran.exit_code, 0);
}

TEST(Show, DrawsDistances) {
  EXPECT_EQ(Show(kRing, {"--distances"}).out, "0 1 2 3\n1 # # 4\n2 3 4 5\n");
  EXPECT_EQ(Show(".#..E\n", {"--distances-to-goal"}).out, ". # 2 1 0\n");
}

TEST(Show, ChoosesAMazeByIndex) {
  const std::string mazes = "S.E\n\nS..\n.E\n\nE..S\n";
  EXPECT_EQ(Show(mazes, {"--index", "2"}).out, "E**S\n");
  EXPECT_EQ(Show(mazes).exit_code, 0);
  const Ran invalid = Show(mazes, {"--index", "1"});
  EXPECT_EQ(invalid.out, "");
  EXPECT_THAT(invalid.err, HasSubstr("<stdin>:4: "));
  EXPECT_EQ(invalid.exit_code, 1);
  EXPECT_THAT(Show(mazes, {"--index", "3"}).err, HasSubstr("the input has 3"));
}

TEST(Show, ColoursOnRequest) {
  EXPECT_EQ(Show("S.E\n", {"--color", "always"}).out,
            "\x1b[38;5;231;48;5;29m S\x1b[38;5;231;48;5;27m  \x1b[38;5;231;48;5;160m E\x1b[0m\n");
}

TEST(Show, ThePngHasTheColourOfEachCell) {
  const Sandbox sandbox;
  ASSERT_EQ(sandbox.Run({"show", "-", "-o", "ring.png"}, kRing).exit_code, 0);
  png_image image = {.version = PNG_IMAGE_VERSION};
  ASSERT_TRUE(png_image_begin_read_from_file(&image, sandbox.Path("ring.png").c_str()));
  image.format = PNG_FORMAT_RGB;
  std::vector<std::array<uint8_t, 3>> pixels(size_t{image.width} * image.height);
  ASSERT_TRUE(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));
  const size_t side = image.width / 4;
  ASSERT_EQ(image.height, 3 * side);
  constexpr std::array<Ink, 12> kExpected = {kStartInk, kFloorInk, kFloorInk, kFloorInk,
                                             kRouteInk, kWallInk,  kWallInk,  kFloorInk,
                                             kRouteInk, kRouteInk, kRouteInk, kGoalInk};
  for (size_t cell = 0; cell < kExpected.size(); ++cell) {
    const Rgb colour = ColourOf(kExpected[cell]);
    EXPECT_EQ(pixels[(cell / 4 * side + side / 2) * image.width + cell % 4 * side + side / 2],
              (std::array{colour.red, colour.green, colour.blue}))
        << cell;
  }
}

TEST(Show, TheSvgHasTheRouteAndNamesStayText) {
  const Sandbox sandbox;
  const std::string name = "<b>&\x1b\xff.txt";
  sandbox.Write(name, kRing);
  const Ran ran = sandbox.Run({"show", name, "-o", "ring.SVG"});
  const std::string svg = sandbox.Read("ring.SVG");
  EXPECT_THAT(svg, HasSubstr(R"(points="16,16 16,80 112,80")"));
  EXPECT_THAT(svg, HasSubstr("M32 32h64v32h-64z"));
  EXPECT_THAT(svg, HasSubstr("<title>&lt;b&gt;&amp;\\x1"));
  EXPECT_EQ((svg + ran.err).find_first_of("\x1b\xff"), std::string::npos);
}

TEST(Show, TroubleLeavesEveryFileAlone) {
  const Sandbox sandbox;
  sandbox.Write("maze.txt", kRing);
  sandbox.Write("kept.svg", "kept");
  for (const std::string args : {"-o ./maze.txt", "-o maze.jpg", "-o kept.svg --index 1",
                                 "-o kept.svg --kernel none", "-o kept.svg --distances --break 1",
                                 "-o kept.svg --distances --moves octile", "-o no/such.png"}) {
    const Ran ran = sandbox.Shell("bitmaze show maze.txt " + args);
    EXPECT_EQ(ran.exit_code, 2) << args;
    EXPECT_THAT(ran.err, Not(HasSubstr("5 moves"))) << args;
    EXPECT_EQ(sandbox.Read("maze.txt"), kRing) << args;
    EXPECT_EQ(sandbox.Read("kept.svg"), "kept") << args;
  }
  if (std::filesystem::exists("/dev/full")) {
    EXPECT_EQ(sandbox.Shell("bitmaze show maze.txt >/dev/full").exit_code, 2);
  }
}

}  // namespace
}  // namespace bitmaze
