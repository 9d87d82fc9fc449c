// `check` on what models write.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "engine/cat.h"
#include "io/write/escapes.h"
#include "tests/support/program.h"

namespace bitmaze {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

// The rows for replies to one maze, each as the chosen columns.
std::vector<std::string> RowsFor(std::string_view maze, const std::vector<std::string>& replies,
                                 const std::string& options) {
  TextBuffer log;
  for (const std::string& reply : replies) {
    log.Append(Cat("{\"maze\":", maze, ",\"completion\":"));
    AppendJsonText(reply, log);
    log.Append("}\n");
  }
  const Sandbox box;
  box.Write("log.jsonl", log.view());
  std::vector<std::string> rows;
  for (const auto& fields :
       ParseCsv(box.Shell("bitmaze check log.jsonl --answer-field completion " + options).out)) {
    std::string& row = rows.emplace_back();
    for (const std::string& field : fields) row += Cat(&field == fields.data() ? "" : ",", field);
  }
  EXPECT_EQ(rows.size(), replies.size() + 1);
  return {rows.begin() + (rows.empty() ? 0 : 1), rows.end()};
}

constexpr std::string_view kRing = R"(["S..",".#.","..E"])";

TEST(Replies, TheLastAnswerIsGradedInAnySpelling) {
  EXPECT_THAT(RowsFor(kRing,
                      {"<think><answer>U</answer></think>So: \\boxed{\\text{D2 R2}}",
                       "<answer>UU</answer> no, <answer>↓↓→→</answer>",
                       "```\nU\n```\nor\n```text\n1. down\n2. down\n3. right\n4. right\n```",
                       "**Final Answer:** down → down → right → right", "Action plan: D,D,R,R",
                       "Let me see.\n\n(1,0) (2,0) (2,1) (2,2)\n\n", "The answer is 4 steps.",
                       "<answer>\nS..\n*#.\n**E\n</answer>",
                       "<PATH_START> (0,0) (0,1) (0,2) (1,2) (2,2) <PATH_END>"},
                      "--extract auto --columns verdict"),
              Each("optimal"));
  EXPECT_THAT(
      RowsFor(kRing,
              {"<answer>DDRR</answer><answer>DR</answer>", "DDRR</think>", "DDRR or RRDD", "4"},
              "--extract auto --expect path --columns verdict"),
      Each("illegal"));
  EXPECT_THAT(RowsFor(R"(["S#E"])", {"There is no path.", "not exist", "-1"},
                      "--expect path --columns verdict"),
              Each("optimal"));
}

TEST(Replies, NeitherMarkupNorAListChangesAnAnswer) {
  EXPECT_THAT(
      RowsFor(kRing,
              {"<ANSWER>DDRR</ANSWER>", "__Answer:__ DDRR", "\\boxed{D\\quad D\\quad R\\quad R}",
               "```JSON\n\"DDRR\"\n```", "```down\ndown\nright\nright```",
               "Answer:\nStep 1: →\nStep 2: →\nStep 3: ↓\nStep 4: ↓", "→x2 ↓x2"},
              "--extract auto --columns verdict"),
      Each("optimal"));
  const Ran ran = RunCli(
      {"check", "-", "--extract", "auto"},
      R"({"maze":["S.E"],"answer":["R","R"]})"
      "\n"
      R"({"maze":["SE"],"answer":["L","U","R"]})"
      "\n"
      R"-({"maze":["S.E"],"answer":["(0,0)","(0,1)","(0,2)"]})-"
      "\n"
      R"-({"tokens":["<ADJLIST_START>","(0,0)","<-->","(1,0)",";","<ADJLIST_END>","<ORIGIN_START>","(0,0)","<ORIGIN_END>","<TARGET_START>",)-"
      R"-("(1,0)","<TARGET_END>","<PATH_START>","(0,0)","(1,0)","<PATH_END>"]})-"
      "\n");
  EXPECT_THAT(ran.Column("verdict"), ElementsAre("optimal", "illegal", "optimal", "optimal"));
}

TEST(Replies, NothingIsEarnedWithoutASearch) {
  const std::string options = "--extract auto --columns score";
  EXPECT_THAT(RowsFor(R"(["S#",".#","#E"])", {"```\nS#\n.#\n#E\n```\nI have no idea."}, options),
              Each("0.0000"));
  EXPECT_THAT(
      RowsFor(R"(["S.E","...","..."])",
              {"<answer>S*E\n***\n***</answer>", "<answer>S.E\n*.*\n***</answer>"}, options),
      ElementsAre("0.0000", "0.6667"));
  EXPECT_THAT(RowsFor(R"(["S..E"])", {"1. L\n2. L\n3. R"}, options), Each("0.0000"));
}

TEST(Replies, AFaultHasItsKindItsPlaceAndItsScore) {
  EXPECT_THAT(RowsFor(kRing,
                      {"DDRR", "DUDDRR", "DR", "DDD", "DDR", "(0,0) (1,0) (2,1)", "(2,1) (2,2)",
                       "eh?", "DDRRU", "5"},
                      "--columns verdict,fault,legal_moves,remaining,score"),
              ElementsAre("optimal,,4,0,1.0000", "suboptimal,,6,0,0.8333",
                          "illegal,wall,1,3,0.1250", "illegal,outside,2,2,0.2500",
                          "incomplete,unfinished,3,1,0.3750", "illegal,jump,1,3,0.1250",
                          "illegal,wrong_start,0,4,0.0000", "illegal,unreadable,,,0.0000",
                          "incomplete,unfinished,5,1,0.3750", "wrong,,,,0.0000"));
  EXPECT_THAT(RowsFor(R"(["S.E.L"])", {"RR", "RRRR", "RRRRLLUU"},
                      "--stop-at-goal --columns verdict,remaining"),
              ElementsAre("incomplete,4", "incomplete,2", "optimal,0"));
}

TEST(Replies, SamplesGivePassAtKAndGroupsTheirShares) {
  const Sandbox box;
  box.Write("m.jsonl", R"({"id":"a","level":1,"maze":["SE"]})"
                       "\n"
                       R"({"id":"b","level":2,"maze":["S.E"]})");
  box.Write("a.csv", "id,answer\na,R\nb,R\na,L\nb,L\n");
  const Ran ran = box.Shell("bitmaze check m.jsonl --answers a.csv --samples --group-by level");
  EXPECT_THAT(ran.Column("sample"), ElementsAre("0", "1", "0", "1"));
  EXPECT_THAT(ran.err, HasSubstr("pass@1 25.00%, pass@2 50.00%"));
  EXPECT_THAT(ran.err, HasSubstr("1: 1 optimal (50.00%), 1 illegal (50.00%)"));
  EXPECT_EQ(box.Shell("bitmaze check m.jsonl --answer-field reply").exit_code, 2);
}

TEST(Replies, ShowDrawsTheSubmittedPathUpToItsFault) {
  const Sandbox box;
  box.Write("m.txt", "S..\n.#.\n..E\n\nS?\n\nS..E\n");
  box.Write("a.txt", "DRR\nR\nR\n");
  const Ran ran = box.Shell("bitmaze show m.txt --answers a.txt --index 0-9");
  EXPECT_EQ(
      ran.out,
      "maze 0: illegal, wall\nS..\n*X.\n..E\n\nmaze 1: invalid\n\nmaze 2: incomplete\nSX.E\n");
  EXPECT_THAT(ran.err, HasSubstr("move 2 enters the wall"));
  EXPECT_EQ(ran.exit_code, 1);
  for (const std::string name : {"s.svg", "s.png", "s.txt"}) {
    for (int run = 0; run < 2; ++run)
      EXPECT_EQ(box.Shell("bitmaze show m.txt --answers a.txt --index 0-2 -o " + name).exit_code, 1)
          << name;
  }
  EXPECT_THAT(box.Read("s.svg"), HasSubstr(">2: incomplete<"));
  EXPECT_EQ(box.Shell("bitmaze show m.txt --answers a.txt -o a.txt --force").exit_code, 2);
  EXPECT_THAT(box.Shell("bitmaze show m.txt --animate").out,
              testing::AllOf(HasSubstr("<animate "), HasSubstr(">4 moves<")));
  EXPECT_EQ(box.Shell("bitmaze show m.txt --animate -o a.png").exit_code, 2);
}

}  // namespace
}  // namespace bitmaze
