#include "io/read/options.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "app/jobs/solve_columns.h"
#include "engine/errors.h"
#include "io/read/alphabet.h"
#include "io/read/presets.h"

namespace bitmaze {
namespace {

Settings Applied(const OptionValues& values) {
  Settings settings;
  ApplyOptions(SettingsOptions(settings), values);
  return settings;
}

TEST(Presets, AreSoundAndNameOnlyRealOptions) {
  for (const Preset& preset : Presets()) {
    SCOPED_TRACE(preset.name);
    OptionValues values = preset.values;
    std::erase_if(values, [](const auto& value) {
      return value.first == "kind" || value.first == "answer-cells";
    });
    EXPECT_NO_THROW(Alphabet{Applied(values)});
    EXPECT_EQ(Applied({{"preset", std::string(preset.name)}}).wall, Applied(values).wall);
  }
}

TEST(Presets, YieldToOptionsWhereverTheyStand) {
  const Settings settings = Applied({{"unit", "moves"}, {"preset", "leetcode-1091"}});
  EXPECT_EQ(settings.unit, Unit::kMoves);
  EXPECT_EQ(settings.moves, Moves::kEight);
}

TEST(Presets, LeaveNoHalfOfAnOverriddenChoice) {
  const Settings settings = Applied({{"preset", "gfg"}, {"wall", "1"}});
  EXPECT_EQ(settings.wall, "1");
  EXPECT_EQ(settings.open, std::nullopt);
  EXPECT_FALSE(Applied({{"preset", "ppnl"}, {"nearest", ""}}).all_goals);
}

TEST(Options, ParseTheirValues) {
  const Settings settings = Applied({{"from", "2, 3"},
                                     {"shape", "4x5"},
                                     {"order", "urld"},
                                     {"header", "cols,_,rows"},
                                     {"start-colour", "red"},
                                     {"max-cells", "99"}});
  EXPECT_EQ(settings.from, (Cell{2, 3}));
  EXPECT_EQ(settings.shape->cols, 5);
  EXPECT_EQ(settings.order, (Order{Step::kUp, Step::kRight, Step::kLeft, Step::kDown}));
  EXPECT_THAT(settings.header,
              testing::ElementsAre(HeaderField::kCols, HeaderField::kIgnored, HeaderField::kRows));
  EXPECT_TRUE(settings.red_starts);
  EXPECT_EQ(settings.limits.cells, 99);
}

TEST(Options, RefuseBadValuesByName) {
  const OptionValues bad = {{"from", "1"},     {"to", "1,2,3"},   {"to", "1.5,2"},
                            {"order", "DDRU"}, {"order", "DLR"},  {"moves", "6"},
                            {"break", "-1"},   {"shape", "0,4"},  {"break", "4294967296"},
                            {"wall", ""},      {"keys", "no"},    {"header", "rows,rows"},
                            {"preset", "x"},   {"colour", "red"}, {"max-cells", "1e9"}};
  for (const auto& value : bad) {
    EXPECT_THAT([&] { Applied({value}); },
                testing::ThrowsMessage<UsageError>(testing::HasSubstr("--" + value.first)));
  }
}

TEST(Columns, AskOnlyForWhatTheyShow) {
  const auto wanted_by = [](std::string_view list) {
    return WantedBy(ChooseColumns(SolveColumns(), list, false));
  };
  EXPECT_EQ(wanted_by(""), Wanted{});
  EXPECT_EQ(wanted_by("+forks,hash"), (Wanted{.shape = true, .hash = true}));
  EXPECT_THROW(wanted_by("length,"), UsageError);
}

}  // namespace
}  // namespace bitmaze
