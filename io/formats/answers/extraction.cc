#include "io/formats/answers/extraction.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/answers/answer_text.h"

namespace bitmaze {
namespace {

using Excerpt = std::optional<std::string_view>;

// It searches forwards, since that is a vector loop and rfind is not.
Excerpt AfterLast(std::string_view text, std::string_view marker) {
  Excerpt after;
  for (size_t at = 0; (at = text.find(marker)) != text.npos;)
    after = text = text.substr(at + marker.size());
  return after;
}

// In any case. A tag starts with its <.
size_t FindTag(std::string_view text, std::string_view tag) {
  size_t at = text.find('<');
  while (at != text.npos && !absl::StartsWithIgnoreCase(ToAbsl(text.substr(at)), ToAbsl(tag)))
    at = text.find('<', at + 1);
  return at;
}

// A reply that was cut off may lack the closing tag.
Excerpt InLastTag(std::string_view text, std::string_view opening, std::string_view closing) {
  Excerpt after;
  for (size_t at = 0; (at = FindTag(text, opening)) != text.npos;)
    after = text = text.substr(at + opening.size());
  return after ? after->substr(0, FindTag(*after, closing)) : after;
}

Excerpt InLastBox(std::string_view text) {
  const Excerpt after = AfterLast(text, "\\boxed{");
  if (!after) return after;
  int64_t depth = 1;
  const auto closes = [&depth](char c) { return (depth += (c == '{') - (c == '}')) == 0; };
  return after->substr(0, std::ranges::find_if(*after, closes) - after->begin());
}

// Without the name of a language on the fence's own line.
Excerpt InLastFence(std::string_view text) {
  constexpr std::string_view kFence = "```";
  Excerpt inside;
  for (size_t at = 0; (at = text.find(kFence)) != text.npos;) {
    text.remove_prefix(std::min(text.find_first_not_of('`', at), text.size()));
    const size_t end = text.find(kFence);
    if (end != text.npos || !absl::StripAsciiWhitespace(ToAbsl(text)).empty())
      inside = text.substr(0, end);
    text.remove_prefix(std::min(text.find_first_not_of('`', end), text.size()));
  }
  if (!inside) return inside;
  const size_t word = std::ranges::find_if_not(*inside, absl::ascii_isalnum) - inside->begin();
  const std::string_view rest = inside->substr(word);
  const bool is_first_row =
      word > 0 && inside->substr(0, word).find_first_not_of("01OXSEGLFHBox") == rest.npos;
  const bool names_language = (rest.starts_with('\n') || rest.starts_with("\r\n")) && word > 0 &&
                              !IsAnswer(inside->substr(0, word)) && !is_first_row &&
                              !absl::StripAsciiWhitespace(ToAbsl(rest)).empty();
  return names_language ? rest : inside;
}

std::string_view LastFilledLine(std::string_view text) {
  text = FromAbsl(absl::StripTrailingAsciiWhitespace(ToAbsl(text)));
  return text.substr(text.rfind('\n') + 1);
}

}  // namespace

Excerpt AfterLastLabel(std::string_view text) {
  size_t end = 0;
  for (size_t colon = 0; (colon = text.find(':', colon)) != text.npos;) {
    std::string_view label = text.substr(0, colon++);
    while (label.ends_with('*') || label.ends_with('_')) label.remove_suffix(1);
    if (absl::EndsWithIgnoreCase(ToAbsl(label), "answer") ||
        absl::EndsWithIgnoreCase(ToAbsl(label), "action plan")) {
      end = colon;
    }
  }
  // The w is the rarest letter of this one.
  constexpr std::string_view kSentence = "answer is";
  for (const char letter : {'w', 'W'}) {
    for (size_t at = std::max<size_t>(end, 3); (at = text.find(letter, at)) != text.npos; ++at) {
      const size_t after = at - 3 + kSentence.size();
      if (after > text.size() || (text[at + 2] | 0x20) != 'r' ||
          !absl::StartsWithIgnoreCase(ToAbsl(text.substr(at - 3)), ToAbsl(kSentence)) ||
          (after < text.size() && absl::ascii_isalpha(text[after]))) {
        continue;
      }
      end = after + (text.substr(after).starts_with(':') ? 1 : 0);
    }
  }
  return end == 0 ? Excerpt() : text.substr(end);
}

Extraction Extraction::Parse(std::string_view text) {
  const std::string_view value = text.substr(text.find(':') + 1);
  if (text == "none") return {};
  if (text == "auto") return {Kind::kAuto};
  if (text == "boxed") return {Kind::kBoxed};
  if (text == "fence") return {Kind::kFence};
  if (text.starts_with("tag:") && !value.empty())
    return {Kind::kTag, Cat("<", value, ">"), Cat("</", value, ">")};
  if (text.starts_with("after:") && !value.empty()) return {Kind::kAfter, std::string(value)};
  throw UsageError(
      Cat("'", text, "' is not one of none, auto, tag:NAME, boxed, fence, after:TEXT"));
}

Excerpt Extraction::From(std::string_view reply) const {
  switch (kind) {
    case Kind::kNone:
      return reply;
    case Kind::kTag:
      return InLastTag(reply, opening, closing);
    case Kind::kBoxed:
      return InLastBox(reply);
    case Kind::kFence:
      return InLastFence(reply);
    case Kind::kAfter:
      return AfterLast(reply, opening);
    case Kind::kAuto:
      break;
  }
  reply = AfterLast(reply, "</think>").value_or(reply);
  if (const Excerpt tagged = InLastTag(reply, "<answer>", "</answer>")) return tagged;
  for (const auto find : {InLastBox, InLastFence, AfterLastLabel}) {
    if (const Excerpt found = find(reply)) return found;
  }
  return LastFilledLine(reply);
}

}  // namespace bitmaze
