#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <string_view>

#include "io/read/bytes/bytes.h"

namespace bitmaze {

// A buffered place in some bytes, which only moves forward. A view that it returns lasts until the
// next Peek, PeekLine, AtEnd or Discard, and is followed by kPadding readable bytes of any content.
// Those calls throw BadInput if they need bytes that lie past damage.
class Cursor {
 public:
  static constexpr size_t kPadding = 128;
  static constexpr int64_t kLookBack = 256;  // Bytes before a record that are not released.

  // Thrown where a guessed start leads too far. Decoders let it pass.
  struct Overreach {};

  struct Plan {
    int64_t expected_end = INT64_MAX;  // Little is read ahead past this offset.
    int64_t reach = INT64_MAX;         // Reading past this offset throws Overreach.
    int64_t longest_line = INT64_MAX;
    bool release = false;  // Tell the bytes what has been passed.
  };

  // Goes to `offset` of `bytes`, which must outlive the use. The count of lines starts at 0.
  void Open(Bytes& bytes, int64_t offset, const Plan& plan);

  // What is at hand; possibly nothing.
  std::string_view Buffered() const { return {next_, static_cast<size_t>(end_ - next_)}; }
  // All that is at hand, and at least `size` bytes unless the input ends first.
  std::string_view Peek(size_t size) {
    if (static_cast<size_t>(end_ - next_) < size) Fill(size);
    return Buffered();
  }
  // Like Peek, but stops quietly short of damage: for looking ahead.
  std::string_view TryPeek(size_t size);
  // The line that starts `ahead` bytes on, with its '\n' if it has one; empty only at the end.
  // Throws LimitReached if it is too long.
  std::string_view PeekLine(size_t ahead = 0);
  bool AtEnd() { return Peek(1).empty(); }

  // Passes bytes that are at hand, of which `line_ends` are '\n'.
  void Skip(size_t size, int64_t line_ends = 0) {
    next_ += size;
    line_ends_ += line_ends;
  }
  // Passes bytes, at hand or not, without counting lines. False if the input ends first.
  bool Discard(int64_t size);

  int64_t offset() const { return end_offset_ - (end_ - next_); }
  // From 1, counted from where the cursor was opened. The reader adds the lines before that.
  int64_t line() const { return line_ends_ + 1; }
  int64_t read_ns() const { return read_ns_; }

  // Gives back the memory of an unusually long line.
  void Close();

 private:
  void Fill(size_t size);
  void MakeRoom(size_t room);

  Bytes* bytes_ = nullptr;
  Plan plan_;
  std::unique_ptr<char, void (*)(void*)> buffer_ = {nullptr, std::free};
  size_t capacity_ = 0;
  char* next_ = nullptr;
  char* end_ = nullptr;
  int64_t end_offset_ = 0;
  int64_t line_ends_ = 0;
  int64_t read_ns_ = 0;
  bool ended_ = false;
};

}  // namespace bitmaze
