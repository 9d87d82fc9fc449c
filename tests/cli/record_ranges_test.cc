// Files of records are parsed by ranges of bytes, from guessed starts. These hold text that
// misleads the guess.
#include <string>
#include <vector>

#include "engine/cat.h"
#include "gtest/gtest.h"
#include "tests/support/program.h"

namespace bitmaze {
namespace {

// In `record`, each @ stands for a run of open cells, whose length varies.
void ExpectEveryRecordOnAnyThreads(std::string_view head, std::string_view record,
                                   std::string_view between, std::string_view tail) {
  constexpr size_t kBytes = 3 << 20;
  std::string text(head);
  std::string expected = "index,length\n";
  for (size_t index = 0; text.size() < kBytes; ++index) {
    const size_t run = index * 37 % 701;
    if (index > 0) text += between;
    for (const char c : record) text.append(c == '@' ? run : 1, c == '@' ? '.' : c);
    expected += Cat(index, ",", run + 2, "\n");
  }
  text += tail;
  const Sandbox sandbox;
  sandbox.Write("records", text);
  for (const char* threads : {"1", "8"}) {
    const Ran ran =
        sandbox.Run({"solve", "records", "--columns", "index,length", "--threads", threads});
    EXPECT_EQ(ran.exit_code, 0) << ran.err.substr(0, 400);
    EXPECT_TRUE(ran.out == expected) << threads << " threads";
  }
}

TEST(RecordRanges, JsonLines) { ExpectEveryRecordOnAnyThreads("", R"(["S@#","@.E"])", "\n", "\n"); }

TEST(RecordRanges, AListOnOneLineWhoseRecordsHoldOthers) {
  ExpectEveryRecordOnAnyThreads("[", R"({"maze":["S@#","@.E"],"like":[0,{"maze":["SE"]}]})", ",",
                                "]");
}

TEST(RecordRanges, ATableWithQuotedLinesThatLookLikeRows) {
  ExpectEveryRecordOnAnyThreads("note,maze\n", "\"x\na,0000\nb\",\"S@#\n@.E\"", "\r\n", "");
}

}  // namespace
}  // namespace bitmaze
