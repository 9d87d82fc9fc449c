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

constexpr uint64_t kAll = ~uint64_t{0};

// kBytes is 32 or 64: the cells of a row's last word are among that many bytes.
template <size_t kBytes, bool kOneWord>
class RowPacker {
 public:
  // Marks lie in rows that no branch predictor can guess, so the rows with odd cells are only noted
  // on the way, and visited after each block.
  static HWY_NOINLINE int64_t Pack(RowRun& run, const Alphabet& alphabet, RecordBuilder& builder) {
    constexpr int64_t kBlock = kOneWord ? 64 : 16;
    int64_t rows = 0;
    for (int64_t packed = kBlock; packed == kBlock && rows < run.rows; rows += packed) {
      const Block block = PackBlock(run, rows, std::min(kBlock, run.rows - rows));
      packed = block.rows;
      for (uint64_t odd_rows = block.odd_rows; odd_rows != 0;) {
        const int back = std::bit_width(odd_rows);
        odd_rows ^= uint64_t{1} << (back - 1);
        if (TakeOddCells(run, rows + block.rows - back, alphabet, builder)) continue;
        packed -= back;
        break;
      }
    }
    run.has_open = run.has_open || Occurs(run, run.pair.open, rows);
    run.has_wall = run.has_wall || Occurs(run, run.pair.wall, rows);
    return rows;
  }

 private:
  struct Block {
    int64_t rows;
    uint64_t odd_rows;  // Bit 0 is the last row.
  };

  static HWY_INLINE int64_t LastWord(const RowRun& run) {
    return kOneWord ? 0 : (run.cols - 1) >> 6;
  }
  static HWY_INLINE uint64_t LastMask(const RowRun& run) { return kAll >> (-run.cols & 63); }

  // Stores the open cells of up to `most` rows, as long as each has the gap after it. It is a
  // function of its own so that all that it needs stays in registers.
  static HWY_NOINLINE Block PackBlock(const RowRun& run, int64_t first, int64_t most) {
    const int64_t last = LastWord(run);
    const uint64_t mask = LastMask(run);
    const int64_t cols = run.cols;
    const int64_t pitch = run.pitch;
    const uint32_t gap = run.gap;
    const uint32_t gap_mask = run.gap_mask;
    const SymbolPair pair = run.pair;
    const char* text = run.text + first * pitch;
    uint64_t* const words = run.words + first * (last + 1);
    uint64_t odd_rows = 0;
    int64_t row = 0;
#pragma GCC unroll 4
    for (; row < most; ++row, text += pitch) {
      uint32_t after = 0;
      std::memcpy(&after, text + cols, sizeof after);
      if ((after & gap_mask) != gap) break;
      uint64_t odd = 0;
      for (int64_t word = 0; word < last; ++word) {
        const uint64_t open = BytesEqualTo<64>(pair.open, text + 64 * word);
        words[row * (last + 1) + word] = open;
        odd |= ~(open | BytesEqualTo<64>(pair.wall, text + 64 * word));
      }
      const uint64_t open = BytesEqualTo<kBytes>(pair.open, text + 64 * last);
      odd |= ~(open | BytesEqualTo<kBytes>(pair.wall, text + 64 * last)) & mask;
      words[row * (last + 1) + last] = open & mask;
      odd_rows = 2 * odd_rows + uint64_t{odd != 0};
    }
    return {row, odd_rows};
  }

  static HWY_INLINE uint64_t OddCells(const RowRun& run, const char* text, int64_t word) {
    text += 64 * word;
    return ~(BytesEqualTo<kBytes>(run.pair.open, text) |
             BytesEqualTo<kBytes>(run.pair.wall, text)) &
           (word == LastWord(run) ? LastMask(run) : kAll);
  }

  // No mark is placed until the whole row is known to fit.
  static HWY_INLINE bool TakeOddCells(const RowRun& run, int64_t row, const Alphabet& alphabet,
                                      RecordBuilder& builder) {
    const char* const text = run.text + row * run.pitch;
    const int64_t last = LastWord(run);
    // The first odd cell of a short row is tested below, before anything is placed.
    const uint64_t first = OddCells(run, text, 0);
    for (int64_t word = 0; word <= last; ++word) {
      for (uint64_t odd = kOneWord ? first & (first - 1) : OddCells(run, text, word); odd != 0;
           odd &= odd - 1) {
        if (!alphabet.OfByte(text[64 * word + std::countr_zero(odd)]).is_free) return false;
      }
    }
    for (int64_t word = 0; word <= last; ++word) {
      for (uint64_t odd = kOneWord ? first : OddCells(run, text, word); odd != 0; odd &= odd - 1) {
        const int64_t col = 64 * word + std::countr_zero(odd);
        const Symbol& symbol = alphabet.OfByte(text[col]);
        if (!symbol.is_free) return false;
        if (symbol.role != Symbol::Role::kWall) SetBit(run.words + row * (last + 1), col);
        PlaceMark(symbol.role, symbol.letter, {run.first_row + row, col}, builder);
      }
    }
    return true;
  }

  static HWY_INLINE bool Occurs(const RowRun& run, char symbol, int64_t rows) {
    const int64_t last = LastWord(run);
    for (const char* text = run.text; rows > 0; --rows, text += run.pitch) {
      if ((BytesEqualTo<kBytes>(symbol, text + 64 * last) & LastMask(run)) != 0) return true;
      for (int64_t word = 0; word < last; ++word) {
        if (BytesEqualTo<64>(symbol, text + 64 * word) != 0) return true;
      }
    }
    return false;
  }
};

int64_t PackRowsHere(RowRun& run, const Alphabet& alphabet, RecordBuilder& builder) {
  if (run.cols <= 32) return RowPacker<32, true>::Pack(run, alphabet, builder);
  if (run.cols <= 64) return RowPacker<64, true>::Pack(run, alphabet, builder);
  return RowPacker<64, false>::Pack(run, alphabet, builder);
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
