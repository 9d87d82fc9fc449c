#include "io/formats/numpy/npy_header.h"

#include <algorithm>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/formats/numpy/array_view.h"

namespace bitmaze {
namespace {

constexpr size_t kLongestNpyHeader = 1 << 16;
constexpr size_t kMostAxes = 64;
constexpr int64_t kMostArrayBytes = int64_t{1} << 62;

[[noreturn]] void DamagedHeader(std::string_view what) {
  throw BadInput(Cat("the .npy header is damaged: ", what));
}

// The text from the value of `key` to the end of the header, which is a Python dictionary.
std::string_view HeaderValue(std::string_view header, std::string_view key) {
  for (const char* quote : {"'", "\""}) {
    const size_t at = header.find(Cat(quote, key, quote));
    if (at == std::string_view::npos) continue;
    const size_t value = header.find_first_not_of(" \t\n:", at + key.size() + 2);
    if (value != std::string_view::npos) return header.substr(value);
  }
  DamagedHeader(Cat("it has no '", key, "'"));
}

ElementType HeaderType(std::string_view value) {
  if (value.starts_with('[')) throw BadInput("the array has named fields, not plain numbers");
  const size_t end = value.find(value[0], 1);
  if ((value[0] != '\'' && value[0] != '"') || end == std::string_view::npos) {
    DamagedHeader("'descr' is not a string");
  }
  return ParseElementType(value.substr(1, end - 1));
}

std::vector<int64_t> HeaderShape(std::string_view value, int64_t element_size) {
  const size_t end = value.find(')');
  if (!value.starts_with('(') || end == std::string_view::npos) {
    DamagedHeader("'shape' is not a tuple");
  }
  std::vector<int64_t> shape;
  int64_t bytes = element_size;
  for (absl::string_view text :
       absl::StrSplit(ToAbsl(value.substr(1, end - 1)), ',', absl::SkipWhitespace())) {
    text = absl::StripSuffix(absl::StripAsciiWhitespace(text), "L");  // From Python 2.
    int64_t side = 0;
    if (!absl::SimpleAtoi(text, &side) || side < 0 || shape.size() == kMostAxes) {
      DamagedHeader("'shape' is not a tuple of sizes");
    }
    if (side >= kMostArrayBytes / bytes) {
      throw BadInput(Cat("the .npy header claims the shape ",
                         value.substr(0, std::min<size_t>(end + 1, 80)),
                         ", which no file can hold"));
    }
    bytes *= std::max<int64_t>(side, 1);
    shape.push_back(side);
  }
  return shape;
}

}  // namespace

NpyHeader ReadNpyHeader(Bytes& bytes) {
  const std::string start = bytes.ReadString(0, 12);
  if (!start.starts_with(kNpyMagic)) throw BadInput("this is not a .npy file");
  if (start.size() < 12) DamagedHeader("it is cut short");
  const int version = static_cast<uint8_t>(start[6]);
  if (version < 1 || version > 3) throw BadInput(Cat(".npy version ", version, " is not known"));

  const int prefix = version == 1 ? 10 : 12;
  size_t length = 0;
  for (int i = prefix - 1; i >= 8; --i) length = length << 8 | static_cast<uint8_t>(start[i]);
  if (length > kLongestNpyHeader) DamagedHeader(Cat("it claims a length of ", length, " bytes"));
  const std::string text = bytes.ReadString(prefix, length);
  if (text.size() < length) DamagedHeader("it is cut short");
  // NumPy ends it with spaces and a line end. Anything else means that the length is wrong, and
  // every element would be read from the wrong place.
  if (!text.ends_with('\n') || !FromAbsl(absl::StripAsciiWhitespace(text)).ends_with('}')) {
    DamagedHeader("it does not end where its length says");
  }

  NpyHeader header;
  header.type = HeaderType(HeaderValue(text, "descr"));
  header.shape = HeaderShape(HeaderValue(text, "shape"), header.type.size);
  const std::string_view order = HeaderValue(text, "fortran_order");
  header.fortran_order = order.starts_with("True");
  if (!header.fortran_order && !order.starts_with("False")) {
    DamagedHeader("'fortran_order' is neither True nor False");
  }
  header.data_offset = prefix + static_cast<int64_t>(length);
  return header;
}

std::string NpyHeaderText(std::string_view descr, std::span<const int64_t> shape) {
  std::string text =
      Cat("{'descr': '", descr, "', 'fortran_order': False, 'shape': ", ShapeText(shape), ", }");
  constexpr size_t kPrefix = 10;
  const size_t length = (kPrefix + text.size() + 128) / 128 * 128 - kPrefix;
  text.resize(length - 1, ' ');
  const std::string numbers = {1, 0, static_cast<char>(length), static_cast<char>(length >> 8)};
  return Cat(kNpyMagic, numbers, text, "\n");
}

}  // namespace bitmaze
