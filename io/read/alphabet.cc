#include "io/read/alphabet.h"

#include <algorithm>
#include <string_view>

#include "engine/cat.h"
#include "engine/errors.h"
#include "io/read/bytes/encoding.h"

namespace bitmaze {
namespace {

constexpr char32_t kFullBlock = 0x2588;
constexpr Symbol kUnknownSymbol;

bool IsControlCode(char32_t code) {
  return code < ' ' || (code >= 0x7f && code < 0xa0) || code >= Character::kBroken;
}

char32_t OtherCase(char32_t code) {
  return (code | 0x20) >= 'a' && (code | 0x20) <= 'z' ? code ^ 0x20 : code;
}

Symbol OfEveryFamily(Symbol::Role role, int letter = 0) {
  return {role, Alphabet::kAnyFamily, static_cast<uint8_t>(letter), true};
}

}  // namespace

// Later definitions replace earlier ones: --wall S takes the letter from the start.
Alphabet::Alphabet(const Settings& settings) : custom_(settings.wall || settings.open) {
  if (!custom_) {
    DefineFamilies();
  } else if (!settings.wall || !settings.open) {
    other_ = {settings.wall ? Symbol::Role::kOpen : Symbol::Role::kWall, kAnyFamily};
    std::fill(ascii_.begin() + ' ', ascii_.end() - 1, other_);
  }
  DefineUsualMarks(settings);
  DefineGiven(settings);
  FillByteTables();
}

const Symbol& Alphabet::OfWide(char32_t character) const {
  for (const auto& [code, symbol] : wide_) {
    if (code == character) return symbol;
  }
  return IsControlCode(character) ? kUnknownSymbol : other_;
}

void Alphabet::Define(char32_t character, Symbol symbol) {
  if (character < ascii_.size()) {
    ascii_[character] = symbol;
  } else {
    wide_.insert(wide_.begin(), {character, symbol});
  }
}

void Alphabet::DefineFamilies() {
  constexpr std::array<std::pair<char32_t, char32_t>, 5> kOpenAndWall = {
      {{'0', '1'}, {'O', 'X'}, {'.', '#'}, {' ', '#'}, {' ', kFullBlock}}};
  for (size_t family = 0; family < kOpenAndWall.size(); ++family) {
    const auto join = [&](char32_t code, Symbol::Role role) {
      const Symbol symbol = {role, static_cast<uint8_t>(Of(code).families | 1 << family), 0, true};
      Define(code, symbol);
      if (OtherCase(code) != code) Define(OtherCase(code), symbol);
    };
    join(kOpenAndWall[family].first, Symbol::Role::kOpen);
    join(kOpenAndWall[family].second, Symbol::Role::kWall);
  }
}

void Alphabet::DefineUsualMarks(const Settings& settings) {
  using Role = Symbol::Role;
  if (settings.keys) {
    for (int letter = 0; letter < 26; ++letter) {
      Define('a' + letter, OfEveryFamily(Role::kKey, letter));
      Define('A' + letter, OfEveryFamily(Role::kDoor, letter));
    }
    if (!settings.start) Define('@', OfEveryFamily(Role::kStart));
    return;
  }
  const auto define = [&](std::string_view letters, Role role) {
    for (const char letter : letters) {
      Define(letter, OfEveryFamily(role));
      if (!settings.exact_case) Define(OtherCase(letter), OfEveryFamily(role));
    }
  };
  if (!settings.start) define("S", Role::kStart);
  if (!settings.goal) define("EG", Role::kGoal);
  if (!settings.lever) define("L", Role::kLever);
}

void Alphabet::DefineGiven(const Settings& settings) {
  using Role = Symbol::Role;
  struct Given {
    char32_t code;
    Role role;
    std::string_view option;
  };
  std::vector<Given> given;
  const auto collect = [&](const std::optional<std::string>& symbols, Role role,
                           std::string_view option) {
    for (std::string_view rest = symbols ? *symbols : std::string_view(); !rest.empty();) {
      const Character next = FirstCharacter(rest);
      const auto earlier = std::ranges::find(given, next.code, &Given::code);
      if (earlier == given.end()) {
        given.push_back({next.code, role, option});
      } else if (earlier->role != role) {
        throw UsageError(Cat("'", rest.substr(0, next.size), "' is given to both --",
                             earlier->option, " and --", option));
      }
      rest.remove_prefix(next.size);
    }
  };
  collect(settings.wall, Role::kWall, "wall");
  collect(settings.open, Role::kOpen, "open");
  collect(settings.start, Role::kStart, "start");
  collect(settings.goal, Role::kGoal, "goal");
  collect(settings.lever, Role::kLever, "lever");
  collect(settings.painted, Role::kPainted, "painted");
  if (!settings.exact_case && !settings.keys) {
    for (const Given& one : given) Define(OtherCase(one.code), OfEveryFamily(one.role));
  }
  for (const Given& one : given) Define(one.code, OfEveryFamily(one.role));
}

void Alphabet::FillByteTables() {
  std::copy(ascii_.begin() + ' ', ascii_.end() - 1, bytes_.begin() + ' ');
  bytes_['\\'] = kUnknownSymbol;
  for (const char syntax : {',', ';', '"', '`'}) {
    if (!ascii_[syntax].named) bytes_[syntax] = kUnknownSymbol;
  }
  for (const std::string_view pair : {"01", "10", "OX", "XO", "ox", "xo", ".#", "#."}) {
    const Symbol& one = OfByte(pair[0]);
    const Symbol& other = OfByte(pair[1]);
    const bool are_opposites = std::max(one.role, other.role) == Symbol::Role::kWall &&
                               one.role != other.role && one.families != 0;
    if (are_opposites && (one.families & ~other.families) == 0) partners_[pair[0]] = pair[1];
  }
}

std::string DescribeSymbols(const Settings& settings) {
  if (!settings.wall && !settings.open) return "0 open, 1 wall; likewise O/X, ./# and space/#";
  const auto quoted = [](const std::optional<std::string>& symbols) {
    return symbols ? Cat("'", *symbols, "'") : "the rest";
  };
  return Cat(quoted(settings.open), " open, ", quoted(settings.wall), " wall");
}

}  // namespace bitmaze
