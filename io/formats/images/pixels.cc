#include "io/formats/images/pixels.h"

#include <algorithm>

#include "engine/cat.h"

namespace bitmaze {
namespace {

constexpr int kMidGrey = 128;
constexpr int kNearBlack = 64;
constexpr int kNearWhite = 224;  // Robot maps paint the unknown in 205.
constexpr int kGreyTint = 64;    // The channels of a grey differ by less than this.
constexpr int64_t kBytesPerMark = 2 * sizeof(Cell);

bool Dominates(int channel, int second, int third) {
  return channel >= kMidGrey && 2 * std::max(second, third) <= channel;
}

bool IsGrey(Colour colour) {
  const auto [least, most] = std::minmax({colour.red, colour.green, colour.blue});
  return most - least < kGreyTint;
}

int LevelOf(Colour grey) { return (grey.red + grey.green + grey.blue) / 3; }

bool NamesLevel(const std::optional<std::string>& symbols, double level) {
  return std::ranges::count(NumbersNamedBy(symbols), level) > 0;
}

}  // namespace

ColourRules::ColourRules(const Settings& settings)
    : dark_below_(settings.threshold.value_or(kNearBlack)),
      light_from_(settings.threshold.value_or(kNearWhite)),
      has_light_walls_(NamesLevel(settings.wall, 255) ||
                       (!settings.wall && NamesLevel(settings.open, 0))),
      red_starts_(settings.red_starts) {}

std::optional<Symbol::Role> ColourRules::RoleOf(Colour colour) const {
  using Role = Symbol::Role;
  if (IsGrey(colour)) {
    const bool is_dark = LevelOf(colour) < dark_below_;
    if (!is_dark && LevelOf(colour) < light_from_) return std::nullopt;
    return is_dark != has_light_walls_ ? Role::kWall : Role::kOpen;
  }
  const auto [red, green, blue] = colour;
  if (Dominates(red, green, blue)) return red_starts_ ? Role::kStart : Role::kGoal;
  if (Dominates(green, red, blue)) return red_starts_ ? Role::kGoal : Role::kStart;
  if (Dominates(blue, red, green)) return Role::kPainted;
  return std::nullopt;
}

std::string ColourRules::Describe() const {
  return Cat(has_light_walls_ ? "light" : "dark", " wall, ",
             red_starts_ ? "red start, green goal" : "green start, red goal");
}

void RejectColour(Colour colour, Cell cell, RecordBuilder& builder) {
  const std::string place = Cat(" at row ", cell.row, ", column ", cell.col);
  if (IsGrey(colour)) {
    return builder.Fail(Cat("the grey ", LevelOf(colour), place,
                            " is far from both black and white; say --threshold N, "
                            "below which greys are dark"));
  }
  builder.Fail(Cat("the colour (", colour.red, ", ", colour.green, ", ", colour.blue, ")", place,
                   " is not a grey, red, green or blue"));
}

void Marks::Add(Symbol::Role role, Cell cell) {
  using Role = Symbol::Role;
  const Settings& settings = builder_.settings();
  if (role == Role::kOpen || role == Role::kWall || builder_.failed()) return;
  if (role == Role::kPainted && !settings.wants_answers) return;
  if (++count_ > settings.limits.record_bytes / kBytesPerMark) {
    builder_.Refuse(Refusal::kLimit, Cat("more than ", count_ - 1,
                                         " cells are marked; --max-record-bytes raises the limit"));
  } else if (role == Role::kStart) {
    builder_.AddStart(cell);
  } else if (role == Role::kGoal) {
    builder_.AddGoal(cell);
  } else if (role == Role::kLever) {
    builder_.AddLever(cell);
  } else {
    builder_.Paint(cell);
  }
}

}  // namespace bitmaze
