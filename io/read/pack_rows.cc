// A maze is nearly all one open symbol and one wall symbol. Two vector comparisons turn those into
// bits; the few odd cells that are left, such as marks, are looked up one by one.
#include "io/read/pack_rows.h"

#include <algorithm>
#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "io/read/pack_rows.cc"
#include "hwy/foreach_target.h"
// After foreach_target.h.
#include "hwy/highway.h"

HWY_BEFORE_NAMESPACE();
namespace bitmaze::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

// A bit for each of the kBytes bytes that equals `symbol`.
template <size_t kBytes>
HWY_INLINE uint64_t BytesEqualTo(char symbol, const char* text) {
  const hn::CappedTag<uint8_t, kBytes> d;
  uint64_t bits = 0;
  for (size_t at = 0; at < kBytes; at += hn::Lanes(d)) {
    const auto bytes = hn::LoadU(d, reinterpret_cast<const uint8_t*>(text) + at);
    uint64_t part = 0;
    hn::StoreMaskBits(d, hn::Eq(bytes, hn::Set(d, static_cast<uint8_t>(symbol))),
                      reinterpret_cast<uint8_t*>(&part));
    bits |= part << at;
  }
  return bits;
}

// kBytes is 32 or 64: the cells of a row's last word are among that many bytes.
template <size_t kBytes, bool kOneWord>
class RowPacker {
 public:
  explicit RowPacker(const RowRun& run)
      : run_(run),
        last_(kOneWord ? 0 : (run.cols - 1) / 64),
        last_mask_(~uint64_t{0} >> (-run.cols & 63)) {}

  // Marks lie in rows that no branch predictor can guess, so the rows with odd cells are only noted
  // on the way, and visited after each block.
  HWY_INLINE int64_t Pack(const Alphabet& alphabet, RecordBuilder& builder) const {
    constexpr int64_t kBlock = kOneWord ? 64 : 16;
    const char* text = run_.text;
    uint64_t* words = run_.words;
    int64_t row = 0;
    for (int64_t stop = 0; row == stop && stop < run_.rows;) {
      stop = std::min(row + kBlock, run_.rows);
      uint64_t odd_rows = 0;  // Bit 0 is the row before `row`.
      for (; row < stop && HasGapAfter(text); ++row, text += run_.pitch, words += last() + 1) {
        uint64_t known = PackWord<kBytes>(text, last(), last_mask_, words) | ~last_mask_;
        for (int64_t word = 0; word < last(); ++word)
          known &= PackWord<64>(text, word, kAll, words);
        odd_rows += odd_rows + uint64_t{known != kAll};
      }
      while (odd_rows != 0) {
        const int back = std::bit_width(odd_rows) - 1;
        odd_rows ^= uint64_t{1} << back;
        if (!TakeOddCells(row - 1 - back, alphabet, builder)) return row - 1 - back;
      }
    }
    return row;
  }

  HWY_INLINE bool Occurs(char symbol, int64_t rows) const {
    for (const char* text = run_.text; rows > 0; --rows, text += run_.pitch) {
      if ((BytesEqualTo<kBytes>(symbol, text + 64 * last()) & last_mask_) != 0) return true;
      for (int64_t word = 0; word < last(); ++word) {
        if (BytesEqualTo<64>(symbol, text + 64 * word) != 0) return true;
      }
    }
    return false;
  }

 private:
  static constexpr uint64_t kAll = ~uint64_t{0};

  HWY_INLINE int64_t last() const { return kOneWord ? 0 : last_; }

  HWY_INLINE bool HasGapAfter(const char* row) const {
    uint32_t after = 0;
    std::memcpy(&after, row + run_.cols, sizeof after);
    return (after & run_.gap_mask) == run_.gap;
  }

  // Stores the open cells, and returns those that are open or walls.
  template <size_t kSize>
  HWY_INLINE uint64_t PackWord(const char* text, int64_t word, uint64_t mask,
                               uint64_t* words) const {
    const uint64_t open = BytesEqualTo<kSize>(run_.pair.open, text + 64 * word);
    const uint64_t wall = BytesEqualTo<kSize>(run_.pair.wall, text + 64 * word);
    words[word] = open & mask;
    return open | wall;
  }

  HWY_INLINE uint64_t OddCells(const char* text, int64_t word) const {
    text += 64 * word;
    return ~(BytesEqualTo<kBytes>(run_.pair.open, text) |
             BytesEqualTo<kBytes>(run_.pair.wall, text)) &
           (word == last() ? last_mask_ : kAll);
  }

  // No mark is placed until the whole row is known to fit.
  HWY_INLINE bool TakeOddCells(int64_t row, const Alphabet& alphabet,
                               RecordBuilder& builder) const {
    const char* const text = run_.text + row * run_.pitch;
    for (int64_t word = 0; word <= last(); ++word) {
      for (uint64_t odd = OddCells(text, word); odd != 0; odd &= odd - 1) {
        if (!alphabet.OfByte(text[64 * word + std::countr_zero(odd)]).is_free) return false;
      }
    }
    for (int64_t word = 0; word <= last(); ++word) {
      for (uint64_t odd = OddCells(text, word); odd != 0; odd &= odd - 1) {
        const int64_t col = 64 * word + std::countr_zero(odd);
        const Symbol& symbol = alphabet.OfByte(text[col]);
        if (symbol.role != Symbol::Role::kWall) SetBit(run_.words + row * (last() + 1), col);
        PlaceMark(symbol.role, symbol.letter, {run_.first_row + row, col}, builder);
      }
    }
    return true;
  }

  const RowRun run_;  // A copy, which no store of bits can alias.
  const int64_t last_;
  const uint64_t last_mask_;
};

template <size_t kBytes, bool kOneWord>
HWY_NOINLINE int64_t PackRowsAs(RowRun& run, const Alphabet& alphabet, RecordBuilder& builder) {
  const RowPacker<kBytes, kOneWord> packer(run);
  const int64_t rows = packer.Pack(alphabet, builder);
  run.has_open = run.has_open || packer.Occurs(run.pair.open, rows);
  run.has_wall = run.has_wall || packer.Occurs(run.pair.wall, rows);
  return rows;
}

int64_t PackRowsHere(RowRun& run, const Alphabet& alphabet, RecordBuilder& builder) {
  if (run.cols <= 32) return PackRowsAs<32, true>(run, alphabet, builder);
  if (run.cols <= 64) return PackRowsAs<64, true>(run, alphabet, builder);
  return PackRowsAs<64, false>(run, alphabet, builder);
}

}  // namespace
}  // namespace bitmaze::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace bitmaze {

HWY_EXPORT(PackRowsHere);

int64_t PackRows(RowRun& run, const Alphabet& alphabet, RecordBuilder& builder) {
  return HWY_DYNAMIC_DISPATCH(PackRowsHere)(run, alphabet, builder);
}

}  // namespace bitmaze
#endif
