#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "absl/strings/str_replace.h"
#include "tests/support/binary_files.h"
#include "tests/support/program.h"

namespace bitmaze {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string kYard = "type octile\nheight 3\nwidth 4\nmap\n....\n.@..\n....\n";
const std::string kYardScenario =
    "version 1\n"
    "0\tmaps/old/yard.map\t4\t3\t0\t0\t3\t2\t4.41421\n"
    "7\tmaps/old/yard.map\t4\t3\t3\t0\t0\t0\t3\n";

Ran SolveScenario(const std::string& scenario, const std::string& map = kYard) {
  const Sandbox box;
  box.Write("yard.map", map);
  box.Write("yard.map.scen", scenario);
  return box.Run({"solve", "yard.map.scen", "--columns", "+id,start_row,start_col"});
}

TEST(Movingai, ScenariosAreOctileWithXBeforeY) {
  const Ran ran = SolveScenario(kYardScenario);
  EXPECT_EQ(ran.exit_code, 0) << ran.err;
  EXPECT_THAT(ran.Column("length"), ElementsAre("4.41421356", "3.00000000"));
  EXPECT_THAT(ran.Column("index"), ElementsAre("0", "1"));
  EXPECT_THAT(ran.Column("id"), ElementsAre("0", "7"));
  EXPECT_THAT(ran.Column("start_col"), ElementsAre("0", "3"));
}

TEST(Movingai, EverySpellingReadsTheSame) {
  const auto changed = [](const std::string& text, const char* from, const char* to) {
    return absl::StrReplaceAll(text, {{from, to}});
  };
  const std::vector<std::pair<std::string, std::string>> spellings = {
      {changed(changed(kYardScenario, "\t", " "), "version 1", "version 1.0"), kYard},
      {changed(kYardScenario, "\n", "\r\n"), changed(kYard, "\n", "\r\n")},
      {changed(kYardScenario, "\n", " \n\n"), changed(kYard, "\n", " \n\n")},
      {"\xef\xbb\xbf" + changed(kYardScenario, "\t3\n", "\t3"), kYard.substr(0, kYard.size() - 1)},
      {changed(kYardScenario, "version 1\n", ""), changed(kYard, "@", "T")},
      {changed(changed(kYardScenario, "version 1\n", ""), "map\t4\t3", "map"), kYard},
      {changed(kYardScenario, "/", "\\"), changed(kYard, "height 3\nwidth 4", "Width 4\nHeight 3")},
      {changed(kYardScenario, "\n7", "\nversion 1\n7"), changed(kYard, ".@..", "SWGS")}};
  for (const auto& [scenario, map] : spellings) {
    const Ran ran = SolveScenario(scenario, map);
    EXPECT_THAT(ran.Column("length"), ElementsAre("4.41421356", "3.00000000"))
        << scenario << map << ran.err;
  }
}

TEST(Movingai, ALoneMapHasFourMovesAndNoMarks) {
  const std::string map = "type octile\nheight 2\nwidth 3\nmap\n.T.\nGS.\n";
  EXPECT_THAT(RunCli({"solve", "-"}, map + map).Column("length"), ElementsAre("3", "3"));
  EXPECT_THAT(RunCli({"solve", "-", "--to", "0,2"}, map).Column("length"), ElementsAre("4"));
  EXPECT_THAT(RunCli({"solve", "-", "--to", "0,2", "--wall", "@"}, map).Column("length"),
              ElementsAre("2"));
}

TEST(Movingai, WaterIsCrossedOnlyFromWater) {
  const std::string map = "type octile\nheight 2\nwidth 4\nmap\nWWWW\nE.W.\n";
  const auto length = [&](const char* from, const char* to) {
    return RunCli({"solve", "-", "--from", from, "--to", to}, map).Column("length");
  };
  EXPECT_THAT(length("0,0", "1,2"), ElementsAre("3"));
  EXPECT_THAT(length("1,0", "1,1"), ElementsAre("1"));
  EXPECT_THAT(length("1,0", "1,3"), ElementsAre("-1"));
  const Ran ran = SolveScenario("0 yard.map 4 2 0 0 3 0 3\n0 yard.map 4 2 0 1 1 1 1\n", map);
  EXPECT_THAT(ran.Column("length"), ElementsAre("3.00000000", "1.00000000"));
}

TEST(Movingai, MapsMayHaveAFolderOfTheirOwn) {
  const Sandbox box;
  box.Write("maps/yard.map", kYard);
  box.Write("scen/yard.scen", kYardScenario);
  EXPECT_THAT(box.Run({"check", "scen/yard.scen"}).err, HasSubstr("--maps"));
  EXPECT_THAT(box.Run({"check", "scen", "--maps", "maps"}).Column("verdict"),
              ElementsAre("optimal", "optimal"));
  EXPECT_EQ(box.Run({"check", "-", "--maps", "maps"}, kYardScenario).exit_code, 0);
}

TEST(Movingai, ABadMapIsNamedWithItsLineAndSparesTheNext) {
  const std::vector<std::pair<std::string, std::string>> faults = {
      {"type octile-corner\nheight 1\nwidth 2\nmap\n..\n", ":1: only maps of \"type octile\""},
      {"type octile\nheight x\nwidth 2\nmap\n..\n", ":2: the height must be"},
      {"type octile\nheight 1\nwidth 2\n..\n", ":4: expected the lines"},
      {"type octile\nheight 1\nwidth 3\nmap\n..\n", ":5: the row has 2 cells, but the width is 3"},
      {"type octile\nheight 2\nwidth 2\nmap\n..\n", ":1: the map has 1 rows, but its height is 2"},
      {"type octile\nheight 1\nwidth 2\nmap\n..\n..\n", ":6: the map has more rows"},
      {"type octile\nheight 1\nwidth 2\nmap\n.#\n", ":5: unknown symbol '#'"},
      {"type octile\nheight 1\n", ":3: expected the lines"}};
  for (const auto& [map, cause] : faults) {
    const Ran ran = RunCli({"solve", "-"}, map + kYard);
    EXPECT_THAT(ran.Column("status"), ElementsAre("invalid", "solved")) << map;
    EXPECT_THAT(ran.err, HasSubstr(cause));
  }
}

TEST(Movingai, ABadQuerySparesTheOthers) {
  const Ran ran = SolveScenario(
      "version 1\n"
      "0\tyard.map\t3\t4\t0\t0\t1\t0\t1\n"
      "0\tlost.map\t4\t3\t0\t0\t1\t0\t1\n"
      "0\tyard.map\t4\t3\t0\t0\t4\t0\t1\n"
      "0\tyard.map\t4\t3\t0\t0\t1\n"
      "0\tyard.map\t4\t3\t0\t0\t1\t1\t1\n"
      "0\tyard.map\t4\t3\t0\t0\t1\t0\t1\n");
  EXPECT_EQ(ran.exit_code, 1);
  EXPECT_THAT(ran.Column("status"),
              ElementsAre("invalid", "invalid", "invalid", "invalid", "blocked", "solved"));
  EXPECT_THAT(ran.err,
              HasSubstr("yard.map.scen:2: the query is for a map of width 3 and height 4"));
  EXPECT_THAT(ran.err, HasSubstr("yard.map.scen:3: the map lost.map is missing"));
  EXPECT_THAT(ran.err, HasSubstr("yard.map.scen:5: expected a bucket"));
  EXPECT_THAT(SolveScenario(kYardScenario, kYard + "..\n").err, HasSubstr("yard.map:8: "));
  EXPECT_THAT(RunCli({"solve", "-"}, kYardScenario).err, HasSubstr("give the scenario as a file"));
}

TEST(Movingai, AScenarioDoesNotLeadOutOfItsFolder) {
  const Sandbox box;
  box.Write("yard.map", kYard);
  box.Write("in/a.scen", "version 1\n0\t../yard.map\t4\t3\t0\t0\t1\t0\t1\n");
  EXPECT_THAT(box.Run({"solve", "in/a.scen"}).err, HasSubstr("is missing"));
}

TEST(Movingai, WalksSkipTheMapsThatScenariosName) {
  const NamedFiles files = {
      {"set/alone.map", kYard}, {"set/yard.map", kYard}, {"set/yard.map.scen", kYardScenario}};
  const Sandbox box;
  for (const auto& [name, content] : files) box.Write(name, content);
  box.Write("set.zip", MakeZip(files));
  box.Write("set.tar.gz", MakeGzip(MakeTar(files)));
  box.Write("packed/alone.map", kYard);
  box.Write("packed/yard.map.gz", MakeGzip(kYard));
  box.Write("packed/yard.map.scen.zst", MakeZstd(kYardScenario));
  for (const char* const input : {"set", "set.zip", "set.tar.gz", "packed"}) {
    const Ran ran = box.Run({"solve", input});
    EXPECT_THAT(ran.Column("length"), ElementsAre("5", "4.41421356", "3.00000000"))
        << input << ran.err;
  }
}

TEST(Movingai, EveryPublishedCostIsOptimal) {
  const auto folder = RealData("movingai");
  if (!folder) GTEST_SKIP() << "the Moving AI sample is not here";
  const Ran ran = RunCli({"check", folder->string()});
  EXPECT_EQ(ran.exit_code, 0) << ran.err;
  const std::vector<std::string> verdicts = ran.Column("verdict");
  EXPECT_GT(verdicts.size(), 30000U);
  EXPECT_THAT(verdicts, Each("optimal"));
}

}  // namespace
}  // namespace bitmaze
