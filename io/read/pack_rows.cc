// A maze is nearly all one open symbol and one wall symbol. Two vector comparisons turn those into
// bits; the few odd cells that are left, such as marks, are looked up one by one.
#include "io/read/pack_rows.h"

#include <algorithm>
#include <bit>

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
HWY_INLINE uint64_t BytesEqualTo(uint8_t symbol, const char* text) {
  const hn::CappedTag<uint8_t, kBytes> d;
  uint64_t bits = 0;
  for (size_t at = 0; at < kBytes; at += hn::Lanes(d)) {
    const auto bytes = hn::LoadU(d, reinterpret_cast<const uint8_t*>(text) + at);
    uint64_t part = 0;
    hn::StoreMaskBits(d, hn::Eq(bytes, hn::Set(d, symbol)), reinterpret_cast<uint8_t*>(&part));
    bits |= part << at;
  }
  return bits;
}

// kBytes is 32 or 64: the cells of a row's last word are among that many bytes.
template <size_t kBytes, bool kOneWord>
class RowPacker {
 public:
  RowPacker(RowRun& run, const Alphabet& alphabet, RecordBuilder& builder)
      : run_(run),
        alphabet_(alphabet),
        builder_(builder),
        last_(kOneWord ? 0 : (run.cols - 1) / 64),
        last_mask_(~uint64_t{0} >> (-run.cols & 63)),
        families_(run.families) {}

  HWY_INLINE int64_t Pack() {
    if (!AdoptFirstSymbol()) return 0;
    const int64_t stride = kOneWord ? 1 : last_ + 1;
    uint8_t families_so_far = families_;
    int64_t row = 0;
    while (const uint64_t odd = PackUsualRows(row)) {
      const char* const text = run_.text + row * run_.pitch;
      if (!TakeOddRow(text, run_.words + row * stride, run_.first_row + row, odd)) break;
      families_so_far = families_;
      ++row;
      if (kOneWord && (open_known_ & wall_known_) != 0) {
        row = PackShortRows(row, families_so_far);
        break;
      }
    }
    if (row > 0) run_.families = families_so_far;
    return row;
  }

 private:
  // Moves `row` on, to the end, to another gap, or to a row with odd cells, which it returns.
  // It makes no call, so that everything stays in registers.
  HWY_INLINE uint64_t PackUsualRows(int64_t& row) const {
    const RowRun run = run_;
    const RowPacker self = *this;
    const int64_t last = kOneWord ? 0 : last_;
    const char* text = run.text + row * run.pitch;
    uint64_t* words = run.words + row * (last + 1);
    for (; row < run.rows; ++row, text += run.pitch, words += last + 1) {
      if (!run.HasGapAfter(text)) break;
      uint64_t odd = 0;
      for (int64_t word = 0; word < last; ++word)
        odd |= self.template PackWord<64>(text, word, words);
      odd |= self.template PackWord<kBytes>(text, last, words) & self.last_mask_;
      words[last] &= self.last_mask_;
      if (odd != 0) return odd;
    }
    return 0;
  }

  // Once both symbols are known. Marks lie in rows that no branch predictor can guess, so the odd
  // rows are only noted on the way, and visited afterwards. Returns where the rows end.
  HWY_INLINE int64_t PackShortRows(int64_t row, uint8_t& families_so_far) {
    constexpr int64_t kBlock = 64;
    for (int64_t packed = kBlock; packed == kBlock; row += packed) {
      const RowRun run = run_;
      const RowPacker self = *this;
      const char* const first = run.text + row * run.pitch;
      uint64_t* const words = run.words + row;
      const int64_t most = std::min(kBlock, run.rows - row);
      uint64_t odd_rows = 0;
      const char* text = first;
      for (packed = 0; packed < most && run.HasGapAfter(text); ++packed, text += run.pitch) {
        const uint64_t open = BytesEqualTo<kBytes>(self.open_, text);
        const uint64_t odd = ~(open | BytesEqualTo<kBytes>(self.wall_, text)) & self.last_mask_;
        words[packed] = open & self.last_mask_;
        odd_rows |= uint64_t{odd != 0} << packed;
      }
      for (; odd_rows != 0; odd_rows &= odd_rows - 1) {
        const int64_t at = std::countr_zero(odd_rows);
        text = first + at * run.pitch;
        const uint64_t odd = RepackWord(text, 0, words + at);
        if (!TakeOddRow(text, words + at, run.first_row + row + at, odd)) return row + at;
        families_so_far = families_;
      }
    }
    return row;
  }

