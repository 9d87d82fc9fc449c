#include "engine/arena.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

namespace bitmaze {
namespace {

constexpr size_t kSmallestBlock = size_t{64} << 10;
constexpr size_t kKeptBytes = size_t{8} << 20;

char* Reallocate(char* memory, size_t size) {
  void* const block = std::realloc(memory, size + 2 * Arena::kSlack);
  if (block == nullptr) throw std::bad_alloc();
  return static_cast<char*>(block);
}

}  // namespace

Arena::~Arena() {
  for (const Block& block : blocks_) std::free(block.memory);
}

void Arena::AddBlock(size_t bytes) {
  const size_t size = std::max({bytes, kSmallestBlock, std::min(reserved_, kKeptBytes)});
  blocks_.reserve(blocks_.size() + 1);
  blocks_.push_back({Reallocate(nullptr, size), size});
  reserved_ += size;
  next_ = blocks_.back().memory + kSlack;
  end_ = next_ + size;
}

char* Arena::Move(char* first, size_t size, size_t new_size) {
  const bool fills_block =
      !blocks_.empty() && first == blocks_.back().memory + kSlack && first + size == next_;
  if (!fills_block) {
    char* const moved = Allocate<char>(new_size);
    if (size > 0) std::memcpy(moved, first, size);
    return moved;
  }
  // realloc grows a huge grid by remapping its pages, so that it never exists twice.
  Block& block = blocks_.back();
  block.memory = Reallocate(block.memory, new_size);
  reserved_ += new_size - block.size;
  block.size = new_size;
  next_ = end_ = block.memory + kSlack + new_size;
  return block.memory + kSlack;
}

void Arena::Reset() {
  if (blocks_.size() == 1 && reserved_ <= kKeptBytes) {
    next_ = blocks_.front().memory + kSlack;
    return;
  }
  const size_t needed = reserved_;
  for (const Block& block : blocks_) std::free(block.memory);
  blocks_.clear();
  next_ = end_ = nullptr;
  reserved_ = 0;
  // One block of the same total serves the next batch without allocating.
  if (needed > 0 && needed <= kKeptBytes) AddBlock(needed);
}

}  // namespace bitmaze
