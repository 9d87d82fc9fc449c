#include "app/python/native/arrow_rows.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "absl/strings/str_format.h"
#include "engine/cat.h"
#include "engine/errors.h"
#include "io/write/escapes.h"

namespace bitmaze {
namespace {

using Speller = std::unique_ptr<ArrowSpeller>;

template <class T>
const T* BufferOf(const ArrowArray& array, int64_t number) {
  return static_cast<const T*>(array.buffers[number]);
}

bool ArrowBit(const uint8_t* bits, int64_t at) { return (bits[at >> 3] >> (at & 7) & 1) != 0; }

// `spell` gets the place in the buffers of each value that is not null.
template <class Spell>
class SpellerWith : public ArrowSpeller {
 public:
  SpellerWith(const ArrowArray& array, Spell spell)
      : valid_(array.null_count == 0 || array.n_buffers == 0 ? nullptr
                                                             : BufferOf<uint8_t>(array, 0)),
        offset_(array.offset),
        spell_(std::move(spell)) {}

  void Append(int64_t index, TextBuffer& out) const final {
    if (valid_ != nullptr && !ArrowBit(valid_, offset_ + index)) return out.Append("null");
    spell_(offset_ + index, out);
  }

  void AppendItems(int64_t first, int64_t end, TextBuffer& out) const final {
    if constexpr (requires { spell_.AppendDigits(first, end, out); }) {
      if (valid_ == nullptr && spell_.AppendDigits(offset_ + first, offset_ + end, out)) return;
    }
    for (; first < end; ++first) {
      Append(first, out);
      out.Append(',');
    }
  }

 private:
  const uint8_t* valid_;
  int64_t offset_;
  Spell spell_;
};

template <class Spell>
Speller NewSpeller(const ArrowArray& array, Spell spell) {
  return std::make_unique<SpellerWith<Spell>>(array, std::move(spell));
}

template <class T>
struct SpellNumber {
  void operator()(int64_t at, TextBuffer& out) const {
    constexpr size_t kLongest = 32;
    const T value = values[at];
    if constexpr (std::is_floating_point_v<T>) {
      if (std::isnan(value)) return out.Append("null");
      if (std::isinf(value)) return out.Append(value < 0 ? "-Infinity" : "Infinity");
    }
    char* const first = out.Reserve(kLongest);
    char* const end = std::to_chars(first, first + kLongest, value).ptr;
    out.Advance(end);
    if (std::is_floating_point_v<T> &&
        std::none_of(first, end, [](char c) { return c == '.' || c == 'e'; })) {
      out.Append(".0");
    }
  }

  // The fast path, for a row of a grid. False, with nothing added, unless each value is one digit.
  bool AppendDigits(int64_t first, int64_t end, TextBuffer& out) const {
    char* next = out.Reserve(2 * static_cast<size_t>(end - first) + 1);
    for (const T* value = values + first; value < values + end; ++value) {
      const bool is_small = *value < 10 && (*value > 0 || *value == 0);
      if (!is_small || static_cast<T>(static_cast<int>(*value)) != *value) return false;
      *next++ = static_cast<char>('0' + static_cast<int>(*value));
      *next++ = ',';
    }
    out.Advance(next);
    return true;
  }