  // Stores the open cells, and returns the odd ones.
  template <size_t kSize>
  HWY_INLINE uint64_t PackWord(const char* text, int64_t word, uint64_t* words) const {
    const uint64_t open = BytesEqualTo<kSize>(open_, text + 64 * word) & open_known_;
    const uint64_t wall = BytesEqualTo<kSize>(wall_, text + 64 * word) & wall_known_;
    words[word] = open;
    return ~(open | wall);
  }

  // Makes the vectors look for this symbol, if they look for none of its role yet.
  HWY_INLINE bool Adopt(char byte) {
    const Symbol::Role role = alphabet_.OfByte(byte).role;
    if (role == Symbol::Role::kOpen && open_known_ == 0) {
      open_ = static_cast<uint8_t>(byte);
      open_known_ = ~uint64_t{0};
    } else if (role == Symbol::Role::kWall && wall_known_ == 0) {
      wall_ = static_cast<uint8_t>(byte);
      wall_known_ = ~uint64_t{0};
    } else {
      return false;
    }
    return true;
  }

  HWY_INLINE bool AdoptFirstSymbol() {
    const bool is_mark = alphabet_.OfByte(run_.text[0]).role > Symbol::Role::kWall;
    const char byte = run_.text[is_mark && run_.cols > 1 ? 1 : 0];
    families_ &= alphabet_.OfByte(byte).families;
    if (families_ == 0) return false;
    if (Adopt(byte) && alphabet_.PartnerOf(byte) != 0) Adopt(alphabet_.PartnerOf(byte));
    return true;
  }

  HWY_INLINE uint64_t RepackWord(const char* text, int64_t word, uint64_t* words) const {
    if (word < last_) return PackWord<64>(text, word, words);
    const uint64_t odd = PackWord<kBytes>(text, word, words);
    words[word] &= last_mask_;
    return odd & last_mask_;
  }

  // No mark is placed until the whole row is known to fit.
  HWY_INLINE bool TakeOddRow(const char* text, uint64_t* words, int64_t row, uint64_t any_odd) {
    const int64_t last = kOneWord ? 0 : last_;
    bool adopted = false;
    for (int64_t word = 0; word <= last; ++word) {
      for (uint64_t odd = kOneWord ? any_odd : RepackWord(text, word, words); odd != 0;) {
        const char byte = text[64 * word + std::countr_zero(odd)];
        families_ &= alphabet_.OfByte(byte).families;
        if (families_ == 0) return false;
        odd &= odd - 1;
        if (Adopt(byte)) {
          adopted = true;
          odd &= RepackWord(text, word, words);
        }
      }
    }
    for (int64_t word = 0; word <= last; ++word) {
      uint64_t odd = kOneWord && !adopted ? any_odd : RepackWord(text, word, words);
      for (; odd != 0; odd &= odd - 1) {
        const int64_t col = 64 * word + std::countr_zero(odd);
        const Symbol& symbol = alphabet_.OfByte(text[col]);
        if (symbol.role != Symbol::Role::kWall) SetBit(words, col);
        PlaceMark(symbol, {row, col}, builder_);
      }
    }
    return true;
  }

  RowRun& run_;
  const Alphabet& alphabet_;
  RecordBuilder& builder_;
  const int64_t last_;
  const uint64_t last_mask_;
  uint8_t families_;
  uint8_t open_ = 0;
  uint8_t wall_ = 0;
  uint64_t open_known_ = 0;  // All ones once `open_` is a symbol.
  uint64_t wall_known_ = 0;
};

int64_t PackRowsHere(RowRun& run, const Alphabet& alphabet, RecordBuilder& builder) {
  if (run.cols <= 32) return RowPacker<32, true>(run, alphabet, builder).Pack();
  if (run.cols <= 64) return RowPacker<64, true>(run, alphabet, builder).Pack();
  return RowPacker<64, false>(run, alphabet, builder).Pack();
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
