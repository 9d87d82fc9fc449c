// What colours mean, in PNG files and in arrays of colour channels.
#pragma once

#include <cstdint>
#include <optional>

#include "io/read/alphabet.h"
#include "io/read/record_builder.h"

namespace bitmaze {

struct Colour {
  int red = 0;  // From 0 to 255.
  int green = 0;
  int blue = 0;
};

// A dark grey is a wall and a light one is open; red and green are the ends, and blue is the path.
// Any other colour has no role.
std::optional<Symbol::Role> RoleOfColour(Colour colour, bool red_starts);
void RejectColour(Colour colour, Cell cell, RecordBuilder& builder);
const char* ColourConvention(bool red_starts);

// Passes the marks of one record to its builder. A picture can be all marks and compress to
// nothing, so their number is limited.
class Marks {
 public:
  explicit Marks(RecordBuilder& builder) : builder_(builder) {}

  // Ignores walls and plain open cells.
  void Add(Symbol::Role role, Cell cell);
  // For a picture with no painted end, finds the ends among the gaps in its border.
  void UseGapsIfUnmarked();

 private:
  RecordBuilder& builder_;
  int64_t count_ = 0;
  int64_t starts_ = 0;
  int64_t goals_ = 0;
};

}  // namespace bitmaze
