#include "io/read/alphabet.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/read/bytes/encoding.h"
#include "io/read/numbers.h"
#include "io/read/options.h"

namespace bitmaze {
namespace {

constexpr char32_t kFullBlock = 0x2588;
constexpr Symbol kUnknownSymbol;

// The characters of numbers: the whole ones of 16 bits in order, and then the rest.
constexpr int kLeastNumber = -32768;
constexpr int kGreatestNumber = 65535;
constexpr char32_t kFirstNumber = 0xf0000;
constexpr char32_t kMinusOneNumber = kFirstNumber - kLeastNumber - 1;
constexpr char32_t kInfiniteNumber = kFirstNumber - kLeastNumber + kGreatestNumber + 1;
constexpr char32_t kUnnamedNumber = kInfiniteNumber + 1;
constexpr char32_t kFirstRareNumber = kUnnamedNumber + 1;

bool IsControlCode(char32_t code) {
  return code < ' ' || (code >= 0x7f && code < 0xa0) || code >= Character::kBroken;
}

Symbol OfEveryFamily(Symbol::Role role, int letter = 0) {
  return {role, Alphabet::kAnyFamily, static_cast<uint8_t>(letter), true};
}

// Empty unless the text is only numbers, with commas between them. "01", "0." and ".0" are symbols.
std::vector<double> ListedNumbers(std::string_view text) {
  std::vector<double> numbers;
  if (text.starts_with(' ') || text.ends_with(' ')) return {};
  for (const std::string_view item : SplitList(text)) {
    const std::optional<double> number = CellNumber(item);
    if (!number || item.starts_with('.') || item.starts_with('+') || item.ends_with('.')) return {};
    numbers.push_back(*number);
  }
  return numbers;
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
  FillByteTable();
}

const Symbol& Alphabet::OfWide(char32_t character) const {
  for (const auto& [code, symbol] : wide_) {
    if (code == character) return symbol;
  }
  return IsControlCode(character) ? kUnknownSymbol : other_;
}

std::optional<char32_t> Alphabet::CharacterOf(double number) const {
  if (number >= kLeastNumber && number <= kGreatestNumber && number == std::floor(number)) {
    const auto whole = static_cast<int>(number);
    return whole >= 0 && whole <= 9 ? U'0' + whole : kFirstNumber + (whole - kLeastNumber);
  }
  if (number == HUGE_VAL) return kInfiniteNumber;
  const auto rare = std::ranges::find(rare_numbers_, number);
  if (rare == rare_numbers_.end()) return std::nullopt;
  return kFirstRareNumber + static_cast<char32_t>(rare - rare_numbers_.begin());
}

bool Alphabet::AppendNumber(double number, std::string& row) const {
  const std::optional<char32_t> own = CharacterOf(number);
  if (!own && !(is_lone() && names_number_ && !std::isnan(number))) return false;
  row += Utf8Of(own.value_or(kUnnamedNumber));
  return true;
}

bool Alphabet::IsNumber(char32_t character) {
  return (character >= '0' && character <= '9') ||
         (character >= kFirstNumber && character < Character::kBroken);
}

std::string Alphabet::NumberText(char32_t character) const {
  if (character < kFirstNumber) return {static_cast<char>(character)};
  if (character < kInfiniteNumber) {
    return Cat(static_cast<int>(character - kFirstNumber) + kLeastNumber);
  }
  const size_t rare = character - kFirstRareNumber;
  if (rare < rare_numbers_.size()) return Cat(rare_numbers_[rare]);
  return character == kInfiniteNumber ? "inf" : "a number";
}

std::vector<char32_t> Alphabet::CharactersIn(std::string_view symbols) {
  std::vector<char32_t> codes;
  for (const double number : ListedNumbers(symbols)) {
    if (!CharacterOf(number)) rare_numbers_.push_back(number);
    codes.push_back(CharacterOf(number).value_or(kUnnamedNumber));
  }
  if (!codes.empty()) return codes;
  for (; !symbols.empty(); symbols.remove_prefix(FirstCharacter(symbols).size)) {
    codes.push_back(FirstCharacter(symbols).code);
  }
  return codes;
}

void Alphabet::Define(char32_t character, Symbol symbol) {
  if (character < ascii_.size()) {
    ascii_[character] = symbol;
  } else {
    wide_.insert(wide_.begin(), {character, symbol});
  }
}

void Alphabet::DefineFamilies() {
  constexpr std::array<std::pair<char32_t, char32_t>, 7> kOpenAndWall = {{{'0', '1'},
                                                                          {'O', 'X'},
                                                                          {'.', '#'},
                                                                          {' ', '#'},
                                                                          {' ', kFullBlock},
                                                                          {' ', 'X'},
                                                                          {'0', kMinusOneNumber}}};
  for (size_t family = 0; family < kOpenAndWall.size(); ++family) {
    const auto join = [&](char32_t code, Symbol::Role role) {
      const Symbol symbol = {role, static_cast<uint8_t>(Of(code).families | 1 << family), 0, true};
      Define(code, symbol);
      if (OtherCase(code) != code) Define(OtherCase(code), symbol);
    };
    join(kOpenAndWall[family].first, Symbol::Role::kOpen);
    join(kOpenAndWall[family].second, Symbol::Role::kWall);
  }
  Define(kInfiniteNumber, Of(kMinusOneNumber));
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
  for (const char letter : {'A', 'B', 'F'}) {
    ascii_[letter].spare = !settings.goal && (letter == 'F' || !settings.start);
  }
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
    if (!symbols) return;
    for (const char32_t code : CharactersIn(*symbols)) {
      names_number_ |= role <= Role::kWall && IsNumber(code);
      const auto earlier = std::ranges::find(given, code, &Given::code);
      if (earlier == given.end()) {
        given.push_back({code, role, option});
      } else if (earlier->role != role) {
        throw UsageError(Cat("a symbol of '", *symbols, "' is given to both --", earlier->option,
                             " and --", option));
      }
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

void Alphabet::FillByteTable() {
  for (Symbol& symbol : ascii_) {
    symbol.is_free = symbol.named && (symbol.role > Symbol::Role::kWall || (custom_ && !is_lone()));
  }
  std::copy(ascii_.begin() + ' ', ascii_.end() - 1, bytes_.begin() + ' ');
  bytes_['\\'] = kUnknownSymbol;
  for (const char syntax : {',', ';', '"', '`'}) {
    if (!ascii_[syntax].named) bytes_[syntax] = kUnknownSymbol;
  }
}

std::optional<double> CellNumber(std::string_view text) {
  // Most text that comes here is a word, or a short whole number.
  if (text.empty() || (absl::ascii_isalpha(text[0]) && std::strchr("tTfFiI", text[0]) == nullptr))
    return std::nullopt;
  if (absl::EqualsIgnoreCase(ToAbsl(text), "true")) return 1;
  if (absl::EqualsIgnoreCase(ToAbsl(text), "false")) return 0;
  if (text.size() > 1 && text[0] == '0' && absl::ascii_isdigit(text[1])) return std::nullopt;
  int whole = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), whole);
  if (error == std::errc() && end == text.data() + text.size()) return whole;
  const std::optional<double> number = NumberIn(text);
  return number && !std::isnan(*number) ? number : std::nullopt;
}

std::vector<double> NumbersNamedBy(const std::optional<std::string>& symbols) {
  if (!symbols) return {};
  std::vector<double> numbers = ListedNumbers(*symbols);
  if (!numbers.empty()) return numbers;
  for (const char symbol : *symbols) {
    if (absl::ascii_isdigit(symbol)) numbers.push_back(symbol - '0');
  }
  return numbers;
}

std::string DescribeSymbols(const Settings& settings) {
  if (!settings.wall && !settings.open) return "0 open, 1 wall; likewise O/X, ./# and space/#";
  const auto quoted = [](const std::optional<std::string>& symbols) {
    return symbols ? Cat("'", *symbols, "'") : "the rest";
  };
  return Cat(quoted(settings.open), " open, ", quoted(settings.wall), " wall");
}

}  // namespace bitmaze