  const T* values;
};

// Copies eight bytes at a time, up to the first that needs an escape. All bytes before `readable`
// may be read.
template <bool kIsBytes>
void SpellString(const char* in, const char* end, const char* readable, TextBuffer& out) {
  static_assert(std::endian::native == std::endian::little);
  constexpr uint64_t kOnes = 0x0101010101010101;
  constexpr size_t kSpare = 16;
  char* next = out.Reserve(static_cast<size_t>(end - in) + kSpare);
  *next++ = '"';
  while (in < end) {
    uint64_t word = 0;
    if (readable - in >= 8) {
      std::memcpy(&word, in, 8);
    } else {
      std::memcpy(&word, in, static_cast<size_t>(end - in));
    }
    std::memcpy(next, &word, 8);
    // A borrow sets the top bit of the first byte that is below a space, a quote or a backslash.
    const uint64_t borrows =
        (word - ' ' * kOnes) | ((word ^ '"' * kOnes) - kOnes) | ((word ^ '\\' * kOnes) - kOnes);
    const uint64_t special = (kIsBytes ? borrows | word : borrows & ~word) & 0x80 * kOnes;
    const ptrdiff_t plain = std::min<ptrdiff_t>(std::countr_zero(special) / 8, end - in);
    in += plain;
    next += plain;
    if (plain == 8 || in == end) continue;
    out.Advance(next);
    const auto byte = static_cast<uint8_t>(*in++);
    byte == '\n' ? out.Append("\\n") : out.Append(absl::StrFormat("\\u%04x", byte));
    next = out.Reserve(static_cast<size_t>(end - in) + kSpare);
  }
  *next++ = '"';
  out.Advance(next);
}

template <class Offset, bool kIsBytes>
Speller StringSpeller(const ArrowArray& array) {
  const auto* const offsets = BufferOf<Offset>(array, 1);
  const char* const text = BufferOf<char>(array, 2);
  const char* const end = array.length == 0 ? text : text + offsets[array.offset + array.length];
  return NewSpeller(array, [=](int64_t at, TextBuffer& out) {
    SpellString<kIsBytes>(text + offsets[at], text + offsets[at + 1], end, out);
  });
}

// A short string lies within its view, in place of the last three numbers.
template <bool kIsBytes>
Speller StringViewSpeller(const ArrowArray& array) {
  struct View {
    int32_t size, prefix, buffer, offset;
  };
  return NewSpeller(array, [&array](int64_t at, TextBuffer& out) {
    const View& view = BufferOf<View>(array, 1)[at];
    const char* const text = view.size <= 12 ? reinterpret_cast<const char*>(&view) + 4
                                             : BufferOf<char>(array, 2 + view.buffer) + view.offset;
    SpellString<kIsBytes>(text, text + view.size, text + view.size, out);
  });
}

// `bound` gives the first item of the list at a place.
template <class Bound>
Speller ListSpeller(const ArrowSchema& schema, const ArrowArray& array, Bound bound) {
  Speller items = ArrowSpeller::Of(*schema.children[0], *array.children[0]);
  return NewSpeller(array, [bound, items = std::move(items)](int64_t at, TextBuffer& out) {
    const int64_t first = bound(at);
    const int64_t end = bound(at + 1);
    if (first == end) return out.Append("[]");
    out.Append('[');
    items->AppendItems(first, end, out);
    out.Reserve(0)[-1] = ']';
  });
}

template <class Offset>
Speller ListSpeller(const ArrowSchema& schema, const ArrowArray& array) {
  const auto* const offsets = BufferOf<Offset>(array, 1);
  return ListSpeller(schema, array, [offsets](int64_t at) { return int64_t{offsets[at]}; });
}

Speller StructSpeller(const ArrowSchema& schema, const ArrowArray& array) {
  std::vector<std::pair<std::string, Speller>> members;
  for (int64_t i = 0; i < schema.n_children; ++i) {
    const ArrowSchema& member = *schema.children[i];
    TextBuffer key;
    AppendJsonText(member.name == nullptr ? "" : member.name, key);
    members.emplace_back(Cat(i == 0 ? "" : ",", key.view(), ":"),
                         ArrowSpeller::Of(member, *array.children[i]));
  }
  return NewSpeller(array, [members = std::move(members)](int64_t at, TextBuffer& out) {
    out.Append('{');
    for (const auto& [key, values] : members) {
      out.Append(key);
      values->Append(at, out);
    }
    out.Append('}');
  });
}

// Its keys are strings.
Speller MapSpeller(const ArrowSchema& schema, const ArrowArray& array) {
  const ArrowArray& entries = *array.children[0];
  const auto part = [&](int number) {
    return ArrowSpeller::Of(*schema.children[0]->children[number], *entries.children[number]);
  };
  const auto* const offsets = BufferOf<int32_t>(array, 1);
  return NewSpeller(array, [offsets, first = entries.offset, keys = part(0), values = part(1)](
                               int64_t at, TextBuffer& out) {
    out.Append('{');
    for (int64_t entry = offsets[at]; entry < offsets[at + 1]; ++entry) {
      if (entry > offsets[at]) out.Append(',');
      keys->Append(first + entry, out);
      out.Append(':');
      values->Append(first + entry, out);
    }
    out.Append('}');
  });
}

template <class T>
Speller IntegerSpeller(const ArrowSchema& schema, const ArrowArray& array) {
  const T* const values = BufferOf<T>(array, 1);
  if (schema.dictionary == nullptr) return NewSpeller(array, SpellNumber<T>{values});
  Speller words = ArrowSpeller::Of(*schema.dictionary, *array.dictionary);
  return NewSpeller(array, [values, words = std::move(words)](int64_t at, TextBuffer& out) {
    words->Append(static_cast<int64_t>(values[at]), out);
  });
}

}  // namespace

Speller ArrowSpeller::Of(const ArrowSchema& schema, const ArrowArray& array) {
  const std::string_view format = schema.format;
  if (format == "n") return NewSpeller(array, [](int64_t, TextBuffer& out) { out.Append("null"); });
  if (format == "b") {
    return NewSpeller(array, [bits = BufferOf<uint8_t>(array, 1)](int64_t at, TextBuffer& out) {
      out.Append(ArrowBit(bits, at) ? "true" : "false");
    });
  }
  if (format == "c") return IntegerSpeller<int8_t>(schema, array);
  if (format == "C") return IntegerSpeller<uint8_t>(schema, array);
  if (format == "s") return IntegerSpeller<int16_t>(schema, array);
  if (format == "S") return IntegerSpeller<uint16_t>(schema, array);
  if (format == "i") return IntegerSpeller<int32_t>(schema, array);
  if (format == "I") return IntegerSpeller<uint32_t>(schema, array);
  if (format == "l") return IntegerSpeller<int64_t>(schema, array);
  if (format == "L") return IntegerSpeller<uint64_t>(schema, array);
  if (format == "f") return NewSpeller(array, SpellNumber<float>{BufferOf<float>(array, 1)});
  if (format == "g") return NewSpeller(array, SpellNumber<double>{BufferOf<double>(array, 1)});
  if (format == "u") return StringSpeller<int32_t, false>(array);
  if (format == "U") return StringSpeller<int64_t, false>(array);
  if (format == "z") return StringSpeller<int32_t, true>(array);
  if (format == "Z") return StringSpeller<int64_t, true>(array);
  if (format == "vu") return StringViewSpeller<false>(array);
  if (format == "vz") return StringViewSpeller<true>(array);
  if (format == "+l") return ListSpeller<int32_t>(schema, array);
  if (format == "+L") return ListSpeller<int64_t>(schema, array);
  if (format.starts_with("+w:")) {
    const int64_t size = std::strtoll(schema.format + 3, nullptr, 10);
    return ListSpeller(schema, array, [size](int64_t at) { return at * size; });
  }
  if (format == "+s") return StructSpeller(schema, array);
  if (format == "+m") return MapSpeller(schema, array);
  throw BadInput(Cat("a column has the Arrow type '", format, "', which is not read"));
}

}  // namespace bitmaze
