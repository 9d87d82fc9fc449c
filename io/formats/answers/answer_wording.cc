#include "io/formats/answers/answer_wording.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "engine/cat.h"
#include "io/formats/answers/extraction.h"

namespace bitmaze {
namespace {

std::string WithoutLatex(std::string_view text) {
  return absl::StrReplaceAll(ToAbsl(text), {{"\\boxed{", ""},
                                            {"\\text{", ""},
                                            {"\\texttt{", ""},
                                            {"\\textbf{", ""},
                                            {"\\mathrm{", ""},
                                            {"\\mathbf{", ""},
                                            {"\\rightarrow", "→"},
                                            {"\\to", "→"},
                                            {"\\leftarrow", "←"},
                                            {"\\uparrow", "↑"},
                                            {"\\downarrow", "↓"},
                                            {"\\left", ""},
                                            {"\\right", ""},
                                            {"\\qquad", " "},
                                            {"\\quad", " "},
                                            {"\\,", " "},
                                            {"\\;", " "},
                                            {"\\ ", " "},
                                            {"\\(", ""},
                                            {"\\)", ""},
                                            {"\\[", ""},
                                            {"\\]", ""},
                                            {"$", ""},
                                            {"{", ""},
                                            {"}", ""}});
}

// Beside words or cells, an arrow to the right only separates them.
std::string WithoutTypesetting(std::string_view text) {
  const bool has_cells = text.find_first_of("([") != text.npos
                             ? std::ranges::any_of(text, absl::ascii_isdigit)
                             : std::ranges::adjacent_find(text, [](char a, char b) {
                                 return a == ',' && absl::ascii_isdigit(b);
                               }) != text.end();
  const char* const right =
      has_cells ||
              std::ranges::any_of(text, [](char c) { return absl::ascii_isalpha(c) && c != 'x'; })
          ? " > "
          : ",right";
  return absl::StrReplaceAll(
      ToAbsl(text),
      {{"\u00A0", " "},     {"\u202F", " "},      {"\u2212", "-"},   {"\u2013", "-"},
       {"\u2018", "'"},     {"\u2019", "'"},      {"\u201C", "\""},  {"\u201D", "\""},
       {"\uFE0F", ""},      {"×", " x"},          {"•", ","},        {"→", right},
       {"➡", right},        {"⇒", right},         {"↓", ",down"},    {"⬇", ",down"},
       {"←", ",left"},      {"⬅", ",left"},       {"↑", ",up"},      {"⬆", ",up"},
       {"↙", ",down-left"}, {"↘", ",down-right"}, {"↖", ",up-left"}, {"↗", ",up-right"}});
}

// The size of "2." or "Step 2:" at the start of the text, if that is item `number`; otherwise 0.
size_t ItemNumberSize(std::string_view text, int64_t number, bool starts_line) {
  const size_t word = absl::StartsWithIgnoreCase(ToAbsl(text), "step ") ? 5 : 0;
  const absl::AlphaNum digits(number);
  const size_t sign = word + digits.size();
  if (sign + 1 >= text.size() || !text.substr(word).starts_with(FromAbsl(digits.Piece()))) return 0;
  const bool is_sign = text[sign] == '.' || text[sign] == ':' || (text[sign] == ')' && starts_line);
  return is_sign && !absl::ascii_isdigit(text[sign + 1]) ? sign + 1 : 0;
}

// The items must count up from 1.
std::string WithoutItemNumbers(std::string_view text) {
  std::string items;
  bool starts_line = true;
  for (int64_t number = 1; !text.empty();) {
    const bool starts_word = items.empty() || absl::ascii_isspace(items.back());
    if (const size_t size = starts_word ? ItemNumberSize(text, number, starts_line) : 0) {
      text.remove_prefix(size);
      items += number++ > 1 ? "," : " ";
    }
    starts_line = text[0] == '\n' || (starts_line && text[0] == ' ');
    items += text[0];
    text.remove_prefix(1);
  }
  return items;
}

bool IsAmongWords(absl::string_view word, absl::string_view words) {
  for (const absl::string_view known : absl::StrSplit(words, ' ')) {
    if (absl::EqualsIgnoreCase(word, known)) return true;
  }
  return false;
}

}  // namespace

std::string_view PlainWording(std::string_view text, std::string& plain) {
  constexpr size_t kLongestLabel = 24;
  if (text.find('\\') != text.npos || text.find('$') != text.npos)
    text = plain = WithoutLatex(text);
  if (text.find("PATH_") != text.npos) {
    text = plain = absl::StrReplaceAll(
        ToAbsl(text), {{"<PATH_START>", ""}, {"<PATH_END>", ""}, {"PATH_START", ""}});
  }
  const std::string_view head = text.substr(0, kLongestLabel);
  if (const auto after =
          absl::StrContains(ToAbsl(head), ' ') || absl::StrContains(ToAbsl(head), ':')
              ? AfterLastLabel(head)
              : std::nullopt) {
    text.remove_prefix(head.size() - after->size());
  }
  const std::string_view list = FromAbsl(absl::StripLeadingAsciiWhitespace(ToAbsl(text)));
  if (ItemNumberSize(list, 1, true) > 0) text = plain = WithoutItemNumbers(list);
  uint8_t bits = 0;
  for (const char byte : text) bits |= static_cast<uint8_t>(byte);
  if (bits >= 0x80) text = plain = WithoutTypesetting(text);
  return text;
}

// "None" and "null" deny nothing: a program prints those when it has failed to answer.
bool DeniesRoute(std::string_view text) {
  constexpr size_t kLongestPhrase = 80;
  constexpr absl::string_view kWholeDenials = "no nej impossible infeasible unsolvable unreachable";
  constexpr absl::string_view kNegations = "not cannot can't doesn't isn't";
  constexpr absl::string_view kSubjects =
      "path paths route solution way exist exists reach reached reachable solvable solve solved "
      "possible feasible";
  constexpr absl::string_view kOtherWords =
      "there there's is are was the a an any this it maze goal exit target destination start end "
      "valid such available found be has does can from to s e g";
  if (text.size() > kLongestPhrase) return false;
  int denials = 0;
  bool has_subject = false;
  for (const absl::string_view word :
       absl::StrSplit(ToAbsl(text), absl::ByAnyChar(" _!"), absl::SkipEmpty())) {
    if (IsAmongWords(word, kWholeDenials)) {
      ++denials;
      has_subject |= word.size() > 3 || word.size() == text.size();
    } else if (IsAmongWords(word, kNegations)) {
      ++denials;
    } else if (IsAmongWords(word, kSubjects)) {
      has_subject = true;
    } else if (!IsAmongWords(word, kOtherWords)) {
      return false;
    }
  }
  return denials == 1 && has_subject;
}

}  // namespace bitmaze
