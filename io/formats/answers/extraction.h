// Finds the answer in a model's raw reply, in time linear in the reply. It is always the last place
// of its kind, so a reply gains nothing by listing several.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace bitmaze {

struct Extraction {
  enum class Kind : uint8_t { kNone, kAuto, kTag, kBoxed, kFence, kAfter };

  // The value of --extract. Throws UsageError.
  static Extraction Parse(std::string_view text);

  // A part of the reply, or nothing if it has no such place.
  std::optional<std::string_view> From(std::string_view reply) const;

  Kind kind = Kind::kNone;
  std::string opening = {};  // Of a tag, or the text that the answer follows.
  std::string closing = {};
};

// What follows the last "answer:", "answer is" or "action plan:", in any case.
std::optional<std::string_view> AfterLastLabel(std::string_view text);

}  // namespace bitmaze
