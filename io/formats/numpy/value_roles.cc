#include "io/formats/numpy/value_roles.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <iterator>
#include <span>

#include "absl/strings/str_join.h"
#include "engine/cat.h"
#include "engine/errors.h"

namespace bitmaze {
namespace {

struct SeenValue {
  double value;
  const char* element;
};

// The first few distinct values that are no marks. It stops early where `roles` explain an open
// value and a wall.
std::vector<SeenValue> FirstValues(const ArrayView& array, int64_t sample,
                                   const ValueRoles& roles) {
  constexpr size_t kMostValues = 8;
  std::vector<SeenValue> seen;
  std::array<bool, 2> has_role = {};
  for (int64_t i = 0; i < sample && !(has_role[0] && has_role[1]); ++i) {
    const char* const element = array.Element(i);
    const double value = ReadNumber(array.type, element);
    if (std::ranges::count(seen, value, &SeenValue::value) > 0) continue;
    const std::optional<Symbol::Role> role = roles.Of(value);
    if (role > Symbol::Role::kWall) continue;
    const bool is_first = role && !std::exchange(has_role[static_cast<size_t>(*role)], true);
    if (seen.size() < kMostValues || is_first) seen.push_back({value, element});
  }
  return seen;
}

// As the sample stores them, or else as digits.
std::optional<ElementPatterns> UsualPatterns(const ValueRoles& roles, ElementType type,
                                             const std::vector<SeenValue>& seen) {
  const auto bits_of = [&](Symbol::Role role) -> std::optional<uint64_t> {
    for (const auto& [value, element] : seen) {
      uint64_t bits = 0;
      std::memcpy(&bits, element, type.size);
      if (roles.Of(value) == role) return bits;
    }
    for (int digit = 0; digit <= 9; ++digit) {
      if (roles.Of(digit) == role) return BitsOfDigit(type, digit);
    }
    return std::nullopt;
  };
  const std::optional<uint64_t> open = type.size <= 8 ? bits_of(Symbol::Role::kOpen) : std::nullopt;
  if (!open) return std::nullopt;
  return ElementPatterns{type.size, *open, bits_of(Symbol::Role::kWall).value_or(*open)};
}

void NameValue(double value, Symbol::Role role, ValueRoles& roles) {
  std::erase_if(roles.named, [value](const auto& earlier) { return earlier.first == value; });
  roles.named.emplace_back(value, role);
}

}  // namespace

std::optional<Symbol::Role> ValueRoles::Of(double value) const {
  for (const auto& [own, role] : named) {
    if (own == value) return role;
  }
  // Under Maze-Hard, 0 is only padding.
  return std::isnan(value) || (maze_hard && value == 0) ? std::nullopt : rest;
}

std::string ValueRoles::Describe() const {
  constexpr std::array<const char*, 5> kNames = {"open", "wall", "start", "goal", "lever"};
  auto sorted = named;
  std::ranges::sort(sorted);
  std::vector<std::string> parts;
  for (const auto& [value, role] : sorted) {
    if (role <= Symbol::Role::kLever)
      parts.push_back(Cat(value, " ", kNames[static_cast<size_t>(role)]));
  }
  if (rest) parts.push_back(Cat("the rest ", kNames[static_cast<size_t>(*rest)]));
  return absl::StrJoin(parts, ", ");
}

// Goes by the majority, so that a stray value is an error in its own maze and changes no other.
bool LooksLikeMazeHard(const ArrayView& array, int64_t sample, const Settings& settings) {
  constexpr int64_t kHopelessVotes = -1024;
  std::vector<double> named = NumbersNamedBy(settings.wall);
  std::ranges::copy(NumbersNamedBy(settings.open), std::back_inserter(named));
  if (std::ranges::any_of(named, [](double value) { return value != 1 && value != 2; }))
    return false;
  std::vector<double> neutral = {1};
  for (const auto& symbols : {settings.start, settings.goal, settings.lever}) {
    std::ranges::copy(NumbersNamedBy(symbols), std::back_inserter(neutral));
  }
  int64_t votes = 0;
  bool has_start = false;
  bool has_goal = false;
  for (int64_t i = 0; i < sample && votes > kHopelessVotes; ++i) {
    const double value = ReadNumber(array.type, array.Element(i));
    if (std::ranges::count(neutral, value) == 0) votes += value >= 2 && value <= 5 ? 1 : -1;
    has_start |= value == 3;
    has_goal |= value == 4;
  }
  // The ends of a large maze may lie past the sample, and a maze of one cell shows none.
  const int64_t cells =
      ElementCount(std::span(array.shape).subspan(array.shape.size() > 2 ? 1 : 0));
  const bool may_hide_ends = cells > sample || cells == 1;
  return votes > 0 &&
         ((has_start && has_goal) || (may_hide_ends && (named.empty() || has_start || has_goal)));
}

ValueRoles ChooseRoles(const ArrayView& array, int64_t sample, bool maze_hard,
                       const Settings& settings) {
  using Role = Symbol::Role;
  // Symbols that are not numbers are meant for text.
  const bool names_wall = !NumbersNamedBy(settings.wall).empty();
  const bool names_open = !NumbersNamedBy(settings.open).empty();
  ValueRoles roles = {.maze_hard = maze_hard,
                      .wall_assumed = !maze_hard && !names_wall && !names_open};
  if (!names_wall && !names_open) {
    roles.named = {{maze_hard ? 2 : 0, Role::kOpen}, {1, Role::kWall}};
  } else if (names_wall != names_open) {
    roles.rest = names_wall ? Role::kOpen : Role::kWall;
  }
  if (maze_hard) {
    if (NumbersNamedBy(settings.start).empty()) NameValue(3, Role::kStart, roles);
    if (NumbersNamedBy(settings.goal).empty()) NameValue(4, Role::kGoal, roles);
    NameValue(5, Role::kPainted, roles);
  }
  for (const auto& [symbols, role] : {std::pair(&settings.wall, Role::kWall),
                                      {&settings.open, Role::kOpen},
                                      {&settings.start, Role::kStart},
                                      {&settings.goal, Role::kGoal},
                                      {&settings.lever, Role::kLever},
                                      {&settings.painted, Role::kPainted}}) {
    for (const double value : NumbersNamedBy(*symbols)) NameValue(value, role, roles);
  }

  const std::vector<SeenValue> seen = FirstValues(array, sample, roles);
  const auto is_wall = [](const SeenValue& one) {
    return one.value == -1 || one.value == HUGE_VAL;
  };
  if (roles.wall_assumed && seen.size() == 2 && is_wall(seen[0]) != is_wall(seen[1])) {
    std::erase_if(roles.named, [](const auto& usual) { return usual.second <= Role::kWall; });
    for (const SeenValue& one : seen)
      NameValue(one.value, is_wall(one) ? Role::kWall : Role::kOpen, roles);
    roles.wall_assumed = false;
  }
  const auto is_rest = [&](const SeenValue& one) { return roles.Of(one.value) == roles.rest; };
  if (roles.rest && std::ranges::all_of(seen, is_rest) &&
      (seen.size() == 2 || (seen.size() > 2 && sample == ElementCount(array.shape)))) {
    throw BadInput(Cat("the array has the values ", seen[0].value, " and ", seen[1].value,
                       ", but not ", names_wall ? "--wall " : "--open ",
                       (names_wall ? settings.wall : settings.open).value_or(""),
                       "; if that is right, list the others in ",
                       names_wall ? "--open" : "--wall"));
  }
  roles.patterns = UsualPatterns(roles, array.type, seen);
  return roles;
}

}  // namespace bitmaze
