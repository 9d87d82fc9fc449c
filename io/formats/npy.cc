// One NumPy array: a maze or a stack of them. array_layout.h tells which.
#include <memory>
#include <utility>

#include "io/formats/archives/one_member.h"
#include "io/formats/numpy/answer_arrays.h"
#include "io/formats/numpy/npy_header.h"
#include "io/formats/numpy/stack_decoder.h"
#include "io/read/format.h"

namespace bitmaze {
namespace {

bool IsNpy(std::string_view head, std::string_view /*name*/, const Settings& /*settings*/) {
  return head.starts_with(kNpyMagic);
}

Opened OpenArray(const Document& document, const Settings& settings) {
  const NpyArray array = OpenNpy(document.bytes);
  if (HoldsPathMasks(document, array)) {
    return {.members = std::make_unique<AtMostOneMember>(std::nullopt, 1)};
  }
  const ArrayLayout layout = LayoutOfFile(array, settings);
  if (settings.wants_answers) {
    if (auto opened = OpenWithAnswers(document, array, layout, settings)) return std::move(*opened);
  }
  return {.decoder = std::make_shared<StackDecoder>(array, layout, settings, array.offset),
          .bytes = array.bytes,
          .first_offset = array.offset,
          .convention = layout.convention};
}

}  // namespace

Format NpyFormat() {
  return {.name = "npy",
          .summary = "a NumPy array: one maze, or a stack of them",
          .rank = Format::Rank::kMagicNumber,
          .recognises = IsNpy,
          .open = OpenArray,
          .companions = AnswerArraysBeside};
}

}  // namespace bitmaze
