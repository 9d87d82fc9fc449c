// How `stress` runs a program. tests/python/test_stress.py has solutions with planted faults.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <csignal>
#include <string>

#include "tests/support/program.h"

namespace bitmaze {
namespace {

using testing::HasSubstr;

TEST(Stress, EachKindOfFailureIsNamedAndShrunk) {
  const std::pair<const char*, const char*> cases[] = {
      {"echo 999", "wrong answer"},
      {"true", "got: nothing"},
      {"sh -c 'echo oops >&2; exit 3'", "exit code 3"},
      {"sh -c 'kill -9 $$'", "signal 9"},
      {"yes", "too much output"}};
  for (const auto& [program, cause] : cases) {
    const Ran ran =
        Sandbox().Shell(std::string("bitmaze stress --size 9 --timeout 100 -- ") + program);
    EXPECT_THAT(ran.err, HasSubstr(cause));
    EXPECT_THAT(ran.out, testing::AnyOf("SE\n", "ES\n", "S\nE\n", "E\nS\n")) << program;
    EXPECT_EQ(ran.exit_code, 1);
  }
}

TEST(Stress, TheProgramIsStartedWithoutAShell) {
  const Sandbox box;
  EXPECT_THAT(box.Run({"stress", "--", "echo", "$(touch made)", "--count"}).err,
              HasSubstr("got: $(touch made) --count"));
  EXPECT_FALSE(std::filesystem::exists(box.Path("made")));
  EXPECT_EQ(box.Run({"stress", "--", "./absent"}).exit_code, 2);
  box.Write("solution.py", "print(1)\n");
  EXPECT_EQ(box.Run({"stress", "-o", "solution.py", "--", "true"}).exit_code, 2);
}

TEST(Stress, ItsShellsOtherChildrenAreSpared) {
  const Ran ran =
      Sandbox().Shell("bash -c 'exec 3> >(cat); exec bitmaze stress -- echo 999 >&3' | cat");
  EXPECT_THAT(ran.out, HasSubstr("S"));
}

TEST(Stress, NoChildIsLeftBehind) {
  const Sandbox box;
  box.Write(
      "run.sh",
      "sleep 999 & echo $! >>pids\n"
      "if command -v setsid >/dev/null; then setsid sleep 999 & echo $! >>pids; fi\necho 1\n");
  EXPECT_EQ(box.Shell("bitmaze stress --size 1x2 --count 5 --timeout 100 -- sh run.sh").exit_code,
            0);
  const CsvTable pids = ParseCsv(box.Read("pids"));
  EXPECT_GE(pids.size(), 5);
  for (const auto& pid : pids) EXPECT_NE(kill(std::stoi(pid[0]), 0), 0);
}

}  // namespace
}  // namespace bitmaze
