#include "engine/answers/byte_tracer.h"

#include <array>
#include <cstring>

#include "engine/search/task.h"

namespace bitmaze {
namespace {

constexpr uint8_t kUnseenByte = 1;

constexpr uint8_t ByteOfDistance(int64_t distance) { return 2 << (distance % 3); }

// Byte i of the result, in memory, is bit i.
constexpr uint64_t OneByteABit(uint64_t bits) {
  constexpr uint64_t kOnes = 0x0101010101010101;
  return ((((bits * kOnes) & 0x8040201008040201) + 0x7F * kOnes) >> 7) & kOnes;
}
static_assert(OneByteABit(0b10000101) == 0x0100000000010001);

}  // namespace

// One wall ends a row and begins the next, and a row of walls lies above and below.
uint8_t* ByteTracer::Unpack(const Grid& grid) {
  const int64_t cols = grid.cols;
  uint8_t* const cells = cells_.Reserve((grid.rows + 2) * (cols + 1) + sizeof(uint64_t));
  std::memset(cells, 0, cols + 1);
  uint8_t* out = cells + cols + 1;
  for (int64_t row = 0; row < grid.rows; ++row, out += cols + 1) {
    const auto* const bits = reinterpret_cast<const uint8_t*>(grid.Row(row));
    for (int64_t i = 0; 8 * i < cols; ++i) {
      const uint64_t eight = OneByteABit(bits[i]);
      std::memcpy(out + 8 * i, &eight, sizeof(eight));
    }
    out[cols] = 0;
  }
  std::memset(out, 0, cols + 1);
  return cells;
}

int64_t ByteTracer::Search(const Grid& grid, uint8_t* cells, int64_t start, int64_t goal) {
  const int64_t width = grid.cols + 1;
  uint32_t* head = queue_.Reserve(grid.cells() + 1);
  uint32_t* tail = head + 1;
  *head = static_cast<uint32_t>(goal);
  for (int64_t depth = 0; head < tail; ++depth) {
    const uint8_t mark = ByteOfDistance(depth);
    for (const uint32_t* const level_end = tail; head < level_end;) {
      const int64_t cell = *head++;
      if (cell == start) return depth;
      cells[cell] = mark;
      for (const int64_t next : {cell + 1, cell - 1, cell + width, cell - width}) {
        const uint8_t byte = cells[next];
        *tail = static_cast<uint32_t>(next);
        tail += byte & kUnseenByte;
        cells[next] = byte & ~kUnseenByte;
      }
    }
  }
  return kNoRoute;
}

bool ByteTracer::Trace(const Grid& grid, Cell from, Cell to, const Order& order,
                       std::vector<Step>& steps) {
  const int64_t width = grid.cols + 1;
  const auto offset_of = [&](Cell cell) { return cell.row * width + cell.col; };
  uint8_t* const cells = Unpack(grid);
  const int64_t length = Search(grid, cells, width + offset_of(from), width + offset_of(to));
  if (length == kNoRoute) return false;

  std::array<int64_t, 4> offsets;
  for (int rank = 0; rank < 4; ++rank) offsets[rank] = offset_of(After({}, order[rank]));
  const uint8_t* at = cells + width + offset_of(from);
  for (int64_t left = length - 1; left >= 0; --left) {
    const uint8_t nearer = ByteOfDistance(left);
    int rank = 3;
    for (int better = 2; better >= 0; --better)
      rank = at[offsets[better]] == nearer ? better : rank;
    at += offsets[rank];
    steps.push_back(order[rank]);
  }
  return true;
}

}  // namespace bitmaze
