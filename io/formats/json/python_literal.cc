#include "io/formats/json/python_literal.h"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/escaping.h"
#include "engine/cat.h"
#include "io/formats/json/framing.h"
#include "io/formats/json/window.h"

namespace bitmaze {
namespace {

// Calls that only wrap their first argument: array(...), np.int64(1).
bool IsWrapper(std::string_view name) {
  name.remove_prefix(name.rfind('.') + 1);
  constexpr std::string_view kStems[] = {"array", "asarray", "tensor", "matrix", "int",
                                         "uint",  "float",   "str_",   "bool"};
  return std::any_of(std::begin(kStems), std::end(kStems),
                     [&](std::string_view stem) { return name.starts_with(stem); });
}

class LiteralTranslator {
 public:
  LiteralTranslator(std::string_view text, std::string& json) : text_(text), json_(json) {}

  std::optional<SyntaxFault> Run() {
    json_.clear();
    if (Value(0) && Next() != Window::kEnd) Expected("the end of the value");
    return std::move(fault_);
  }

 private:
  int Next() {
    at_ = SkipBlank(text_, at_);
    return text_[at_];
  }

  bool Fail(std::string cause) {
    fault_ = {at_, std::move(cause)};
    return false;
  }

  bool Expected(std::string_view what) {
    constexpr size_t kShown = 12;
    const std::string_view rest = text_.text().substr(at_, kShown);
    if (rest.starts_with("...")) return Fail(std::string(kElidedCause));
    if (rest.empty()) return Fail(Cat("broken JSON: expected ", what, ", but the value ends"));
    return Fail(Cat("broken JSON: expected ", what, " at `",
                    absl::CHexEscape(ToAbsl(rest.substr(0, rest.find_first_of("\r\n")))), "`"));
  }

  bool Value(int64_t depth) {
    if (depth > kDeepestNesting) return Fail("brackets are nested too deeply");
    const int c = Next();
    if (OpensList(text_, at_)) return List(c == '[' ? ']' : c == '(' ? ')' : '}', depth);
    if (c == '{') return Object(depth);
    if (IsQuote(c)) return String();
    if (c == '-' || IsDigit(c)) return Number();
    return Word(depth);
  }

  bool List(char closer, int64_t depth) {
    ++at_;
    json_ += '[';
    for (bool first = true; Next() != closer; first = false) {
      if (!first) json_ += ',';
      if (!Value(depth + 1)) return false;
      const size_t value_end = at_;
      const int next = Next();
      if (next == closer) break;
      // A value has commas throughout or none, so that a lost comma is not taken for NumPy's way.
      const bool comma = next == ',';
      if (comma ? spaced_ : (commas_ || at_ == value_end || IsCloser(next))) {
        return Expected(comma ? "no comma, as before,"
                              : Cat("a comma or ", std::string(1, closer)));
      }
      (comma ? commas_ : spaced_) = true;
      if (comma) ++at_;
    }
    ++at_;
    json_ += ']';
    return true;
  }

  bool Object(int64_t depth) {
    ++at_;
    json_ += '{';
    commas_ = true;
    for (bool first = true; Next() != '}'; first = false) {
      if (!first) json_ += ',';
      if (!IsQuote(Next())) return Expected("a key in quotes");
      if (!String()) return false;
      if (Next() != ':') return Expected("a colon");
      ++at_;
      json_ += ':';
      if (!Value(depth + 1)) return false;
      if (Next() == '}') break;
      if (Next() != ',') return Expected("a comma or }");
      ++at_;
    }
    ++at_;
    json_ += '}';
    return true;
  }

  bool String() {
    const int quote = text_[at_++];
    json_ += '"';
    for (int c = text_[at_]; c != quote; c = text_[++at_]) {
      if (c == Window::kEnd || c == '\n') return Expected("a closing quote");
      if (c == '\\') {
        c = text_[++at_];
        if (c == Window::kEnd) return Expected("a closing quote");
        if (c != '\'') json_ += '\\';
        if (c == 'x') {
          json_ += "u00";
          continue;
        }
      } else if (c == '"') {
        json_ += '\\';
      }
      json_ += static_cast<char>(c);
    }
    ++at_;
    json_ += '"';
    return true;
  }

  std::string_view Digits() {
    const size_t first = at_;
    while (IsDigit(text_[at_])) ++at_;
    return text_.Slice(first, at_);
  }

  bool Number() {
    constexpr size_t kSafeDigits = 18;
    const size_t first = at_;
    if (text_[at_] == '-') ++at_;
    if (absl::ascii_tolower(static_cast<unsigned char>(text_[at_])) == 'i') return Word(0);
    const std::string_view digits = Digits();
    if (digits.empty() || (digits.size() > 1 && digits[0] == '0')) {
      at_ = first;
      return Expected("a number, or a row in quotes,");
    }
    const bool is_integer = text_[at_] != '.' && text_[at_] != 'e' && text_[at_] != 'E';
    const std::string_view quote = is_integer && digits.size() > kSafeDigits ? "\"" : "";
    json_.append(quote).append(text_.Slice(first, at_)).append(quote);
    if (text_[at_] == '.') {
      ++at_;
      const std::string_view fraction = Digits();
      json_.append(".").append(fraction.empty() ? "0" : fraction);
    }
    if (text_[at_] == 'e' || text_[at_] == 'E') {
      const size_t exponent = at_++;
      if (text_[at_] == '+' || text_[at_] == '-') ++at_;
      if (Digits().empty()) return Expected("an exponent");
      json_.append(text_.Slice(exponent, at_));
    }
    return true;
  }

  bool Word(int64_t depth) {
    static constexpr std::pair<std::string_view, std::string_view> kWords[] = {
        {"true", "true"},   {"True", "true"},   {"np.True_", "true"},   {"null", "null"},
        {"false", "false"}, {"False", "false"}, {"np.False_", "false"}, {"None", "null"},
        {"NaN", "null"},    {"nan", "null"},    {"Infinity", "1e308"},  {"inf", "1e308"}};
    size_t end = at_;
    while (IsNameCharacter(text_[end])) ++end;
    const std::string_view word = text_.Slice(at_, end);
    if (text_[end] == '(' && IsWrapper(word)) {
      at_ = end + 1;
      return Value(depth + 1) && CloseCall();
    }
    if ((word == "b" || word == "u") && IsQuote(text_[end])) {
      at_ = end;
      return String();
    }
    for (const auto& [python, json] : kWords) {
      if (word != python) continue;
      json_ += json;
      at_ = end;
      return true;
    }
    return Expected("a value");
  }

  // Passes arguments such as dtype=uint8, and the bracket.
  bool CloseCall() {
    if (Next() != ',' && Next() != ')') return Expected("a comma or )");
    const size_t argument = SkipComma(text_, at_);
    if (text_[argument] != ')' && !IsNameCharacter(text_[argument])) return Expected(")");
    const Extent rest = ScanValue(text_, at_, kDeepestNesting, {}, 1);
    at_ = rest.end;
    return rest.ok() || Expected(")");
  }

  Window text_;
  std::string& json_;
  size_t at_ = 0;
  bool commas_ = false;
  bool spaced_ = false;
  std::optional<SyntaxFault> fault_;
};

}  // namespace

std::optional<SyntaxFault> PythonToJson(std::string_view text, std::string& json) {
  return LiteralTranslator(text, json).Run();
}

}  // namespace bitmaze
